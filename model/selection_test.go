package model

import (
	"image"
	"testing"

	tea "github.com/charmbracelet/bubbletea"

	"cellwire/model/internal/canvas"
	"cellwire/model/internal/gridedit"
	"cellwire/model/internal/terminal"
)

func TestSelectionsAreCountedErasedCroppedAndSaved(t *testing.T) {
	e := editFile(t, "oo.o\n.ooo\no..o\n").keys(":goto <space> 0,0 <enter> v lj").shows("selected 2×2, pop 3", "▁▁▁")
	e.keys(":save-part <enter> part.txt <enter>").shows(" f.txt ")
	expectFile(t, "part.txt", "! board: infinite\noo\n.o\n")
	e.keys("x").holds("...o/..oo/o..o").keys("u v lj :crop <enter>").holds("oo/..")
	e.keys("a 100R").holds("oo/oo").keys("<esc> y").shows("Select first")
}

func TestASelectionTurnsInPlace(t *testing.T) {
	e := editFile(t, "oo.\n...\n...\n").keys("a >").holds("..o/..o/...").keys("Y").holds(".../..o/..o")
	e.keys("X").holds(".../o../o..")
	e.keys("<").holds(".../.../.oo")
}

func TestALineJoinsTheCorners(t *testing.T) {
	editFile(t, ".....\n.....\n.....\n").keys(`2h j \ 4l 2k \`).holds("...oo/.oo../o....")
}

func TestPasteModesAndPhase(t *testing.T) {
	for keys, want := range map[string]string{"": "o..oo", "M": "o..o.", "MM": "o..oo"} {
		editFile(t, "o...o\n").keys("2h v l y 2l p " + keys + " <enter>").holds(want)
	}
	editFile(t, "oo\n").keys("a y h p").shows("× ×").keys("MM <enter>").holds("..")
	e := startEditor(t, Config{Pattern: "blinker"}).keys("a d p n").shows("paste 1×3", "gen 0")
	e.keys("<enter> 2l <enter> <esc>").holds("o.o/o.o/o.o").lacks("◆")
	editFile(t, "! board: torus\noo..\n").keys("2h v l d 2l p <enter>").holds("o..o")
}

func TestPastedStarsFollowTheOpenRule(t *testing.T) {
	e := startEditor(t, Config{})
	e.Update(terminal.Paste("*.*"))
	e.settle().lacks("made for").keys("<enter>").holds("o.o")
}

func (e editor) camera() canvas.Camera { return e.session.Editor().(*gridedit.Editor).Camera() }

func (e editor) charOf(cell image.Point) image.Point {
	return e.camera().Chars(e.grid(), canvas.Cell(cell)).Min
}

func (e editor) pointAt(cell image.Point, action tea.MouseAction, button tea.MouseButton) editor {
	at := e.charOf(cell)
	e.Update(tea.MouseMsg{X: at.X, Y: at.Y + 1, Action: action, Button: button})
	return e.settle()
}

func (e editor) dragOver(button tea.MouseButton, from, to image.Point) editor {
	e.pointAt(from, tea.MouseActionPress, button)
	e.pointAt(to, tea.MouseActionMotion, button)
	return e.pointAt(to, tea.MouseActionRelease, button)
}

func TestTheMouseDrawsAndErasesAtEveryZoom(t *testing.T) {
	for _, zoom := range []string{"]", "", "[", "2[", "5["} {
		e := startEditor(t, Config{}).keys(zoom)
		from, to := image.Pt(-8, -8), image.Pt(8, 0)
		if zoom == "5[" {
			from, to = from.Mul(8), to.Mul(8)
		}
		e.dragOver(tea.MouseButtonLeft, from, to)
		if got := e.frame().Census.Population.Int64(); got != int64(to.X-from.X+1) || e.frame().Bounds.Min != from {
			t.Errorf("zoom %q: %d cells in %v", zoom, got, e.frame().Bounds)
		}
		e.dragOver(tea.MouseButtonRight, from, from)
		if e.grid().At(from) != 0 {
			t.Errorf("zoom %q: the right button did not erase", zoom)
		}
		e.keys("uu").shows("pop 0").dragOver(tea.MouseButtonLeft, to, to).shows("pop 1")
		e.dragOver(tea.MouseButtonLeft, to, to).shows("pop 0")
	}
}

func TestTheWheelZoomsAboutThePointerAndTheMiddleButtonPans(t *testing.T) {
	e := startEditor(t, Config{})
	cell := image.Pt(12, -4)
	before := e.charOf(cell)
	for range 6 {
		e.pointAt(cell, tea.MouseActionPress, tea.MouseButtonWheelDown)
		if e.charOf(cell) != before {
			t.Fatalf("at zoom %v the cell moved", e.camera().Zoom)
		}
	}
	e.keys("f").pointAt(cell, tea.MouseActionPress, tea.MouseButtonMiddle)
	e.pointAt(image.Point{}, tea.MouseActionMotion, tea.MouseButtonMiddle)
	if e.camera().Centre != cell {
		t.Errorf("the centre is %v", e.camera().Centre)
	}
}

func TestTheMouseSelectsAndWorksInLists(t *testing.T) {
	e := startEditor(t, Config{Pattern: "glider"}).keys("v")
	e.dragOver(tea.MouseButtonLeft, image.Pt(0, 2), image.Pt(4, 3)).shows("selected 5×2, pop 3")
	e.keys("/ clock")
	for range 2 {
		e.Update(tea.MouseMsg{X: 5, Y: 4, Action: tea.MouseActionPress, Button: tea.MouseButtonLeft})
	}
	e.settle().shows(" clock-3 ", "WireWorld ·")
}

func TestTheMenuCompletesAndRuns(t *testing.T) {
	e := editFile(t, "o.\n..\n").keys(":").shows("rule RULE").keys("zmout").shows("zoom out", "[").keys("<esc>")
	e.keys(":ru <tab> high").shows("B36/S23").keys("<enter>").shows("B36/S23 ·")
	e.keys(":rule <space> B3/S2 <enter>").shows("B3/S2 ·")
	e.keys(":rule <space> B7/S1H <enter>").shows("not supported")
	e.keys("<esc> :board <space> tor <enter>").shows("torus 2×2")
	e.keys(":size <space> 3x1 <enter>").holds("o..").keys("l <enter> :size <space> 1x1 <enter>").shows("Drop cells?")
	e.keys("n").holds("o.o")
	e.keys(":speed <space> 7 <enter>").shows(" 7/s")
	e.keys(":w <space> g.txt <enter> :e <space> f. <tab> <enter>").holds("o./..")
	e.keys(":q <enter>")
	if !e.quitting() {
		t.Error(":q did not quit")
	}
}

func TestTheTrailShadesCellsThatJustDied(t *testing.T) {
	startEditor(t, Config{Pattern: "blinker"}).keys("9l n").lacks("• ● •").keys("n :trail <enter> n").shows("• ● •")
}

func TestGoingToAGeneration(t *testing.T) {
	e := startEditor(t, Config{Pattern: "r-pentomino"})
	e.keys("g 1e4 <enter> g 1,103 <enter>").shows("gen 1,103", "pop 116")
	e.keys("g -103 <enter>").shows("gen 1,000").keys("x <enter> 5n 9b").shows("gen 1,000", "Last edited")
	e.keys("g soon <enter>").shows("not a whole number")
}

func TestEscCancelsALongJourney(t *testing.T) {
	e := startEditor(t, Config{}).keys(":rule <space> Seeds <enter> v 9l 9j 30R <esc>").send("g 1e9 <enter>")
	e.until(e.working).shows("Running", "esc cancel").keys("<esc>").shows("gen 0 ", "Cancelled")
}

func TestADoubleClickInAListDrawsNothing(t *testing.T) {
	e := startEditor(t, Config{}).keys("/ acorn")
	for range 2 {
		e.Update(tea.MouseMsg{X: 5, Y: 3, Action: tea.MouseActionPress, Button: tea.MouseButtonLeft})
		e.Update(tea.MouseMsg{X: 5, Y: 3, Action: tea.MouseActionRelease})
	}
	e.settle().shows(" acorn ", "pop 7 ").lacks("•")
}

func TestASelectionStopsAtATorussSeam(t *testing.T) {
	editFile(t, "! board: torus\n.....\n").keys("v 4l").shows("selected 3×1")
}

func TestARandomFillObeysTheMemoryLimit(t *testing.T) {
	config := Config{}
	config.Engine.Memory = 4 << 20
	startEditor(t, config).keys("v 9999l 9999j R").shows("memory limit", "pop 0 ")
}
