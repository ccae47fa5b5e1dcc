package patterns

import (
	"fmt"
	"image"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"cellwire/engine"
)

// gollyFolder holds Golly's Rules and Patterns. Without Golly, the test is skipped.
func gollyFolder(t *testing.T) string {
	t.Helper()
	program, err := exec.LookPath("bgolly")
	if err != nil {
		t.Skip("bgolly is not installed")
	}
	folder := filepath.Join(filepath.Dir(must(filepath.EvalSymlinks(program))), "..", "share", "golly")
	if _, err := os.Stat(filepath.Join(folder, "Rules")); err != nil {
		t.Skip("Golly's rules are not beside bgolly")
	}
	return folder
}

// tight moves a grid's cells to (0,0) on the plane, since bgolly's RLE has no position.
func tight(board engine.Board) engine.Grid {
	grid := must(board.(engine.Grid).WithTopology(engine.Infinite, image.Rectangle{}))
	return must(grid.Translate(image.Point{}.Sub(grid.Bounds().Min)))
}

// agreesWithGolly runs a file to a generation in bgolly, and the pattern as far in our engine.
func agreesWithGolly(t *testing.T, path string, p Pattern, n int64) {
	t.Helper()
	out := filepath.Join(t.TempDir(), "out.rle")
	algorithm := "HashLife"
	if p.Board.Rule().IsWireWorld() || strings.Contains(fmt.Sprint(p.Notices), "LifeHistory") {
		algorithm = "RuleLoader"
	} else if p.Format != "mc" {
		algorithm = "QuickLife"
	}
	args := []string{"-q", "-q", "-a", algorithm, "-s", filepath.Join(gollyFolder(t), "Rules") + "/", "-m", fmt.Sprint(p.Board.Generation() + n), "-o", out, path}
	if log, err := exec.CommandContext(t.Context(), "bgolly", args...).CombinedOutput(); err != nil {
		t.Fatalf("bgolly: %v\n%s", err, log)
	}
	theirs := must(Open(t.Context(), out, Options{}))
	ours := must(engine.Advance(t.Context(), p.Board, n, engine.Options{}))
	if !tight(ours).SameCells(tight(theirs.Board)) {
		t.Errorf("%s: we have %v cells, Golly %v", path, ours.Census().Population, theirs.Board.Census().Population)
	}
}

func TestGollyReadsOurFilesAndAgrees(t *testing.T) {
	gollyFolder(t)
	for i, rule := range []string{"Life", "B36/S23", "B3678/S34678", "WireWorld"} {
		for topology := range engine.Topology(3) {
			area := image.Rect(0, 0, 70+i, 67-i)
			soup := must(must(engine.NewGrid(must(engine.ParseRule(rule)))).Randomise(area, 0.45, uint64(i), 0))
			soup = must(soup.Fill(image.Rect(9, 0, 10, 40), engine.Head).WithTopology(topology, area))
			p := Pattern{Board: must(soup.WithGeneration(int64(i))), Comments: []string{"Name: Soup"}}
			for _, name := range []string{"soup.rle", "soup.mc", "soup.rle.gz"} {
				path := filepath.Join(t.TempDir(), name)
				if err := Save(t.Context(), path, p, p.FormatFor(path)); err != nil {
					t.Fatal(err)
				}
				p.Format = p.FormatFor(path)
				agreesWithGolly(t, path, p, 100)
			}
		}
	}
}
