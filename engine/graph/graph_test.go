package graph

import (
	"errors"
	"flag"
	"image"
	"math"
	"math/rand/v2"
	"os"
	"slices"
	"testing"

	"pgregory.net/rapid"

	"cellwire/engine"
)

// TestMain seeds the property tests. Pass -rapid.seed to try others.
func TestMain(m *testing.M) {
	if err := flag.Set("rapid.seed", "1"); err != nil {
		panic(err)
	}
	os.Exit(m.Run())
}

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func after[B engine.Board](t testing.TB, board B, n int64) B {
	return must(engine.Advance(t.Context(), board, n, engine.Options{}))
}

func TestABoardAndItsGraphEvolveAlike(t *testing.T) {
	rapid.Check(t, func(rt *rapid.T) {
		anyRule := rapid.StringMatching(`B[1-8]{1,3}/S[0-8]{0,4}`)
		notation := rapid.OneOf(rapid.Just("WireWorld"), rapid.Just("Life"), anyRule).Draw(rt, "rule")
		rule := must(engine.ParseRule(notation))
		topology := rapid.SampledFrom([]engine.Topology{engine.Bounded, engine.Torus}).Draw(rt, "topology")
		area := image.Rect(0, 0, rapid.IntRange(1, 20).Draw(rt, "width"), rapid.IntRange(1, 20).Draw(rt, "height"))
		grid := must(must(engine.NewGrid(rule)).WithTopology(topology, area))
		grid = must(grid.Randomise(area, 0.5, rapid.Uint64().Draw(rt, "seed"), 0))
		grid = grid.Fill(image.Rect(1, 0, 2, 2), engine.Head)
		g, err := FromGrid(grid)
		narrow := topology == engine.Torus && min(area.Dx(), area.Dy()) < 3
		if (err != nil) != narrow {
			rt.Fatalf("got %v", err)
		}
		n := rapid.Int64Range(0, 2000).Draw(rt, "n")
		if !narrow && !slices.Equal(after(t, g, n).states, must(FromGrid(after(t, grid, n))).states) {
			rt.Fatalf("they differ after %d generations", n)
		}
	})
}

func TestABlinkerTurnsEvenWithEveryEdgeTwiceAndLoops(t *testing.T) {
	g := must(Generate("grid:5x5")).Set(7, engine.Alive).Set(12, engine.Alive).Set(17, engine.Alive)
	doubled := must(g.Connect(12, 12))
	for _, e := range g.structure.Edges {
		doubled = must(doubled.Connect(int(e.To), int(e.From)))
	}
	level := must(Generate("grid:5x5")).Set(11, engine.Alive).Set(12, engine.Alive).Set(13, engine.Alive)
	for _, start := range []Graph{g, doubled} {
		if !slices.Equal(after(t, start, 1<<59+1).states, level.states) || start.Pairs() != 72 {
			t.Errorf("got %v with %d pairs", after(t, start, 1).states, start.Pairs())
		}
	}
}

func TestCountsAreExactAtAnyDegreeAndFollowDirection(t *testing.T) {
	star := &Structure{Directed: true, Nodes: make([]Node, 70_001)}
	for leaf := range int32(70_000) {
		star.Edges = append(star.Edges, Edge{From: leaf + 1})
	}
	for rule, want := range map[string]int64{"B70000,/S": 1, "B1-69999/S": 0} {
		g := must(New(star, nil, must(engine.ParseRule(rule)))).Randomise(1, 0).Set(0, engine.Empty)
		got := after(t, g, 1).Census().Population.Int64()
		if got != want || after(t, g, 2).Census().Population.Sign() != 0 {
			t.Errorf("%s: %d cells", rule, got)
		}
	}
}

func TestInnerTilesHaveTheirNeighbours(t *testing.T) {
	for recipe, want := range map[string][2]int{
		"grid:9x9": {8, 8}, "torus:3x3": {8, 8}, "hex:9x9": {6, 6}, "triangle:18x9": {12, 12}, "penrose:6": {7, 11},
	} {
		g := must(Generate(recipe))
		positions := must(g.Layout(t.Context()))
		least, most := Extent(positions)
		got := [2]int{math.MaxInt, 0}
		for node, at := range positions {
			if at.Sub(least.Add(most).Mul(0.5)).Length() < 0.35*min(most.X-least.X, most.Y-least.Y) {
				got = [2]int{min(got[0], len(g.sees.of(node))), max(got[1], len(g.sees.of(node)))}
			}
		}
		if got != want {
			t.Errorf("%s: %d to %d neighbours", recipe, got[0], got[1])
		}
	}
}

func TestBadRecipesAreRefused(t *testing.T) {
	for recipe, tooLarge := range map[string]bool{
		"penrose:14": true, "grid:2000x2000": true, "triangle:1400x1400": true, "hex:1x99999999999999999999": true,
		"hex:9": false, "grid:0x1": false, "penrose:": false, "penrose:-1": false, "penrose:2x2": false,
		"cube:3x3": false, "grid:2x2x2": false, "": false,
	} {
		if _, err := Generate(recipe); err == nil || errors.Is(err, ErrTooLarge) != tooLarge {
			t.Errorf("%s: got %v", recipe, err)
		}
	}
}

func TestDeletingANodeKeepsTheOthersEdgesAndGroups(t *testing.T) {
	s := must(unlimited.start(t.Context()).lattice(image.Pt(4, 1), engine.Bounded, engine.Life.Neighbourhood()))
	s.Root.Groups = []*Group{{Nodes: []int32{1, 3}}}
	g := must(New(s, nil, engine.Life)).Set(3, engine.Alive)
	left := must(g.Delete(1))
	if left.Pairs() != 1 || !left.Sees(1, 2) || left.At(2) != engine.Alive || g.Pairs() != 3 {
		t.Errorf("got %+v", left.structure)
	}
	if members := left.structure.Root.Groups[0].Nodes; !slices.Equal(members, []int32{2}) {
		t.Errorf("the group holds %v", members)
	}
}

func TestALatticeFollowsItsNeighbourhood(t *testing.T) {
	cross := []image.Point{{0, -2}, {-1, 0}, {1, 0}, {0, 2}}
	g := must(New(must(unlimited.start(t.Context()).lattice(image.Pt(5, 5), engine.Torus, cross)), nil, engine.Life))
	if got := g.sees.of(0); !slices.Equal(got, []int32{1, 4, 10, 15}) || g.Pairs() != 50 {
		t.Errorf("node 0 sees %v, of %d pairs", got, g.Pairs())
	}
}

func TestAStateThatARuleLacksIsItsInkOrRefused(t *testing.T) {
	pair := must(Generate("grid:2x1")).Set(0, engine.Alive)
	for _, rule := range []engine.Rule{engine.Life, engine.WireWorld} {
		for _, state := range []engine.State{engine.State(rule.States()), 5, 6, 255} {
			converted := must(pair.Convert(rule, [4]engine.State{state, state, state, state})).(Graph)
			if want := []engine.State{rule.Ink(), engine.Empty}; !slices.Equal(converted.states, want) {
				t.Errorf("%v: converting to state %d gives %v", rule, state, converted.states)
			}
			if got := converted.Set(1, state).At(1); got != rule.Ink() {
				t.Errorf("%v: setting state %d gives %d", rule, state, got)
			}
			if _, err := New(pair.structure, []engine.State{engine.Empty, state}, rule); err == nil {
				t.Errorf("%v: New took state %d", rule, state)
			}
		}
	}
}

func TestAnIndexThatIsNoNodesChangesNothing(t *testing.T) {
	pair := must(Generate("grid:2x1")).Randomise(1, 0)
	// The last is node 1 in its low 32 bits.
	for _, index := range []int{-1, 2, 1<<32 + 1} {
		if pair.At(index) != engine.Empty || pair.Sees(0, index) || pair.Sees(index, 0) {
			t.Errorf("node %d is there", index)
		}
		if !pair.Set(index, engine.Empty).SameCells(pair) || must(pair.Disconnect(0, index)).Pairs() != 1 {
			t.Errorf("editing node %d changed the graph", index)
		}
		if g, err := pair.Connect(0, index); err == nil || !g.SameCells(pair) {
			t.Errorf("node %d was connected", index)
		}
		if g, err := pair.Delete(index); err == nil || !g.SameCells(pair) {
			t.Errorf("node %d was deleted", index)
		}
	}
	if _, err := New(nil, nil, engine.Life); err == nil {
		t.Error("New took no structure")
	}
	if nodes := unplaced("grid:2x1", 0).Placed([]Point{{}}).structure.Nodes; nodes[0].Place == nil {
		t.Error("one position placed no node")
	}
}

func TestTheLastNodeCanBeDeleted(t *testing.T) {
	none := must(must(Generate("grid:1x1")).Delete(0))
	if none.Len() != 0 || after(t, none, 5).Generation() != 5 {
		t.Errorf("%d nodes are left", none.Len())
	}
}

// unplaced forgets a generated graph's places, but for the first few.
func unplaced(recipe string, keep int) Graph {
	g := must(Generate(recipe))
	for i := keep; i < g.Len(); i++ {
		g.structure.Nodes[i].Place = nil
	}
	return g
}

func TestLayoutUnfoldsALattice(t *testing.T) {
	for _, recipe := range []string{"hex:12x8", "hex:50x30", "grid:300x1"} {
		g := unplaced(recipe, 0)
		positions := must(g.Layout(t.Context()))
		truth := must(must(Generate(recipe)).Layout(t.Context()))
		for a := 0; a < g.Len(); a += 7 {
			for b := range a {
				ratio := positions[a].Sub(positions[b]).Length() / truth[a].Sub(truth[b]).Length()
				if !(ratio > 0.4 && ratio < 2) {
					t.Fatalf("%s: nodes %d and %d lie %v times too far apart", recipe, a, b, ratio)
				}
			}
		}
	}
}

func TestLayoutPartsComponentsAndMovesNoPlacedNode(t *testing.T) {
	for _, keep := range []int{0, 4} {
		g := must(must(must(unplaced("grid:3x3", keep).Add(Node{})).Add(Node{})).Add(Node{}))
		positions := must(must(g.Connect(9, 10)).Layout(t.Context()))
		for i, at := range positions {
			if slices.Index(positions, at) != i || i < keep && at != g.structure.Nodes[i].Place.At {
				t.Errorf("node %d lies at %v", i, at)
			}
		}
	}
}

func randomGraph(nodes, edges int) Graph {
	random := rand.New(rand.NewPCG(1, 2))
	s := &Structure{Nodes: make([]Node, nodes)}
	for range edges {
		s.Edges = append(s.Edges, Edge{From: random.Int32N(int32(nodes)), To: random.Int32N(int32(nodes))})
	}
	return must(New(s, nil, engine.Life)).Randomise(0.3, 1)
}

func BenchmarkStepAMillionNodes(b *testing.B) {
	torus := must(Generate("torus:1000x1000")).Randomise(0.3, 1)
	for name, g := range map[string]Graph{"random": randomGraph(1e6, 4e6), "torus": torus} {
		b.Run(name, func(b *testing.B) {
			s := g.Start(engine.Options{}).(*simulation)
			for b.Loop() {
				s.step()
				s.watchForCycle()
			}
			b.ReportMetric(float64(b.N*len(g.sees.others))/1e6/b.Elapsed().Seconds(), "Mvisits/s")
		})
	}
}

func BenchmarkLayOut10000Nodes(b *testing.B) {
	g := randomGraph(1e4, 3e4)
	for b.Loop() {
		must(g.Layout(b.Context()))
	}
}
