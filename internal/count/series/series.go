// Package series counts the layouts of up to five ships, and each berth's share
// of them, with no enumeration. It writes the formula for those ships as a program
// over whole boards, and runs that on the weights of their berths.
//
// The formula is in formula.go. It learns the shape of ships from sites.go, and
// rings.go adds the overlaps that no site can see.
package series

import (
	"slices"
	"sync"

	"example.com/battleship/game"
	"example.com/battleship/internal/count/berths"
	"example.com/battleship/internal/count/series/planes"
)

// MaxShips is the most ships that a series counts under any rules.
const MaxShips = 5

// Most returns the most ships that a series counts under a touch rule.
func Most(touch game.Touch) int {
	return [...]int{game.TouchAny: MaxShips, game.TouchNone: ringShips, game.TouchCorners: 3}[touch]
}

// A Series counts the nodes of one tree that have from two to Most ships left.
type Series struct {
	tree   *berths.Tree
	kernel planes.Kernel
	shares []float64 // by berth, of the sum at hand
}

// A grid is the board as the formula sees it. Where ships must keep apart, it has
// a margin to the right and below, into which they grow.
type grid struct {
	touch               game.Touch
	margin, rows, width int // the width includes the margin
}

func (g *grid) cells() int { return g.rows * g.width }

// step returns the distance between neighbours in a direction.
func (g *grid) step(d game.Direction) int { return 1 + int(d)*(g.width-1) }

// A fleet is the ships left at a node, with twins as neighbours.
type fleet struct {
	grid
	count int
	ships [MaxShips]ship
}

type ship struct {
	length int     // grown, if ships are
	kind   int     // the same for twins, and counted from 0
	twins  shipSet // itself among them
}

// New returns the series of a tree.
func New(t *berths.Tree, kernel planes.Kernel) *Series {
	return &Series{tree: t, kernel: kernel, shares: make([]float64, len(t.Weight))}
}

func (s *Series) fleet(n *berths.Node) (f fleet) {
	t := s.tree
	f.grid = grid{t.Rules.Touch, t.Margin, t.Rules.Rows, t.Width}
	kind := 0
	for g, group := range t.Groups {
		twins := shipSet(1<<n.Left[g]-1) << f.count
		for range n.Left[g] {
			f.ships[f.count] = ship{group.Length + t.Margin, kind, twins}
			f.count++
		}
		kind += min(int(n.Left[g]), 1)
	}
	return f
}

// lengths returns the ships' lengths, longest first.
func (f *fleet) lengths() (lengths [MaxShips]int) {
	for i, ship := range f.ships {
		lengths[i] = ship.length
	}
	slices.Sort(lengths[:])
	slices.Reverse(lengths[:])
	return lengths
}

// Writing a program takes several times as long as running it, so that of the
// classic fleet is written ahead of time, and others are kept from one count to the
// next. They know the board's size and the ships' lengths, and nothing of a position.
//
//go:generate go test -run TestClassicProgram -update
var written struct {
	sync.Mutex
	programs map[fleet]*planes.Program
	words    int
}

// keptWords bounds what is kept to about 10 MB.
const keptWords = 2 << 20

func (f fleet) program() *planes.Program {
	if f == classicFleet {
		return &classicProgram
	}
	written.Lock()
	defer written.Unlock()
	program := written.programs[f]
	if program == nil {
		if written.programs == nil || written.words > keptWords {
			written.programs, written.words = map[fleet]*planes.Program{}, 0
		}
		program = writeProgram(f)
		written.programs[f], written.words = program, written.words+words(program)
	}
	return program
}

// words returns about the size of a program, whose stages lie in one array.
func words(p *planes.Program) int { return cap(p.Stages[0]) }

// Work returns the nanoseconds that Sum takes without vector instructions, to
// within a factor of about two.
func (s *Series) Work(n *berths.Node) float64 {
	f, sets := s.fleet(n), 1
	for _, twins := range n.Left[:len(s.tree.Groups)] {
		sets *= int(twins) + 1
	}
	perShip := [...]int{game.TouchAny: 3, game.TouchNone: 6, game.TouchCorners: 12}[f.touch]
	perSet := f.count*perShip + n.Cells/2
	if spare := f.count - ringShips; spare >= 0 {
		lengths := f.lengths()
		rectangles := (lengths[1] - 1) * (lengths[ringShips-1] - 1)
		perSet += rectangles * (3 + 6*spare)
	}
	return float64(f.cells() * sets * perSet * (1 + n.Need.Len()))
}
