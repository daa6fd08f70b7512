// Package seed derives independent streams of randomness from a run's one seed.
package seed

import (
	"crypto/sha256"
	"encoding/binary"
	"math/rand/v2"
)

// Derive returns the seed for one purpose, such as the fleet of game 7. It is a
// hash, so a player's seed tells nothing of the run's or of the other side's.
func Derive(run uint64, purpose string, index int) uint64 {
	message := make([]byte, 0, 64)
	message = binary.LittleEndian.AppendUint64(message, run)
	message = binary.LittleEndian.AppendUint64(message, uint64(index))
	sum := sha256.Sum256(append(message, purpose...))
	return binary.LittleEndian.Uint64(sum[:])
}

// Rand returns the stream for one purpose.
func Rand(run uint64, purpose string, index int) *rand.Rand {
	return rand.New(rand.NewPCG(Derive(run, purpose, index), 0))
}

// Fresh returns a seed from the system's entropy, not from the clock. It is
// below 2^53, so it survives any reader of JSON.
func Fresh() uint64 { return rand.Uint64() >> 11 }
