package testkit

import (
	"bytes"
	"slices"
	"strings"
	"testing"

	"cellwire/engine"
	"cellwire/engine/graph"
	"cellwire/patterns"
)

// Fuzz checks that a reader never panics, that its messages are plain text,
// and that what it accepts survives a save. The format "" goes through detection.
func Fuzz(f *testing.F, from patterns.Format, seeds ...string) {
	for _, seed := range slices.Sorted(slices.Values(seeds)) {
		f.Add([]byte(seed))
	}
	f.Fuzz(func(t *testing.T, input []byte) {
		options := patterns.Options{From: from, Memory: 64 << 20}
		p, err := patterns.Read(t.Context(), "f", bytes.NewReader(input), options)
		said := slices.Concat(p.Comments, p.Notices)
		if err != nil {
			said = []string{err.Error()}
		}
		if strings.ContainsAny(strings.Join(said, ""), "\x1b\n\r\u009b") {
			t.Fatalf("control characters in %q", said)
		}
		switch board := p.Board.(type) {
		case graph.Graph:
			checkSavedGraph(t, board, Written(t, p, patterns.DOT))
		case engine.Grid:
			checkSavedGrid(t, board, Written(t, p, patterns.Macrocell))
		}
	})
}

func checkSavedGraph(t *testing.T, g graph.Graph, saved string) {
	back := Read(t, saved).Board.(graph.Graph)
	otherEdges := back.Pairs() != g.Pairs()
	if back.Len() != g.Len() || back.Rule() != g.Rule() || otherEdges || strings.Contains(saved, "\x1b") {
		t.Fatalf("a save changed the graph:\n%s", saved)
	}
}

func checkSavedGrid(t *testing.T, grid engine.Grid, saved string) {
	back := Read(t, saved).Board.(engine.Grid)
	sameBoard := back.Rule() == grid.Rule() && back.Area() == grid.Area()
	if !sameBoard || !back.SameCells(grid) || back.Generation() != grid.Generation() {
		t.Fatal("a save changed the board")
	}
}
