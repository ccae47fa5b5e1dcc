package model

import (
	"slices"
	"testing"

	tea "github.com/charmbracelet/bubbletea"

	"cellwire/model/internal/graphedit"
)

const smallGraph = "graph { a -- b -- c -- d -- a -- c; d -- e; lone [label=\"\x1b[2Jfar\"] }"

func (e editor) laidOut() (editor, *graphedit.Editor) {
	g := e.session.Editor().(*graphedit.Editor)
	return e.until(func() bool { return g.Positions() != nil }), g
}

func TestTheOppositeArrowComesBack(t *testing.T) {
	e, g := startEditor(t, Config{Pattern: "penrose:3"}).laidOut()
	start := g.Status().Place
	e.keys("lljk")
	if g.Status().Place == start {
		t.Fatal("the cursor did not move")
	}
	e.keys("hh")
	if got := g.Status().Place; got != start {
		t.Errorf("came back to node %s, not %s", got, start)
	}
}

func TestAnEditMovesNoOtherNode(t *testing.T) {
	e, g := editFile(t, smallGraph).laidOut()
	e.shows(`\x1b[2Jfar`)
	before, camera := slices.Clone(g.Positions()), g.Camera()
	edits := []string{
		"A",
		"c :goto <space> b <enter> c",
		":goto <space> a <enter> c :goto <space> b <enter> c",
		":goto <space> 6 <enter> D",
		"4u",
	}
	for _, keys := range edits {
		e.keys(keys).laidOut()
		if !slices.Equal(g.Positions()[:len(before)], before) || g.Camera().Scale != camera.Scale {
			t.Fatalf("%s moved nodes", keys)
		}
	}
	e.shows("6 nodes, 6 edges").lacks("•")
}

func TestAGraphIsDrawnOnSwitchedAndRewound(t *testing.T) {
	e, g := editFile(t, smallGraph).laidOut()
	e.keys("100R").shows("pop 6").keys("<tab> :goto <space> e <enter> e").shows("██").keys("n").shows("▓▓")
	e.keys("9n 10b").lacks("▓▓")
	e.keys("v").shows("needs a grid").keys("B").shows("needs a grid")
	at := g.Camera().CharOf(g.Positions()[1])
	e.Update(tea.MouseMsg{X: at.X, Y: at.Y + 1, Action: tea.MouseActionPress, Button: tea.MouseButtonLeft})
	e.settle().shows("at b")
	editFile(t, "o\n").keys("c").shows("for graphs")
}

func TestEveryNodeCanBeDeletedAndOneAddedAgain(t *testing.T) {
	e, _ := editFile(t, "graph { a -- b }").laidOut()
	e.keys("D").laidOut()
	e.keys("D").laidOut()
	e.shows("no node").keys("D <enter> c l ] A").laidOut()
	e.keys("<enter>").shows("[●]")
}

func TestTheCursorFollowsANodeThatComesOrGoes(t *testing.T) {
	e, _ := editFile(t, `graph { a [pos="0,0"]; b [pos="100,0"]; z [pos="900,0"]; a -- b -- z }`).laidOut()
	for _, c := range []struct{ keys, want string }{
		{"A", "at 3"}, {"u", "at a"}, {"U", "at 3"},
		{":goto <space> z <enter> D", "Deleted z and 1 edge;"}, {"u", "at z"},
	} {
		e.keys(c.keys).laidOut()
		e.shows(c.want)
	}
}

func TestArrowsVisitEachRowOfATilingAndKeepTheirLine(t *testing.T) {
	e, _ := startEditor(t, Config{Pattern: "hex:9x9"}).laidOut()
	e.keys(":goto <space> 4,0 <enter> 6j").shows("at 4,6")
	e, _ = startEditor(t, Config{Pattern: "triangle:9x4"}).laidOut()
	e.keys("3l").shows("at 3,0")
}
