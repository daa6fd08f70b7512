//go:build !unix

package odds

import "time"

var started = time.Now()

// clock returns the time so far. Windows measures processor time too coarsely.
func clock() time.Duration { return time.Since(started) }
