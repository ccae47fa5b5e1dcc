package patterns

import (
	"bytes"
	"compress/gzip"
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"path/filepath"
	"strings"
	"testing"

	"cellwire/engine"
)

var otherFormats = []struct {
	format     Format
	text, want string
}{
	{"life105", "#Life 1.05\n#D two blocks\n#N\n#P -1 -1\n.*\n\n..*\n#P -1 1\n***\n", "B3/S23 infinite (-1,-1) .o./..o/ooo"},
	{"life105", "#R 23/36\n#P 2 3\n**\n", "B36/S23 infinite (2,3) oo"},
	{Life106, "#Life 1.06\n-4 7\n-3\t7\n-3 7\n-2, 8\n", "B3/S23 infinite (-4,7) oo./..o"},
	{Macrocell, "[M2] (golly 3.3)\n#R B3/S23\n.*$..*$***$\n4 0 0 0 1\n", "B3/S23 infinite (0,1) .o./..o/ooo"},
	{Macrocell, "[M2]\n#FRAMES 2 0 2^0\n*$\n#FRAME 0 1\n**$\n", "B3/S23 infinite (-4,-3) oo"},
	{Macrocell, "[M2]\n#R WireWorld\n1 2 1 0 0\n1 3 3 0 0\n2 0 0 1 2\n", "WireWorld infinite (-2,1) th**"},
	{Macrocell, "[M2]\n#R B3/S23:T2,2\n1 1 0 0 0\n", "B3/S23 torus (0,0) ../o."},
	{Macrocell, "[M2]\n200 0 0 0 0\n", "B3/S23 infinite (0,0) "},
	{"mcell", "#MCell 4.00\n#GAME Life\n#RULE 23/36\n#L .A$2.\n#L B$3A\n", "B36/S23 infinite (0,0) .o./..o/ooo"},
	{"mcell", "#MCell 4.20\n#GAME Rules table\n#RULE " + wireWorldTable[:20] + "\n#RULE " + wireWorldTable[20:] + "\n#BOARD 6x3\n#WRAP 1\n#L BA2\n#L C\n",
		"WireWorld torus (0,0) ....../.th**./......"},
	{"apgcode", "xq4_153\n", "B3/S23 infinite (0,0) ooo/..o/.o."},
	{"apgcode", "xp2_1w1x1y11z1\n", "B3/S23 infinite (0,0) o..o...o.....o/" + strings.Repeat("............../", 4) + "o............."},
}

func zipped(text string) string {
	var out bytes.Buffer
	w := gzip.NewWriter(&out)
	if _, err := io.WriteString(w, text); err != nil || w.Close() != nil {
		panic(err)
	}
	return out.String()
}

func TestOtherFormatsHoweverTheyWereSaved(t *testing.T) {
	for _, c := range otherFormats {
		for habit, apply := range habits {
			for _, text := range []string{apply(c.text), zipped(apply(c.text))} {
				if p := read(t, text); sketch(p.Board) != c.want || p.Format != c.format {
					t.Errorf("%q, %s: got %s as %s", c.text, habit, sketch(p.Board), p.Format)
				}
			}
		}
	}
}

// tower is a macrocell file of so many levels, each made of the one below as quarters says.
func tower(levels int, quarters string) string {
	text := "[M2]\n$$$...**$...**$\n"
	for level := 4; level <= levels; level++ {
		text += fmt.Sprintf("%d %s\n", level, strings.ReplaceAll(quarters, "n", fmt.Sprint(level-3)))
	}
	return text
}

func TestOtherFormatsFaults(t *testing.T) {
	for text, want := range map[string]string{
		"[M2]\n#R B3/S23\n4 0 0 0 2\n":                          "f:3:1: node 2 is used here before",
		"[M2]\n*$\n5 1 0 0 0\n":                                 "f:3:1: node 1 has level 3",
		"[M2]\n*$\n4 1 0\n":                                     "cut short",
		"[M2]\n.........*$\n":                                   "f:2:9: this leaf is larger",
		"[M2]\n#R JvN29\n":                                      "f:2:1: the rule \"JvN29\"",
		"[M2]\n1 0 2 0 0\n":                                     "no state 2",
		tower(200, "n n n n"):                                   "2^60",
		"#MCell 4\n#GAME Generations\n#RULE 2/3/4\n":            "f:2:7: the rule \"2/3/4\"",
		"#Life 1.06\n1 2 3\n":                                   "f:2:1: a position is two",
		"#Life 1.06\n1 99999999999999999999\n":                  "2^60",
		"#Life 1.05\n#P 0 0\n.*x\n":                             "f:3:3: 'x'",
		"xs4_3y":                                                "cut short",
		zipped("bo$2bo$3o!")[:20]:                               "gzip file is damaged",
		strings.Repeat(zipped(strings.Repeat("o", 8<<20)), 500): "256 MiB",
	} {
		if _, err := Read(t.Context(), "f", strings.NewReader(text), Options{}); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%.40q: got %v, want %s", text, err, want)
		}
	}
}

func TestMacrocellGoesStraightToAndFromTheTree(t *testing.T) {
	p := read(t, tower(60, "n n n n"))
	again := read(t, written(t, p, p.FormatFor("")))
	if got := again.Board.Census().Population; got.BitLen() != 2*57+3 || !again.Board.(engine.Grid).SameCells(p.Board.(engine.Grid)) {
		t.Errorf("got %v cells", got)
	}
	for _, f := range []Format{Text, RLE, Life106} {
		if unfit, ok := errors.AsType[*FormatError](p.Check(f)); !ok || unfit.Instead != Macrocell {
			t.Errorf("%s: got %v", f, p.Check(f))
		}
	}
}

func TestReadingShowsProgressAndCanBeCancelled(t *testing.T) {
	for _, text := range []string{strings.Repeat("bo$2bo$3o$\n", 1e5), strings.Repeat("! board: infinite\n.o.\n", 1e5), "#Life 1.06\n" + strings.Repeat("1 2\n", 1e5)} {
		ctx, cancel := context.WithCancel(t.Context())
		_, err := Read(ctx, "f", strings.NewReader(text), Options{Progress: func(float64) { cancel() }})
		if cancel(); !errors.Is(err, context.Canceled) {
			t.Errorf("%.20q: got %v", text, err)
		}
	}
}

func TestGollysPatternsAgreeOrAreRefusedByName(t *testing.T) {
	opened, refused := 0, 0
	for _, path := range gollyPatterns(t) {
		p, err := Open(t.Context(), path, Options{})
		if err != nil {
			if refused++; !strings.Contains(err.Error(), "the rule \"") {
				t.Error(err)
			}
			continue
		}
		// The metapixels are left to the benchmark, since Golly takes long to write them.
		if opened++; p.Board.Census().Population.BitLen() < 23 {
			agreesWithGolly(t, path, p, 64)
		}
	}
	t.Logf("%d opened, %d refused", opened, refused)
	if opened < 150 {
		t.Errorf("only %d opened", opened)
	}
}

func gollyPatterns(t *testing.T) (paths []string) {
	err := filepath.WalkDir(filepath.Join(gollyFolder(t), "Patterns"), func(path string, _ fs.DirEntry, err error) error {
		if FormatOf(path) != "" && FormatOf(path) != Text {
			paths = append(paths, path)
		}
		return err
	})
	if err != nil {
		t.Fatal(err)
	}
	return paths
}
