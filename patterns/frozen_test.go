package patterns

import (
	"path/filepath"
	"strings"
	"testing"

	"cellwire/engine"
)

// The files in testdata/frozen are as a release wrote them. Never rewrite one: add another.
func TestFilesOfEarlierReleasesOpenWhole(t *testing.T) {
	want := map[string]string{
		"circuit": "WireWorld bounded ....************.*********/...h............*........./...t...........***......../...*............*........./****th**.......*........../........*.....*.........../.......****..*............/.......*..***............./.......****..*............/........*.....************/****th**..................",
		"glider":  "B3/S23 infinite .o./..o/ooo",
		"torus":   "B36/S23 torus ........./........./....ooo../...o..o../..o...o../..o..o.../..ooo..../.........",
		"network": "B3/S23 | a=1 | b=0 a | c=0",
		"tiling":  "B4,11/S | 0,0=",
	}
	paths := must(filepath.Glob("testdata/frozen/*"))
	for _, path := range paths {
		p := must(Open(t.Context(), path, Options{}))
		name, _, _ := strings.Cut(filepath.Base(path), ".")
		if !p.isGrid() {
			if saved := written(t, p, DOT); !strings.HasPrefix(outline(p.Board), want[name]) || !strings.Contains(saved, map[string]string{"network": "cluster_a", "tiling": outlineAttr}[name]) {
				t.Errorf("%s: got %s", path, saved)
			}
			continue
		}
		words := strings.Fields(sketch(p.Board))
		if got := words[0] + " " + words[1] + " " + words[3]; got != want[name] || !strings.HasPrefix(p.Comments[0], nameLabel) {
			t.Errorf("%s: got %s with %q", path, got, p.Comments)
		}
		if circuit, _ := p.Circuit(); name == "circuit" && (len(circuit.Signals) != 4 || len(circuit.Expectations) != 2) {
			t.Errorf("%s: got %+v", path, circuit.Signals)
		}
		if placed := p.Format == RLE || p.Format == Macrocell; placed && name == "glider" && (p.Board.Generation() != 40 || p.Board.(engine.Grid).Bounds().Min.X != 10) {
			t.Errorf("%s: the position or the generation is lost", path)
		}
	}
	if len(paths) < 15 {
		t.Errorf("only %d files", len(paths))
	}
}
