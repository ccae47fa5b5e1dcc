package graph_test

import (
	"context"
	"errors"
	"fmt"
	"image"

	"cellwire/engine"
	"cellwire/engine/graph"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func statesOf(g graph.Graph) []int {
	states := make([]int, g.Len())
	for node := range states {
		states[node] = int(g.At(node))
	}
	return states
}

// newRing is three nodes of wire, around which an electron runs from a to b to c.
func newRing() graph.Graph {
	structure := &graph.Structure{
		Directed: true,
		Nodes:    []graph.Node{{Name: "a"}, {Name: "b"}, {Name: "c"}},
		Edges:    []graph.Edge{{From: 0, To: 1}, {From: 1, To: 2}, {From: 2, To: 0}},
		Root:     graph.Group{Name: "ring", Attrs: []graph.Attr{{Key: "label", Value: "a clock"}}},
	}
	return must(graph.New(structure, []engine.State{engine.Head, engine.Wire, engine.Tail}, engine.WireWorld))
}

func Example() {
	ring := newRing()
	later := must(engine.Advance(context.Background(), ring, 3_000_000_001, engine.Options{}))
	fmt.Println(statesOf(ring), statesOf(later), later.Generation(), later.Rule())
	// Output: [1 3 2] [2 1 3] 3000000001 WireWorld
}

func ExampleNew() {
	loose := &graph.Structure{Nodes: make([]graph.Node, 1), Edges: []graph.Edge{{From: 0, To: 1}}}
	_, err := graph.New(loose, nil, engine.Life)
	fmt.Println(err)
	// Output: an edge ends at no node
}

func ExampleGenerate() {
	for _, recipe := range []string{"grid:3x3", "torus:3x3", "hex:3x3", "triangle:4x2", "penrose:2"} {
		g := must(graph.Generate(recipe))
		fmt.Println(recipe, g.Len(), g.Pairs())
	}
	_, err := graph.Generate(fmt.Sprintf("grid:%dx2", graph.MaxNodes))
	fmt.Println(errors.Is(err, graph.ErrTooLarge), graph.MaxEdges)
	// Output:
	// grid:3x3 9 20
	// torus:3x3 9 36
	// hex:3x3 9 16
	// triangle:4x2 8 22
	// penrose:2 30 100
	// true 10000000
}

func ExampleIsRecipe() {
	fmt.Println(graph.IsRecipe("Hex:9x9"), graph.IsRecipe("hex.dot"))
	// Output: true false
}

func ExampleFromGrid() {
	plane := must(engine.NewGrid(engine.Life)).Set(image.Pt(1, 0), engine.Alive)
	fmt.Println(graph.CheckGrid(plane))

	g := must(graph.FromGrid(must(plane.WithTopology(engine.Bounded, image.Rect(0, 0, 2, 2)))))
	fmt.Println(statesOf(g), g.Pairs(), g.Structure().Find("1,1"), g.Structure().Nodes[1].Place.At)
	// Output:
	// only a bounded board or a torus has a graph, and this board is infinite
	// [0 1 0 0] 6 3 {72 72}
}

func ExampleGraph_Start() {
	simulation := newRing().Start(engine.Options{})
	fmt.Println(simulation.Advance(context.Background(), 2), simulation.Generation())
	fmt.Println(statesOf(simulation.Board().(graph.Graph)))
	// Output:
	// <nil> 2
	// [3 2 1]
}

func ExampleGraph_Set() {
	ring := newRing()
	quiet := ring.Set(0, engine.Wire)
	fmt.Println(ring.Census().Heads, quiet.Census().Heads, quiet.Census().Tails, quiet.Census().Population)
	fmt.Println(quiet.SameCells(ring), quiet.Set(0, engine.Head).SameCells(ring))
	// Output:
	// 1 0 1 3
	// false true
}

func ExampleGraph_Convert() {
	onlyWire := [4]engine.State{engine.Wire: engine.Alive}
	fmt.Println(statesOf(must(newRing().Convert(engine.Life, onlyWire)).(graph.Graph)))
	// Output: [0 1 0]
}

func ExampleGraph_WithGeneration() {
	fmt.Println(must(newRing().WithGeneration(40)).Generation())
	// Output: 40
}

func ExampleGraph_Randomise() {
	fmt.Println(statesOf(must(graph.Generate("hex:4x2")).Randomise(0.5, 1)))
	// Output: [1 0 1 1 0 0 1 1]
}

func ExampleGraph_Connect() {
	longer := must(newRing().Add(graph.Node{Name: "d"}))
	longer = must(longer.Connect(2, 3))
	fmt.Println(longer.Sees(3, 2), longer.Sees(2, 3), longer.Pairs())
	fmt.Println(must(longer.Disconnect(2, 3)).Pairs())

	shorter := must(longer.Delete(0))
	fmt.Println(shorter.Structure().Find("d"), shorter.Structure().Find("a"), shorter.Pairs())
	// Output:
	// true false 4
	// 3
	// 2 -1 2
}

func ExampleGraph_Layout() {
	pair := must(newRing().Delete(2))
	positions := must(pair.Layout(context.Background()))
	fmt.Println(positions[1].Sub(positions[0]).Length() == graph.Unit)
	fmt.Println(pair.Placed(positions).Structure().Nodes[1].Place.At)
	// Output:
	// true
	// {72 0}
}

func ExampleExtent() {
	p := graph.Point{X: 3, Y: -4}
	fmt.Println(graph.Extent([]graph.Point{p, p.Mul(-1), p.Add(p)}))
	// Output: {-3 -8} {6 4}
}

func ExamplePlace_Covers() {
	triangle := graph.Place{Outline: []graph.Point{{X: 0, Y: 0}, {X: 4, Y: 0}, {X: 0, Y: 4}}}
	fmt.Println(triangle.Covers(graph.Point{X: 1, Y: 1}), triangle.Covers(graph.Point{X: 3, Y: 3}))
	// Output: true false
}
