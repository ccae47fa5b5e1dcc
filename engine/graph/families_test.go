package graph

import (
	"image"
	"slices"
	"strings"
	"testing"

	"cellwire/engine"
)

func TestAGridAndItsGraphAgreeUnderEachRuleThatCounts(t *testing.T) {
	area := image.Rect(0, 0, 12, 10)
	for _, text := range []string{"/2/3", "345/2/40", "B2/S34H", "12/1/5V", "Majority", "B30-40%/S20-40%/6"} {
		grid := must(must(engine.NewGrid(must(engine.ParseRule(text)))).WithTopology(engine.Torus, area))
		grid = must(grid.Randomise(area, 0.4, 1, 0))
		got := must(engine.Advance(t.Context(), must(FromGrid(grid)), 7, engine.Options{}))
		want := must(FromGrid(must(engine.Advance(t.Context(), grid, 7, engine.Options{}))))
		if !slices.Equal(got.states, want.states) || want.Census().Population.Sign() == 0 {
			t.Errorf("%s differs", text)
		}
	}
}

func TestMajorityGoesByEachNodesOwnDegree(t *testing.T) {
	// Node 0 is the hub of 1 to 4, and 5 is alone.
	star := &Structure{Nodes: make([]Node, 6), Edges: []Edge{{To: 1}, {To: 2}, {To: 3}, {To: 4}}}
	for _, c := range []struct{ from, want []engine.State }{
		{from: []engine.State{0, 1, 1, 1, 0, 1}, want: []engine.State{1, 0, 0, 0, 0, 1}},
		{from: []engine.State{0, 1, 1, 0, 0, 0}, want: []engine.State{0, 0, 0, 0, 0, 0}},
		{from: []engine.State{1, 1, 1, 0, 0, 0}, want: []engine.State{1, 1, 1, 1, 1, 0}},
	} {
		g := must(New(star, c.from, must(engine.ParseRule("Majority"))))
		if got := must(engine.Advance(t.Context(), g, 1, engine.Options{})).states; !slices.Equal(got, c.want) {
			t.Errorf("%v becomes %v, want %v", c.from, got, c.want)
		}
	}
}

func TestRulesThatNeedMoreThanACountAreRefusedByCause(t *testing.T) {
	for text, want := range map[string]string{
		"B2-a/S12": "where each neighbour lies", "Bosco": "where each neighbour lies",
		"W30": "where each neighbour lies", "B0/S8": "B0", "LifeHistory": "the state of each neighbour",
	} {
		_, err := engine.WithRule(must(Generate("grid:3x3")), must(engine.ParseRule(text)))
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v, want %s", text, err, want)
		}
	}
}

func TestEveryHexagonOfATorusHasSixNeighbours(t *testing.T) {
	g := must(Generate("hextorus:5x4"))
	for node := range g.Len() {
		if got := g.sees.of(node); len(got) != 6 {
			t.Errorf("node %d sees %v", node, got)
		}
	}
	if _, err := Generate("hextorus:5x5"); err == nil {
		t.Error("an odd height is taken")
	}
}

func TestUndirectedEdgesCountBothWays(t *testing.T) {
	g := must(New(&Structure{Directed: true, Nodes: make([]Node, 2), Edges: []Edge{{To: 1}}}, nil, engine.Life))
	if both := must(g.Undirected()); g.Sees(0, 1) || !both.Sees(0, 1) || !both.Sees(1, 0) {
		t.Error("the edge did not change, or did so in the original")
	}
}

func TestARandomCircuitHasElectrons(t *testing.T) {
	census := must(engine.WithRule(must(Generate("grid:40x50")), engine.WireWorld)).Randomise(0.5, 1).Census()
	if heads := census.Heads.Int64(); heads < 70 || heads > 130 {
		t.Errorf("%d of %v are heads", heads, census.Population)
	}
}
