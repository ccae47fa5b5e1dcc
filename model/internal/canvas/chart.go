package canvas

import (
	"image"
	"math"
	"slices"

	"github.com/charmbracelet/x/ansi"

	"cellwire/engine"
	"cellwire/engine/analysis"
	"cellwire/engine/graph"
	"cellwire/model/internal/document"
)

// Numbering writes the numbers on an axis.
type Numbering func(float64) string

func (s *Screen) rule(y int, title string) {
	for x := range s.size.X {
		s.Put(x, y, '─', Faint)
	}
	s.Write(2, y, " "+title+" ", Muted)
}

func (s *Screen) writeRight(end, y int, text string, ink Ink) {
	s.Write(end-ansi.StringWidth(text), y, text, ink)
}

// DrawLevels fills the screen with a line chart over the generations.
func (s *Screen) DrawLevels(title string, samples []document.Sample, ink Ink, number Numbering) {
	s.rule(0, title)
	if len(samples) == 0 {
		return
	}
	least, most := math.Inf(1), 0.0
	for _, sample := range samples {
		least, most = min(least, sample.Level), max(most, sample.Level)
	}
	if least == most {
		least, most = max(0, least-1), most+1
	}
	plot := image.Rectangle{Min: image.Pt(len(number(most))+3, 1), Max: s.size.Sub(image.Pt(1, 1))}
	if plot.Empty() {
		return
	}
	for y := plot.Min.Y; y < plot.Max.Y; y++ {
		s.Put(plot.Min.X-1, y, '│', Faint)
	}
	s.writeRight(plot.Min.X-2, plot.Min.Y, number(most), Muted)
	s.writeRight(plot.Min.X-2, plot.Max.Y-1, number(least), Muted)
	first := float64(samples[0].Generation)
	span := max(20, float64(samples[len(samples)-1].Generation)-first)
	s.Write(plot.Min.X, plot.Max.Y, number(first), Muted)
	s.Write(plot.Min.X+(plot.Dx()-len("generation"))/2, plot.Max.Y, "generation", Muted)
	s.writeRight(plot.Max.X, plot.Max.Y, number(first+span), Muted)

	sketch := NewSketch(plot.Size())
	dot := func(sample document.Sample) graph.Point {
		return graph.Point{
			X: 0.5 + (float64(sample.Generation)-first)/span*float64(2*plot.Dx()-1),
			Y: 0.5 + (most-sample.Level)/(most-least)*float64(4*plot.Dy()-1),
		}
	}
	for i, sample := range samples {
		sketch.Line(dot(samples[max(0, i-1)]), dot(sample))
	}
	s.DrawSketch(sketch, plot.Min, ink)
}

// SignalInk tells inputs from probes.
func SignalInk(signal analysis.Signal) Ink {
	if signal.Role == analysis.Input {
		return Alive
	}
	return Floating
}

// DrawWaves fills the screen with a waveform for each signal, a column a generation.
func (s *Screen) DrawWaves(title string, signals []analysis.Signal, samples []document.Sample, number Numbering) {
	s.rule(0, title)
	if len(samples) == 0 {
		return
	}
	left := 0
	for _, signal := range signals {
		left = max(left, min(12, ansi.StringWidth(signal.Name))+3)
	}
	// Probes come first where there is no room for all.
	order := make([]int, min(len(signals), document.MaxTraced))
	for i := range order {
		order[i] = i
	}
	if len(order) > s.size.Y-2 {
		slices.SortStableFunc(order, func(a, b int) int { return int(SignalInk(signals[b])) - int(SignalInk(signals[a])) })
		order = order[:max(0, s.size.Y-2)]
	}
	width, now := int64(s.size.X-left-1), samples[len(samples)-1].Generation
	first := max(samples[0].Generation, now-width+1)
	for row, i := range order {
		s.writeRight(left-2, row+1, ansi.Truncate(signals[i].Name, 12, "…"), SignalInk(signals[i]))
		s.Put(left-1, row+1, '│', Faint)
		for _, sample := range samples[max(0, len(samples)-int(max(0, width))):] {
			if x := left + int(sample.Generation-first); sample.Generation >= first && sample.Heads>>i&1 != 0 {
				s.Put(x, row+1, '▆', Head)
			} else if sample.Generation >= first {
				s.Put(x, row+1, '▁', Muted)
			}
		}
	}
	every := int64(10 * (1 + (len(number(float64(first+width)))+1)/10))
	for generation := first; generation < first+width; generation++ {
		if x, text := left+int(generation-first), "╵"+number(float64(generation)); generation%every == 0 && x+ansi.StringWidth(text) <= s.size.X {
			s.Write(x, len(order)+1, text, Muted)
		}
	}
}

// DrawSignals marks the cells of signals, and names them where there is room.
func (s *Screen) DrawSignals(c Camera, grid engine.Grid, signals []analysis.Signal) {
	for _, signal := range signals {
		chars, ink := c.Chars(grid, Cell(signal.At)), SignalInk(signal)
		if grid.At(signal.At) == engine.Wire {
			s.mark(c, chars, map[analysis.Role]rune{analysis.Input: '▶', analysis.Probe: '◆'}[signal.Role], ink)
		}
		width := ansi.StringWidth(signal.Name)
		for _, at := range []image.Point{
			{chars.Min.X, chars.Min.Y - 1}, {chars.Max.X - width, chars.Min.Y - 1}, {chars.Min.X - width - 2, chars.Min.Y},
			{chars.Max.X + 2, chars.Min.Y}, {chars.Min.X, chars.Max.Y},
		} {
			if s.isBlank(at, width) {
				s.Write(at.X, at.Y, signal.Name, ink)
				break
			}
		}
	}
}

func (s *Screen) isBlank(at image.Point, width int) bool {
	for x := at.X; x < at.X+width; x++ {
		// A name may cover the board's frame, but no cell and no other name.
		if c := s.at(x, at.Y); c.glyph != 0 && c.glyph != ' ' && c.fore != Muted && c.fore != Faint || !image.Pt(x, at.Y).In(s.bounds()) {
			return false
		}
	}
	return true
}

func (s *Screen) mark(c Camera, chars image.Rectangle, glyph rune, ink Ink) {
	if c.Zoom == Bracketed {
		chars = image.Rect(chars.Min.X+1, chars.Min.Y, chars.Max.X-1, chars.Max.Y)
	}
	for x := chars.Min.X; x < chars.Max.X; x++ {
		s.Put(x, chars.Min.Y, glyph, ink)
	}
}

// DrawPath highlights the wire of a path.
func (s *Screen) DrawPath(c Camera, grid engine.Grid, path []image.Point) {
	for _, cell := range path {
		if chars := c.Chars(grid, Cell(cell)); chars.Min.In(s.bounds()) && grid.At(cell) == engine.Wire {
			s.mark(c, chars, '▒', Accent)
		}
	}
}
