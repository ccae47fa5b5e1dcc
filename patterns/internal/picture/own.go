package picture

import (
	"image"
	"image/color"
	"slices"

	"cellwire/engine"
	"cellwire/patterns/internal/golly"
	"cellwire/patterns/internal/source"
)

// board reads one of our own pictures. It does not fit if that has been resized, or painted in other colours.
func (n note) board(s *source.Source, p *pixels) (grid engine.Grid, fits bool, err error) {
	s.RuleText = n.ruleText
	rule, shape, err := golly.ParseWorld(s, n.world)
	if err != nil {
		return grid, false, err
	}
	if n.scale > largestScale || n.area.Dx() > p.size.X || n.area.Dy() > p.size.Y {
		return grid, false, nil
	}
	layout := newLayout(rule, n.area, n.scale)
	if layout.bounds().Size() != p.size {
		return grid, false, nil
	}
	states := p.statesUnder(rule)
	builder := s.NewBuilder()
	for y := range n.area.Dy() {
		row := p.row(y*n.scale + layout.cellSide/2)[layout.indent(y)+layout.cellSide/2:]
		for x := 0; x < n.area.Dx(); {
			first, number := x, row[x*n.scale]
			for x < n.area.Dx() && row[x*n.scale] == number {
				x++
			}
			if int(number) >= len(states) || states[number] < 0 {
				return grid, false, nil
			}
			builder.Run(n.area.Min.Add(image.Pt(first, y)), x-first, engine.State(states[number]))
		}
		if err := s.Poll(); err != nil {
			return grid, false, err
		}
	}
	if grid, err = builder.Grid(rule); err != nil {
		return grid, false, err
	}
	if grid, err = grid.WithShape(shape.At(n.corner)); err != nil {
		return grid, false, err
	}
	grid, err = grid.WithGeneration(n.generation)
	return grid, true, err
}

// statesUnder gives the state of each colour, or -1. Two states may share a colour, so its number counts first.
func (p *pixels) statesUnder(rule engine.Rule) []int {
	own := make([]color.NRGBA, rule.States())
	for state := range own {
		own[state] = color.NRGBA(rule.Colour(engine.State(state)))
	}
	states := make([]int, len(p.colours))
	for number, c := range p.colours {
		states[number] = slices.Index(own, c)
		if number < len(own) && own[number] == c {
			states[number] = number
		}
	}
	return states
}
