package symbols_test

import (
	"testing"

	"cellwire/patterns/internal/symbols"
)

func TestFieldsAreCellsInAnySpelling(t *testing.T) {
	for field, want := range map[string]rune{
		"": symbols.Blank, "●": '●', "TRUE": '1', "false": '0', "1,0": '1', "0.00": '0', "1e0": '1',
	} {
		if got, isCell := symbols.OfField([]byte(field)); got != want || !isCell {
			t.Errorf("%q: got %q, %v", field, got, isCell)
		}
	}
	for _, field := range []string{"10", "0.5", "2.0", "on", "1.x"} {
		if _, isCell := symbols.OfField([]byte(field)); isCell {
			t.Errorf("%q is read as a cell", field)
		}
	}
}

func TestATitleIsToldFromARowWithATypo(t *testing.T) {
	for line, want := range map[string]bool{
		"My first pattern": true, "#glider": true, "Größe und Form": true,
		"glider": false, "ooo oqo": false, ".o.. and more": false, "about 0;1;0": false, "x y": false,
	} {
		if got := symbols.IsTitle([]byte(line)); got != want {
			t.Errorf("%q: got %v", line, got)
		}
	}
}
