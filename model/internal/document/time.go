package document

import "context"

// Generation is the one on screen.
func (d *Document) Generation() int64 {
	if d.simulation != nil {
		return d.simulation.Generation()
	}
	return d.pattern.Board.Generation()
}

// Advance plays n generations, or as many as the context allows.
func (d *Document) Advance(ctx context.Context, n int64, gesture Gesture) error {
	d.beginStep("play", gesture)
	if d.simulation == nil {
		d.simulation = d.pattern.Board.Start(d.options)
	}
	return d.simulation.Advance(ctx, n)
}

// Reset goes back to the board as last edited or opened. It is false if that is on screen.
func (d *Document) Reset() bool {
	if d.Generation() == d.origin.Generation() {
		return false
	}
	d.beginStep("reset", 0)
	d.pattern.Board, d.simulation = d.origin, nil
	return true
}
