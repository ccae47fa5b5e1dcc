package patterns

import (
	"context"
	"errors"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"cellwire/engine"
	"cellwire/engine/analysis"
	"cellwire/patterns/internal/codec"
	"cellwire/patterns/internal/picture"
	"cellwire/patterns/paint"
	"cellwire/patterns/palette"
)

// Look is how a picture is drawn. The zero value is the default.
type Look struct {
	// Theme is nil for the dark one, in which a rule has its own colours.
	Theme *palette.Theme
	// Scale is as ParseScale gives it, or 0 for a picture of about a thousand pixels.
	Scale float64
	// Shrinks draws a grid from afar if it has too many cells for a pixel each. Otherwise that is refused.
	Shrinks bool
	// Colouring and Past are as in a paint.Scene.
	Colouring paint.Colouring
	Past      []engine.Board
	// Waves, unless nil, are drawn below a circuit. Each is a generation from WavesFrom on, with a bit for each of
	// the first 64 signals that holds a head.
	Waves     []uint64
	WavesFrom int64
}

// Drawn returns the pattern with a look for its pictures.
func (p Pattern) Drawn(look Look) Pattern {
	p.look = look
	return p
}

// ParseScale reads the pixels from one cell or node to the next: a whole number, or 1:N for so many cells to a pixel.
func ParseScale(text string) (float64, error) {
	if cells, isFar := strings.CutPrefix(strings.Replace(text, "/", ":", 1), "1:"); isFar {
		if count, err := ParseCount(cells); err == nil && count > 0 {
			return 1 / float64(count), nil
		}
	}
	scale, err := strconv.ParseFloat(text, 64)
	isFraction := scale < 1 && scale >= 1/float64(engine.Limit)
	if err != nil || !isFraction && (scale < 1 || scale > picture.MaxScale || scale != math.Floor(scale)) {
		return 0, fmt.Errorf("%.40q is no scale: give the pixels a cell, from 1 to %d, or 1:N for N cells a pixel",
			text, picture.MaxScale)
	}
	return scale, nil
}

func (p Pattern) callouts() (callouts []codec.Callout) {
	for _, signal := range p.Signals {
		callout := codec.Callout{Kind: codec.Probe, Text: signal.Name, At: signal.At, Node: signal.Node}
		if signal.Role == analysis.Input {
			callout.Kind = codec.Input
		}
		callouts = append(callouts, callout)
	}
	for _, mark := range p.Marks {
		callout := codec.Callout{Kind: codec.Label, Text: mark.Text, At: mark.At}
		if mark.Kind == Bookmark {
			callout.Kind, callout.Text = codec.Bookmark, "'"+mark.Text
		}
		callouts = append(callouts, callout)
	}
	return callouts
}

// Filmed returns the pattern with its next n generations, which a GIF then shows.
// Beyond 500 frames, each stands for several generations. If the last is the first again, or the one before that,
// the GIF loops without a seam, and follows a spaceship.
func (p Pattern) Filmed(ctx context.Context, n int64, options engine.Options) (Pattern, error) {
	var err error
	p.film, err = picture.Shoot(ctx, p.content(), p.Start(options), n, options.Memory)
	return p, err
}

// FilmLength is the n for which Filmed shows one period of an oscillator or a spaceship, or a circuit until its sends
// have come through. For anything else it is 100.
func (p Pattern) FilmLength(ctx context.Context, options engine.Options) (int64, error) {
	const usual, longest, mostCells, rest = 100, 2000, 100_000, 5
	left := engine.Limit - p.Board.Generation()
	stimulus, sending := p.Playable().Stimulus, int64(0)
	for _, send := range stimulus.Sends {
		bits := min(int64(len(send.Bits)), longest)
		sending = max(sending, bits*min(stimulus.Period(), longest)-p.Board.Generation())
	}
	if sending >= min(longest, left) {
		return min(longest, left), nil
	}
	run := p.Start(options)
	if err := run.Advance(ctx, sending); err != nil {
		return 0, err
	}
	limits := analysis.Options{Limit: longest, MaxCells: mostCells, Engine: options}
	found, err := analysis.Identify(ctx, run.Board(), limits)
	periodic := []analysis.Kind{analysis.StillLife, analysis.Oscillator, analysis.Spaceship}
	length := sending + usual
	switch isPeriodic := slices.Contains(periodic, found.Kind); {
	case err != nil:
		return 0, err
	case isPeriodic && sending == 0:
		length = max(1, found.Period) - 1
	case isPeriodic:
		length = sending + found.Period + rest
	case found.Lifespan != nil && p.Board.Rule().IsWireWorld():
		length = sending + *found.Lifespan + found.Period + rest
	}
	return min(length, longest, left), nil
}

// ErrNoSignals means that waveforms were asked of a pattern that is no circuit.
var ErrNoSignals = errors.New("waveforms are those of a circuit's inputs and probes, and this pattern has none")

// Traced returns the pattern with the waveforms of its next n generations in its Look: of the last 1,000, at most.
func (p Pattern) Traced(ctx context.Context, n int64, options engine.Options) (Pattern, error) {
	circuit := p.Playable()
	if len(circuit.Signals) == 0 {
		return p, ErrNoSignals
	}
	run, skipped := p.Start(options), max(0, n-picture.LongestWave)
	err := run.Advance(ctx, skipped)
	p.look.Waves, p.look.WavesFrom = nil, run.Generation()
	for left := n - skipped; left >= 0 && err == nil; left-- {
		board, heads := run.Board(), uint64(0)
		for i, signal := range circuit.Signals[:min(len(circuit.Signals), picture.MostWaves)] {
			if signal.On(board) == engine.Head {
				heads |= 1 << i
			}
		}
		p.look.Waves = append(p.look.Waves, heads)
		err = run.Advance(ctx, min(left, 1))
	}
	return p, err
}
