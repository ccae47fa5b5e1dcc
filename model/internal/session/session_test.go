package session_test

import (
	"os"
	"strings"
	"testing"

	"cellwire/model/internal/gridedit"
	"cellwire/model/internal/session/sessiontest"
	"cellwire/model/internal/ui"
)

const level, upright = ".../ooo/...", ".o./.o./.o."

func blinker(t *testing.T) sessiontest.Fixture { return sessiontest.Open(t, "...\nooo\n...\n") }

func TestTwoSessionsKeepTheirOwnTimeAndToolAndShareAClipboard(t *testing.T) {
	first := blinker(t)
	second := first.Beside("...\n...\n...\n")
	first.Step(1)
	second.Toggle()
	first.Holds(upright)
	second.Holds(".../.o./...")

	first.OnGrid((*gridedit.Editor).SelectAll)
	if tool := second.Editor().Status().Tool.Text; tool != "" {
		t.Errorf("the second has the tool %q", tool)
	}
	first.Offer("copy")
	if err := second.Editor().GoTo("0,0"); err != nil {
		t.Fatal(err)
	}
	second.OnGrid((*gridedit.Editor).Paste)
	second.Offer("toggle")
	second.Holds(upright)
	if first.Frame.Unsaved || !second.Frame.Unsaved || second.Frame.Board.Generation() != 0 {
		t.Error("the sessions' states are mixed up")
	}
}

func TestAGenerationCountsFromThePresentOnlyWithASign(t *testing.T) {
	f := blinker(t)
	for _, c := range []struct {
		text string
		want int64
	}{{"1e3", 1000}, {"+1,000", 2000}, {"-2^3", 1992}, {"7", 7}, {"-99", 0}} {
		err := f.GoToGeneration(c.text)
		f.Stage.Settle()
		if got := f.Frame.Board.Generation(); err != nil || got != c.want {
			t.Errorf("%s led to %d: %v", c.text, got, err)
		}
	}
	for _, text := range []string{"", "+", "+-1", "--1"} {
		if f.GoToGeneration(text) == nil {
			t.Errorf("%q was taken", text)
		}
	}
}

func TestQuittingIsRequestedOnlyOnceTheEditsAreSaved(t *testing.T) {
	f := blinker(t)
	f.Erase()
	f.Stage.Settle()
	f.Quit()
	f.Stage.Type("y")
	f.Stage.Shows("Save as")
	if early := f.Stage.TakeRequests(); len(early) > 0 {
		t.Fatalf("before the save: %v", early)
	}
	f.Stage.Type("a.txt <enter>")
	saved, err := os.ReadFile("a.txt")
	if got := f.Stage.TakeRequests(); string(saved) != "...\no.o\n...\n" || len(got) != 1 || got[0] != (ui.Quit{}) {
		t.Errorf("saved %q (%v), and requested %v", saved, err, got)
	}
}

func TestTheEditorFollowsTheKindOfBoard(t *testing.T) {
	f := blinker(t)
	f.ToGraph()
	f.Stage.Settle()
	if got := f.Editor().Status(); got.Kind != "graph" || got.Place != "1,1" {
		t.Errorf("the status is %+v", got)
	}
	f.OnGrid(func(*gridedit.Editor) { t.Error("a graph was edited as a grid") })
	f.Stage.Shows("needs a grid")
	f.Undo(1)
	f.Holds(level)
	if got := f.Editor().Status().Kind; got != "bounded 3×3" {
		t.Errorf("after undo it is %s", got)
	}
}

func TestTheChartTakesItsRowsFromTheBoard(t *testing.T) {
	f := blinker(t)
	rows := strings.Count(f.Screen(), "\n")
	f.ToggleChart()
	if screen := f.Screen(); strings.Count(screen, "\n") != rows || !strings.Contains(screen, "Population") {
		t.Errorf("got\n%s", screen)
	}
}

func TestACircuitWithoutAProbeIsToldHowToGetOne(t *testing.T) {
	f := sessiontest.Open(t, "th*\n")
	f.Check()
	f.Stage.Shows("The circuit has no probe; probe puts one on a wire")
}
