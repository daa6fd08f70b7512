package notation_test

import (
	"strings"
	"testing"

	"example.com/battleship/notation"
)

func BenchmarkRead(b *testing.B) {
	for name, text := range map[string]string{
		"shots":   "rules: classic\n" + strings.Repeat("E5 miss\nF6 hit\nF7 sunk destroyer\n", 20),
		"table":   "turn,cell,result\n" + strings.Repeat(",E5,miss\n,F6,hit\n,F7,sunk destroyer\n", 20),
		"drawing": strings.Repeat(". . o . x x . # # .\n", 10),
	} {
		b.Run(name, func(b *testing.B) {
			for b.Loop() {
				if _, err := notation.Read(strings.NewReader(text), nil); err != nil {
					b.Fatal(err)
				}
			}
		})
	}
}
