package circuit

import (
	"image"
	"slices"
)

// A detour takes the place of the cells between two of a leg's.
type detour struct {
	start, end int
	cells      []image.Point
}

// stretcher makes a leg longer. The sheet has the leg's ends, and none of its other cells.
type stretcher struct {
	*sheet
	leg   leg
	place map[image.Point]int
}

// lengthened gives a leg with so many more generations, or with as many as there is room for.
func (s *sheet) lengthened(way leg, more int) leg {
	const lowestBump = 8
	if more <= 0 {
		return way
	}
	st := stretcher{sheet: s}
	st.take(way)
	goal := way.delay() + more
	// Several low bumps take less room around the wire than one high one.
	for highest := lowestBump; st.leg.delay() < goal && s.ctx.Err() == nil; {
		missing := goal - st.leg.delay()
		d, found := st.bump(missing, highest)
		if !found {
			d, found = st.corner(missing)
		}
		if !found {
			d, found = st.wiggle(missing)
		}
		if !found {
			break
		}
		st.take(slices.Concat(st.leg[:d.start+1], d.cells, st.leg[d.end:]))
		highest = max(lowestBump, missing/lowestBump)
	}
	return st.leg
}

func (st *stretcher) take(way leg) {
	st.leg = way
	st.place = make(map[image.Point]int, len(way))
	for i, cell := range way {
		st.place[cell] = i
	}
}

// admits reports whether a cell may be part of a detour between two of the leg's.
func (st *stretcher) admits(cell image.Point, start, end int) bool {
	if !cell.In(st.room) || !st.touchesOnly(cell, st.leg[0], st.leg[len(st.leg)-1]) {
		return false
	}
	for _, step := range steps {
		if i, isOnLeg := st.place[cell.Add(step)]; isOnLeg && (i < start || i > end) {
			return false
		}
	}
	return true
}

func (st *stretcher) fits(d detour) bool {
	return !slices.ContainsFunc(d.cells, func(cell image.Point) bool { return !st.admits(cell, d.start, d.end) })
}

// bump gives the hairpin off a straight part that gains most, without being too high.
func (st *stretcher) bump(missing, highest int) (best detour, found bool) {
	const narrow, lowest = 4, 3
	// A narrow bump gains an even number, and one that is a cell wider an odd one.
	width := narrow + missing%2
	highest = min(highest, (missing+width)/2)
	reached := lowest - 1
	for start := 0; start+width < len(st.leg) && reached < highest; start++ {
		along := st.leg[start+width].Sub(st.leg[start]).Div(width)
		if !slices.Contains(axes, along) || st.leg[start].Add(along.Mul(width)) != st.leg[start+width] {
			continue
		}
		for _, out := range []image.Point{across(along).Mul(-1), across(along)} {
			for ; reached < highest; reached++ {
				d := detour{start, start + width, hairpin(st.leg[start], along, out, width, reached+1)}
				if !st.fits(d) {
					break
				}
				best, found = d, true
			}
		}
	}
	return best, found
}

func hairpin(foot, along, out image.Point, width, height int) (cells []image.Point) {
	add := func(x, y int) { cells = append(cells, foot.Add(along.Mul(x)).Add(out.Mul(y))) }
	for y := 1; y < height; y++ {
		add(1, y)
	}
	add(2, height)
	add(3, height-1)
	for y := height - 2; y >= 1; y-- {
		add(width-1, y)
	}
	return cells
}

// corner gives the longest diagonal part that can go round a corner instead.
func (st *stretcher) corner(missing int) (best detour, found bool) {
	longest := 1
	for start := range len(st.leg) - 1 {
		step := st.leg[start+1].Sub(st.leg[start])
		isDiagonal := step.X != 0 && step.Y != 0
		for isDiagonal && longest <= missing && start+longest+1 < len(st.leg) {
			d, fits := st.cornerAt(start, longest+1, step)
			if !fits {
				break
			}
			best, found = d, true
			longest++
		}
	}
	return best, found
}

func (st *stretcher) cornerAt(start, length int, diagonal image.Point) (detour, bool) {
	from, to := st.leg[start], st.leg[start+length]
	if to != from.Add(diagonal.Mul(length)) {
		return detour{}, false
	}
	for _, first := range []image.Point{{X: diagonal.X}, {Y: diagonal.Y}} {
		d := detour{start: start, end: start + length}
		for i := 1; i < length; i++ {
			d.cells = append(d.cells, from.Add(first.Mul(i)))
		}
		for i := length - 1; i >= 1; i-- {
			d.cells = append(d.cells, to.Sub(diagonal.Sub(first).Mul(i)))
		}
		if st.fits(d) {
			return d, true
		}
	}
	return detour{}, false
}

// wiggle tries every short detour, the smallest first.
func (st *stretcher) wiggle(missing int) (detour, bool) {
	const longestSpan, mostGain = 6, 6
	for gain := 1; gain <= min(missing, mostGain); gain++ {
		for span := 2; span <= longestSpan; span++ {
			for start := 0; start+span < len(st.leg) && st.ctx.Err() == nil; start++ {
				if way := st.explore(leg{st.leg[start]}, span+gain, start, start+span); way != nil {
					return detour{start, start + span, way[1:]}, true
				}
			}
		}
	}
	return detour{}, false
}

// explore carries a way on so that it ends next to a cell of the leg, which is so many steps from its last one.
func (st *stretcher) explore(way leg, left, start, end int) leg {
	if left == 1 {
		return way
	}
	for _, step := range steps {
		cell := way[len(way)-1].Add(step)
		distance := apart(cell, st.leg[end])
		isNear := func(other image.Point) bool { return apart(other, cell) <= 1 }
		touchesWay := slices.ContainsFunc(way[:len(way)-1], isNear)
		if distance >= left || distance < min(2, left-1) || touchesWay || !st.admits(cell, start, end) {
			continue
		}
		if whole := st.explore(append(way, cell), left-1, start, end); whole != nil {
			return whole
		}
	}
	return nil
}
