package legend_test

import (
	"errors"
	"slices"
	"strings"
	"testing"

	"cellwire/engine"
	"cellwire/patterns"
	"cellwire/patterns/internal/testkit"
)

const loop = "WireWorld bounded (0,0) .th***./*.....*/.*****."

// spelled gives the loop in symbols for empty, head, tail and wire.
func spelled(symbols, separator string) string {
	var rows []string
	for row := range strings.SplitSeq(".th***./*.....*/.*****.", "/") {
		cells := strings.Split(row, "")
		for x, cell := range cells {
			cells[x] = string([]rune(symbols)[strings.Index(".ht*", cell)])
		}
		rows = append(rows, strings.Join(cells, separator)+"\n")
	}
	return strings.Join(rows, "")
}

func readWith(t *testing.T, text, symbols string, rule *engine.Rule) (patterns.Pattern, error) {
	options := patterns.Options{Symbols: testkit.Must(patterns.ParseLegend(symbols)), Rule: rule}
	return patterns.Read(t.Context(), "f", strings.NewReader(text), options)
}

func TestSymbolsThatTellTheirStatesNeedNoAsking(t *testing.T) {
	for _, symbols := range []string{".Ht#", "_Ht.", ".Ht-", "-ht=", ".htc", "0123", "_Ht*", "eHtw"} {
		for _, separator := range []string{"", ",", ";"} {
			if got := testkit.Sketch(testkit.Read(t, spelled(symbols, separator)).Board); got != loop {
				t.Errorf("%s parted by %q: got %s", symbols, separator, got)
			}
		}
	}
}

func TestOtherSymbolsAreAskedAboutAndTheAnswerOpensThem(t *testing.T) {
	for _, symbols := range []string{".EQ#", "0231", "0321", "abcd", "□●○■", ".XO#"} {
		for _, separator := range []string{"", ",", " "} {
			text := spelled(symbols, separator)
			if separator == " " && symbols[0] != '.' && symbols[0] != '0' {
				continue // Without a known background, spaces are cells.
			}
			_, err := testkit.Try(t, "f", text)
			unclear, isUnclear := errors.AsType[*patterns.SymbolsError](err)
			if !isUnclear || len(unclear.Symbols) != 4 || !strings.Contains(err.Error(), "(10)") {
				t.Fatalf("%q: got %v", text, err)
			}
			if _, err := readWith(t, text, patterns.RemedyFor(err).Value, nil); err != nil {
				t.Errorf("%q with the symbols on offer: %v", text, err)
			}
			if got := testkit.Sketch(testkit.Must(readWith(t, text, symbols, nil)).Board); got != loop {
				t.Errorf("%q: got %s", text, got)
			}
		}
	}
}

func TestTheGuessTakesTheCommonestForWireAndTheFirstForATail(t *testing.T) {
	for text, want := range map[string]string{
		spelled(".EQ#", ""):  ".EQ#",
		spelled("0231", " "): "0231",
		"H###\n   #\n":       " ,H,,#",
		".o..\n..p.\nooo.\n": ".o",
		"ab\naa\n":           "ab",
	} {
		if _, err := testkit.Try(t, "f", text); patterns.RemedyFor(err).Value != want {
			t.Errorf("%q: got %+v for %v", text, patterns.RemedyFor(err), err)
		}
	}
}

func TestAFewStraysAreEmptyAndNamed(t *testing.T) {
	room := strings.Repeat(strings.Repeat(".", 30)+"\n", 10)
	for text, want := range map[string]string{
		room + ".ooo.ooo$\n" + room:               `line 11, column 9: '$' is read as an empty cell`,
		room + ".ooo.ooo.oo?..x\n" + room:         `line 11, column 12: '?'`,
		strings.Repeat(" ~@### \n", 9) + "$  $\n": `line 10, column 1: '$' is read as an empty cell, here and in 1`,
		"30 9\n" + spelled(" @~#", "") + "  .\n":  `line 5, column 3: '.'`,
	} {
		p := testkit.Read(t, text)
		clean := testkit.Read(t, strings.NewReplacer("$", text[5:6], "?", ".", "x", ".", "  .\n", "").Replace(text))
		isNamed := func(n patterns.Notice) bool { return n.Lossy && strings.HasPrefix(n.Text, want) }
		if text[0] == '.' && testkit.Sketch(p.Board) != testkit.Sketch(clean.Board) ||
			!slices.ContainsFunc(p.Notes, isNamed) {
			t.Errorf("%q: got %q", text, p.Notices)
		}
	}
}

func TestOneElectronInALargeCircuitIsNoStray(t *testing.T) {
	wires := strings.Repeat(strings.Repeat("#", 40)+"\n"+strings.Repeat(".", 40)+"\n", 20)
	digits := strings.NewReplacer("#", "1", ".", "0").Replace(wires)
	for _, text := range []string{"QE" + wires[2:], "H" + wires[1:], "32" + digits[2:], "2" + digits[1:]} {
		if _, err := testkit.Try(t, "f", text); patterns.RemedyFor(err).Option != patterns.SymbolsOption {
			t.Errorf("%.9q: got %v", text, err)
		}
	}
}

func TestGivenSymbols(t *testing.T) {
	for symbols, c := range map[string]struct{ text, want string }{
		"ba":         {"ab\nbb\n", "B3/S23 bounded (0,0) o./.."},
		"xX":         {"Xx\nxx\n", "B3/S23 bounded (0,0) o./.."},
		" ,H,t,- |":  {"tH--\n   |\n", "WireWorld infinite (0,0) th**/...*"},
		".,E,,#":     {"E##\n...\n", "WireWorld bounded (0,0) h**/..."},
		"0,255":      {"[[0, 255, 0, 0], [0, 0, 0, 255]]", "B3/S23 bounded (0,0) .o../...o"},
		" o":         {"#######\n# o   #\n#     #\n#  o  #\n", "B3/S23 infinite (2,1) o./../.o"},
		".*":         {".**\n", "B3/S23 bounded (0,0) .oo"},
		"off,on":     {`[["off", "on", "on", "off"], ["on", "off", "off", "off"]]`, "B3/S23 bounded (0,0) .oo./o..."},
		"0231":       {"10 4 3\n11 4 2\n12 4 1\n", "WireWorld infinite (10,4) th*"},
		",#":         {",#,\n#,#\n", "B3/S23 bounded (0,0) .o./o.o"},
		"0,1 2":      {"0 1 2\n2 2 0\n", "B3/S23 bounded (0,0) .oo/oo."},
		".o":         {".o..\n..p.\nooo.\n", "B3/S23 bounded (0,0) .o../..../ooo."},
		"_.":         {"3 2\n_._\n..._\n", "B3/S23 bounded (0,0) .o../ooo."},
		"white,blue": {"x,y,state\n0,0,blue\n1,0,white\n2,0,blue\n", "B3/S23 infinite (0,0) o.o"},
	} {
		p, err := readWith(t, c.text, symbols, nil)
		if err != nil || testkit.Sketch(p.Board) != c.want {
			t.Errorf("%s: got %v, %v", symbols, p.Board, err)
		}
	}
}

func TestWrongSymbolsAreRefused(t *testing.T) {
	for symbols, want := range map[string]string{"ab": "leave out most", ".o#": "Life has 2 and WireWorld 4"} {
		if _, err := readWith(t, ".o.\n..o\n", symbols, nil); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v", symbols, err)
		}
	}
	for _, symbols := range []string{"o", "oo", ".htt", "a,b,a"} {
		if _, err := patterns.ParseLegend(symbols); err == nil {
			t.Errorf("%s is taken", symbols)
		}
	}
	if p := testkit.Must(readWith(t, "3o!", ".o", nil)); len(p.Notices) != 1 {
		t.Errorf("symbols for RLE give %q", p.Notices)
	}
}

func TestARuleOfManyStatesTakesNumbersOrItsOwnSymbols(t *testing.T) {
	rule := testkit.Must(engine.ParseRule("B2/S/C6"))
	options := patterns.Options{Rule: &rule}
	numbered := testkit.Must(patterns.Read(t.Context(), "f", strings.NewReader("051\n204\n"), options))
	lettered := testkit.Must(readWith(t, "afb\ncae\n", "abcdef", &rule))
	grid := numbered.Board.(engine.Grid)
	if grid.Rule() != rule || !grid.SameCells(lettered.Board.(engine.Grid)) || grid.At(grid.Bounds().Max.Div(3)) != 5 {
		t.Errorf("got %v and %v", numbered.Symbols(), lettered.Symbols())
	}
}
