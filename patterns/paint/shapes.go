package paint

import (
	"image"
	"image/color"
	"math"
	"slices"

	"cellwire/engine/graph"
)

func (s *sheet) paintShape(shape Shape) {
	// With no colour of its own, it could pass for a cell.
	if shape.Under && len(s.Palette) > len(s.isCell)-maskShades {
		return
	}
	if shape.Mask != nil {
		s.paintMask(shape)
		return
	}
	ink, isNumbered := uint8(0), false
	paint := func(y, start, end int) {
		if !isNumbered {
			ink, isNumbered = s.number(shape.Colour), true
		}
		pixels := s.row(y)[start:end]
		for x, under := range pixels {
			if !shape.Under || !s.isCell[under] {
				pixels[x] = ink
			}
		}
	}
	if shape.Width == 0 {
		scan(shape.Corners, s.Rect, paint)
		return
	}
	for i := 1; i < len(shape.Corners); i++ {
		from, to, isVisible := clip(shape.Corners[i-1], shape.Corners[i], s.Rect.Inset(-1-int(shape.Width)))
		if isVisible {
			stroke(from, to, shape, func(corners []graph.Point) { scan(corners, s.Rect, paint) })
		}
	}
}

// maskShades is the colours that smooth the rim of a mask.
const maskShades = 4

func (s *sheet) paintMask(shape Shape) {
	var inks [maskShades + 1]uint8
	for shade := 1; shade <= maskShades; shade++ {
		inks[shade] = s.number(blend(s.Palette[0].(color.RGBA), shape.Colour, float64(shade)/maskShades))
	}
	area := shape.Mask.Rect.Intersect(s.Rect)
	for y := area.Min.Y; y < area.Max.Y; y++ {
		for x := area.Min.X; x < area.Max.X; x++ {
			shade := (int(shape.Mask.AlphaAt(x, y).A)*maskShades + math.MaxUint8/2) / math.MaxUint8
			if pixel := &s.row(y)[x]; shade > 0 && (!shape.Under || !s.isCell[*pixel]) {
				*pixel = inks[shade]
			}
		}
	}
}

// stroke gives the corners of each dash of a line.
func stroke(from, to graph.Point, shape Shape, fill func([]graph.Point)) {
	length := to.Sub(from).Length()
	if length == 0 {
		return
	}
	along := to.Sub(from).Mul(1 / length)
	ahead := along.Mul(shape.Width / 2)
	aside := graph.Point{X: -ahead.Y, Y: ahead.X}
	dash := shape.Dash
	if dash == 0 {
		dash = length
	}
	for start := 0.0; start < length; start += 2 * dash {
		first, last := from.Add(along.Mul(start)).Sub(ahead), from.Add(along.Mul(min(start+dash, length))).Add(ahead)
		fill([]graph.Point{first.Add(aside), last.Add(aside), last.Sub(aside), first.Sub(aside)})
	}
}

// scan gives each run of pixels within an area whose middles lie inside a polygon.
func scan(corners []graph.Point, area image.Rectangle, run func(y, start, end int)) {
	if len(corners) == 0 {
		return
	}
	// firstFrom is the first pixel whose middle is not before a place.
	firstFrom := func(place float64, least, most int) int {
		return int(max(float64(least), min(math.Ceil(place-0.5), float64(most))))
	}
	least, most := graph.Extent(corners)
	crossings := make([]float64, 0, 8)
	for y := firstFrom(least.Y, area.Min.Y, area.Max.Y); y < firstFrom(most.Y, area.Min.Y, area.Max.Y); y++ {
		middle := float64(y) + 0.5
		crossings = crossings[:0]
		for i, from := range corners {
			if to := corners[(i+1)%len(corners)]; (from.Y <= middle) != (to.Y <= middle) {
				crossings = append(crossings, from.X+(middle-from.Y)/(to.Y-from.Y)*(to.X-from.X))
			}
		}
		slices.Sort(crossings)
		for i := 1; i < len(crossings); i += 2 {
			start := firstFrom(crossings[i-1], area.Min.X, area.Max.X)
			end := firstFrom(crossings[i], area.Min.X, area.Max.X)
			if start < end {
				run(y, start, end)
			}
		}
	}
}

// clip is the part of a line that lies in an area.
func clip(from, to graph.Point, area image.Rectangle) (first, last graph.Point, isVisible bool) {
	way, least, most := to.Sub(from), pointAt(area.Min), pointAt(area.Max)
	enter, leave := 0.0, 1.0
	// Each side has the line come closer at some rate, and has so much room before it.
	for _, side := range [][2]float64{
		{-way.X, from.X - least.X}, {way.X, most.X - from.X}, {-way.Y, from.Y - least.Y}, {way.Y, most.Y - from.Y},
	} {
		switch rate, room := side[0], side[1]; {
		case rate < 0:
			enter = max(enter, room/rate)
		case rate > 0:
			leave = min(leave, room/rate)
		case room < 0:
			return from, to, false
		}
	}
	// Rounding in a line of astronomic length must not leave an end far outside.
	within := func(p graph.Point) graph.Point {
		return graph.Point{X: max(least.X, min(p.X, most.X)), Y: max(least.Y, min(p.Y, most.Y))}
	}
	return within(from.Add(way.Mul(enter))), within(from.Add(way.Mul(leave))), enter <= leave
}
