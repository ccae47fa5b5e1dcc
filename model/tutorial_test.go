package model

import (
	"os"
	"strings"
	"testing"
)

const drawGlider = "<enter> lj <enter> j <enter> h <enter> h <enter>"

// atTheGate has done the steps that are about Life.
func atTheGate(t *testing.T) editor {
	t.Chdir(t.TempDir())
	e := startEditor(t, Config{Welcome: true}).keys(":tutorial <enter>").shows("1/8 Draw a glider", "pop 0")
	e.keys(drawGlider).shows("2/8 Play it").keys(":speed <space> max <enter> <space>")
	e.until(func() bool { return e.frame().Board.Generation() > 4 }).shows("2/8")
	return e.keys("<space>").shows("3/8").keys("<tab>").shows("4/8 Draw a wire", "input A")
}

func TestTheTutorialLeadsFromAGliderToASavedGate(t *testing.T) {
	e := atTheGate(t).keys("i 6l i").shows("5/8", "input B")
	e.keys("W 7l").keys("<enter>").shows("6/8").keys("#").shows("7/8", "Your gate works")
	e.keys("jjj <enter>").shows("8/8").keys("r s <enter>").shows("That is all")
	if saved := string(must(os.ReadFile("tutorial.txt"))); !strings.Contains(saved, "expect: out = A | B") {
		t.Errorf("it has saved\n%s", saved)
	}
	e.keys(":e <space> glider <enter>").lacks("That is all")
}

func TestTheTutorialHelpsWhoeverStrays(t *testing.T) {
	e := atTheGate(t).keys("u").shows("has gone", "pop 5").keys("U").shows("lacks two wires")
	e.shows("at 0,1").keys("i 15l i").shows("Too far").keys("<esc> u").shows("lacks two wires", "at 0,1")
	// The status of the bare cursor has a text too, once the wire has been timed.
	e.keys("i 7l").awaits("pen down").shows("4/8").keys("i").shows("5/8").keys("u").shows("lost its wire")
	e.keys("U i 6l i").shows("6/8").keys("x #").shows("A row fails")
	e.keys("<esc> w #").shows("7/8").keys("<esc> :tutorial <enter>").lacks("/8")
}

func TestTheTutorialLeavesTheUsersBoardAlone(t *testing.T) {
	e := editFile(t, "oo\noo\n").keys("x :tutorial <enter>").shows("f.txt •", "[tutorial]", "1/8")
	e.keys("<enter> l <enter> l <enter> j <enter> k k <enter>").shows("pop 5", "1/8")
	e.keys("{").lacks("1/8").shows("pop 3")
	for _, size := range [][2]int{{40, 12}, {10, 5}, {1, 1}} {
		e.keys("} G").resized(size[0], size[1]).fits()
	}
}

func TestTheTutorialNeverLaysItsGateOverAFile(t *testing.T) {
	e := editFile(t, "th**\n").keys(":tutorial <enter> " + drawGlider).shows("2/8")
	e.keys(":e <space> f.txt <enter> D").lacks("/8").holds("th**")
	e.keys(":tutorial <enter> "+drawGlider+" :w <space> mine.rle <enter> 4n <tab>").shows("[tutorial •]", "4/8")
	e.keys("s").shows("Save as").keys("<esc> {").shows("[mine.rle", "pop 5").lacks("/8")
}
