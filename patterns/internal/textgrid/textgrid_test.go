package textgrid_test

import (
	"fmt"
	"strings"
	"testing"

	"cellwire/engine"
	"cellwire/patterns"
	"cellwire/patterns/internal/testkit"
)

var dialects = map[string]struct{ text, want string }{
	"ours":             {".o..\n..o.\nooo.\n", testkit.BoundedGlider},
	"capitals":         {".O..\n..O.\nOOO.\n", testkit.BoundedGlider},
	"short rows":       {".o..\n..o\nooo\n", testkit.BoundedGlider},
	"x on dashes":      {"-x--\n--X-\nxxx-\n", testkit.BoundedGlider},
	"hashes on dots":   {".#..\n..#.\n###.\n", testkit.BoundedGlider},
	"blocks":           {"_█__\n__█_\n███_\n", testkit.BoundedGlider},
	"our screen":       {"∙ ● ∙ ∙\n∙ ∙[●]∙\n● ● ● ∙\n", testkit.BoundedGlider},
	"our closest zoom": {"[∙][●][∙][∙]\n[∙][∙][●][∙]\n[●][●][●][∙]\n", testkit.BoundedGlider},
	"digits":           {"0100\n0010\n1110\n", testkit.BoundedGlider},
	"commas":           {"0,1,0,0\n0,0,1,0\n1,1,1,0\n", testkit.BoundedGlider},
	"quoted fields": {"\"0\";\"1\";\"0\";\"0\"\n\"0\";\"0\";\"1\";\"0\"\n\"1\";\"1\";\"1\";\"0\"\n",
		testkit.BoundedGlider},
	"tabs":              {"0\t1\t0\t0\n0\t0\t1\t0\n1\t1\t1\t0\n", testkit.BoundedGlider},
	"spaced digits":     {"0  1 0 0\n0  0 1 0\n1  1 1 0\n", testkit.BoundedGlider},
	"decimals":          {"0.0 1.0 0.0 0.0\n0.0 0.0 1.0 0.0\n1.0 1.0 1.0 0.0\n", testkit.BoundedGlider},
	"exponents":         {"0E+00,1.0e0,0,0\n0,0,1,0\n1,1,1,0\n", testkit.BoundedGlider},
	"Markdown fence":    {"```\n.o..\n..o.\nooo.\n```\n", testkit.BoundedGlider},
	"blank fields":      {",,,\n,1,1,\n,,,\n", "B3/S23 bounded (0,0) ..../.oo./...."},
	"sized, all rows #": {"4 2\n#~@#\n#  #\n", "WireWorld infinite (0,1) *th*/*..*"},
	"spaced symbols":    {". o . .\n. . o .\no o o .\n", testkit.BoundedGlider},
	"on spaces":         {" #\n  #\n###\n", testkit.InfiniteGlider},
	"ones on spaces":    {" 1\n  1\n111\n", testkit.InfiniteGlider},
	"ones apart":        {" 1\n1 1\n 1\n", "B3/S23 infinite (0,0) .o./o.o/.o."},
	"spaced circuit":    {"t H * .\n. . . *\n", "WireWorld bounded (0,0) th*./...*"},
	"hash first":        {"##\n#\n", "B3/S23 infinite (0,0) oo/o."},
	"cells by content":  {"!Name: Glider\n.O\n..O\nOOO\n", testkit.InfiniteGlider},
	"only dead":         {"..\n..\n", "B3/S23 bounded (0,0) ../.."},
	"only alive":        {"oo\n", "B3/S23 bounded (0,0) oo"},
	"blank row":         {"o.\n\n.o\n", "B3/S23 bounded (0,0) o./../.o"},
	"directives":        {"!RULE : b36s23\n!  Board:Torus\n.o\n", "B36/S23 torus (0,0) .o"},
	"stars as Life":     {"! rule: Life\n.*\n", "B3/S23 bounded (0,0) .o"},
	"circuit":           {"th*.\n...*\n", "WireWorld bounded (0,0) th*./...*"},
	"capital circuit":   {"TH*.\n...*\n", "WireWorld bounded (0,0) th*./...*"},
	"wire alone":        {".**\n", "WireWorld bounded (0,0) .**"},
	"other tail":        {"xh***\n.....\n", "WireWorld bounded (0,0) th***/....."},
	"Rosetta Code":      {"tH..\n   .\n", "WireWorld infinite (0,0) th**/...*"},
	"at and tilde":      {"~@##\n   #\n", "WireWorld infinite (0,0) th**/...*"},
	"size in row 0":     {"9 3  ##\n ~@##\n", "WireWorld infinite (1,0) ....**/th**.."},
}

func TestEveryDialectReadsAlikeHoweverItWasSaved(t *testing.T) {
	for name, dialect := range dialects {
		for habit, apply := range testkit.Habits {
			if got := testkit.Sketch(testkit.Read(t, apply(dialect.text)).Board); got != dialect.want {
				t.Errorf("%s, %s: got %s, want %s", name, habit, got, dialect.want)
			}
		}
		testkit.RefusedWithoutAMark(t, "x", dialect.text)
		titled := testkit.Read(t, "My first pattern\n\n"+dialect.text)
		if got := testkit.Sketch(titled.Board); got != dialect.want || titled.Comments[0] != " My first pattern" {
			t.Errorf("%s, titled: got %s with %q", name, got, titled.Comments)
		}
	}
}

func TestFaultsGiveTheirPlaceAndCause(t *testing.T) {
	testkit.Refused(t, map[string]string{
		".o..\n..p.\nooo.\n":          "f:2:3: 'p' is no cell",
		".o.q. o\n..o\n":              "'q' (1)",
		"ooo oqo\no o o o\n":          "f:1:6: 'q' is no cell",
		".o.\n.x.\n.o.\n":             "f:2:2: 'x' is no cell",
		"0,1,0,0\n0,12,1,0\n":         "f:2:3: not a pattern: \"12\"",
		"about 0;1;0\n0;1;1\n":        "f:1:1: not a pattern: \"about 0\"",
		"#DIV/0!;1;0\n0;1;1\n":        "f:1:1: not a pattern: \"#DIV/0!\"",
		"#\t#\n###\n":                 "f:1:2: not a pattern: a tab",
		"Dear reader, hello.\n":       "f:1:1: not a pattern",
		"**hello**\n":                 "not a pattern",
		"that\n":                      "not a pattern",
		"\n! rule: B9/S8H\n.o\n":      "f:2:1: the rule \"B9/S8H\"",
		"! board: donut\n.o\n":        "f:1:1: the board \"donut\"",
		"!rule:Life\n!rule:B2/S\no\n": "f:2:1: this directive contradicts",
		"! rule: Life\nth*\n":         "f:2:1: 't' is no cell",
		strings.Repeat("o", 65537):    "65,536",
	})
}

func TestNoticesSayHowAGridWasRead(t *testing.T) {
	for text, want := range map[string]string{
		"o..\n...\n":       "bounded",
		"5 5\n #\n##\n":    "WireWorld wire",
		".**\n":            "WireWorld wire",
		"xh***\n":          "'x' is read as a tail",
		"...\n.o.\n...\n":  "",
		"0,0,0\n\n0,0,0\n": "line 2 is blank",
		"th*\n":            "",
	} {
		got := strings.Join(testkit.Read(t, text).Notices, "\n")
		if !strings.Contains(got, want) || want == "" && got != "" {
			t.Errorf("%q: got %q, want %q", text, got, want)
		}
	}
}

func TestARuleSettlesStars(t *testing.T) {
	file := strings.NewReader("....\n.**.\n....\n")
	p := testkit.Must(patterns.Read(t.Context(), "x", file, patterns.Options{Rule: &engine.Life}))
	if got := testkit.Sketch(p.Board); got != "B3/S23 bounded (0,0) ..../.oo./...." || p.Notices != nil {
		t.Errorf("got %s with %q", got, p.Notices)
	}
}

func TestABareGridIsWrittenAsItWasRead(t *testing.T) {
	for _, text := range []string{
		"....\n.oo.\n....\n", ".\n", "o\n", "th*.\n...*\n", "**\n..\n", "!a remark,\n! another\n.o\n",
	} {
		if got := testkit.Written(t, testkit.Read(t, text), patterns.Text); got != text {
			t.Errorf("got %q, want %q", got, text)
		}
	}
}

func TestACSVOfSymbolsIsAGridInEitherCase(t *testing.T) {
	p := testkit.Must(testkit.Try(t, "g.csv", ".,X,.,.\n.,.,X,.\nX,X,X,.\n"))
	if got := testkit.Sketch(p.Board); got != testkit.BoundedGlider {
		t.Errorf("got %s", got)
	}
}

func dialectTexts() (texts []string) {
	for _, dialect := range dialects {
		texts = append(texts, dialect.text)
	}
	return texts
}

func FuzzDetection(f *testing.F) { testkit.Fuzz(f, "", dialectTexts()...) }
func FuzzText(f *testing.F)      { testkit.Fuzz(f, patterns.Text, dialectTexts()...) }
func FuzzCells(f *testing.F)     { testkit.Fuzz(f, patterns.Cells, "!Name: x\n.O\n\n**\n") }

func TestAPrintoutThatMayMeanOtherCellsGetsANotice(t *testing.T) {
	const doubled, frames = "each symbol stands twice", "into 2 of one size"
	for text, want := range map[string]string{
		"  ██\n    ██\n██████\n":                doubled,
		"..##....\n....##..\n######..\n":        doubled,
		"...\nooo\n...\n\n.o.\n.o.\n.o.\n":      frames,
		"oo..\noo..\n..oo\n..oo\n":              "",
		"......\n..oo..\n..oo..\n......\n":      "",
		"...\nooo\n...\n\n.o.\n.o.\n":           "",
		"...\nooo\n...\n\n.o.\n\no..\no..\no..": "",
	} {
		notes := fmt.Sprint(testkit.Read(t, text).Notes)
		for _, notice := range []string{doubled, frames} {
			if strings.Contains(notes, notice) != (notice == want) {
				t.Errorf("%q gives %s", text, notes)
			}
		}
	}
}
