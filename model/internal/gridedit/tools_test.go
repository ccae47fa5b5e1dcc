package gridedit_test

import (
	"image"
	"strings"
	"testing"

	"cellwire/engine"
	"cellwire/model/internal/edit"
	"cellwire/model/internal/gridedit"
	"cellwire/model/internal/session/sessiontest"
	"cellwire/model/internal/ui"
)

var right, down = image.Pt(1, 0), image.Pt(0, 1)

// open puts the cursor on the top left cell.
func open(t *testing.T, text string) (sessiontest.Fixture, *gridedit.Editor) {
	f := sessiontest.Open(t, text)
	e := f.Editor().(*gridedit.Editor)
	if err := e.GoTo("0,0"); err != nil {
		t.Fatal(err)
	}
	return f, e
}

func TestTheBareCursorHasNoUseOfItsOwnForAnAction(t *testing.T) {
	_, e := open(t, "o.\n")
	for _, action := range []string{"cancel", "toggle", "copy", "step"} {
		if e.Handle(edit.Input{Action: action}) {
			t.Errorf("it took %s", action)
		}
	}
}

func TestThePenPaintsMovesButNotJumps(t *testing.T) {
	f, e := open(t, "....\n....\n")
	e.PutPenDown()
	e.Move(right, 1)
	if err := e.GoTo("3,0"); err != nil {
		t.Fatal(err)
	}
	e.Move(down, 1)
	f.Holds("oo../...o")
	f.Undo(1)
	f.Holds("..../....")
}

func TestCuttingFillsBothClipboards(t *testing.T) {
	f, e := open(t, "oo.o\n")
	e.Select()
	e.Move(right, 2)
	f.Offer("cut")
	f.Holds("...o")
	want := ui.Copy{Text: "x = 2, y = 1, rule = B3/S23\n2o!\n"}
	if got := f.Stage.TakeRequests(); len(got) != 1 || got[0] != want || f.Clipboard.Piece.Size != image.Pt(3, 1) {
		t.Errorf("requests %v, and a piece of %v", got, f.Clipboard.Piece.Size)
	}
	if !e.Selected().Empty() || !f.Frame.Counted.Empty() {
		t.Error("the selection outlived the cut")
	}
}

func TestAPasteTurnsWithoutChangingTheClipboardOrTheBoard(t *testing.T) {
	f, e := open(t, "oo.\n...\n")
	e.Select()
	e.Move(right, 1)
	f.Offer("copy")
	e.Paste()
	e.Move(right, 1)
	f.Offer("rotate")
	f.Holds("oo./...")
	f.Offer("toggle")
	f.Holds("ooo/..o")
	e.Paste()
	if got := e.Status().Tool.Text; !strings.HasPrefix(got, "paste 2×1") {
		t.Errorf("the next paste is %q", got)
	}
}

func TestTheRulerGoesWithWireWorld(t *testing.T) {
	f, e := open(t, "**\n")
	e.StartRuler()
	e.Move(right, 1)
	f.Offer("ruler")
	if got := e.Status().Tool.Text; got != "1 generation" {
		t.Errorf("it says %q", got)
	}
	f.SwitchFamily()
	f.Holds("oo")
	if got := e.Status().Tool; got != (edit.ToolStatus{}) {
		t.Errorf("under Life it says %v", got)
	}
}

func TestASelectionStaysCountedWhenATorusTakesItsCursorIn(t *testing.T) {
	f, e := open(t, "ooo\n")
	e.Select()
	e.Move(right, 9)
	e.SetTopology(engine.Torus)
	f.Stage.Settle()
	if got := e.Status().Tool.Text; got != "selected 3×1, pop 3" {
		t.Errorf("it says %q", got)
	}
}

func TestASignalsNameIsCheckedBeforeItIsGiven(t *testing.T) {
	f, _ := open(t, "! input: A 1,0\n***\n")
	f.MarkProbe()
	for name, want := range map[string]string{"A": "is taken", "x <space> soon": "followed by a window"} {
		f.Stage.Type("<ctrl+u> " + name + " <enter>")
		f.Stage.Shows(want)
	}
	f.Stage.Type("<ctrl+u> x <space> at <space> 2-3 <enter>")
	if got := f.Frame.Signals[1]; got.Name != "x" || got.First != 2 || got.Last != 3 {
		t.Errorf("got %+v", got)
	}
}

func TestGoingToNoCellIsRefused(t *testing.T) {
	_, e := open(t, "o\n")
	for _, place := range []string{"5", "1,2,3", "a,1", "9223372036854775807,0"} {
		if err := e.GoTo(place); err == nil || e.Place() != "0,0" {
			t.Errorf("%s led to %s", place, e.Place())
		}
	}
}
