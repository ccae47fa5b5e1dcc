package canvas

import (
	"image"
	"maps"
	"slices"

	"cellwire/engine"
	"cellwire/model/internal/ui"
)

// PeriodMap holds the cells of an oscillator by their periods, the shortest first.
type PeriodMap []PeriodLayer

// PeriodLayer is the cells of one period, and how they are drawn.
type PeriodLayer struct {
	Period int64
	Cells  []image.Point
	Glyph  rune
	Ink    ui.Ink
}

// NewPeriodMap takes each cell's period, and moves the cells by an offset.
// A period's glyph is its digit or, from ten up, the next letter.
func NewPeriodMap(periods map[image.Point]int64, offset image.Point) (m PeriodMap) {
	const letters = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz"
	// The longest period has the first.
	inks := []ui.Ink{ui.Accent, ui.Warning, ui.Floating, ui.Alive, ui.Danger}
	cells := map[int64][]image.Point{}
	for at, period := range periods {
		cells[period] = append(cells[period], at.Add(offset))
	}
	lettered := 0
	for i, period := range slices.Sorted(maps.Keys(cells)) {
		layer := PeriodLayer{Period: period, Cells: cells[period], Ink: inks[(len(cells)-1-i)%len(inks)]}
		switch {
		case period == 1:
			layer.Glyph, layer.Ink = '●', ui.Plain
		case period <= 9:
			layer.Glyph = '0' + rune(period)
		default:
			layer.Glyph = rune(letters[lettered%len(letters)])
			lettered++
		}
		m = append(m, layer)
	}
	return m
}

// Bounds holds all its cells.
func (m PeriodMap) Bounds() (bounds image.Rectangle) {
	for _, layer := range m {
		for _, at := range layer.Cells {
			bounds = bounds.Union(Cell(at))
		}
	}
	return bounds
}

// drawPeriods lets the longest period win where cells share a char.
func (s *Screen) drawPeriods(c Camera, grid engine.Grid, periods PeriodMap) {
	for _, layer := range periods {
		for _, at := range layer.Cells {
			chars := c.inBrackets(c.Chars(grid, Cell(at)))
			if !chars.Min.In(s.bounds()) {
				continue
			}
			s.fill(chars, look{glyph: ' '})
			s.put(chars.Min.X+c.glyphColumn(grid.Rule()), chars.Min.Y, layer.Glyph, layer.Ink)
		}
	}
}

// glyphColumn is where, within a cell's chars, a single glyph stands.
func (c Camera) glyphColumn(rule engine.Rule) int {
	if c.Zoom == Normal && !hasBlocks(rule) {
		return 1
	}
	return 0
}
