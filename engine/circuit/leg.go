package circuit

import (
	"image"
	"math"
	"slices"
)

// A leg is a plain wire from one cell of wire to another, both included. None of its cells touches any but the
// one before and the one after, so an electron takes a generation for each step.
type leg []image.Point

func (l leg) delay() int { return len(l) - 1 }

// What makes one of the shortest ways plainer to the eye than another.
const (
	bendCost     = 5
	diagonalCost = 1
)

// shortestLeg is nil if there is no way that touches nothing.
func (s *sheet) shortestLeg(from, to image.Point) leg {
	distances := s.distancesTo(to, from)
	if distances[s.index(from)] == 0 {
		return nil
	}
	p := plotter{sheet: s, distances: distances, to: to, costs: make([][len(steps)]int32, len(s.wire))}
	way := leg{from}
	heading := s.headingAt(from)
	for way[len(way)-1] != to {
		here := way[len(way)-1]
		heading, _ = p.bestStep(here, heading)
		way = append(way, here.Add(steps[heading]))
	}
	return way
}

// distancesTo counts the cells to an end, both included, until it gets to the other. It is 0 for a cell not reached.
func (s *sheet) distancesTo(to, from image.Point) []int32 {
	distances := make([]int32, len(s.wire))
	distances[s.index(to)] = 1
	for queue := []image.Point{to}; len(queue) > 0; queue = queue[1:] {
		here := queue[0]
		next := distances[s.index(here)] + 1
		if apart(here, from) == 1 {
			distances[s.index(from)] = next
			break
		}
		for _, step := range steps {
			cell := here.Add(step)
			if cell.In(s.inside) && distances[s.index(cell)] == 0 && s.touchesOnly(cell, from, to) {
				distances[s.index(cell)] = next
				queue = append(queue, cell)
			}
		}
	}
	return distances
}

// headingAt is the step by which a wire comes to its end, or the first step for any other cell.
func (s *sheet) headingAt(end image.Point) int {
	behind := s.neighbours(end)
	if len(behind) == 0 {
		return 0
	}
	return slices.Index(steps[:], end.Sub(behind[0]))
}

// plotter picks the plainest of the shortest ways.
type plotter struct {
	*sheet
	distances []int32
	to        image.Point
	// costs holds one more than the cost of the rest, by cell and by the step that led there, once that is known.
	costs [][len(steps)]int32
}

func (p *plotter) bestStep(here image.Point, heading int) (best int, least int32) {
	least = math.MaxInt32
	for i, step := range steps {
		cell := here.Add(step)
		if p.distances[p.index(cell)] != p.distances[p.index(here)]-1 {
			continue
		}
		cost := p.costFrom(cell, i)
		if i != heading {
			cost += bendCost
		}
		if i >= len(axes) {
			cost += diagonalCost
		}
		if cost < least {
			best, least = i, cost
		}
	}
	return best, least
}

func (p *plotter) costFrom(cell image.Point, heading int) int32 {
	if cell == p.to {
		if steps[p.headingAt(cell)] != steps[heading].Mul(-1) && p.around[p.index(cell)] > 0 {
			return bendCost
		}
		return 0
	}
	known := &p.costs[p.index(cell)][heading]
	if *known == 0 {
		_, cost := p.bestStep(cell, heading)
		*known = cost + 1
	}
	return *known - 1
}
