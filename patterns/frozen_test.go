package patterns_test

import (
	"fmt"
	"path/filepath"
	"strings"
	"testing"

	"cellwire/engine"
	"cellwire/patterns"
	"cellwire/patterns/internal/testkit"
)

// frozenGrids holds, by a file's name, its rule, its board and its rows.
var frozenGrids = map[string]string{
	"circuit": "WireWorld bounded " +
		"....************.*********/...h............*........./...t...........***......../" +
		"...*............*........./****th**.......*........../........*.....*.........../" +
		".......****..*............/.......*..***............./.......****..*............/" +
		"........*.....************/****th**..................",
	"glider": "B3/S23 infinite .o./..o/ooo",
	"spread": "Frozen-Spread klein h.t./.h..",
	"torus":  "B36/S23 torus ........./........./....ooo../...o..o../..o...o../..o..o.../..ooo..../.........",
}

// frozenGraphs holds how a file's outline starts, and something that a save must keep.
var frozenGraphs = map[string]struct{ outline, kept string }{
	"network": {outline: "B3/S23 | a=1 | b=0 a | c=0", kept: "cluster_a"},
	"tiling":  {outline: "B4,11/S | 0,0=", kept: "cellwire_tile"},
}

// The files in testdata/frozen are as a release wrote them. Never rewrite one: add another.
func TestFilesOfEarlierReleasesOpenWhole(t *testing.T) {
	paths := testkit.Must(filepath.Glob("testdata/frozen/*"))
	for _, path := range paths {
		t.Run(filepath.Base(path), func(t *testing.T) {
			p := testkit.Open(t, path)
			name, _, _ := strings.Cut(filepath.Base(path), ".")
			want, isGraph := frozenGraphs[name]
			if name == "compiled" {
				checkFrozenLabels(t, p)
				return
			}
			if !isGraph {
				checkFrozenGrid(t, name, p)
				return
			}
			saved := testkit.Written(t, p, patterns.DOT)
			if !strings.HasPrefix(testkit.Outline(p.Board), want.outline) || !strings.Contains(saved, want.kept) {
				t.Errorf("got %s", saved)
			}
		})
	}
	if len(paths) < 20 {
		t.Errorf("only %d files", len(paths))
	}
}

func checkFrozenGrid(t *testing.T, name string, p patterns.Pattern) {
	grid := p.Board.(engine.Grid)
	words := strings.Fields(testkit.Sketch(grid))
	got := fmt.Sprintf("%v %v %s", grid.Rule(), grid.Topology(), words[len(words)-1])
	keepsName := p.Format.IsPicture() || strings.HasPrefix(p.Comments[0], "Name:")
	if got != frozenGrids[name] || !keepsName {
		t.Errorf("got %s with %q", got, p.Comments)
	}
	circuit, _ := p.Circuit()
	if name == "circuit" && (len(circuit.Signals) != 4 || len(circuit.Expectations) != 2) {
		t.Errorf("got %+v", circuit.Signals)
	}
	placed := p.Format == patterns.RLE || p.Format == patterns.Macrocell || p.Format.IsPicture()
	if placed && name == "glider" && (grid.Generation() != 40 || grid.Bounds().Min.X != 10) {
		t.Error("the position or the generation is lost")
	}
}

func checkFrozenLabels(t *testing.T, p patterns.Pattern) {
	grid := p.Board.(engine.Grid)
	got := fmt.Sprint(grid.Census().Population, " cells, ", len(p.Signals), " signals, ", p.Playable().Stimulus.Clock)
	for _, mark := range p.Marks {
		got += fmt.Sprintf(", %s at %v", mark.Text, mark.At.Sub(grid.Bounds().Min))
	}
	if got != "462 cells, 4 signals, 156, _x at (11,23), c at (2,8)" {
		t.Errorf("got %s", got)
	}
}
