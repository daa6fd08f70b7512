package export

import (
	"math/rand/v2"
	"testing"
)

func TestCPlaysInLittleMemory(t *testing.T) {
	t.Parallel()
	limited := []string{"sh", "-c", `ulimit -v 32768 && ulimit -s 1024 && exec "$0"`, buildC(t, "g++ -x c++ -O2", Defaults())}
	fleet := fleets(t, classic, "huddle")
	for n := range 20 {
		converse(t, classic, truthful(t, classic, fleet(n)), limited...)
		converse(t, classic, liar(classic, rand.New(rand.NewPCG(uint64(n), 1))), limited...)
	}
}
