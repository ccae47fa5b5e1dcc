package layout

import (
	"image"
	"slices"
)

// loop is the wire that leads from an output, over the top, back to an input. Its length is the clock.
type loop struct {
	from, to image.Point
	// depth counts the loops inside it.
	depth int
	// row is where it heads back.
	row int
	// detour is the cells that it has beyond the shortest way.
	detour    int
	startsSet bool
}

type loops []loop

const (
	// A loop that doubles back takes three rows, each with an empty one above it.
	loopPitch = 6
	// hairpinTurns is the cells that doubling back adds, besides twice the way that it goes back.
	hairpinTurns = 4
)

// loopsOf makes all as long as the outermost.
func (s *sheet) loopsOf(registers []bool) (all loops) {
	for i, startsSet := range registers {
		row := s.top - 1 - clearance - i*loopPitch
		all = append(all, loop{from: s.Outputs[i], to: s.Inputs[i], depth: i, row: row, startsSet: startsSet})
	}
	if len(all) > 0 {
		longest := all[len(all)-1].extent()
		for i := range all {
			all[i].detour = longest - all[i].extent()
		}
	}
	return all
}

// extent is the length of its shortest way, less what all loops share.
func (l loop) extent() int { return l.from.Y + l.to.Y - 2*l.row + 4*l.margin() }

func (l loop) margin() int { return 2 + 2*l.depth }

// leastWidth leaves room for the longest hairpin.
func (all loops) leastWidth() int {
	if len(all) == 0 {
		return 0
	}
	return all[0].detour / 2
}

func (s *sheet) drawLoops(all loops) {
	for _, l := range all {
		l.from.X = s.Latency
		path := l.path()
		for _, cell := range path {
			s.put(cell)
		}
		s.Clock = s.Latency + 1 + len(path)
		if l.startsSet {
			s.heads, s.tails = append(s.heads, l.to), append(s.tails, path[len(path)-1])
		}
	}
}

// path has the cells between its ends.
func (l loop) path() []image.Point {
	right, left, row := l.from.X+l.margin(), l.to.X-l.margin(), l.row
	corners := []image.Point{l.from, {right, l.from.Y}, {right, row}}
	if l.detour > 0 {
		back := (l.detour - hairpinTurns + 1) / 2
		corners = append(corners, image.Pt(0, row), image.Pt(0, row-2), image.Pt(back, row-2), image.Pt(back, row-4))
		row -= 4
	}
	topLeft := image.Pt(left, row)
	path := cutCorners(append(corners, topLeft, image.Pt(left, l.to.Y), l.to))
	if l.detour%2 == 1 {
		// A hairpin adds an even number, and a wider cut takes one away.
		at := slices.Index(path, topLeft.Add(image.Pt(1, 0)))
		path = slices.Replace(path, at, at+2, topLeft.Add(image.Pt(1, 1)))
	}
	return path
}

// cutCorners gives the cells of straight lines from corner to corner, without the corners.
func cutCorners(corners []image.Point) (path []image.Point) {
	for i, to := range corners[1:] {
		way := to.Sub(corners[i])
		step := way.Div(max(way.X, -way.X, way.Y, -way.Y))
		for at := corners[i].Add(step); at != to; at = at.Add(step) {
			path = append(path, at)
		}
	}
	return path
}
