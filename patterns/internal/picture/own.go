package picture

import (
	"image"
	"image/color"
	"slices"

	"cellwire/engine"
	"cellwire/patterns/internal/golly"
	"cellwire/patterns/internal/source"
	"cellwire/patterns/paint"
	"cellwire/patterns/palette"
)

// board reads one of our own pictures. It does not fit if that has been resized, or painted in other colours.
func (n note) board(s *source.Source, p *pixels) (grid engine.Grid, fits bool, err error) {
	s.RuleText = n.ruleText
	rule, shape, err := golly.ParseWorld(s, n.world)
	if err != nil {
		return grid, false, err
	}
	if grid, err = engine.NewGrid(rule); err != nil {
		return grid, false, err
	}
	view, fits := n.view(grid, p.size)
	if !fits {
		return grid, false, nil
	}
	states, middle := n.statesOf(p.colours, grid), (n.scale-view.Gap())/2
	builder := s.NewBuilder()
	for y := range n.area.Dy() {
		start := view.Box(grid, n.area.Min.Add(image.Pt(0, y))).Min
		row := p.row(start.Y + middle)[start.X+middle:]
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

// view is false unless the cells lie within a picture of a size, as they did when it was written.
func (n note) view(grid engine.Grid, size image.Point) (paint.View, bool) {
	if n.scale > MaxScale || n.area.Dx() > size.X || n.area.Dy() > size.Y {
		return paint.View{}, false
	}
	view := viewOf(grid, n.area, float64(n.scale))
	if n.inks == 0 {
		return view, view.Size == size
	}
	cells := image.Rectangle{Max: view.Size}.Add(n.at.Sub(view.At))
	view.At = n.at
	whole := image.Rectangle{Max: size}
	return view, n.size == size && n.at.In(whole) && cells.In(whole)
}

// statesOf gives the state of each colour, or -1. Two states may share a colour, so its number counts first.
func (n note) statesOf(colours []color.NRGBA, grid engine.Grid) []int {
	var best []int
	mostKnown := -1
	for _, own := range n.looks(grid) {
		// Names and signs are drawn on empty cells only, in the colours that follow those of the states.
		isOurPalette := len(colours) >= len(own) && slices.Equal(colours[:len(own)], own)
		states, known := make([]int, len(colours)), 0
		for number, c := range colours {
			switch {
			case number < len(own) && own[number] == c:
				states[number] = number
			case number < n.inks && isOurPalette:
				states[number] = int(engine.Empty)
			default:
				states[number] = slices.Index(own, c)
			}
			known += min(1, states[number]+1)
		}
		if known > mostKnown {
			best, mostKnown = states, known
		}
	}
	return best
}

// looks gives the colours of the states in each way that they may have been drawn.
func (n note) looks(grid engine.Grid) (looks [][]color.NRGBA) {
	if len(n.colours) == grid.Rule().States() {
		return [][]color.NRGBA{n.colours}
	}
	themed := [][]color.RGBA{ownColours(grid.Rule())}
	for _, theme := range palette.Themes() {
		themed = append(themed, theme.States(grid.Rule()))
	}
	for _, colours := range themed {
		for _, dimsWire := range []bool{false, true} {
			view := paint.View{Scale: float64(n.scale)}
			scene := paint.Scene{Board: grid, View: view, Colours: colours, DimsWire: dimsWire}
			var look []color.NRGBA
			for state := range colours {
				look = append(look, color.NRGBA(scene.Colour(engine.State(state), paint.FullTone)))
			}
			looks = append(looks, look)
		}
	}
	return looks
}
