// Package analysis tells what a pattern is and what a circuit does. Its
// reports print themselves as text, and marshal as JSON.
package analysis

import (
	"fmt"
	"image"
	"math/big"
	"strings"

	"cellwire/engine"
	"cellwire/engine/graph"
)

// Summary describes a board as it stands.
type Summary struct {
	Format     string   `json:"format"`
	Rule       string   `json:"rule"`
	Board      string   `json:"board"`
	Size       *Size    `json:"size,omitempty"`
	Generation int64    `json:"generation"`
	Population *big.Int `json:"population"`
	Heads      *big.Int `json:"heads,omitempty"`
	Tails      *big.Int `json:"tails,omitempty"`
	*GridSummary
	*GraphSummary
	// States is the number that the rule has.
	States int `json:"states"`
	// Shape is Golly's spelling of a board that its kind and size do not describe in full.
	Shape string `json:"shape,omitempty"`
	// Name and Author are for a caller that knows them to fill in.
	Name   string `json:"name,omitempty"`
	Author string `json:"author,omitempty"`
}

// GraphSummary is the part of a Summary that only a graph has.
type GraphSummary struct {
	Nodes int `json:"nodes"`
	// Edges counts the distinct pairs of neighbours.
	Edges int `json:"edges"`
}

// GridSummary is the part of a Summary that only a grid has.
type GridSummary struct {
	// Bounds is nil for an empty board.
	Bounds *Bounds `json:"bounds"`
}

// Size is that of a finite board.
type Size struct {
	Width  int `json:"width"`
	Height int `json:"height"`
}

// Bounds is the smallest rectangle that holds every cell.
type Bounds struct {
	X int `json:"x"`
	Y int `json:"y"`
	Size
}

// Summarise describes a board that was read from the named format.
func Summarise(board engine.Board, format string) Summary {
	census := board.Census()
	s := Summary{
		Format:     format,
		Rule:       board.Rule().String(),
		Generation: board.Generation(),
		Population: census.Population,
		States:     board.Rule().States(),
	}
	if board.Rule().SharesStates(engine.WireWorld) {
		s.Heads, s.Tails = census.Heads, census.Tails
	}
	switch board := board.(type) {
	case graph.Graph:
		s.Board = "graph"
		s.GraphSummary = &GraphSummary{Nodes: board.Len(), Edges: board.Pairs()}
	case engine.Grid:
		s.Board = board.Topology().String()
		s.GridSummary = &GridSummary{}
		if board.Topology() > engine.Torus {
			s.Shape = board.Shape().String()
		}
		if board.Shape().IsFinite() {
			s.Size = new(sizeOf(board.Area()))
		}
		if bounds := board.Bounds(); !bounds.Empty() {
			s.Bounds = &Bounds{X: bounds.Min.X, Y: bounds.Min.Y, Size: sizeOf(bounds)}
		}
	}
	return s
}

func sizeOf(area image.Rectangle) Size { return Size{Width: area.Dx(), Height: area.Dy()} }

func (s Summary) String() string {
	var text report
	text.add("format", "%s", s.Format)
	text.add("rule", "%s", s.Rule)
	if s.States > 2 && s.Heads == nil {
		text.add("states", "%d", s.States)
	}
	switch {
	case s.Shape != "":
		text.add("board", "%s %s", s.Board, s.Shape)
	case s.Size != nil:
		text.add("board", "%s %d×%d", s.Board, s.Size.Width, s.Size.Height)
	default:
		text.add("board", "%s", s.Board)
	}
	if s.GraphSummary != nil {
		text.add("nodes", "%d", s.Nodes)
		text.add("edges", "%d", s.Edges)
	}
	text.add("generation", "%d", s.Generation)
	text.add("population", "%v", s.Population)
	if s.Heads != nil {
		text.add("heads", "%v", s.Heads)
		text.add("tails", "%v", s.Tails)
	}
	if s.GridSummary != nil && s.Bounds != nil {
		text.add("bounds", "%d×%d at %d,%d", s.Bounds.Width, s.Bounds.Height, s.Bounds.X, s.Bounds.Y)
	}
	return text.String()
}

// report is lines of a label and a value, in two columns.
type report struct{ strings.Builder }

func (r *report) add(label, format string, args ...any) {
	r.WriteString(fmt.Sprintf("%-11s ", label) + fmt.Sprintf(format, args...) + "\n")
}
