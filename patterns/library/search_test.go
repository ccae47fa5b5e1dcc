package library_test

import (
	"testing"

	"cellwire/patterns/library"
)

func TestTheLibraryIsLargeAndSearchable(t *testing.T) {
	all := len(library.Entries())
	circuits := len(library.Search("wireworld"))
	if all < 60 || circuits < 15 {
		t.Errorf("%d entries, %d of them circuits", all, circuits)
	}
	for word, want := range map[string]string{
		"Eater":         "eater",
		"gosper glider": "gosper-glider-gun",
		"hlfadd":        "half-adder",
		"eppstein":      "weekender",
		"acron":         "acorn",
	} {
		if found := library.Search(word); len(found) == 0 || found[0].Name != want {
			t.Errorf("%q does not find %s first", word, want)
		}
	}
}
