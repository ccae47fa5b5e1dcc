package patterns_test

import (
	"archive/zip"
	"bytes"
	"errors"
	"fmt"
	"image"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"cellwire/engine"
	"cellwire/patterns"
	"cellwire/patterns/internal/testkit"
)

// ageing is a rule file in which state 1 becomes another.
func ageing(name string, next int) string {
	const format = "@RULE %s\nIts prose.\n@TABLE\nn_states:5\nneighborhood:oneDimensional\nsymmetries:none\n1,0,0,%d\n"
	return fmt.Sprintf(format, name, next)
}

const oneCell = "x = 1, y = 1, rule = Test-Ageing\nA!\n"

func inFolder(t *testing.T, files map[string]string) {
	t.Chdir(t.TempDir())
	for path, text := range files {
		testkit.Must(0, os.MkdirAll(filepath.Dir(path), 0o700))
		testkit.Must(0, os.WriteFile(path, []byte(text), 0o600))
	}
}

func agedTo(t *testing.T, name string) engine.State {
	t.Helper()
	grid := testkit.Open(t, name).Board.(engine.Grid)
	return testkit.Must(engine.Advance(t.Context(), grid, 1, engine.Options{})).At(grid.Bounds().Min)
}

func archived(files map[string]string) string {
	var data bytes.Buffer
	archive := zip.NewWriter(&data)
	for name, text := range files {
		testkit.Must(testkit.Must(archive.Create(name)).Write([]byte(text)))
	}
	testkit.Must(0, archive.Close())
	return data.String()
}

func TestTheNearestRuleFileWins(t *testing.T) {
	inFolder(t, map[string]string{
		"a/Test-Ageing.rule": "\ufeff" + strings.ReplaceAll(ageing("Test-Ageing", 2), "\n", "\r\n"),
		"a/Test-shared.rule": "@RULE Test-shared\n@NAMES\n1 young\n",
		"a/beside.rle":       oneCell,
		"a/inside.rle":       oneCell + ageing("Test-Ageing", 3),
		"a/own.zip": archived(
			map[string]string{"p/x.rle": oneCell, "r/Test-Ageing.rule": ageing("Test-Ageing", 4)},
		),
		"a/bare.zip": archived(
			map[string]string{"x.rle": oneCell, "__MACOSX/x.rle": "", "go.lua": "", "notes.txt": ""},
		),
		"a/posted.rle":   strings.ReplaceAll("```\n"+oneCell+ageing("Test-Ageing", 3)+"```", "\n", "\n    "),
		"a/Lava.rule":    ageing("Lava", 3),
		"a/nickname.rle": "x = 1, y = 1, rule = Lava\nA!",
	})
	for name, want := range map[string]engine.State{
		"beside.rle": 2, "inside.rle": 3, "own.zip": 4, "bare.zip": 2, "nickname.rle": 3, "posted.rle": 3,
	} {
		if got := agedTo(t, "a/"+name); got != want {
			t.Errorf("%s: got %d, want %d", name, got, want)
		}
	}
	if got := testkit.Open(t, "a/beside.rle").Board.Rule().StateName(1); got != "young" {
		t.Errorf("the shared name is %q", got)
	}
}

func TestAMissingOrBadRuleFileIsNamed(t *testing.T) {
	inFolder(t, map[string]string{
		"a/missing.rle": oneCell,
		"b/bad.rle":     oneCell, "b/Test-Ageing.rule": ageing("Test-Ageing", 5),
		"inside.rle": oneCell + ageing("Test-Ageing", 5),
		"other.rle":  oneCell + ageing("Other", 2),
		"c/x.rle":    oneCell, "c/Test-Ageing.rule": "@RULE Test-Ageing\n@table\n",
		"jvn.rle": "x = 1, y = 1, rule = JvN29\nA!",
	})
	for name, want := range map[string]string{
		"a/missing.rle": "no Test-Ageing.rule in a, ",
		"b/bad.rle":     filepath.Join("b", "Test-Ageing.rule") + ", line 7: there is no state 5",
		"inside.rle":    "comes with the pattern, line 9:",
		"other.rle":     `the rule that comes with it is "Other"`,
		"c/x.rle":       "Test-Ageing.rule is of no use: it has no @TABLE",
		"jvn.rle":       "code inside Golly",
	} {
		if _, err := patterns.Open(t.Context(), name, patterns.Options{}); err == nil ||
			!strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v, want %s", name, err, want)
		}
	}
}

func TestASaveHoldsTheRuleUnlessItCanBeFoundAgain(t *testing.T) {
	inFolder(t, map[string]string{
		"a/Test-Ageing.rule": ageing("Test-Ageing", 2), "a/beside.rle": oneCell,
		"a/inside.rle": oneCell + ageing("Test-Ageing", 2), "b/Test-Ageing.rule": ageing("Test-Ageing", 3),
	})
	for _, c := range []struct{ from, to, want string }{
		{"a/beside.rle", "a/x.rle", ""},
		{"a/inside.rle", "b/y.rle", "Its prose."},
		{"a/beside.rle", "x.rle", "@RULE"},
		{"a/beside.rle", "b/x.mc", "#@ @RULE"},
		{"a/inside.rle", "a/y.rle", "Its prose."},
	} {
		p := testkit.Open(t, c.from)
		testkit.Must(0, patterns.Save(t.Context(), c.to, p, p.FormatFor(c.to)))
		text := string(testkit.Must(os.ReadFile(c.to)))
		if !strings.Contains(text, c.want) || c.want == "" && strings.Contains(text, "@") || agedTo(t, c.to) != 2 {
			t.Errorf("%s saved as %s:\n%s", c.from, c.to, text)
		}
	}
}

func TestARuleFileThatWasOpenedIsNotCopiedBesideItself(t *testing.T) {
	inFolder(t, map[string]string{"T.rule": ageing("T", 2)})
	testkit.Must(0, patterns.Save(t.Context(), "x.rle", testkit.Open(t, "T.rule"), patterns.RLE))
	if text := testkit.Must(os.ReadFile("x.rle")); bytes.Contains(text, []byte("@")) {
		t.Errorf("got %s", text)
	}
}

func TestARuleInsideAPatternIsNeitherSilentlyStaleNorLost(t *testing.T) {
	inFolder(t, map[string]string{
		"x.rle": oneCell + ageing("Test-Ageing", 2), "Test-Ageing.rule": ageing("Test-Ageing", 3),
	})
	p := testkit.Open(t, "x.rle")
	if !strings.Contains(fmt.Sprint(p.Notices), "its own copy") {
		t.Errorf("the notices are %v", p.Notices)
	}
	p.Board = testkit.Must(engine.WithRule(p.Board, engine.Life))
	testkit.Must(0, patterns.Save(t.Context(), "x.rle", p, patterns.RLE))
	if back := testkit.Open(t, "x.rle"); !slices.Contains(back.Comments, " 1,0,0,2") {
		t.Errorf("the comments are %q", back.Comments)
	}
}

func TestAGivenRuleStandsInForOneThatIsMissing(t *testing.T) {
	inFolder(t, map[string]string{"x.rle": "x = 1, y = 1, rule = Test-Gone\nC!"})
	p, err := patterns.Open(t.Context(), "x.rle", patterns.Options{Rule: new(testkit.Must(engine.ParseRule("/2/5")))})
	if err != nil || p.Board.(engine.Grid).At(image.Point{}) != 3 || len(p.Notices) != 1 {
		t.Errorf("got %v, %v", p.Notices, err)
	}
}

func TestAZipFileOfSeveralPatternsOffersThem(t *testing.T) {
	inFolder(t, map[string]string{
		"two.zip":    archived(map[string]string{"a.rle": "3o!", "in/b.rle.gz": testkit.Zipped("2o!")}),
		"script.zip": archived(map[string]string{"go.py": "print()"}),
		"bomb.zip":   archived(map[string]string{"a.rle": strings.Repeat("b", 40<<20)}),
		"T.rule":     ageing("T", 2),
	})
	_, err := patterns.Open(t.Context(), "two.zip", patterns.Options{})
	if choice, ok := errors.AsType[*patterns.ChoiceError](err); !ok || !slices.Contains(choice.Members, "in/b.rle.gz") {
		t.Errorf("got %v", err)
	}
	if p := testkit.Open(t, "two.zip:in/b.rle.gz"); p.Board.Census().Population.Int64() != 2 || p.Path != "" {
		t.Errorf("the member has %v cells, and saves to %q", p.Board.Census().Population, p.Path)
	}
	if p := testkit.Open(t, "T.rule"); p.Board.Rule().States() != 5 || p.Path != "" {
		t.Errorf("a rule file opens as %v, and saves to %q", p.Board.Rule(), p.Path)
	}
	for name, want := range map[string]string{
		"script.zip": "holds no pattern", "two.zip:c.rle": `there is no "c.rle"`, "bomb.zip": engine.ErrMemory.Error(),
	} {
		_, err := patterns.Open(t.Context(), name, patterns.Options{Memory: 16 << 20})
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v, want %s", name, err, want)
		}
	}
}

func TestEveryStateAndBoardSurvivesASave(t *testing.T) {
	for _, board := range []string{"T0,0", "P20,0", "T0,20", "T20+3,20", "K20*+1,20", "C20,20", "S20"} {
		grid := testkit.Must(engine.NewGrid(testkit.Must(engine.ParseRule("2/2/256"))))
		grid = testkit.Must(grid.WithShape(testkit.Must(engine.ParseShape(board)).At(image.Point{})))
		for state := range 256 {
			grid = grid.Set(image.Pt(1+state%16, 3+state/16), engine.State(state))
		}
		for _, format := range []patterns.Format{patterns.RLE, patterns.Macrocell} {
			back := testkit.Read(t, testkit.Written(t, patterns.Pattern{Board: grid}, format)).Board.(engine.Grid)
			if !back.SameCells(grid) || back.Shape() != grid.Shape() || back.Rule() != grid.Rule() {
				t.Errorf("%s differs as %s", board, format)
			}
		}
	}
}

func TestHighStatesAreReadInEachFormatsOwnLetters(t *testing.T) {
	for _, text := range []string{
		"x = 4, y = 1, rule = /2/256\nX.2qAyO!",
		"#MCell 4\n#GAME Generations\n#RULE /2/256\n#L X.2bAjO",
		"x = 4, y = 1, rule = R2, C256, M0, S1..2, B3..4, NM\nX.2qAyO!",
	} {
		var got []engine.State
		for _, state := range testkit.Read(t, text).Board.(engine.Grid).Cells() {
			got = append(got, state)
		}
		if !slices.Equal(got, []engine.State{24, 49, 49, 255}) {
			t.Errorf("%q: got %v", text, got)
		}
	}
}

func TestLifeHistoryOpensAsLifeUnlessItIsAskedFor(t *testing.T) {
	inFolder(t, map[string]string{"h.rle": "x = 3, y = 1, rule = LifeHistory\nABC!"})
	history := testkit.Must(engine.ParseRule("LifeHistory"))
	for want, all := range map[int64][]patterns.Options{
		2: {{}, {Rule: &engine.Life}}, 3: {{KeepHistory: true}, {Rule: &history}},
	} {
		for _, options := range all {
			p := testkit.Must(patterns.Open(t.Context(), "h.rle", options))
			if got := p.Board.Census().Population; got.Int64() != want {
				t.Errorf("%+v: %v cells, want %d", options, got, want)
			}
		}
	}
}

func TestTextNamesAFormatThatHoldsWhatItCannot(t *testing.T) {
	for _, text := range []string{
		"x = 1, y = 1, rule = /2/3\nA!", "x = 1, y = 1, rule = Life:K9*,9\no!",
		"#CXRLE Gen=1\nx = 1, y = 1, rule = B0/S\no!",
	} {
		refusal, ok := errors.AsType[*patterns.FormatError](testkit.Read(t, text).Check(patterns.Text))
		if !ok || refusal.Instead != patterns.RLE {
			t.Errorf("%q: got %v", text, refusal)
		}
	}
}
