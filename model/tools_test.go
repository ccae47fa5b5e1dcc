package model

import (
	"image"
	"strings"
	"testing"

	tea "github.com/charmbracelet/bubbletea"

	"cellwire/model/internal/job"
	"cellwire/model/internal/ui"
)

const straightWire = "! rule: WireWorld\n*******\n.......\n.......\n.......\n"

func TestThePenDoesNotDrawWhileTheRulerTimes(t *testing.T) {
	e := editFile(t, straightWire).keys(":goto <space> 0,0 <enter> i T j j l l")
	e.shows("pop 7", "timing").lacks("pen down")
}

func TestAClickSetsTheRulersOtherEnd(t *testing.T) {
	e := editFile(t, straightWire).keys(":goto <space> 0,0 <enter> T")
	end, nearer := image.Pt(6, 0), image.Pt(2, 0)
	empty := image.Pt(2, 2)
	e.dragOver(tea.MouseButtonLeft, end, end).shows("6 generations")
	e.dragOver(tea.MouseButtonLeft, nearer, nearer).shows("2 generations")
	e.dragOver(tea.MouseButtonLeft, empty, end).shows("Click on a wire").lacks("•")
}

func TestEachToolTakesThePlaceOfAnyOther(t *testing.T) {
	statuses := map[string]string{"i": "pen down", "v": "selected", "p": "paste 1×1", "T": "timing"}
	for first, firstStatus := range statuses {
		for second, secondStatus := range statuses {
			if first == second {
				continue
			}
			e := editFile(t, straightWire).keys(":goto <space> 0,0 <enter> v y " + first).shows(firstStatus)
			e.keys(second).shows(secondStatus).keys("<esc>").lacks(secondStatus).lacks(firstStatus)
			e.keys("2j").shows("pop 7")
		}
	}
}

func TestNoChangeOfTheViewResizesASelection(t *testing.T) {
	e := startEditor(t, Config{Pattern: "glider"}).keys("a 200l").shows("selected 203×3")
	for _, keys := range []string{"f", "9]", "F", "40n", "G"} {
		// A key that does nothing takes any message off the status.
		e.keys(keys + " <ctrl+b>").shows("selected 203×3")
	}
	e.keys("f").resized(60, 10).resized(80, 24).shows("selected 203×3", "▁▁▁", "▔▔▔")
	e.dragOver(tea.MouseButtonRight, image.Pt(100, 8), image.Pt(100, 8)).shows("selected 203×3")
}

func TestFittingMovesNoPasteButBringsABareCursorAlong(t *testing.T) {
	e := startEditor(t, Config{Pattern: "glider"}).keys("a y p :goto <space> 300,0 <enter> f")
	e.shows("at 300,0", "╔").keys("<esc> f").lacks("at 300,0").shows("● ● ●")
}

func TestAToolThatIsPutAwayEndsItsDrag(t *testing.T) {
	e := startEditor(t, Config{Pattern: "glider"}).keys("a y p")
	cell := image.Pt(8, 0)
	e.pointAt(cell, tea.MouseActionPress, tea.MouseButtonLeft).keys("<esc>")
	e.pointAt(cell, tea.MouseActionRelease, tea.MouseButtonLeft).shows("pop 5").lacks("•")
}

func TestAClickWithCtrlSelectsUnlessAPasteFloats(t *testing.T) {
	for keys, want := range map[string]string{"i": "selected 1×1", "a y p": "pop 10"} {
		e := startEditor(t, Config{Pattern: "glider"}).keys(keys)
		for _, action := range []tea.MouseAction{tea.MouseActionPress, tea.MouseActionRelease} {
			e.Update(tea.MouseMsg{X: 5, Y: 5, Ctrl: true, Button: tea.MouseButtonLeft, Action: action})
		}
		e.settle().shows(want)
	}
}

func TestAShrunkBoardLeavesNoToolOutsideIt(t *testing.T) {
	for _, tool := range []string{"i", "v", "v y p"} {
		e := startEditor(t, Config{Pattern: "glider"}).keys(":size <space> 40x40 <enter> :goto <space> 30,30 <enter>")
		e.keys(tool+" :size <space> 10x10 <enter> y l <enter>").shows("bounded 10×10", "pop 1 ")
	}
	editFile(t, "ooo\n").keys("9l v 9h B").shows("torus 3×1").lacks("selected")
}

func TestEscDropsACountBeforeTheTool(t *testing.T) {
	editFile(t, level).keys("v 12 <esc> l").shows("selected 2×1").keys("<esc>").lacks("selected")
}

func TestOnlyAFailingRowOfATruthTableIsRed(t *testing.T) {
	const circuit = "! input: FAILS 0,0\n! probe: out 2,0\n! expect: out = 1\n***\n"
	e := editFile(t, circuit).keys(":check <enter> j")
	red := 0
	for row := range strings.Lines(e.View()) {
		isDanger := strings.Contains(row, e.theme().Fore(ui.Danger))
		if isDanger && strings.Contains(row, "|") {
			red++
		}
	}
	if red != 1 {
		t.Errorf("%d rows are red on\n%s", red, e.screen())
	}
}

func TestClosingWaitsForAJobToCleanUp(t *testing.T) {
	e := startEditor(t, Config{})
	closing, cleanedUp := make(chan struct{}), false
	e.desk.Do(job.Job{Background: true}, func(run *job.Run) job.Reply {
		<-run.Context.Done()
		<-closing
		cleanedUp = true
		return nil
	})
	e.stop()
	go close(closing)
	if err := e.close(); err != nil || !cleanedUp {
		t.Errorf("closed with %v; cleaned up: %v", err, cleanedUp)
	}
}
