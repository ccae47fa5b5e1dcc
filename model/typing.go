package model

import "time"

// typing is the rhythm in which keys arrive, which tells a hand from a script.
// A key is read only once Update and View are done with the one before, so their time is no gap.
type typing struct {
	last time.Time
	// busy is the time that Update and View have taken since the last key.
	busy time.Duration
	// hurried is set if the last key was there already when the one before had been taken.
	hurried bool
	// turn is the time that Update has spent on keys, since it last found that no more were coming.
	turn time.Duration
}

const (
	// moment is time enough to read a key that is there.
	moment = time.Millisecond
	// pause is longer than any gap within one write to the terminal, even before an Esc, which is held back a little.
	pause = 50 * time.Millisecond
)

func (t *typing) idle() time.Duration { return time.Since(t.last) - t.busy }

// hear takes note of a key, and reports whether it follows a pause.
func (t *typing) hear() (alone bool) {
	t.hurried = t.idle() < moment
	alone = !t.hurried && time.Since(t.last) >= pause
	if alone {
		t.turn = 0
	}
	t.last = time.Now()
	t.busy = 0
	return alone
}

// pours holds while keys come as fast as they are read.
func (t *typing) pours() bool { return t.hurried && t.idle() < moment }
