package patterns_test

import (
	"errors"
	"image"
	"os"
	"strings"
	"testing"

	"cellwire/engine"
	"cellwire/patterns"
	"cellwire/patterns/internal/testkit"
)

func TestOptionsReshapeAPattern(t *testing.T) {
	for want, options := range map[string]patterns.Options{
		"WireWorld infinite (0,0) .*./..*/***":               {Rule: &engine.WireWorld},
		"B3/S23 bounded (0,0) ...../..o../...o./.ooo./.....": {Size: image.Pt(5, 5)},
		"B3/S23 torus (0,0) .o./..o/ooo":                     {Topology: new(engine.Torus)},
	} {
		p := testkit.Must(patterns.Open(t.Context(), "glider", options))
		if got := testkit.Sketch(p.Board); got != want {
			t.Errorf("got %s, want %s", got, want)
		}
	}
	_, err := patterns.Open(t.Context(), "glider", patterns.Options{Size: image.Pt(2, 9)})
	if err == nil || !strings.Contains(err.Error(), "the pattern is 3×3 and does not fit on a board of 2×9") {
		t.Errorf("got %v", err)
	}
}

func TestAFileWinsOverTheLibrary(t *testing.T) {
	t.Chdir(t.TempDir())
	if err := os.WriteFile("glider", []byte("oo\n"), 0o600); err != nil {
		t.Fatal(err)
	}
	if p := testkit.Open(t, "glider"); testkit.Sketch(p.Board) != "B3/S23 bounded (0,0) oo" || p.Path != "glider" {
		t.Errorf("got %s from %q", testkit.Sketch(p.Board), p.Path)
	}
}

func TestAMistypedNameSuggestsTheNearest(t *testing.T) {
	for name, want := range map[string]string{
		"gilder": "glider", "pentadecathalon": "pentadecathlon", "gosper": "gosper-glider-gun", "notes.txt": "",
	} {
		_, err := patterns.Open(t.Context(), name, patterns.Options{})
		if missing, ok := errors.AsType[*patterns.NotFoundError](err); !ok || missing.Nearest != want {
			t.Errorf("%s: got %v, want %q", name, err, want)
		}
	}
}

func TestSavingOverAGridKeepsItsStyle(t *testing.T) {
	t.Chdir(t.TempDir())
	for before, after := range map[string]string{
		".o.\r\n...\r\n":       "oo.\r\n...\r\n",
		".o.\n...":             "oo.\n...",
		"\ufeff0;1;0\n0;0;0\n": "\ufeff1;1;0\n0;0;0\n",
		"-X-\n---\n":           "XX-\n---\n",
		" #\n###\n":            "##\n###\n",
	} {
		if err := os.WriteFile("f", []byte(before), 0o600); err != nil {
			t.Fatal(err)
		}
		p := testkit.Open(t, "f")
		for _, want := range []string{before, after} {
			if err := patterns.Save(t.Context(), "f", p, p.Format); err != nil {
				t.Fatal(err)
			}
			if got := string(testkit.Must(os.ReadFile("f"))); got != want {
				t.Errorf("got %q, want %q", got, want)
			}
			p.Board = p.Board.(engine.Grid).Set(image.Point{}, engine.Alive)
		}
	}
}

func TestAFailedSaveNamesItsCause(t *testing.T) {
	t.Chdir(t.TempDir())
	gate := testkit.Open(t, "or-gate")
	for path, want := range map[string]string{
		"gone/a.txt": "folder does not exist",
		"a.cells":    "cannot hold WireWorld; save it as rle",
	} {
		err := patterns.Save(t.Context(), path, gate, gate.FormatFor(path))
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v", path, err)
		}
	}
	if left := testkit.Must(os.ReadDir(".")); len(left) > 0 {
		t.Errorf("left %v behind", left)
	}
}
