// Package ranged advances rules whose neighbourhoods reach further than one cell, by summed areas.
package ranged

import "image"

// Rule is a weighted count over a neighbourhood, and what each count leads to.
type Rule struct {
	States int
	// Reach is the furthest that a neighbour lies along each axis.
	Reach image.Point
	// Weight is that of the cell at an offset, the centre included.
	Weight func(offset image.Point) int
	// Triangular turns the neighbourhood upside down for cells whose x + y is odd.
	Triangular bool
	// Values holds what each state counts for.
	Values [256]int
	// Lives tells whether a dead or a live cell is alive next, given its count, in a step from an even or
	// an odd generation. It must be false for empty space.
	Lives func(parity int, alive bool, count int) bool
	// Beyond the counts from Least to Most, Lives must be as it is at those.
	Least, Most int
}

// A tap is a corner of the summed areas. A count is the sum of its taps.
type tap struct {
	offset image.Point
	weight int32
}

// Program is a Rule, ready to run.
type Program struct {
	reach         image.Point
	states, depth int
	// taps holds those of cells whose x + y is even, and odd. The second is nil where it would be the same.
	taps [2][]tap
	// values is taken relative to that of empty space, which therefore adds up to nothing.
	values [256]int32
	// outcomes holds, by parity and then by the sum of the taps less least, the bits born and survives.
	outcomes [2][]uint8
	least    int32
	// slide is nil unless counts fit in a byte. Then countSets stands in for outcomes.
	slide     *slide
	countSets [2]countSets
	// after holds the next state, by state and outcome.
	after [256][4]uint8
}

const (
	born = 1 << iota
	survives
)

// Compile prepares a rule.
func Compile(rule Rule) *Program {
	p := &Program{reach: rule.Reach, states: rule.States, depth: depthOf(rule.States)}
	for state := range rule.States {
		p.values[state] = int32(rule.Values[state] - rule.Values[0])
	}
	// A centre that weighs as much as the cell beside it needs no taps. The outcomes make up for that.
	own, taken := rule.Weight(image.Point{}), rule.Weight(image.Pt(-1, 0))
	weight := func(offset image.Point) int {
		switch {
		case offset == image.Point{}:
			return taken
		case max(offset.X, -offset.X) > rule.Reach.X || max(offset.Y, -offset.Y) > rule.Reach.Y:
			return 0
		}
		return rule.Weight(offset)
	}
	p.taps[0] = cornersOf(weight, rule.Reach)
	if rule.Triangular {
		p.taps[1] = cornersOf(func(at image.Point) int { return weight(image.Pt(at.X, -at.Y)) }, rule.Reach)
	} else {
		p.slide = slideOf(weight, rule.Reach, &p.values)
	}
	p.tabulate(rule, rule.Values[0]*rule.TotalWeight(), (taken-own)*int(p.values[1]))
	p.tabulateAgeing(rule.States)
	return p
}

// TotalWeight is that of the whole neighbourhood.
func (r *Rule) TotalWeight() (total int) {
	for y := -r.Reach.Y; y <= r.Reach.Y; y++ {
		for x := -r.Reach.X; x <= r.Reach.X; x++ {
			total += r.Weight(image.Pt(x, y))
		}
	}
	return total
}

// cornersOf gives the differences of a weight across and then down. A rectangle of one weight has only four.
func cornersOf(weight func(image.Point) int, reach image.Point) (taps []tap) {
	for y := -reach.Y - 1; y <= reach.Y; y++ {
		for x := -reach.X - 1; x <= reach.X; x++ {
			across := weight(image.Pt(x, y)) - weight(image.Pt(x+1, y))
			acrossBelow := weight(image.Pt(x, y+1)) - weight(image.Pt(x+1, y+1))
			if across != acrossBelow {
				taps = append(taps, tap{offset: image.Pt(x, y), weight: int32(across - acrossBelow)})
			}
		}
	}
	// Taps are summed four at a time.
	for len(taps) == 0 || len(taps)%4 != 0 {
		taps = append(taps, tap{})
	}
	return taps
}

// tabulate takes the count in empty space, and how much too much the taps give for a live cell.
func (p *Program) tabulate(rule Rule, background, excess int) {
	least := rule.Least - background + min(0, excess)
	most := rule.Most - background + max(0, excess)
	p.least = int32(least)
	for parity := range p.outcomes {
		outcomes := make([]uint8, most-least+1)
		for i := range outcomes {
			count := least + i + background
			if rule.Lives(parity, false, count) {
				outcomes[i] |= born
			}
			if rule.Lives(parity, true, count-excess) {
				outcomes[i] |= survives
			}
		}
		p.outcomes[parity] = outcomes
		for sum := range p.countSets[parity].outcomes {
			p.countSets[parity].set(uint8(sum), outcomes[max(least, min(sum, most))-least])
		}
	}
}

func (p *Program) tabulateAgeing(states int) {
	for state := range states {
		for outcome := range p.after[state] {
			next := (state + 1) % states
			if state == 0 {
				next = outcome & born
			} else if state == 1 && outcome&survives != 0 {
				next = 1
			}
			p.after[state][outcome] = uint8(next)
		}
	}
}
