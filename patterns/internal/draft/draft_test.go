package draft_test

import (
	"slices"
	"strconv"
	"strings"
	"testing"

	"cellwire/engine/graph"
	"cellwire/patterns"
	"cellwire/patterns/internal/draft"
	"cellwire/patterns/internal/source"
	"cellwire/patterns/internal/testkit"
)

func newDraft(t *testing.T) *draft.Draft {
	return draft.New(testkit.Must(source.Load(t.Context(), "f", strings.NewReader(""), source.Options{})))
}

func TestEverySpellingIsANodeOfItsOwn(t *testing.T) {
	d := newDraft(t)
	names := []string{"7", "07", "7.0", "a", "4194303", "4194304", ""}
	for pass := range 2 {
		for i, name := range names {
			node, isNew := d.Node([]byte(name))
			if int(node) != i || isNew != (pass == 0) {
				t.Errorf("%q: got node %d, new %v", name, node, isNew)
			}
		}
	}
	if d.Lookup([]byte("8")) != -1 || d.Lookup([]byte("b")) != -1 {
		t.Error("a name that was never given has a node")
	}
}

func TestSharedAttributesNeverChange(t *testing.T) {
	one, two := draft.Attr("a", "1"), draft.Attr("b", "2")
	three := draft.Attr("a", "3")
	shared := []graph.Attr{one, two}
	if got := draft.With(shared, []graph.Attr{three}); !slices.Equal(got, []graph.Attr{three, two}) {
		t.Errorf("With gives %v", got)
	}
	if got := draft.Without(shared, "a"); !slices.Equal(got, []graph.Attr{two}) {
		t.Errorf("Without gives %v", got)
	}
	if !slices.Equal(shared, []graph.Attr{one, two}) {
		t.Errorf("the shared list is %v", shared)
	}
}

func TestAttributesGiveStatesAndTheRule(t *testing.T) {
	for body, want := range map[string]string{
		"a [alive=True]; b [alive=false]; c [alive=true, state=0]":            "B3/S23 | a=1 | b=0 | c=0",
		"a [state=2]; b [state=\"3\"]":                                        "WireWorld | a=2 | b=3",
		"a [state=Ohio]; b [state=1, cellwire_state=0]; c [cellwire_state=1]": "B3/S23 | a=0 | b=0 | c=1",
	} {
		testkit.ReadsAsGraph(t, patterns.DOT, "x", "graph { "+body+" }\n", want)
	}
	testkit.Refused(t, map[string]string{
		"graph {\n rule=\"B0/S\" }":        "f:2:8: the rule \"B0/S\"",
		"graph { rule=Life; a [state=3] }": "has state 3",
		"graph { a [cellwire_state=4] }":   "not a number from 0 to 3",
	})
}

func TestAttributesAndNamesGivePlaces(t *testing.T) {
	for node, want := range map[string]graph.Point{
		`a [pos="1,2!"]`: {X: 1, Y: 2},
		`a [pos="(np.float64(1.5), np.float64(2))"]`: {X: 1.5, Y: 2},
		`a [x=3, y=-4]`: {X: 3, Y: -4},
		`"(1, 2)"`:      {X: graph.Unit, Y: -2 * graph.Unit},
	} {
		g := testkit.Read(t, "graph { "+node+" }").Board.(graph.Graph)
		if got := g.Structure().Nodes[0].Place; got == nil || got.At != want {
			t.Errorf("%s: got %v, want %v", node, got, want)
		}
	}
}

func TestATallyNeverCountsANameTwice(t *testing.T) {
	tally := draft.NewTally()
	for i := range graph.MaxNodes + 1000 {
		tally.Add([]byte(strconv.Itoa(i % graph.MaxNodes)))
	}
	if tally.TooMany() {
		t.Error("as many names as a graph may have are too many")
	}
}
