package patterns

import (
	"strings"
	"testing"

	"golang.org/x/text/encoding/unicode"

	"cellwire/engine"
)

const (
	boundedGlider  = "B3/S23 bounded (0,0) .o../..o./ooo."
	infiniteGlider = "B3/S23 infinite (0,0) .o./..o/ooo"
)

var dialects = map[string]struct{ text, want string }{
	"ours":              {".o..\n..o.\nooo.\n", boundedGlider},
	"capitals":          {".O..\n..O.\nOOO.\n", boundedGlider},
	"short rows":        {".o..\n..o\nooo\n", boundedGlider},
	"x on dashes":       {"-x--\n--X-\nxxx-\n", boundedGlider},
	"hashes on dots":    {".#..\n..#.\n###.\n", boundedGlider},
	"blocks":            {"_█__\n__█_\n███_\n", boundedGlider},
	"our screen":        {"∙ ● ∙ ∙\n∙ ∙[●]∙\n● ● ● ∙\n", boundedGlider},
	"our closest zoom":  {"[∙][●][∙][∙]\n[∙][∙][●][∙]\n[●][●][●][∙]\n", boundedGlider},
	"digits":            {"0100\n0010\n1110\n", boundedGlider},
	"commas":            {"0,1,0,0\n0,0,1,0\n1,1,1,0\n", boundedGlider},
	"quoted fields":     {"\"0\";\"1\";\"0\";\"0\"\n\"0\";\"0\";\"1\";\"0\"\n\"1\";\"1\";\"1\";\"0\"\n", boundedGlider},
	"tabs":              {"0\t1\t0\t0\n0\t0\t1\t0\n1\t1\t1\t0\n", boundedGlider},
	"spaced digits":     {"0  1 0 0\n0  0 1 0\n1  1 1 0\n", boundedGlider},
	"decimals":          {"0.0 1.0 0.0 0.0\n0.0 0.0 1.0 0.0\n1.0 1.0 1.0 0.0\n", boundedGlider},
	"exponents":         {"0E+00,1.0e0,0,0\n0,0,1,0\n1,1,1,0\n", boundedGlider},
	"Markdown fence":    {"```\n.o..\n..o.\nooo.\n```\n", boundedGlider},
	"blank fields":      {",,,\n,1,1,\n,,,\n", "B3/S23 bounded (0,0) ..../.oo./...."},
	"sized, all rows #": {"4 2\n#~@#\n#  #\n", "WireWorld infinite (0,1) *th*/*..*"},
	"spaced symbols":    {". o . .\n. . o .\no o o .\n", boundedGlider},
	"on spaces":         {" #\n  #\n###\n", infiniteGlider},
	"hash first":        {"##\n#\n", "B3/S23 infinite (0,0) oo/o."},
	"cells by content":  {"!Name: Glider\n.O\n..O\nOOO\n", infiniteGlider},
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

// habits are what editors and systems do to a text without changing its meaning.
var habits = map[string]func(string) string{
	"as it is":        func(s string) string { return s },
	"CRLF":            func(s string) string { return strings.ReplaceAll(s, "\n", "\r\n") },
	"CR":              func(s string) string { return strings.ReplaceAll(s, "\n", "\r") },
	"byte order mark": func(s string) string { return "\ufeff" + s },
	"no last newline": func(s string) string { return strings.TrimSuffix(s, "\n") },
	"trailing spaces": func(s string) string { return strings.ReplaceAll(s, "\n", "  \n") },
	"blank lines":     func(s string) string { return "\n \n" + s + "\n\n" },
	"indent":          func(s string) string { return "    " + strings.ReplaceAll(s, "\n", "\n    ") },
	"tab indent":      func(s string) string { return "\t" + strings.ReplaceAll(s, "\n", "\n\t") },
	"end-of-file ^Z":  func(s string) string { return s + "\x1a" },
	"UTF-16": func(s string) string {
		return must(unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(s))
	},
	"UTF-16 without a mark": func(s string) string {
		return must(unicode.UTF16(unicode.BigEndian, unicode.IgnoreBOM).NewEncoder().String(s))
	},
}

func TestEveryDialectReadsAlikeHoweverItWasSaved(t *testing.T) {
	for name, dialect := range dialects {
		for habit, apply := range habits {
			if got := sketch(read(t, apply(dialect.text)).Board); got != dialect.want {
				t.Errorf("%s, %s: got %s, want %s", name, habit, got, dialect.want)
			}
		}
		titled := read(t, "My first pattern\n\n"+dialect.text)
		if got := sketch(titled.Board); got != dialect.want || titled.Comments[0] != " My first pattern" {
			t.Errorf("%s, titled: got %s with %q", name, got, titled.Comments)
		}
	}
}

func TestFaultsGiveTheirPlaceAndCause(t *testing.T) {
	for text, want := range map[string]string{
		".o..\n..p.\nooo.\n":               "f:2:3: not a pattern: 'p'",
		".o.q. o\n..o\n":                   "f:1:4: not a pattern: 'q'",
		"ooo oqo\no o o o\n":               "f:1:6: not a pattern: 'q'",
		".o.\n.x.\n.o.\n":                  "f:2:2: not a pattern: 'x'",
		"0,1,0,0\n0,12,1,0\n":              "f:2:3: not a pattern: \"12\"",
		"about 0;1;0\n0;1;1\n":             "f:1:1: not a pattern: \"about 0\"",
		"#DIV/0!;1;0\n0;1;1\n":             "f:1:1: not a pattern: \"#DIV/0!\"",
		"#\t#\n###\n":                      "f:1:2: not a pattern: a tab",
		"Dear reader, hello.\n":            "f:1:1: not a pattern",
		"**hello**\n":                      "not a pattern",
		"that\n":                           "not a pattern",
		"":                                 "f: not a pattern: it is empty",
		"\x89PNG\r\n\x1a\n\x00\x00\x00\rI": "binary",
		"\n! rule: B0/S8\n.o\n":            "f:2:1: the rule \"B0/S8\"",
		"! board: klein\n.o\n":             "f:1:1: the board \"klein\"",
		"!rule:Life\n!rule:B2/S\no\n":      "f:2:1: this directive contradicts",
		"! rule: Life\nth*\n":              "f:2:1: not a pattern: 't'",
		strings.Repeat("o", 65537):         "65,536",
	} {
		if _, err := Read(t.Context(), "f", strings.NewReader(text), Options{}); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%.40q: got %v, want %s", text, err, want)
		}
	}
}

func TestNoticesSayHowAGridWasRead(t *testing.T) {
	for text, want := range map[string]string{
		"o..\n...\n": "bounded", ".**\n": "WireWorld wire", "xh***\n": "'x' is read as a tail", "...\n.o.\n...\n": "", "th*\n": "",
	} {
		if got := strings.Join(read(t, text).Notices, "\n"); !strings.Contains(got, want) || want == "" && got != "" {
			t.Errorf("%q: got %q, want %q", text, got, want)
		}
	}
}

func TestARuleSettlesStars(t *testing.T) {
	p := must(Read(t.Context(), "x", strings.NewReader("....\n.**.\n....\n"), Options{Rule: &engine.Life}))
	if got := sketch(p.Board); got != "B3/S23 bounded (0,0) ..../.oo./...." || p.Notices != nil {
		t.Errorf("got %s with %q", got, p.Notices)
	}
}

func TestABareGridIsWrittenAsItWasRead(t *testing.T) {
	for _, text := range []string{"....\n.oo.\n....\n", ".\n", "o\n", "th*.\n...*\n", "**\n..\n", "!a remark,\n! another\n.o\n"} {
		if got := written(t, read(t, text), Text); got != text {
			t.Errorf("got %q, want %q", got, text)
		}
	}
}

func TestACSVOfSymbolsIsAGridInEitherCase(t *testing.T) {
	if got := sketch(must(Read(t.Context(), "g.csv", strings.NewReader(".,X,.,.\n.,.,X,.\nX,X,X,.\n"), Options{})).Board); got != boundedGlider {
		t.Errorf("got %s", got)
	}
}
