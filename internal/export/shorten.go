package export

import (
	"cmp"
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strings"
)

// lineWidth is where lines break, outside functions.
const lineWidth = 120

// cToken matches what the files of the folder c are written in: comments,
// directives, strings, characters, names, numbers and operators.
var cToken = regexp.MustCompile(`//.*|#if.*\n#include.*\n#endif|#.*|"(?:\\.|[^"\\])*"|'.'|[A-Za-z_]\w*|\.?\d(?:[eE][-+]|[\w.])*|/\*|->|\+\+|--|&&|\|\||(?:<<|>>|[-+*/%&|^<>=!])=?|\S`)

var (
	// commonKeywords are shortened by macros.
	commonKeywords = strings.Fields("const continue double int return static void")
	// keptNames are the rest of the language's and the library's. Any other name
	// is shortened, so one that is missing here stops the file from compiling.
	keptNames = strings.Fields(`break case char default do else enum float for if long sizeof struct switch typedef unsigned while
		main size_t abs clock exit fflush getchar memchr memcpy memset poll pollfd printf scanf setvbuf signal stdin stdout
		strcmp strcpy strlen strncmp strtol time EOF POLLIN SIGPIPE SIG_IGN`)
)

// shorten returns a C program without its comments and spare blanks, with the
// library's headers first, and with a letter or two for each name.
func shorten(program string) string {
	var heading, tokens []string
	for _, token := range cToken.FindAllString(program, -1) {
		switch {
		case strings.HasPrefix(token, "#include"), strings.HasSuffix(token, ">\n#endif"):
			heading = append(heading, token+"\n")
		case strings.HasPrefix(token, "0."):
			tokens = append(tokens, token[1:])
		case !strings.HasPrefix(token, "//"):
			tokens = append(tokens, token)
		}
	}
	slices.Sort(heading)
	heading = slices.Compact(heading)
	short := shortNames(tokens)
	for _, keyword := range commonKeywords {
		if name, used := short[keyword]; used {
			heading = append(heading, fmt.Sprintf("#define %s %s\n", name, keyword))
		}
	}
	for i, token := range tokens {
		tokens[i] = cmp.Or(short[token], token)
	}
	return strings.Join(heading, "") + layOut(tokens)
}

// shortNames gives one letter to the commonest names, and to the rest a small
// letter and a capital, which no keyword and no name of the library is.
func shortNames(tokens []string) map[string]string {
	const letters = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ"
	uses := map[string]int{}
	for _, token := range tokens {
		if strings.Contains(letters, token[:1]) && !slices.Contains(keptNames, token) {
			uses[token]++
		}
	}
	short := map[string]string{}
	for i, name := range slices.SortedFunc(maps.Keys(uses), func(a, b string) int { return cmp.Or(uses[b]-uses[a], cmp.Compare(a, b)) }) {
		if pair := i - len(letters); pair < 0 {
			short[name] = string(letters[i])
		} else {
			short[name] = string(letters[pair/26]) + string(letters[26+pair%26])
		}
	}
	return short
}

// layOut joins tokens with the fewest blanks. It keeps a function's body on one
// line, since compilers warn of misleading indentation where one is broken.
func layOut(tokens []string) string {
	var text, line, last string
	depth := 0 // of braces within a function
	for _, token := range tokens {
		if line != "" && (depth == 0 && len(line)+len(token) >= lineWidth && token != "," || token[0] == '#' || last[0] == '#') {
			text, line = text+line+"\n", ""
		}
		if line != "" && cToken.FindString(last+token) != last {
			line += " " // or the two would read as something else
		}
		if token == "{" && (depth > 0 || last == ")") {
			depth++
		} else if token == "}" && depth > 0 {
			depth--
		}
		line, last = line+token, token
	}
	return text + line + "\n"
}
