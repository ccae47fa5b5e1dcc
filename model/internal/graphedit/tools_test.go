package graphedit_test

import (
	"image"
	"testing"

	tea "github.com/charmbracelet/bubbletea"

	"cellwire/model/internal/graphedit"
	"cellwire/model/internal/session/sessiontest"
	"cellwire/model/internal/ui"
)

const row = `graph { a [pos="0,0"]; b [pos="100,0"]; c [pos="200,0", label="Last"]; a -- b -- c }`

var right = image.Pt(1, 0)

type fixture struct {
	sessiontest.Fixture
	editor *graphedit.Editor
	t      *testing.T
}

func open(t *testing.T) fixture {
	f := sessiontest.Open(t, row)
	return fixture{Fixture: f, editor: f.Editor().(*graphedit.Editor), t: t}.laidOut()
}

func (f fixture) laidOut() fixture {
	f.Stage.Settle()
	f.Stage.Until(func() bool { return f.editor.Positions() != nil })
	return f
}

func (f fixture) click(node int) {
	at := f.editor.Camera().CharOf(f.editor.Positions()[node])
	f.Point(ui.Pointer{MouseEvent: tea.MouseEvent{Button: tea.MouseButtonLeft}, At: at, Pixel: at})
}

func (f fixture) says(detail, tool string) {
	f.t.Helper()
	if got := f.laidOut().editor.Status(); got.Detail != detail || got.Tool.Text != tool {
		f.t.Fatalf("the status is %+v, want %q and %q", got, detail, tool)
	}
}

func TestThePenPaintsEachNodeOnItsWayAsOneStep(t *testing.T) {
	f := open(t)
	f.editor.PutPenDown()
	f.editor.Move(right, 9)
	f.says("3 nodes, 2 edges", "pen down")
	drawn := f.Frame.Census.Population.Int64()
	f.Undo(1)
	f.Stage.Settle()
	if left := f.Frame.Census.Population.Int64(); drawn != 3 || left != 0 {
		t.Errorf("%d nodes were drawn, and %d left by undo", drawn, left)
	}
}

func TestTheConnectorCutsOrJoinsByKeyOrByClick(t *testing.T) {
	f := open(t)
	f.editor.PutPenDown()
	f.editor.StartConnecting()
	f.editor.Move(right, 1)
	f.says("3 nodes, 2 edges", "cut from a")
	f.Offer("toggle")
	f.says("3 nodes, 1 edge", "")

	f.editor.StartConnecting()
	f.click(0)
	f.says("3 nodes, 2 edges", "")
	if got := f.Frame.Census.Population.Int64(); got != 1 {
		t.Errorf("%d nodes are alive, though only one was under the pen", got)
	}
}

func TestAChangeOfStructureDropsTheConnectorsAnchor(t *testing.T) {
	f := open(t)
	f.editor.Move(right, 2)
	f.editor.StartConnecting()
	f.editor.DeleteNode()
	f.says("2 nodes, 1 edge", "")
}

func TestAClickPicksANodeAndASecondTogglesIt(t *testing.T) {
	f := open(t)
	for _, want := range []int64{0, 1, 0} {
		f.click(2)
		f.Stage.Settle()
		if got := f.Frame.Census.Population.Int64(); got != want || f.editor.Status().Place != "Last" {
			t.Fatalf("%d nodes are alive, at %s", got, f.editor.Status().Place)
		}
	}
}

func TestANodeIsFoundByNameOrLabelInAnyCase(t *testing.T) {
	e := open(t).editor
	for name, want := range map[string]string{"b": "b", "A": "a", "last": "Last"} {
		if err := e.GoTo(name); err != nil || e.Status().Place != want {
			t.Errorf("%s led to %s: %v", name, e.Status().Place, err)
		}
	}
	if e.GoTo("z") == nil {
		t.Error("z was found")
	}
}
