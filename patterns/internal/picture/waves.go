package picture

import (
	"image"
	"image/color"
	"strconv"

	"cellwire/engine/graph"
	"cellwire/patterns/internal/codec"
	"cellwire/patterns/paint"
)

// The limits of waveforms: in generations, and in signals.
const (
	LongestWave = 1000
	MostWaves   = 64
)

// A timeline is where the waveforms lie.
type timeline struct {
	plot  image.Rectangle
	first int64
	// step is the pixels of a generation.
	step int
}

// playhead is a line at a generation, if that is on the plot.
func (t timeline) playhead(generation int64, colour color.RGBA) []paint.Shape {
	since := generation - t.first
	if t.step == 0 || since < 0 || since >= int64(t.plot.Dx()/t.step) {
		return nil
	}
	x := t.plot.Min.X + int(since)*t.step + t.step/2
	return []paint.Shape{{Corners: paint.Corners(image.Rect(x, t.plot.Min.Y, x+1, t.plot.Max.Y)), Colour: colour}}
}

// addWaves draws a row for each signal, below all else.
func (p *poster) addWaves(content codec.Content) {
	const rowHeight, gap, leastWidth, widestStep = 26, 12, 720, 24
	waves := content.Look.Waves[max(0, len(content.Look.Waves)-LongestWave-1):]
	var names []text
	nameWidth := 0
	for _, callout := range content.Callouts[:min(len(content.Callouts), MostWaves)] {
		if callout.Kind == codec.Input || callout.Kind == codec.Probe {
			names = append(names, newText(callout.Text, usualType, p.colourOf(callout.Kind)))
			nameWidth = max(nameWidth, names[len(names)-1].box.Dx())
		}
	}
	if len(waves) == 0 || len(names) == 0 {
		return
	}
	t := &p.timeline
	t.first = content.Look.WavesFrom + int64(len(content.Look.Waves)-len(waves))
	t.step = max(1, min((max(leastWidth, p.extent.Dx())-nameWidth-3*gap)/len(waves), widestStep))
	size := image.Pt(t.step*len(waves), rowHeight*len(names))
	left := (p.extent.Min.X + p.extent.Max.X - size.X + nameWidth + gap) / 2
	t.plot = image.Rectangle{Max: size}.Add(image.Pt(left, p.extent.Max.Y+gap))
	p.extent = p.extent.Union(t.plot.Inset(-gap))
	p.addTicks(len(waves))
	for signal, name := range names {
		top := t.plot.Min.Y + signal*rowHeight
		p.write(name, image.Pt(left-gap-name.box.Dx(), top+(rowHeight-name.box.Dy())/2))
		p.add(paint.Shape{Corners: t.trace(waves, signal, top+5, top+rowHeight-5), Colour: name.colour, Width: 1})
	}
}

// trace gives the corners of a signal's line, between two rows of pixels.
func (t timeline) trace(waves []uint64, signal, high, low int) (corners []graph.Point) {
	corner := func(generation int, heads uint64) graph.Point {
		at := image.Pt(t.plot.Min.X+generation*t.step, low-int(heads>>signal&1)*(low-high))
		return pointAt(at).Add(graph.Point{X: 0.5, Y: 0.5})
	}
	var before uint64
	corners = append(corners, corner(0, before))
	for generation, heads := range waves {
		if (heads^before)>>signal&1 == 1 {
			corners = append(corners, corner(generation, before), corner(generation, heads))
		}
		before = heads
	}
	return append(corners, corner(len(waves), before))
}

// addTicks numbers the generations at round steps that leave room for their digits.
func (p *poster) addTicks(generations int) {
	t := p.timeline
	last := t.first + int64(generations)
	room := 2 * newText(strconv.FormatInt(last, 10)+" ", smallType, p.theme.Muted).box.Dx()
	every := int64(LongestWave)
	for _, step := range []int64{500, 200, 100, 50, 20, 10, 5} {
		if int(step)*t.step >= room {
			every = step
		}
	}
	for generation := (t.first + every - 1) / every * every; generation < last; generation += every {
		x := t.plot.Min.X + int(generation-t.first)*t.step
		tick := image.Rect(x, t.plot.Min.Y, x+1, t.plot.Max.Y+3)
		p.add(paint.Shape{Corners: paint.Corners(tick), Colour: p.theme.Grid})
		number := newText(strconv.FormatInt(generation, 10), smallType, p.theme.Muted)
		p.write(number, image.Pt(x-number.box.Dx()/2, t.plot.Max.Y+4))
	}
}
