package paint

import (
	"image"
	"image/color"

	"cellwire/engine"
)

// leastScaleWithGaps is where cells get large enough to be parted by a pixel.
const leastScaleWithGaps = 6

// Gap is the pixels that each cell leaves free, at its right and below it.
func (v View) Gap() int {
	if v.Scale >= leastScaleWithGaps {
		return 1
	}
	return 0
}

func (s *sheet) paintGrid(scene Scene, d *dots) {
	v, well := scene.View, &inkwell{sheet: s, scene: &scene}
	if v.grain().step <= onePixel {
		for y := range v.Size.Y {
			paintPixels(s.row(y), row(d.states, d.area, v, y), row(d.tones, d.area, v, y), well)
		}
		return
	}
	clear(s.Pix)
	if v.Gap() > 0 && scene.Lines != (color.RGBA{}) {
		s.dotCorners(scene, d.area)
	}
	s.eachRow(v, d.area, func(first int, pixels []uint8, starts []int) {
		for x := range d.area.Dx() {
			if ink := well.ink(d, first+x); ink != 0 {
				fill(pixels, starts[x], starts[x+1]-v.Gap(), ink)
			}
		}
	}, true)
}

func paintPixels(pixels []uint8, states []engine.State, tones []Tone, well *inkwell) {
	states = states[:len(pixels)]
	if tones == nil {
		for x := range pixels {
			pixels[x] = uint8(states[x])
		}
		return
	}
	if well.lookUp(pixels, states, tones) {
		return
	}
	for x := range pixels {
		pixels[x] = well.of(states[x], tones[x])
	}
}

// lookUp is false if some ink has yet to be mixed. A loop without a call is twice as quick.
func (w *inkwell) lookUp(pixels []uint8, states []engine.State, tones []Tone) bool {
	states, tones = states[:len(pixels)], tones[:len(pixels)]
	all := uint16(isKnown)
	for x := range pixels {
		known := w.known[states[x]][tones[x]&7]
		pixels[x] = uint8(known)
		all &= known
	}
	return all != 0
}

func fill(pixels []uint8, start, end int, ink uint8) {
	for x := max(0, start); x < min(end, len(pixels)); x++ {
		pixels[x] = ink
	}
}

// A rowPainter gets the number of a row's first dot. Starts holds the pixel at which each begins, and one more.
type rowPainter func(first int, pixels []uint8, starts []int)

// eachRow has the top row of pixels painted for each row of dots, and repeats it below, or has those painted too.
func (s *sheet) eachRow(v View, area image.Rectangle, paint rowPainter, repeat bool) {
	g := v.grain()
	if g.isFar() {
		g = grain{step: onePixel}
	}
	starts, lean := make([]int, area.Dx()+1), 0
	for y := area.Min.Y; y < area.Max.Y; y++ {
		if y == area.Min.Y || v.lean(g.pixel(y)) != lean {
			lean = v.lean(g.pixel(y))
			for x := range starts {
				starts[x] = v.At.X + g.pixel(area.Min.X+x) - lean
			}
		}
		top, end := max(0, v.At.Y+g.pixel(y)), min(v.Size.Y, v.At.Y+g.pixel(y+1)-v.Gap())
		for line := top; line < end; line++ {
			if repeat && line > top {
				copy(s.row(line), s.row(top))
			} else {
				paint((y-area.Min.Y)*area.Dx(), s.row(line), starts)
			}
		}
	}
}

// dotCorners marks where the gaps between the cells of the board cross.
func (s *sheet) dotCorners(scene Scene, area image.Rectangle) {
	v, g, ink := scene.View, scene.View.grain(), s.number(scene.Lines)
	area = area.Add(v.Anchor).Intersect(scene.Board.(engine.Grid).Area()).Sub(v.Anchor)
	for y := area.Min.Y; y < area.Max.Y; y++ {
		for x := area.Min.X; x < area.Max.X; x++ {
			s.SetColorIndex(v.At.X+g.pixel(x+1)-v.lean(g.pixel(y))-1, v.At.Y+g.pixel(y+1)-1, ink)
		}
	}
}

func (s *sheet) paintLayer(layer Layer, v View, cells, board *dots) {
	alone, over := s.number(layer.Colour), uint8(0)
	s.isCell[alone] = true
	if layer.Over != (color.RGBA{}) {
		over = s.number(layer.Over)
		s.isCell[over] = true
	}
	s.eachRow(v, cells.area, func(first int, pixels []uint8, starts []int) {
		for x, state := range cells.states[first:][:cells.area.Dx()] {
			switch {
			case state == engine.Empty || state == layer.Without:
			case board.states[first+x] == engine.Empty:
				fill(pixels, starts[x], starts[x+1]-v.Gap(), alone)
			case over != 0:
				fill(pixels, starts[x], starts[x+1]-v.Gap(), over)
			}
		}
	}, false)
}
