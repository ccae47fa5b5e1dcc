package document

import (
	"context"
	"image"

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
	Marks   []patterns.Mark
	// Setting is nil for a piece that was copied in the editor without its comments.
	Setting *Setting
}

// Lift copies an area of a grid pattern.
func Lift(p patterns.Pattern, area image.Rectangle) (Piece, error) {
	cells, err := p.Board.(engine.Grid).Crop(area).WithTopology(engine.Infinite, area)
	if err != nil {
		return Piece{}, err
	}
	cells, err = cells.Translate(image.Point{}.Sub(area.Min))
	if err != nil {
		return Piece{}, err
	}
	cells, err = cells.WithGeneration(0)
	if err != nil {
		return Piece{}, err
	}
	// In a store of its own, the clipboard keeps no old document alive.
	keep := engine.NewStore().Keeper()
	inside := WithoutSignals(p.Signals, func(s analysis.Signal) bool { return !s.At.In(area) })
	marks := withoutMarks(p.Marks, func(at image.Point) bool { return !at.In(area) })
	fromCorner := func(at image.Point) image.Point { return at.Sub(area.Min) }
	return Piece{
		Cells:   keep(cells),
		Size:    area.Size(),
		Signals: moved(inside, fromCorner),
		Marks:   movedMarks(marks, fromCorner),
	}, nil
}

// Pattern is the piece as a file would hold it.
func (p Piece) Pattern() patterns.Pattern {
	pattern := patterns.Pattern{Board: p.Cells, Signals: p.Signals, Marks: p.Marks, Format: patterns.RLE}
	if p.Setting != nil {
		pattern.Comments = p.Setting.Comments
	}
	return pattern
}

// Area is where the piece lies with its top left at a cell.
func (p Piece) Area(at image.Point) image.Rectangle {
	return image.Rectangle{Min: at, Max: at.Add(p.Size)}
}

// Advanced is the piece alone, n generations on under a rule. It then fits
// its cells closely, unless they are wire, which stays where it is.
func (p Piece) Advanced(ctx context.Context, n int64, rule engine.Rule, options engine.Options) (Piece, error) {
	cells, err := engine.WithRule(p.Cells, rule)
	if err != nil {
		return p, err
	}
	cells, err = engine.Advance(ctx, cells, n, options)
	if err != nil {
		return p, err
	}
	area := p.Area(image.Point{})
	if !hasWire(rule) && !cells.IsEmpty() {
		area = cells.Bounds()
	}
	p.Cells = cells
	advanced, err := Lift(p.Pattern(), area)
	advanced.Setting = p.Setting
	return advanced, err
}

// PasteMode is how a piece meets the cells under it.
type PasteMode int

// Or adds the piece's cells, Copy replaces the whole rectangle, and Xor empties the cells that both have.
const (
	Or PasteMode = iota
	Copy
	Xor
)

func (m PasteMode) String() string {
	switch m {
	case Copy:
		return "copy"
	case Xor:
		return "xor"
	}
	return "or"
}

// Next is the mode after this one.
func (m PasteMode) Next() PasteMode {
	if m == Xor {
		return Or
	}
	return m + 1
}

// Stamp lays the piece on a grid pattern. A bounded board grows to hold it, and a glued one wraps it.
func (p Piece) Stamp(onto *patterns.Pattern, at image.Point, mode PasteMode) error {
	if p.Furnishes(onto.Board.(engine.Grid)) {
		if err := p.Setting.furnish(onto, p.Area(at)); err != nil {
			return err
		}
	}
	grid, err := p.stampCells(onto.Board.(engine.Grid), at, mode)
	if err != nil {
		return err
	}
	onto.Board = grid
	for _, signal := range p.Signals {
		signal.At, _ = grid.Shape().Wrap(signal.At.Add(at)) // One off the board has no wire, and is dropped.
		onto.Signals = withSignal(onto.Signals, signal)
	}
	onto.Marks = withMarks(onto.Marks, p.MarksOn(grid, at))
	return nil
}

// MarksOn gives its marks where they fall on a grid, with its top left at a cell.
func (p Piece) MarksOn(grid engine.Grid, corner image.Point) []patterns.Mark {
	return movedMarks(p.Marks, func(at image.Point) image.Point {
		at, _ = grid.Shape().Wrap(at.Add(corner))
		return at
	})
}

func (p Piece) stampCells(grid engine.Grid, at image.Point, mode PasteMode) (engine.Grid, error) {
	grid, err := grow(grid, p.Cells.Bounds().Add(at))
	if err != nil {
		return grid, err
	}
	if grid.Topology() == engine.Torus {
		p, err = p.woundRound(grid.Area().Size())
		if err != nil {
			return grid, err
		}
	}
	if mode == Copy {
		if grid, err = fillWrapped(grid, p.Area(at), engine.Empty); err != nil {
			return grid, err
		}
	}
	for _, offset := range Wrappings(grid, p.Area(at)) {
		cells, err := p.Cells.Translate(at.Add(offset))
		if err == nil && windsByCell(grid, p.Area(at)) {
			cells, err = woundGrid(grid.Shape(), cells, maxWound)
		}
		if err != nil {
			return grid, err
		}
		if mode == Xor {
			grid = grid.Xor(cells)
		} else {
			grid = grid.Overlay(cells)
		}
	}
	return grid, nil
}

// woundRound lays the parts of a piece that is larger than a torus over each other, as they would meet there.
// Each fold halves it, so a vast piece on a small torus takes few.
func (p Piece) woundRound(torus image.Point) (Piece, error) {
	for p.Size.X > torus.X || p.Size.Y > torus.Y {
		var crease image.Point
		kept := p.Size
		if p.Size.X > torus.X {
			crease.X = halfInWholeTurns(p.Size.X, torus.X)
			kept.X = crease.X
		} else {
			crease.Y = halfInWholeTurns(p.Size.Y, torus.Y)
			kept.Y = crease.Y
		}
		beyond, err := p.Cells.Crop(image.Rectangle{Min: crease, Max: p.Size}).Translate(crease.Mul(-1))
		if err != nil {
			return p, err
		}
		p.Cells = p.Cells.Crop(image.Rectangle{Max: kept}).Overlay(beyond)
		p.Size = kept
	}
	return p, nil
}

// halfInWholeTurns is the least multiple of a turn that is half a length or more.
func halfInWholeTurns(length, turn int) int { return ((length-1)/(2*turn) + 1) * turn }

// Landings gives the places of the piece's top left from which some of it falls on a grid, but only so many.
func (p Piece) Landings(grid engine.Grid, at image.Point, most int) []image.Point {
	if grid.Topology() != engine.Torus {
		return []image.Point{at}
	}
	var landings []image.Point
	board := grid.Area()
	first := at.Mod(board)
	for y := first.Y; y+p.Size.Y > board.Min.Y && len(landings) < most; y -= board.Dy() {
		for x := first.X; x+p.Size.X > board.Min.X && len(landings) < most; x -= board.Dx() {
			landings = append(landings, image.Pt(x, y))
		}
	}
	return landings
}
