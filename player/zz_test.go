package player

import (
	"fmt"
	"hash/fnv"
	"os"
	"runtime"
	"syscall"
	"testing"
	"time"
	"cmp"

	"example.com/battleship/game"
)

func cpu() time.Duration {
	var u syscall.Rusage
	syscall.Getrusage(0, &u)
	return time.Duration(u.Utime.Nano() + u.Stime.Nano())
}

func TestZZ(t *testing.T) {
	runtime.GOMAXPROCS(1)
	rules, _ := game.Preset(cmp.Or(os.Getenv("R"), "classic"))
	s := mustName(t, "engine:placer=uniform,effort=fast"+os.Getenv("O"), rules)
	var best [20]time.Duration
	h := fnv.New32()
	rounds, total := 4, 0
	fmt.Sscan(os.Getenv("N"), &rounds)
	for r := range rounds {
		for k := range best {
			t0 := cpu()
			for g := k * 5; g < k*5+5; g++ {
				shots := sinkFleet(t, rules, s.Place(stream(g)), s.NewShooter(stream(-1-g)))
				if r == 0 {
					fmt.Fprint(h, len(shots)); total+=len(shots)
				}
			}
			if d := cpu() - t0; r == 0 || d < best[k] {
				best[k] = d
			}
		}
	}
	var sum time.Duration
	for _, d := range best {
		sum += d
	}
	fmt.Println(sum/100, total, h.Sum32())
}
