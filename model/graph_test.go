package model

import (
	"slices"
	"testing"

	tea "github.com/charmbracelet/bubbletea"
)

const smallGraph = "graph { a -- b -- c -- d -- a -- c; d -- e; lone [label=\"\x1b[2Jfar\"] }"

func (e editor) laidOut() (editor, *graphSurface) {
	g := e.surface.(*graphSurface)
	<-g.layout.done
	e.Update(layoutMsg{})
	return e, g
}

func TestTheOppositeArrowComesBack(t *testing.T) {
	e, g := startEditor(t, Config{Pattern: "penrose:3"}).laidOut()
	start := g.cursor
	if e.keys("lljk"); g.cursor == start {
		t.Fatal("the cursor did not move")
	}
	if e.keys("hh"); g.cursor != start {
		t.Errorf("came back to node %d, not %d", g.cursor, start)
	}
}

func TestAnEditMovesNoOtherNode(t *testing.T) {
	e, g := edit(t, smallGraph).laidOut()
	e.shows(`\x1b[2Jfar`)
	before, lens := slices.Clone(g.drawing.Positions), g.lens
	for _, keys := range []string{"A", "c :goto <space> b <enter> c", ":goto <space> a <enter> c :goto <space> b <enter> c", ":goto <space> 6 <enter> D", "4u"} {
		if e.keys(keys).laidOut(); !slices.Equal(g.drawing.Positions[:len(before)], before) || g.lens.Scale != lens.Scale {
			t.Fatalf("%s moved nodes", keys)
		}
	}
	e.shows("6 nodes, 6 edges").lacks("•")
}

func TestAGraphIsDrawnOnSwitchedAndRewound(t *testing.T) {
	e, g := edit(t, smallGraph).laidOut()
	e.keys("100R").shows("pop 6").keys("<tab> :goto <space> e <enter> e").shows("██").keys("n").shows("▓▓").keys("9n 10b").lacks("▓▓")
	e.keys("v").shows("needs a grid").keys("B").shows("needs a grid")
	at := g.lens.Char(g.drawing.Positions[1])
	e.Update(tea.MouseMsg{X: at.X, Y: at.Y + 1, Action: tea.MouseActionPress, Button: tea.MouseButtonLeft})
	e.settle().shows("at b")
	edit(t, "o\n").keys("c").shows("for graphs")
}

func TestEveryNodeCanBeDeletedAndOneAddedAgain(t *testing.T) {
	e, _ := edit(t, "graph { a -- b }").laidOut()
	e.keys("D").laidOut()
	e.keys("D").laidOut()
	e.shows("no node").keys("D <enter> c l ] A").laidOut()
	e.keys("<enter>").shows("[●]")
}

func TestTheCursorFollowsANodeThatComesOrGoes(t *testing.T) {
	e, _ := edit(t, `graph { a [pos="0,0"]; b [pos="100,0"]; z [pos="900,0"]; a -- b -- z }`).laidOut()
	for _, c := range [][2]string{{"A", "at 3"}, {"u", "at a"}, {"U", "at 3"}, {":goto <space> z <enter> D", "Deleted z and 1 edge;"}, {"u", "at z"}} {
		e.keys(c[0]).laidOut()
		e.shows(c[1])
	}
}

func TestArrowsVisitEachRowOfATilingAndKeepTheirLine(t *testing.T) {
	e, _ := startEditor(t, Config{Pattern: "hex:9x9"}).laidOut()
	e.keys(":goto <space> 4,0 <enter> 6j").shows("at 4,6")
	e, _ = startEditor(t, Config{Pattern: "triangle:9x4"}).laidOut()
	e.keys("3l").shows("at 3,0")
}
