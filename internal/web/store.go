package web

import (
	"crypto/rand"
	"net/http"
	"sync"
	"time"
)

var (
	errNoGame = failf(http.StatusNotFound, "there is no such game: the server has been restarted, or has dropped it for newer ones")
	errFull   = failf(http.StatusServiceUnavailable, "too many games are in progress: finish one, or try again later")
)

// A store keeps a bounded number of games. A new game never pushes out one
// that somebody is still playing.
type store struct {
	size  int
	idle  time.Duration
	mutex sync.Mutex
	games map[string]*kept
}

type kept struct {
	duel *duel
	used time.Time
}

func newStore(size int, idle time.Duration) *store {
	return &store{size: size, idle: idle, games: map[string]*kept{}}
}

// add keeps a game, and returns an id that cannot be guessed.
func (s *store) add(d *duel) (string, error) {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	if len(s.games) >= s.size {
		spare := s.oldest(func(k *kept) bool { return k.duel.over.Load() })
		if spare == "" {
			spare = s.oldest(func(k *kept) bool { return time.Since(k.used) >= s.idle })
		}
		if spare == "" {
			return "", errFull
		}
		delete(s.games, spare)
	}
	id := rand.Text()
	s.games[id] = &kept{d, time.Now()}
	return id, nil
}

// oldest returns the id of the longest unused game that matches, or "".
func (s *store) oldest(matches func(*kept) bool) string {
	oldest := ""
	for id, k := range s.games {
		if matches(k) && (oldest == "" || k.used.Before(s.games[oldest].used)) {
			oldest = id
		}
	}
	return oldest
}

func (s *store) get(id string) (*duel, error) {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	k, ok := s.games[id]
	if !ok {
		return nil, errNoGame
	}
	k.used = time.Now()
	return k.duel, nil
}
