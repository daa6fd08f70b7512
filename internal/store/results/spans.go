package results

import (
	"slices"
	"sort"
)

// A span is the numbers from first up to, but without, end.
type span struct{ first, end int }

func (s span) len() int       { return s.end - s.first }
func (s span) has(n int) bool { return s.first <= n && n < s.end }

// spans is a set of numbers, as sorted spans that do not meet. Games finish
// nearly in order, so the set of those played stays a few spans, however many.
type spans []span

// reaching returns the index of the first span that holds n, ends just before
// it, or lies past it.
func (s spans) reaching(n int) int {
	return sort.Search(len(s), func(i int) bool { return s[i].end >= n })
}

func (s spans) has(n int) bool {
	i := s.reaching(n)
	return i < len(s) && s[i].has(n)
}

// with returns the set with a number that it did not have.
func (s spans) with(n int) spans {
	switch i := s.reaching(n); {
	case i == len(s) || s[i].first > n+1:
		return slices.Insert(s, i, span{n, n + 1})
	case s[i].first == n+1:
		s[i].first = n
	case i+1 < len(s) && s[i+1].first == n+1:
		s[i].end = s[i+1].end
		return slices.Delete(s, i+1, i+2)
	default:
		s[i].end++
	}
	return s
}
