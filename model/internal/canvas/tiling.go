package canvas

import (
	"image"
	"image/color"
	"math"

	"cellwire/engine"
	"cellwire/engine/graph"
	"cellwire/model/internal/ui"
	"cellwire/patterns/paint"
)

// The distances between tiles, in dots, from which they get an outline, and a dot of their own.
// Below those, either would be mere noise.
const outlineFrom, ownDotFrom = 3.5, 2

func (p *Projection) corners(node int) []graph.Point {
	place := p.Structure.Nodes[node].Place
	if place == nil {
		return nil
	}
	corners := make([]graph.Point, len(place.Outline))
	for i, corner := range place.Outline {
		corners[i] = p.dot(corner)
	}
	return corners
}

func (p *Projection) drawOutline(k sketch, node int) {
	corners := p.corners(node)
	for i, from := range corners {
		to := corners[(i+1)%len(corners)]
		// Two tiles must draw the side that they share in the same direction, or it comes out thick.
		if from.X < to.X || from.X == to.X && from.Y < to.Y {
			k.line(from, to)
		} else {
			k.line(to, from)
		}
	}
}

// stipple sets the same dot in whichever char holds a point, which shows only the tiling's shape.
func (k sketch) stipple(x, y int) {
	k.dot(floorDiv(x, dotsPerChar.X)*dotsPerChar.X, floorDiv(y, dotsPerChar.Y)*dotsPerChar.Y+1)
}

func (p *Projection) projectTiles() {
	p.owners = make([]int32, 2*p.chars())
	if p.apart() < 1 {
		for _, s := range p.shown {
			p.lines.stipple(int(s.x), int(s.y))
		}
		return
	}
	reach := 2*p.apart() + 2
	right := float64(dotsPerChar.X*p.Size.X) + reach
	bottom := float64(dotsPerChar.Y*p.Size.Y) + reach
	for node, position := range p.Positions {
		at := p.dot(position)
		if at.X < -reach || at.Y < -reach || at.X > right || at.Y > bottom {
			continue
		}
		corners := p.corners(node)
		p.claim(node, corners)
		switch {
		case p.apart() >= outlineFrom && len(corners) > 0:
			p.drawOutline(p.lines, node)
		case p.apart() >= ownDotFrom:
			p.lines.dot(int(at.X), int(at.Y))
		default:
			p.lines.stipple(int(at.X), int(at.Y))
		}
	}
}

// claim gives a tile the half chars, of 2×2 dots, whose middles it covers.
func (p *Projection) claim(node int, corners []graph.Point) {
	tile := graph.Place{Outline: corners}
	least, most := graph.Extent(corners)
	for y := int(math.Max(0, least.Y/2)); y < 2*p.Size.Y && float64(2*y) < most.Y; y++ {
		for x := int(math.Max(0, least.X/2)); x < p.Size.X && float64(2*x) < most.X; x++ {
			if tile.Covers(graph.Point{X: float64(2*x + 1), Y: float64(2*y + 1)}) {
				p.owners[y*p.Size.X+x] = int32(node) + 1
			}
		}
	}
}

// tileAt is the tile that owns either half of a char, or NoNode.
func (p *Projection) tileAt(char image.Point) int {
	if p.owners == nil || !p.shows(char) {
		return NoNode
	}
	upper := 2*char.Y*p.Size.X + char.X
	lower := upper + p.Size.X
	return int(max(p.owners[upper], p.owners[lower])) - 1
}

func (s *Screen) fillTiles(p *Projection, tiles raster, st *style) {
	halves := raster{width: p.Size.X, states: make([]engine.State, len(p.owners))}
	halves.tones = make([]paint.Tone, len(p.owners))
	fill := func(half int, tile dot) {
		halves.set(half, tile)
		halves.tones[half] = tile.tone()
	}
	for half, owner := range p.owners {
		if owner > 0 {
			fill(half, tiles.at(int(owner)-1))
		}
	}
	// A tile too thin to own a half char still shows.
	for _, spot := range p.shown {
		half := int(spot.y)/2*p.Size.X + int(spot.x)/2
		if tile := tiles.at(int(spot.node)); tile.outranks(halves.at(half)) {
			fill(half, tile)
		}
	}
	s.drawHalfBlocks(halves, st)
	if p.apart() >= outlineFrom {
		s.restoreOutlines(p.lines)
	}
}

// restoreOutlines draws them again on each char that tiles fill, in a darker shade or else as gaps.
func (s *Screen) restoreOutlines(outlines sketch) {
	const darker = 4
	for i, pattern := range outlines.patterns {
		switch c := &s.chars[i]; {
		case c.glyph != '█':
		case s.theme.Colourless():
			c.glyph = s.braille(^pattern)
		default:
			fill := s.theme.RGB(c.fore)
			line := color.RGBA{R: fill.R / darker, G: fill.G / darker, B: fill.B / darker}
			*c = char{glyph: s.braille(pattern), fore: ui.Mixed(line), back: c.fore}
		}
	}
}
