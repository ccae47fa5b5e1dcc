package golly_test

import (
	"fmt"
	"image"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"cellwire/engine"
	"cellwire/patterns"
	"cellwire/patterns/internal/testkit"
)

// gollyFolder holds Golly's Rules and Patterns. Without Golly, the test is skipped.
func gollyFolder(t *testing.T) string {
	t.Helper()
	program, err := exec.LookPath("bgolly")
	if err != nil {
		t.Skip("bgolly is not installed")
	}
	folder := filepath.Join(filepath.Dir(testkit.Must(filepath.EvalSymlinks(program))), "..", "share", "golly")
	if _, err := os.Stat(filepath.Join(folder, "Rules")); err != nil {
		t.Skip("Golly's rules are not beside bgolly")
	}
	return folder
}

func algorithmFor(p patterns.Pattern) string {
	switch family := p.Board.Rule().Family(); {
	case family == engine.GenerationsFamily || family == engine.RangedFamily:
		return string(family)
	case family != engine.TwoStateFamily:
		return "RuleLoader"
	case p.Format == patterns.Macrocell:
		return "HashLife"
	}
	return "QuickLife"
}

// agreesWithGolly runs a file to a generation in bgolly, and the pattern as far in our engine.
func agreesWithGolly(t *testing.T, path string, p patterns.Pattern, n int64) {
	t.Helper()
	out := filepath.Join(t.TempDir(), "out.rle")
	bgolly := exec.CommandContext(t.Context(), "bgolly", "-q", "-q",
		"-a", algorithmFor(p),
		"-s", filepath.Join(gollyFolder(t), "Rules")+"/",
		"-m", fmt.Sprint(p.Board.Generation()+n),
		"-o", out, path)
	if log, err := bgolly.CombinedOutput(); err != nil {
		t.Fatalf("bgolly: %v\n%s", err, log)
	}
	options := patterns.Options{Rule: new(p.Board.Rule()), KeepHistory: true}
	theirs := testkit.Must(patterns.Open(t.Context(), out, options)).Board
	ours := testkit.Must(engine.Advance(t.Context(), p.Board, n, engine.Options{}))
	// The RLE that bgolly writes has no position.
	if !testkit.Tight(ours).SameCells(testkit.Tight(theirs)) {
		t.Errorf("%s: we have %v cells, Golly %v", path, ours.Census().Population, theirs.Census().Population)
	}
}

func TestGollyReadsOurFilesAndAgrees(t *testing.T) {
	gollyFolder(t)
	for i, rule := range []string{"Life", "B36/S23", "WireWorld", "B2-a/S12", "345/2/40", "LifeHistory"} {
		for topology := range engine.Ribbon + 1 {
			area := image.Rect(0, 0, 70+i, 67-i)
			if topology == engine.Sphere {
				area.Max.Y = area.Max.X
			}
			soup := testkit.Must(engine.NewGrid(testkit.Must(engine.ParseRule(rule))))
			soup = testkit.Must(soup.Randomise(area, 0.45, uint64(i), 0))
			soup = testkit.Must(soup.Fill(image.Rect(9, 0, 10, 40), engine.Head).WithTopology(topology, area))
			soup = testkit.Must(soup.WithGeneration(int64(i)))
			p := patterns.Pattern{Board: soup, Comments: []string{"Name: Soup"}}
			for _, name := range []string{"soup.rle", []string{"soup.mc", "soup.rle.gz"}[topology%2]} {
				path := filepath.Join(t.TempDir(), name)
				p.Format = p.FormatFor(path)
				if err := patterns.Save(t.Context(), path, p, p.Format); err != nil {
					t.Fatal(err)
				}
				agreesWithGolly(t, path, p, 100)
			}
		}
	}
}

func TestOddSpellingsAreReadAsGollyReadsThem(t *testing.T) {
	for _, text := range []string{
		"x = 3, y = 3, rule = 23/B36, h = 2\nb2o$2o$bo!\n",
		"x = 3, y = 3\n#r23/36\nb2o$2w$bo!\n",
		"[M2]\n#RB36/S23\n#G7\n.**$**$.*$\n4 0 0 0 1\n",
		"#Life 1.05\n#R23/36\n#P-1 0\n.**\n**\n0 2\n",
		"!\n3k2h@!\n.2O\n2O\n\n.O2.3O\n",
		"#MCell 4.20\n#GAME Life\n#RULE 23/3\n#BOARD 9x8\n#WRAP 0\n#L $2.2A$.2A$2.A\n",
	} {
		path := filepath.Join(t.TempDir(), "odd")
		testkit.Must(0, os.WriteFile(path, []byte(text), 0o600))
		agreesWithGolly(t, path, testkit.Open(t, path), 12)
	}
}

func TestGollysPatternsAgreeOrAreRefusedByName(t *testing.T) {
	opened := 0
	for _, path := range gollyPatterns(t) {
		p, err := patterns.Open(t.Context(), path, patterns.Options{KeepHistory: true})
		if err != nil {
			if !strings.Contains(err.Error(), "it is code inside Golly") {
				t.Error(err)
			}
			continue
		}
		opened++
		// The largest are left to the benchmark, since Golly takes long to write them.
		if p.Board.Census().Population.BitLen() < 23 {
			agreesWithGolly(t, path, p, 64)
		}
	}
	t.Logf("%d opened", opened)
	if opened < 300 {
		t.Errorf("only %d opened", opened)
	}
}

func gollyPatterns(t *testing.T) (paths []string) {
	folder := filepath.Join(gollyFolder(t), "Patterns")
	err := filepath.WalkDir(folder, func(path string, _ fs.DirEntry, err error) error {
		if format := patterns.FormatOf(path); format != "" && format != patterns.Text {
			paths = append(paths, path)
		}
		return err
	})
	if err != nil {
		t.Fatal(err)
	}
	return paths
}

func TestACompiledCircuitRunsInGolly(t *testing.T) {
	gollyFolder(t)
	p, _, err := patterns.Compile(t.Context(), "next Q2,Q1,Q0 = (Q2,Q1,Q0) + 1", patterns.Options{})
	if err != nil {
		t.Fatal(err)
	}
	path := filepath.Join(t.TempDir(), "counter.rle")
	if err := patterns.Save(t.Context(), path, p, patterns.RLE); err != nil {
		t.Fatal(err)
	}
	agreesWithGolly(t, path, p, 2000)
}

func TestGollyReadsAFileWithItsNameAndMarks(t *testing.T) {
	gollyFolder(t)
	p := testkit.Open(t, "gosper-glider-gun")
	p.Marks = []patterns.Mark{
		{Kind: patterns.Label, At: image.Pt(12, 4), Text: "x = 3, y = 3 #R $!"},
		{Kind: patterns.Bookmark, At: image.Pt(120, -40), Text: "a"},
	}
	for _, format := range []patterns.Format{patterns.RLE, patterns.Macrocell} {
		path := filepath.Join(t.TempDir(), "marked"+format.Extension())
		if err := patterns.Save(t.Context(), path, p, format); err != nil {
			t.Fatal(err)
		}
		back := testkit.Open(t, path)
		if !slices.Equal(back.Marks, p.Marks) || back.Name() != p.Name() || back.Author() != p.Author() {
			t.Errorf("%s: got %v and %q", format, back.Marks, back.Comments)
		}
		agreesWithGolly(t, path, back, 100)
	}
}
