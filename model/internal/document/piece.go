package document

import (
	"context"
	"errors"
	"image"
	"slices"

	"cellwire/engine"
	"cellwire/engine/analysis"
	"cellwire/patterns"
)

// Piece is a rectangle of a grid, lifted off it: the clipboard, or a floating paste.
type Piece struct {
	// Cells lie on the infinite plane, with the rectangle's top left at (0,0).
	Cells   engine.Grid
	Size    image.Point
	Signals []analysis.Signal
}

// Lift copies an area of a grid pattern.
func Lift(p patterns.Pattern, area image.Rectangle) (Piece, error) {
	cells, err := p.Board.(engine.Grid).Crop(area).WithTopology(engine.Infinite, area)
	if err == nil {
		cells, err = cells.Translate(image.Point{}.Sub(area.Min))
	}
	if err == nil {
		cells, err = cells.WithGeneration(0)
	}
	// In a store of its own, the clipboard keeps no old document alive.
	piece := Piece{Cells: engine.NewStore().Keeper()(cells), Size: area.Size()}
	inside := WithoutSignals(p.Signals, func(s analysis.Signal) bool { return !s.At.In(area) })
	piece.Signals = moved(inside, func(at image.Point) image.Point { return at.Sub(area.Min) })
	return piece, err
}

// Pattern is the piece as a file would hold it.
func (p Piece) Pattern() patterns.Pattern {
	return patterns.Pattern{Board: p.Cells, Signals: p.Signals, Format: patterns.RLE}
}

// Area is where the piece lies with its top left at a cell.
func (p Piece) Area(at image.Point) image.Rectangle {
	return image.Rectangle{Min: at, Max: at.Add(p.Size)}
}

// Turn is a rotation or a flip.
type Turn int

// The turns. Anticlockwise is three times Clockwise.
const (
	Clockwise Turn = iota
	FlipX
	FlipY
)

// Turned is the piece after so many turns, its top left again at (0,0).
func (p Piece) Turned(turn Turn, times int) (_ Piece, err error) {
	for range times % 4 {
		var back image.Point
		p.Signals = moved(p.Signals, func(at image.Point) image.Point {
			mirrored := p.Size.Sub(at).Sub(image.Pt(1, 1))
			return [...]image.Point{Clockwise: {mirrored.Y, at.X}, FlipX: {mirrored.X, at.Y}, FlipY: {at.X, mirrored.Y}}[turn]
		})
		switch turn {
		case Clockwise:
			p.Cells, p.Size, back = p.Cells.Rotate(), image.Pt(p.Size.Y, p.Size.X), image.Pt(p.Size.Y-1, 0)
		case FlipX:
			p.Cells, back = p.Cells.FlipX(), image.Pt(p.Size.X-1, 0)
		case FlipY:
			p.Cells, back = p.Cells.FlipY(), image.Pt(0, p.Size.Y-1)
		}
		if p.Cells, err = p.Cells.Translate(back); err != nil {
			return p, err
		}
	}
	return p, nil
}

// Advanced is the piece alone, n generations on under a rule. A Life piece shrinks to its cells.
func (p Piece) Advanced(ctx context.Context, n int64, rule engine.Rule, options engine.Options) (Piece, error) {
	cells, err := engine.WithRule(p.Cells, rule)
	if err == nil {
		cells, err = engine.Advance(ctx, cells, n, options)
	}
	if err != nil {
		return p, err
	}
	area := p.Area(image.Point{})
	if !rule.IsWireWorld() && !cells.IsEmpty() {
		area = cells.Bounds()
	}
	p.Cells = cells
	return Lift(p.Pattern(), area)
}

// PasteMode is how a piece meets the cells under it.
type PasteMode int

// Or adds the piece's cells, Copy replaces the whole rectangle, and Xor empties the cells that both have.
const (
	Or PasteMode = iota
	Copy
	Xor
)

func (m PasteMode) String() string { return [...]string{"or", "copy", "xor"}[m] }

// Next is the mode after this one.
func (m PasteMode) Next() PasteMode { return (m + 1) % (Xor + 1) }

// Stamp lays the piece on a grid pattern. A bounded board grows to hold it, and a torus wraps it.
func (p Piece) Stamp(onto *patterns.Pattern, at image.Point, mode PasteMode) error {
	grid, err := grow(onto.Board.(engine.Grid), p.Cells.Bounds().Add(at))
	if err != nil {
		return err
	}
	if mode == Copy {
		if grid, err = Fill(grid, p.Area(at), engine.Empty); err != nil {
			return err
		}
	}
	for _, offset := range Wrappings(grid, p.Area(at)) {
		cells, err := p.Cells.Translate(at.Add(offset))
		if err != nil {
			return err
		}
		if mode == Xor {
			grid = grid.Xor(cells)
		} else {
			grid = grid.Overlay(cells)
		}
	}
	onto.Board = grid
	for _, signal := range p.Signals {
		if signal.At = signal.At.Add(at); grid.Topology() == engine.Torus {
			signal.At = signal.At.Mod(grid.Area())
		}
		onto.Signals = withSignal(onto.Signals, signal)
	}
	return nil
}

// Erase empties an area of a grid pattern.
func Erase(p *patterns.Pattern, area image.Rectangle) {
	p.Board = p.Board.(engine.Grid).Fill(area, engine.Empty)
	p.Signals = WithoutSignals(p.Signals, func(s analysis.Signal) bool { return s.At.In(area) })
}

// Turning is a selection that is being turned in place. It remembers what lay
// around the selection, so that turning on uncovers what an earlier turn hid.
type Turning struct {
	// Area is where the selection lies now.
	Area image.Rectangle

	home           image.Rectangle
	piece          Piece
	around, result patterns.Pattern
}

// Turn turns an area of a grid pattern about its centre. It carries on from
// the receiver, which may be nil, if nothing has happened since.
func (t *Turning) Turn(p *patterns.Pattern, area image.Rectangle, turn Turn, times int) (_ *Turning, err error) {
	next := Turning{home: area, around: *p}
	if t != nil && t.Area == area && Same(t.result, *p) {
		next = *t
	} else if next.piece, err = Lift(*p, area); err != nil {
		return t, err
	} else {
		Erase(&next.around, area)
	}
	if next.piece, err = next.piece.Turned(turn, times); err != nil {
		return t, err
	}
	next.Area, next.result = next.piece.Area(next.home.Min.Add(next.home.Size().Sub(next.piece.Size).Div(2))), next.around
	if grid := p.Board.(engine.Grid); grid.Topology() == engine.Torus && !next.Area.In(grid.Area()) {
		board := grid.Area()
		if next.Area.Dx() > board.Dx() || next.Area.Dy() > board.Dy() {
			return t, errors.New("turned, the selection would not fit on the torus")
		}
		next.Area = next.piece.Area(image.Pt(
			max(board.Min.X, min(next.Area.Min.X, board.Max.X-next.Area.Dx())),
			max(board.Min.Y, min(next.Area.Min.Y, board.Max.Y-next.Area.Dy()))))
	}
	if err := next.piece.Stamp(&next.result, next.Area.Min, Or); err != nil {
		return t, err
	}
	// Lifting and stamping must not reorder the signals, which is the order of a truth table.
	order := func(s analysis.Signal) int { return analysis.FindSignal(p.Signals, s.Name) }
	slices.SortStableFunc(next.result.Signals, func(a, b analysis.Signal) int { return order(a) - order(b) })
	*p = next.result
	return &next, nil
}
