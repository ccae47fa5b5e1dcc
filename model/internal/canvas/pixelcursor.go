package canvas

import (
	"image"
	"image/color"

	"github.com/lucasb-eyer/go-colorful"

	"cellwire/engine"
	"cellwire/patterns/paint"
)

// hairsBelow is the pixels a cell from which a frame alone shows the cursor.
const hairsBelow = 12

// addCursor frames its cell. One too small for that to be found gets cross hairs, which leave it free.
func (p *Picture) addCursor(cell image.Point, colour color.RGBA) {
	const framedFrom, hairLength = 3, 7 // pixels
	width, scale := p.lineWidth(), p.View.Scale
	box := p.View.Box(p.grid(), cell)
	box.Max = box.Max.Sub(image.Pt(p.View.Gap(), p.View.Gap()))
	if scale >= hairsBelow {
		p.add(paint.Shape{Corners: paint.Closed(paint.Corners(box.Inset(-1))), Colour: colour, Width: 2})
		return
	}
	near := scale/2 + 3*width
	hair := paint.Shape{Colour: colour, Width: 2 * width, Under: scale >= framedFrom}
	p.addRays(p.middleOf(cell), sideways, near, near+hairLength*width, hair)
	if scale >= framedFrom {
		p.addOutline(Cell(cell), colour, false)
	}
}

// addSpotlight tints the empty cells around one, the more so the more crowded they are. It hides no other.
func (p *Picture) addSpotlight(cell image.Point, colour color.RGBA) {
	const quietBelow, strongest, perDensity = 0.08, 0.4, 2.5
	if p.View.Scale < 1 || p.View.Scale >= hairsBelow || p.grid().Rule().IsWireWorld() {
		return
	}
	radius := p.View.Scale + 20*p.lineWidth()
	around := Cell(cell).Inset(-int(radius / p.View.Scale))
	population, _ := p.grid().CensusIn(around).Population.Float64()
	density := population / float64(around.Dx()*around.Dy())
	if density < quietBelow {
		return
	}
	background, _ := colorful.MakeColor(p.Colours[engine.Empty])
	light, _ := colorful.MakeColor(colour)
	tint := color.RGBAModel.Convert(background.BlendRgb(light, min(strongest, perDensity*(density-quietBelow))))
	p.add(paint.Shape{Corners: circle(p.middleOf(cell), radius), Colour: tint.(color.RGBA), Under: true})
}
