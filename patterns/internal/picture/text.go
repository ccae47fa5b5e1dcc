package picture

import (
	"image"
	"image/color"
	"iter"
	"math"

	"golang.org/x/image/font"
	"golang.org/x/image/font/gofont/gomono"
	"golang.org/x/image/font/opentype"
	"golang.org/x/image/math/fixed"
	"golang.org/x/text/width"

	"cellwire/engine/graph"
	"cellwire/patterns/internal/codec"
	"cellwire/patterns/internal/source"
	"cellwire/patterns/paint"
)

// The sizes of type, in pixels. At a multiple of 5, each letter is whole pixels wide.
const smallType, usualType, largestType = 13, 15, 60

// A text is one line, in type of one width.
type text struct {
	words  string
	size   int
	colour color.RGBA
	box    image.Rectangle
}

func newText(words string, size int, colour color.RGBA) text {
	const longest, letterWidth, lineHeight = 60, 0.6, 1.25
	letters := []rune(source.Printable(words))
	if len(letters) > longest {
		letters = append(letters[:longest-1], '…')
	}
	columns := len(letters)
	for _, letter := range letters {
		if kind := width.LookupRune(letter).Kind(); kind == width.EastAsianWide || kind == width.EastAsianFullwidth {
			columns++
		}
	}
	box := image.Rect(0, 0, columns*int(math.Round(letterWidth*float64(size))), int(lineHeight*float64(size)))
	return text{words: string(letters), size: size, colour: colour, box: box}
}

// baseline is where its first letter stands.
func (t text) baseline() image.Point { return t.box.Min.Add(image.Pt(0, t.size-1)) }

// letter draws texts as masks, which keep off the cells so that those can be read back.
func letter(texts []text) []paint.Shape {
	shapes := []paint.Shape{}
	if len(texts) == 0 {
		return shapes
	}
	typeface, _ := opentype.Parse(gomono.TTF) // The font is the library's own, and a face has nothing to fail on.
	faces := map[int]font.Face{}
	for _, t := range texts {
		if faces[t.size] == nil {
			options := opentype.FaceOptions{Size: float64(t.size), DPI: 72, Hinting: font.HintingFull}
			faces[t.size], _ = opentype.NewFace(typeface, &options)
		}
		mask, start := image.NewAlpha(t.box.Inset(-1)), t.baseline()
		pen := font.Drawer{Dst: mask, Src: image.Opaque, Face: faces[t.size], Dot: fixed.P(start.X, start.Y)}
		pen.DrawString(t.words)
		shapes = append(shapes, paint.Shape{Mask: mask, Colour: t.colour, Under: true})
	}
	return shapes
}

// write puts a text with its top left at a pixel.
func (p *poster) write(t text, at image.Point) {
	const margin = 8
	t.box = t.box.Add(at.Sub(t.box.Min))
	p.texts = append(p.texts, t)
	p.room.take(t.box)
	p.extent = p.extent.Union(t.box.Inset(-margin))
}

func (p *poster) colourOf(kind codec.CalloutKind) color.RGBA {
	return [...]color.RGBA{
		codec.Input: p.theme.Alive, codec.Probe: p.theme.Floating,
		codec.Label: p.theme.Accent, codec.Bookmark: p.theme.Warning,
	}[kind]
}

func (p *poster) textOf(callout codec.Callout) text {
	size := usualType
	if p.scene.Layout.Positions == nil {
		size = max(usualType, min(int(p.scene.View.Scale*0.9)/5*5, largestType))
	}
	return newText(callout.Text, size, p.colourOf(callout.Kind))
}

// pin draws the sign of a callout around the middle of its cell.
func (p *poster) pin(callout codec.Callout, middle graph.Point, cellSide float64) {
	colour := p.colourOf(callout.Kind)
	if callout.Kind == codec.Input || callout.Kind == codec.Probe {
		p.add(paint.Pin(middle, cellSide, callout.Kind == codec.Input, colour))
		return
	}
	reach := max(4, cellSide*0.8)
	for _, arm := range []graph.Point{{X: reach}, {Y: reach}} {
		corners := []graph.Point{middle.Sub(arm), middle.Add(arm)}
		p.add(paint.Shape{Corners: corners, Colour: colour, Width: max(1, math.Floor(cellSide/8)), Under: true})
	}
}

// sidesFor gives the directions in which a callout's text may lie, the best first.
func sidesFor(kind codec.CalloutKind) []image.Point {
	corners := []image.Point{{X: 1, Y: -1}, {X: -1, Y: -1}, {X: 1, Y: 1}, {X: -1, Y: 1}}
	switch kind {
	case codec.Input:
		return append([]image.Point{{X: -1}, {Y: -1}, {Y: 1}, {X: 1}}, corners...)
	case codec.Probe:
		return append([]image.Point{{X: 1}, {X: -1}, {Y: -1}, {Y: 1}}, corners...)
	}
	return append([]image.Point{{Y: -1}, {Y: 1}, {X: 1}, {X: -1}}, corners...)
}

// placeBeside writes a text where it costs least: right beside a target, or up to so many lines away, with a line to
// it. It is left out if other texts have all those places.
func (p *poster) placeBeside(
	t text, target image.Rectangle, sides []image.Point, rings int, cost func(image.Rectangle) float64,
) {
	const wordGap = 4
	var best image.Rectangle
	least, bestRing := math.Inf(1), 0
	for ring := 0; ring < rings && least > 0; ring++ {
		around := target.Inset(-ring * t.box.Dy())
		for _, side := range sides {
			// Twice the way from middle to middle.
			reach := around.Size().Add(t.box.Size())
			corner := around.Min.Add(around.Max).Add(image.Pt(side.X*reach.X, side.Y*reach.Y)).Sub(t.box.Size()).Div(2)
			place := t.box.Add(corner)
			spaced := image.Rect(place.Min.X-wordGap, place.Min.Y, place.Max.X+wordGap, place.Max.Y)
			if least == 0 || !p.room.isFree(spaced) {
				continue
			}
			if price := cost(place); price < least {
				best, least, bestRing = place, price, ring
			}
		}
	}
	if best.Empty() {
		return
	}
	p.write(t, best.Min)
	if bestRing > 0 {
		middle := target.Min.Add(target.Max).Div(2)
		nearest := image.Pt(max(best.Min.X-2, min(middle.X, best.Max.X+2)), max(best.Min.Y, min(middle.Y, best.Max.Y)))
		leader := []graph.Point{pointAt(middle), pointAt(nearest)}
		p.add(paint.Shape{Corners: leader, Colour: t.colour, Width: 1, Under: true})
	}
}

// room holds the plots of a picture that are taken.
type room map[image.Point]bool

const (
	plotBits = 2
	plotSide = 1 << plotBits
)

func plotsOf(area image.Rectangle) iter.Seq[image.Point] {
	return func(yield func(image.Point) bool) {
		for y := (area.Min.Y + plotSide/2) >> plotBits; y < (area.Max.Y+plotSide/2)>>plotBits; y++ {
			for x := (area.Min.X + plotSide/2) >> plotBits; x < (area.Max.X+plotSide/2)>>plotBits; x++ {
				if !yield(image.Pt(x, y)) {
					return
				}
			}
		}
	}
}

func (r room) take(area image.Rectangle) {
	for plot := range plotsOf(area) {
		r[plot] = true
	}
}

func (r room) isFree(area image.Rectangle) bool {
	for plot := range plotsOf(area) {
		if r[plot] {
			return false
		}
	}
	return true
}
