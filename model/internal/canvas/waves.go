package canvas

import (
	"image"
	"slices"
	"strconv"

	"github.com/charmbracelet/x/ansi"

	"cellwire/engine/analysis"
	"cellwire/model/internal/ui"
	"cellwire/model/internal/waves"
)

// plot is where the waveforms lie on a screen.
type plot struct {
	waves.Chart
	waves.View
	left, width int
	firstColumn int64
}

// x is false for a generation that is off the plot.
func (p plot) x(generation int64) (int, bool) {
	column := p.Column(generation) - p.firstColumn
	return p.left + int(column), column >= 0 && column < int64(p.width)
}

// DrawWaves fills the screen with a waveform for each row of a chart.
func (s *Screen) DrawWaves(title string, chart waves.Chart, view waves.View) {
	const longestName = 12
	s.drawChartTitle(title)
	if len(chart.Samples) == 0 {
		return
	}
	p := plot{Chart: chart, View: view}
	for _, row := range chart.Rows {
		p.left = max(p.left, min(longestName, ansi.StringWidth(row.Name))+4)
	}
	p.width = max(0, s.size.X-p.left-1)
	p.firstColumn = view.FirstColumn(chart, p.width)
	shown := view.Shown(chart, s.size.Y-ChartMargin)
	for line, i := range shown {
		row, y := chart.Rows[i], line+1
		ink := signalLook(analysis.Signal{Role: row.Role}).ink
		s.writeUpTo(p.left-2, y, ansi.Truncate(row.Name, longestName, "…"), ink)
		s.put(p.left-1, y, '│', ui.Faint)
		if view.Browsing && i == view.Row {
			s.put(0, y, '▸', ui.Accent)
		}
		if row.IsNumber() {
			s.drawNumbers(p, row, y)
		} else {
			s.drawWave(p, row, y)
		}
	}
	s.drawTicks(p, len(shown)+1)
	if x, isShown := p.x(view.Cursor); isShown && view.Browsing {
		s.tint(image.Rect(x, 1, x+1, len(shown)+1), ui.Shade)
		y := 1 + slices.Index(shown, view.Row)
		s.tint(image.Rect(x, y, x+1, y+1), ui.Spot)
		s.markColumn(x, len(shown)+1)
	}
}

// drawWave writes digits where a column is a clock, and so a bit.
func (s *Screen) drawWave(p plot, row waves.Row, y int) {
	low, high := '▁', '▆'
	if p.PerColumn() == p.Clock && p.Clock > 1 {
		low, high = '0', '1'
	}
	for _, sample := range p.Samples {
		if x, isShown := p.x(sample.Generation - row.Shift); isShown {
			s.put(x, y, low, ui.Muted)
		}
	}
	for _, pulse := range p.Pulses(row) {
		if x, isShown := p.x(pulse.Generation); isShown {
			s.put(x, y, high, ui.Head)
		}
	}
}

// drawNumbers leaves out those that would run into the one before.
func (s *Screen) drawNumbers(p plot, row waves.Row, y int) {
	free := 0
	for _, pulse := range p.Pulses(row) {
		text := strconv.FormatUint(pulse.Value, 10)
		x, isShown := p.x(pulse.Generation)
		if isShown && (x > free || x == free && row.HasOneDigit()) {
			s.Write(x, y, text, ui.Plain)
			free = x + len(text)
		}
	}
}

// drawTicks numbers every tenth column, or fewer where their digits need the room.
func (s *Screen) drawTicks(p plot, y int) {
	last := p.firstColumn + int64(p.width)
	longest := len(ui.Whole(float64(last * p.PerColumn())))
	every := int64(10 * (1 + (longest+1)/10))
	for column := p.firstColumn; column < last; column++ {
		x, text := p.left+int(column-p.firstColumn), "╵"+ui.Whole(float64(column*p.PerColumn()))
		if column%every == 0 && x+ansi.StringWidth(text) <= s.size.X {
			s.Write(x, y, text, ui.Muted)
		}
	}
}

// markColumn points at the cursor from the axis, in place of a tick whose number it would falsify.
func (s *Screen) markColumn(x, y int) {
	for _, step := range []int{-1, 1} {
		for at := x + step; !s.at(x, y).isBlank() && at >= 0 && at < s.size.X && !s.at(at, y).isBlank(); at += step {
			s.put(at, y, ' ', ui.Muted)
		}
	}
	s.put(x, y, '↑', ui.Accent)
}
