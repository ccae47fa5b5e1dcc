package document

import (
	"errors"
	"image"

	"cellwire/engine"
	"cellwire/patterns"
)

// Turn is a rotation or a flip.
type Turn int

// The turns. Anticlockwise is three times Clockwise.
const (
	Clockwise Turn = iota
	FlipX
	FlipY
)

// fullCircle is how often any turn may be made to change nothing.
const fullCircle = 4

var errTurnDoesNotFit = errors.New("turned, the selection would not fit on the board")

// grid turns cells about (0,0).
func (t Turn) grid(cells engine.Grid) engine.Grid {
	switch t {
	case FlipX:
		return cells.FlipX()
	case FlipY:
		return cells.FlipY()
	}
	return cells.Rotate()
}

// cell is where one goes within a rectangle of a size, whose top left stays at (0,0).
func (t Turn) cell(at, size image.Point) image.Point {
	mirrored := size.Sub(image.Pt(1, 1)).Sub(at)
	switch t {
	case FlipX:
		return image.Pt(mirrored.X, at.Y)
	case FlipY:
		return image.Pt(at.X, mirrored.Y)
	}
	return image.Pt(mirrored.Y, at.X)
}

// Turned is the piece after so many turns, its top left again at (0,0).
func (p Piece) Turned(turn Turn, times int) (Piece, error) {
	for range times % fullCircle {
		place := func(at image.Point) image.Point { return turn.cell(at, p.Size) }
		cells, err := turn.grid(p.Cells).Translate(place(image.Point{}))
		if err != nil {
			return p, err
		}
		p.Cells = cells
		p.Signals = moved(p.Signals, place)
		p.Marks = movedMarks(p.Marks, place)
		if turn == Clockwise {
			p.Size = image.Pt(p.Size.Y, p.Size.X)
		}
	}
	return p, nil
}

// Turning is a selection that is being turned in place. It remembers what lay
// around the selection, so that turning on uncovers what an earlier turn hid.
type Turning struct {
	// Area is where the selection lies now.
	Area image.Rectangle

	// home is where it lay at first.
	home           image.Rectangle
	piece          Piece
	around, result patterns.Pattern
}

// Turn turns an area of a grid pattern about its centre. It carries on from
// the receiver, which may be nil, if nothing has happened since.
func (t *Turning) Turn(w Work, p *patterns.Pattern, area image.Rectangle, turn Turn, times int) (*Turning, error) {
	next, err := t.resume(*p, area)
	if err != nil {
		return t, err
	}
	next.piece.Cells = w.Watch(next.piece.Cells)
	next.piece, err = next.piece.Turned(turn, times)
	if err != nil {
		return t, err
	}
	next.Area, err = centred(next.piece, next.home, p.Board.(engine.Grid))
	if err != nil {
		return t, err
	}
	next.result = next.around
	next.result.Board = w.Watched(next.result.Board)
	if err := next.piece.Stamp(&next.result, next.Area.Min, Or); err != nil {
		return t, err
	}
	// Lifting and stamping must not reorder the signals, which is the order of a truth table.
	next.result.Signals = inOrderOf(p.Signals, next.result.Signals)
	*p = next.result
	return &next, nil
}

// resume gives a copy of the turning if it still holds, and else begins one.
func (t *Turning) resume(p patterns.Pattern, area image.Rectangle) (Turning, error) {
	if t != nil && t.Area == area && Same(p, t.result) {
		return *t, nil
	}
	piece, err := Lift(p, area)
	if err != nil {
		return Turning{}, err
	}
	Region{Area: area}.Cut(&p)
	return Turning{home: area, piece: piece, around: p}, nil
}

// centred is where a piece lies on the centre of an area. On a glued board it moves in from the edges, to stay whole.
func centred(piece Piece, on image.Rectangle, grid engine.Grid) (image.Rectangle, error) {
	corner := on.Min.Add(on.Size().Sub(piece.Size).Div(2))
	if !grid.Shape().IsGlued() {
		return piece.Area(corner), nil
	}
	board := grid.Area()
	if piece.Size.X > board.Dx() || piece.Size.Y > board.Dy() {
		return image.Rectangle{}, errTurnDoesNotFit
	}
	furthest := board.Max.Sub(piece.Size)
	corner.X = max(board.Min.X, min(corner.X, furthest.X))
	corner.Y = max(board.Min.Y, min(corner.Y, furthest.Y))
	return piece.Area(corner), nil
}
