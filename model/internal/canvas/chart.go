package canvas

import (
	"image"
	"math"

	"github.com/charmbracelet/x/ansi"

	"cellwire/engine/graph"
	"cellwire/model/internal/document"
	"cellwire/model/internal/ui"
)

// ChartMargin is the rows that a chart needs for its title and its axis.
const ChartMargin = 2

func (s *Screen) drawChartTitle(title string) {
	for x := range s.size.X {
		s.put(x, 0, '─', ui.Faint)
	}
	s.Write(2, 0, " "+title+" ", ui.Muted)
}

func (s *Screen) writeUpTo(end, y int, text string, ink ui.Ink) {
	s.Write(end-ansi.StringWidth(text), y, text, ink)
}

// levelRange is never a single value.
func levelRange(samples []document.Sample) (least, most float64) {
	least = math.Inf(1)
	for _, sample := range samples {
		least = min(least, sample.Level)
		most = max(most, sample.Level)
	}
	if least == most {
		return max(0, least-1), most + 1
	}
	return least, most
}

// DrawLevels fills the screen with a line chart over the generations.
func (s *Screen) DrawLevels(title string, samples []document.Sample, ink ui.Ink) {
	const shortestSpan, axisName = 20, "generation"
	s.drawChartTitle(title)
	if len(samples) == 0 {
		return
	}
	least, most := levelRange(samples)
	plot := image.Rectangle{Min: image.Pt(len(ui.Whole(most))+3, 1), Max: s.size.Sub(image.Pt(1, 1))}
	if plot.Empty() {
		return
	}
	for y := plot.Min.Y; y < plot.Max.Y; y++ {
		s.put(plot.Min.X-1, y, '│', ui.Faint)
	}
	s.writeUpTo(plot.Min.X-2, plot.Min.Y, ui.Whole(most), ui.Muted)
	s.writeUpTo(plot.Min.X-2, plot.Max.Y-1, ui.Whole(least), ui.Muted)

	first := float64(samples[0].Generation)
	span := max(shortestSpan, float64(samples[len(samples)-1].Generation)-first)
	s.Write(plot.Min.X, plot.Max.Y, ui.Whole(first), ui.Muted)
	s.Write(plot.Min.X+(plot.Dx()-len(axisName))/2, plot.Max.Y, axisName, ui.Muted)
	s.writeUpTo(plot.Max.X, plot.Max.Y, ui.Whole(first+span), ui.Muted)

	curve := newSketch(plot.Size())
	dotOf := func(sample document.Sample) graph.Point {
		return graph.Point{
			X: 0.5 + (float64(sample.Generation)-first)/span*float64(dotsPerChar.X*plot.Dx()-1),
			Y: 0.5 + (most-sample.Level)/(most-least)*float64(dotsPerChar.Y*plot.Dy()-1),
		}
	}
	for i, sample := range samples {
		curve.line(dotOf(samples[max(0, i-1)]), dotOf(sample))
	}
	s.drawSketch(curve, plot.Min, ink)
}
