package notation

import (
	"regexp"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"example.com/battleship/game"
)

// blank stands for an empty field of a table.
const blank = ' '

// maxRowLength bounds a row in bytes, far above what 16 padded cells take.
const maxRowLength = 1000

// A row is a line of a drawn board, one symbol a cell, labels and all.
type row struct {
	line
	cells []rune
}

// dressing removes what Markdown and program text put round symbols.
var dressing = strings.NewReplacer("│", "|", "┃", "|", "║", "|", "…", "...", `\#`, "#", `\-`, "-", "`", "", "'", "", "[ ]", ".", "[", "", "]", "")

// listNumber is a row's label with a full stop that is no cell.
var listNumber = regexp.MustCompile(`^(\d\d?)\. `)

func splitRow(l line) row {
	r := row{line: l}
	if len(l.text) > maxRowLength {
		return r
	}
	text := dressing.Replace(listNumber.ReplaceAllString(l.text, "$1 "))
	for _, field := range splitFields(text, separatorOf(text)) {
		if len(field) > len("****") && strings.HasPrefix(field, "**") && strings.HasSuffix(field, "**") && len(words(field)) == 1 {
			field = strings.Trim(field, "*")
		}
		if field == "" {
			r.cells = append(r.cells, blank)
		}
		for _, c := range field {
			if !strings.ContainsRune(margins+":)", c) {
				r.cells = append(r.cells, c)
			}
		}
	}
	return r
}

// filled returns the row's symbols without its empty fields.
func (r row) filled() []rune {
	return slices.DeleteFunc(slices.Clone(r.cells), func(c rune) bool { return c == blank })
}

// dashes reports whether the row is a ruler, unless it is a row of untried cells.
func (r row) dashes() bool {
	filled := string(r.filled())
	return filled != "" && strings.Trim(filled, "-_") == ""
}

// border reports whether a line is only a frame, a Markdown rule or a code fence.
func (r *reader) border(l line) bool {
	isFrame := func(c rune) bool {
		return strings.ContainsRune("+=:`", c) && !r.isSymbol(c) || c >= '─' && c <= '╿' && !strings.ContainsRune("│┃║", c)
	}
	rest := strings.TrimFunc(l.text, func(c rune) bool { return isFrame(c) || strings.ContainsRune(margins+"-[]│┃║", c) })
	return rest == "" && (strings.ContainsFunc(l.text, isFrame) || strings.Trim(l.text, "[], ") == "" && strings.ContainsAny(l.text, "[]") ||
		strings.Count(l.text, "|") > 2 && strings.Contains(l.text, "--"))
}

// strangers returns the symbols of a row, after any label, that mean nothing.
func (r *reader) strangers(w row) []rune {
	filled := w.filled()
	label := len(filled) - len([]rune(strings.TrimLeftFunc(string(filled), isDigit)))
	if label == 0 && len(filled) > 0 && unicode.IsLetter(filled[0]) {
		label = 1
	}
	if label > len("16") || label == len(w.cells) {
		label = 0
	}
	rest := strings.TrimSuffix(string(filled[label:]), string(filled[:label]))
	return slices.DeleteFunc([]rune(rest), r.isSymbol)
}

// fullRow reports whether a line is a whole row of known symbols.
func (r *reader) fullRow(l line) bool {
	w := splitRow(l)
	return len(w.cells) >= max(r.rules.Columns, len("5hm")+1) && len(w.filled()) > len("5hm") && len(r.strangers(w)) == 0
}

// resemblesRow tells a row, even one with unknown symbols, from a title or comment.
func (r *reader) resemblesRow(w row) bool {
	strangers := r.strangers(w)
	if len(strangers) == 0 {
		// "# hmm" is made of symbols only by chance.
		prose := w.comment() && len(w.cells) != r.rules.Columns && strings.HasPrefix(w.text, "# ") &&
			slices.ContainsFunc(words(w.text), func(word string) bool { return len(word) > 1 && !isNumber(word) })
		label := len(w.cells) <= len("16") && isNumber(string(w.cells)) && len(w.cells) != r.rules.Columns
		return len(w.cells) > 0 && !prose && !label
	}
	alphanumeric := slices.DeleteFunc(strangers, func(c rune) bool { return !unicode.IsLetter(c) && !isDigit(c) })
	extra := len(w.cells) - r.rules.Columns
	hasWord := slices.ContainsFunc(words(w.text), func(word string) bool {
		return len(slices.Compact(slices.DeleteFunc([]rune(word), r.isSymbol))) > 1
	})
	if w.comment() {
		return extra == 0 && len(alphanumeric) <= 1 && !hasWord
	}
	return extra >= 0 && extra <= len("16") && 2*len(alphanumeric) <= len(w.cells) && !hasWord
}

// A labelling is one way to label the rows or columns of a board.
type labelling struct {
	labels            [game.MaxSide]string
	lettered, russian bool
}

var labellings = func() []labelling {
	list := []labelling{{lettered: true}, {lettered: true, russian: true}, {}, {}, {}, {}}
	for i := range game.MaxSide {
		for style, label := range []string{
			string(latin[i]), string(cyrillic[i]), strconv.Itoa(i + 1), strconv.Itoa(i),
			strconv.Itoa((i + 1) % 10), strconv.Itoa(101 + i)[1:],
		} {
			list[style].labels[i] = label
		}
	}
	return list
}()

// columnLabels returns how a line labels the columns, or nil if it does not.
func (r *reader) columnLabels(w row) *labelling {
	text := strings.ToUpper(string(w.filled()))
	if text == "" || !slices.ContainsFunc(w.filled(), func(c rune) bool { return !r.isSymbol(c) }) {
		return nil
	}
	for i := range labellings {
		labels := labellings[i].labels
		// The corner may hold a word, and the board may be of another size than the rules'.
		start := strings.Index(text, labels[0]+labels[1])
		if r.rules.Columns == 1 && len(w.cells) > 1 && w.cells[0] == blank && text == labels[0] {
			return &labellings[i]
		}
		if start < 0 || start > len("ROW/COLUMN") || hasDigit(text[:start]) {
			continue
		}
		rest, count := text[start:], 0
		for ; count < len(labels) && strings.HasPrefix(rest, labels[count]); count++ {
			rest = rest[len(labels[count]):]
		}
		if rest == "" && (count == r.rules.Columns || count > len("123") && start == 0) {
			return &labellings[i]
		}
	}
	return nil
}

// cutLabel returns the cells of a row between its label and a repeat of it.
func cutLabel(cells []rune, label string, columns int) ([]rune, bool) {
	text := strings.TrimLeft(string(cells), string(blank))
	rest := []rune(text)
	size := len([]rune(label))
	if len(rest) < size || !strings.EqualFold(string(rest[:size]), label) {
		return cells, false
	}
	rest = rest[size:]
	if len(rest) == columns+size && strings.EqualFold(string(rest[columns:]), label) {
		rest = rest[:columns]
	}
	return rest, true
}
