package model

import (
	"image"
	"testing"

	tea "github.com/charmbracelet/bubbletea"

	"cellwire/model/internal/canvas"
)

func TestGoingBackSwapsTheViewsAroundAJump(t *testing.T) {
	e := startEditor(t, Config{Pattern: "glider"}).keys("ma 3[ 500l")
	far := e.camera()
	e.keys("'a").shows("at 1,1").keys("''")
	if e.camera() != far {
		t.Errorf("the view is %v, want %v", e.camera(), far)
	}
	e.shows("at 1001,1").keys("''").shows("at 1,1")
}

func TestPagingMovesByAScreenAndHomeToTheCorner(t *testing.T) {
	e := startEditor(t, Config{Pattern: "glider"}).keys("<pgdown>").shows("at 1,22").lacks("●")
	e.keys("3 <pgup> <ctrl+right>").shows("at 40,-41").keys("<home>").shows("at 0,0")
}

func TestASecondFitShowsTheAshWithoutItsGliders(t *testing.T) {
	e := startEditor(t, Config{Pattern: "r-pentomino"}).keys("20000n f").shows("f again fits the main body")
	all := e.camera()
	inView := e.grid().CensusIn(e.keys("f").camera().Cells(e.grid())).Population.Int64()
	if inView != 116-6*5 || e.camera().Zoom > canvas.Braille {
		t.Errorf("%d cells are in view at %v", inView, e.camera().Zoom)
	}
	if e.keys("f").camera() != all {
		t.Error("a third fit does not show all again")
	}
}

func TestAClickOnTheOverviewGoesThereAndDrawsNothing(t *testing.T) {
	e := startEditor(t, Config{Pattern: "block"}).keys(":goto <space> 4000,0 <enter> <enter> <home> z")
	middle := canvas.Middle(canvas.NewOverview(e.camera(), e.grid(), e.grid().Bounds(), image.Point{}).Chars)
	for _, action := range []tea.MouseAction{tea.MouseActionPress, tea.MouseActionRelease} {
		e.Update(tea.MouseMsg{X: middle.X, Y: middle.Y + 1, Action: action, Button: tea.MouseButtonLeft})
	}
	if centre := e.settle().shows("pop 5").camera().Centre; !centre.In(image.Rect(1700, -400, 2300, 400)) {
		t.Errorf("the view went to %v", centre)
	}
	e.keys("''").shows("at 0,0")
}

func TestTheOverviewNeverHidesTheCursor(t *testing.T) {
	startEditor(t, Config{Pattern: "block"}).keys("z 15l 6k").shows(" map ", "[∙]")
}

func TestDraggingASelectionMovesItsCellsAndLabels(t *testing.T) {
	e := startEditor(t, Config{Pattern: "block"}).keys(`" x <enter> 4l <enter> 4h V`)
	e.dragOver(tea.MouseButtonLeft, image.Pt(0, 0), image.Pt(2, 1)).holds("oo.o/oo..").hasMarks(label(3, 2, "x"))
	e.shows("2×2").dragOver(tea.MouseButtonLeft, image.Pt(3, 2), image.Pt(3, 1)).holds("oo../oo.o")
	e.keys("2u").holds("oo..../oo...o")
}

func TestAHollowObjectIsSelectedFromWithin(t *testing.T) {
	startEditor(t, Config{Pattern: "pond"}).keys("V").shows("selected 8 cells")
}

func TestALargePasteLeavesItsTargetInView(t *testing.T) {
	e := startEditor(t, Config{Pattern: "glider"}).keys(":part <space> p90-gun <enter>")
	if !e.camera().Shows(e.grid(), image.Rect(0, 0, 65, 27)) {
		t.Errorf("the view is %v", e.camera())
	}
}

func TestHintsFitTheMoment(t *testing.T) {
	e := startEditor(t, Config{Pattern: "glider"}).shows("enter draw").lacks("zoom").lacks("reset")
	e.keys("7[").shows("1:32", "zoom", "f fit", "speed", "? help").lacks("draw")
	e.keys("f 4n").shows("r reset").keys("a y").shows("p paste").keys("p").shows("I identify", ":sweep")
}
