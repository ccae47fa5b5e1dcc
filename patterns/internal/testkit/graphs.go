package testkit

import (
	"errors"
	"strconv"
	"strings"
	"testing"

	"cellwire/engine/graph"
	"cellwire/patterns"
)

// ReadsAsGraph checks a file's format and its Outline under every habit, and again after a save.
func ReadsAsGraph(t *testing.T, format patterns.Format, name, text, want string) {
	t.Helper()
	for habit, apply := range Habits {
		p, err := Try(t, name, apply(text))
		if err != nil {
			t.Fatalf("%q, %s: %v", text, habit, err)
		}
		if p.Format != format || Outline(p.Board) != want {
			t.Fatalf("%q, %s: got %s as %s", text, habit, Outline(p.Board), p.Format)
		}
		saved := Written(t, p, p.FormatFor(""))
		if back := Outline(Read(t, saved).Board); back != want {
			t.Fatalf("%q: saved as %s", text, back)
		}
	}
	RefusedWithoutAMark(t, name, text)
}

// Numbered repeats a text, with each # in it replaced by the number of the repeat.
func Numbered(text string, repeats int) string {
	var all strings.Builder
	pieces := strings.Split(text, "#")
	for i := range repeats {
		all.WriteString(strings.Join(pieces, strconv.Itoa(i)))
	}
	return all.String()
}

// RefusedBeforeBuilding checks a file that repeats a text of two nodes too often.
// The limit leaves room to count the nodes and not to build them, so the refusal comes from counting ahead.
func RefusedBeforeBuilding(t *testing.T, name, opening, twoNodes, closing string) {
	t.Helper()
	text := opening + Numbered(twoNodes, graph.MaxNodes/2+1000) + closing
	options := patterns.Options{Memory: int64(len(text)) + 20<<20}
	_, err := patterns.Read(t.Context(), name, strings.NewReader(text), options)
	if !errors.Is(err, graph.ErrTooLarge) {
		t.Errorf("%s: got %v", name, err)
	}
}
