package patterns

import (
	"cmp"
	"errors"
	"fmt"
	"image"
	"io"

	"cellwire/engine"
	"cellwire/engine/analysis"
	"cellwire/engine/graph"
	"cellwire/patterns/internal/codec"
	"cellwire/patterns/internal/source"
)

// Options change how a pattern is opened. The zero value changes nothing.
type Options struct {
	// Rule replaces the pattern's own, converting its cells between the families.
	Rule *engine.Rule
	// Topology and Size replace its board. A Size alone means a bounded one.
	Topology *engine.Topology
	Size     image.Point
	// From replaces detection.
	From Format
	// Density, if set, fills a graph or an unnamed pattern's Size at random from Seed.
	Density *float64
	Seed    uint64
	// Memory is the limit in bytes; zero means engine.DefaultMemory.
	Memory int64
	// Stdin is what the name "-" reads.
	Stdin io.Reader
	// Progress hears now and then what part of the input has been read, or of a graph generated, from 0 to 1.
	Progress func(float64)
}

func (o Options) hasSize() bool { return o.Size != image.Point{} }

func (o Options) replacesBoard() bool { return o.Topology != nil || o.hasSize() }

func (o Options) forReaders() source.Options {
	return source.Options{
		Rule:       o.Rule,
		BoardGiven: o.replacesBoard(),
		Format:     string(o.From),
		Memory:     o.Memory,
		Progress:   o.Progress,
	}
}

func (o Options) forGraphs() graph.Budget {
	return graph.Budget{Memory: o.Memory, Progress: o.Progress}
}

// apply changes a pattern that was opened by a name.
func (o Options) apply(p Pattern, name string) (Pattern, error) {
	var err error
	if o.Rule != nil {
		p.Board, err = engine.WithRule(p.Board, *o.Rule)
		if err != nil {
			return p, err
		}
	}
	if o.replacesBoard() {
		p, err = o.replaceBoard(p)
		if err != nil {
			return p, err
		}
	}
	if o.Density != nil {
		return o.fill(p, name)
	}
	return p, nil
}

// replaceBoard keeps the cells where they are on a finite board, if they fit there, and else centres them.
func (o Options) replaceBoard(p Pattern) (Pattern, error) {
	grid, isGrid := p.Board.(engine.Grid)
	if !isGrid {
		return p, errors.New("a board and a size are for grids, and this is a graph")
	}
	topology := engine.Bounded
	if o.Topology != nil {
		topology = *o.Topology
	}
	area := image.Rectangle{Max: o.sizeFor(grid)}
	finite := topology != engine.Infinite
	wasInfinite := grid.Topology() == engine.Infinite
	if finite && wasInfinite && !o.hasSize() {
		p.addNotice(Notice{
			Text:   fmt.Sprintf("the board is %d×%d", area.Dx(), area.Dy()),
			Remedy: Remedy{Option: SizeOption, Value: "WxH", Effect: "gives it another size"},
		})
	}
	var err error
	if finite && (wasInfinite || !grid.Bounds().In(area)) {
		grid, err = centre(grid, p.Signals, area.Size())
		if err != nil {
			return p, err
		}
	}
	p.Board, err = grid.WithTopology(topology, area)
	return p, err
}

// defaultSize is that of a finite board that nothing else gives one.
var defaultSize = image.Pt(36, 18)

func (o Options) sizeFor(grid engine.Grid) image.Point {
	if o.hasSize() {
		return o.Size
	}
	return cmp.Or(codec.Box(grid).Size(), defaultSize)
}

// centre moves a grid's cells to the middle of a board, and its signals, in place, with them.
func centre(grid engine.Grid, signals []analysis.Signal, size image.Point) (engine.Grid, error) {
	bounds := grid.Bounds()
	if bounds.Dx() > size.X || bounds.Dy() > size.Y {
		remedy := source.Remedy{Option: source.SizeOption, Value: "WxH", Effect: "gives it a larger one"}
		return grid, remedy.Errorf("the pattern is %d×%d and does not fit on a board of %d×%d",
			bounds.Dx(), bounds.Dy(), size.X, size.Y)
	}
	corner := size.Div(2).Sub(bounds.Size().Div(2))
	by := corner.Sub(bounds.Min)
	for i := range signals {
		signals[i].At = signals[i].At.Add(by)
	}
	return grid.Translate(by)
}

// ErrNothingToFill means that a density was given with no graph or area for it.
var ErrNothingToFill = errors.New("a random fill is for a graph, or for a given size when no pattern is named")

func (o Options) fill(p Pattern, name string) (Pattern, error) {
	if g, isGraph := p.Board.(graph.Graph); isGraph {
		p.Board = g.Randomise(*o.Density, o.Seed)
		return p, nil
	}
	if name != "" || !o.hasSize() {
		return p, ErrNothingToFill
	}
	var err error
	p.Board, err = p.Board.(engine.Grid).Randomise(image.Rectangle{Max: o.Size}, *o.Density, o.Seed, o.Memory)
	return p, err
}
