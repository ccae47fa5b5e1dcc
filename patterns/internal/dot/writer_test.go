package dot

import (
	"reflect"
	"strings"
	"testing"

	"cellwire/engine/graph"
	"cellwire/patterns/internal/codec"
	"cellwire/patterns/internal/source"
)

func edgesIn(t *testing.T, statements string) []graph.Edge {
	t.Helper()
	s, err := source.Load(t.Context(), "", strings.NewReader("graph { a b c d\n"+statements+"}"), source.Options{})
	if err != nil {
		t.Fatal(err)
	}
	reading, err := read(s)
	if err != nil {
		t.Fatal(err)
	}
	return reading.Board.(graph.Graph).Structure().Edges
}

func TestFansKeepTheOrderRepeatsAndAttributesOfTheirEdges(t *testing.T) {
	edges := edgesIn(t, "a--b a--c a--d a--d a--b b--a [w=1] b--c [w=1] b--d c--d")
	const want = "  a -- {b c d};\n  a -- d;\n  a -- b;\n  b -- {a c} [w=1];\n  b -- d;\n  c -- d;\n"
	var text strings.Builder
	err := codec.Emit(t.Context(), &text, codec.Content{}, func(out *codec.Output, _ codec.Content) error {
		w := &writer{Output: out, names: []string{"a", "b", "c", "d"}}
		w.edges(edges, " -- ", true)
		return nil
	})
	if err != nil || text.String() != want {
		t.Fatalf("got %v and\n%s", err, &text)
	}
	if back := edgesIn(t, want); !reflect.DeepEqual(back, edges) {
		t.Errorf("%v comes back as %v", edges, back)
	}
}
