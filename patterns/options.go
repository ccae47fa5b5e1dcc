package patterns

import (
	"cmp"
	"errors"
	"fmt"
	"image"
	"io"
	"slices"

	"cellwire/engine"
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
	// Shape replaces its board too, and wins over those.
	Shape *engine.Shape
	// KeepHistory opens LifeHistory as it is. Without it, or a Rule that has its marks, it is opened as Life.
	KeepHistory bool
	// Undirected makes each edge of a graph count both ways.
	Undirected bool
	// From replaces detection.
	From Format
	// Symbols, unless nil, gives the states of a home-made file's symbols.
	Symbols Legend
	// Density, if set, fills a graph or an unnamed pattern's Size at random from Seed.
	Density *float64
	Seed    uint64
	// Memory is the limit in bytes; zero means engine.DefaultMemory.
	Memory int64
	// Folders may hold a pattern that is named, or its rule.
	Folders Folders
	// Stdin is what the name "-" reads.
	Stdin io.Reader
	// Progress hears now and then what part of the input has been read, or of a graph generated, from 0 to 1.
	Progress func(float64)

	// near holds the places beside the input, and member the file that is wanted of a zip file.
	near      []source.Place
	member    string
	inArchive bool
}

func (o Options) hasSize() bool { return o.Size != image.Point{} }

func (o Options) replacesBoard() bool { return o.Topology != nil || o.Shape != nil || o.hasSize() }

func (o Options) forReaders() source.Options {
	return source.Options{
		Rule:        o.Rule,
		BoardGiven:  o.replacesBoard(),
		KeepHistory: o.KeepHistory || o.Rule != nil && o.Rule.Base() != *o.Rule,
		Near:        slices.Concat(o.near, o.Folders.rulePlaces()),
		Format:      string(o.From),
		Symbols:     o.Symbols,
		Memory:      o.Memory,
		Progress:    o.Progress,
	}
}

func (o Options) forGraphs() graph.Budget {
	return graph.Budget{Memory: o.Memory, Progress: o.Progress}
}

// apply changes a pattern that was opened by a name.
func (o Options) apply(p Pattern, name string) (Pattern, error) {
	p, err := o.replaceRuleAndBoard(p)
	if err != nil {
		return p, err
	}
	if o.Undirected {
		g, isGraph := p.Board.(graph.Graph)
		if !isGraph {
			return p, errors.New("only a graph can be made undirected, and this is a grid")
		}
		if p.Board, err = g.Undirected(); err != nil {
			return p, err
		}
	}
	if o.Density != nil {
		return o.fill(p, name)
	}
	return p, nil
}

// replaceRuleAndBoard changes the board under a rule that runs on any, since either of the two rules may not.
func (o Options) replaceRuleAndBoard(p Pattern) (_ Pattern, err error) {
	ruleFirst := o.Rule != nil && o.Rule.Family() != engine.RangedFamily
	if ruleFirst {
		if p.Board, err = engine.WithRule(p.Board, *o.Rule); err != nil {
			return p, err
		}
	}
	if o.replacesBoard() {
		if p, err = o.replaceBoard(p); err != nil {
			return p, err
		}
	}
	if o.Rule != nil && !ruleFirst {
		p.Board, err = engine.WithRule(p.Board, *o.Rule)
	}
	return p, err
}

// replaceBoard keeps the cells where they are on a finite board, if they fit there, and else centres them.
func (o Options) replaceBoard(p Pattern) (Pattern, error) {
	grid, isGrid := p.Board.(engine.Grid)
	if !isGrid {
		return p, errors.New("a board and a size are for grids, and this is a graph")
	}
	if o.Shape != nil {
		return p.onShape(grid, o.Shape.At(image.Point{}))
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
		grid, err = p.centre(grid, area.Size())
		if err != nil {
			return p, err
		}
	}
	p.Board, err = grid.WithTopology(topology, area)
	return p, err
}

func (p Pattern) onShape(grid engine.Grid, shape engine.Shape) (_ Pattern, err error) {
	if !grid.Bounds().In(shape.Area()) || grid.Topology() == engine.Infinite && shape.IsFinite() {
		grid, err = p.centre(grid, codec.Ends(shape, grid.Bounds()).Size())
		if err != nil {
			return p, err
		}
	}
	p.Board, err = grid.WithShape(shape)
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

// centre moves a grid's cells to the middle of a board, and the signals and marks, in place, with them.
func (p Pattern) centre(grid engine.Grid, size image.Point) (engine.Grid, error) {
	bounds := grid.Bounds()
	if bounds.Dx() > size.X || bounds.Dy() > size.Y {
		remedy := source.Remedy{Option: source.SizeOption, Value: "WxH", Effect: "gives it a larger one"}
		return grid, remedy.Errorf("the pattern is %d×%d and does not fit on a board of %d×%d",
			bounds.Dx(), bounds.Dy(), size.X, size.Y)
	}
	corner := size.Div(2).Sub(bounds.Size().Div(2))
	by := corner.Sub(bounds.Min)
	for i := range p.Signals {
		p.Signals[i].At = p.Signals[i].At.Add(by)
	}
	for i := range p.Marks {
		p.Marks[i].At = p.Marks[i].At.Add(by)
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
	area := image.Rectangle{Max: o.Size}
	if !o.hasSize() && o.Shape != nil && o.Shape.IsFinite() {
		area.Max = o.Shape.Area().Size()
	}
	if name != "" || area.Empty() {
		return p, ErrNothingToFill
	}
	var err error
	p.Board, err = p.Board.(engine.Grid).Randomise(area, *o.Density, o.Seed, o.Memory)
	return p, err
}
