package codec

import (
	"image"

	"cellwire/engine"
	"cellwire/patterns/paint"
	"cellwire/patterns/palette"
)

// Look is as patterns.Look, which converts to it.
type Look struct {
	Theme     *palette.Theme
	Scale     float64
	Shrinks   bool
	Colouring paint.Colouring
	Past      []engine.Board
	Waves     []uint64
	WavesFrom int64
}

// MayShrink holds if a picture need not have a pixel for each cell.
func (l Look) MayShrink() bool { return l.Shrinks || l.Scale > 0 && l.Scale < 1 }

// Film is the boards of an animation.
type Film struct {
	Frames []engine.Board
	// Period is the generations after which the first comes again, moved by Drift. It is 0 unless that is
	// the last frame, or the generation after.
	Period int64
	Drift  image.Point
}

// Callout is a signal or a mark, for a picture to name.
type Callout struct {
	Kind CalloutKind
	Text string
	At   image.Point
	// Node takes the place of At on a graph.
	Node string
}

// CalloutKind gives a callout its sign and its colour.
type CalloutKind int

// The signals come first among a content's callouts, in their own order.
const (
	Input CalloutKind = iota
	Probe
	Label
	Bookmark
)
