// Package schedule decides how a grid advances: by tiles, by HashLife, or by leaping over whole periods.
// It steps nothing itself, and reads the time only from the clock that it is given.
package schedule

import "time"

// Clock tells the time since some fixed moment.
type Clock func() time.Duration

var programStart = time.Now()

// SystemClock is the real Clock.
func SystemClock() time.Duration { return time.Since(programStart) }
