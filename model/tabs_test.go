package model

import (
	"errors"
	"slices"
	"strings"
	"testing"

	tea "github.com/charmbracelet/bubbletea"

	"cellwire/engine"
	"cellwire/model/internal/job"
	"cellwire/model/internal/runner"
	"cellwire/patterns"
)

func threeBoards(t *testing.T) editor {
	t.Chdir(t.TempDir())
	writeFile(t, "a.txt", "oo\n")
	return startEditor(t, Config{Pattern: "a.txt", More: []string{"glider", "wire"}})
}

func TestEachBoardHasItsOwnRuleViewAndUndo(t *testing.T) {
	e := threeBoards(t).shows("[a.txt] glider  wire ", "{ } boards").keys("x").holds("o.")
	e.keys("} 5[").shows("[glider]", "1:8").keys("u").shows("Nothing to undo")
	e.keys("}").shows("[wire]", "WireWorld").lacks("1:8").keys("} u").holds("oo").keys("2{").shows("[glider]", "1:8")
}

func TestBoardsShareTheClipboard(t *testing.T) {
	e := threeBoards(t).keys("} a y <ctrl+t>").shows("[untitled]", "p paste")
	e.keys("p <enter> <esc>").holds(".o./..o/ooo").keys("<ctrl+w>").shows("Unsaved edits").keys("D")
	e.shows(" a.txt [glider] wire ").lacks("untitled")
}

func TestTheLastBoardStaysAndABadNameOpensNone(t *testing.T) {
	e := editFile(t, "o\n").keys("<ctrl+w>").shows("the only board")
	e.keys(":new-tab <space> nothing.rle <enter>").shows("no such file").lacks("[f.txt]").holds("o")
	e.keys(":new-tab <space> block <enter>").shows("[block]")
}

func TestQuittingAsksAboutEachUnsavedBoard(t *testing.T) {
	e := threeBoards(t).keys("x 2} x { q").shows("edits to a.txt").keys("D").shows("edits to wire").keys("n")
	// A quit that was cancelled leaves no consent behind.
	e.keys("q").shows("edits to wire").keys("D").shows("edits to a.txt")
	if e.quitting() || !e.keys("y").quitting() {
		t.Error("it did not quit after the last answer alone")
	}
	expectFile(t, "a.txt", "o.\n")
}

func TestDiscardingOneBoardStillAsksAboutTheOthers(t *testing.T) {
	if e := threeBoards(t).keys("x } l <enter> :q! <enter>").shows("edits to a.txt"); e.quitting() {
		t.Error("it quit")
	}
}

func TestANoticeWaitsForItsBoard(t *testing.T) {
	t.Chdir(t.TempDir())
	e := startEditor(t, Config{Pattern: "glider", More: []string{"b.rle", "block"}})
	e.lacks("new file").keys("}").shows("new file")
}

func TestAMistypedCommandStartsNoFile(t *testing.T) {
	t.Chdir(t.TempDir())
	e := startEditor(t, Config{Pattern: "identfy", More: []string{"glider"}})
	if _, isMissing := errors.AsType[*patterns.NotFoundError](e.quit.Err); !isMissing {
		t.Errorf("got %v", e.quit.Err)
	}
}

func TestAClickOnATabShowsIt(t *testing.T) {
	e := threeBoards(t)
	column := strings.Index(e.screen(), "wire")
	e.Update(tea.MouseMsg{X: column, Action: tea.MouseActionPress, Button: tea.MouseButtonLeft})
	e.settle().shows("[wire]")
}

func TestManyBoardsAreCounted(t *testing.T) {
	e := startEditor(t, Config{Pattern: "block", More: slices.Repeat([]string{"glider"}, MaxBoards-1)})
	e.shows("‹ 1/100 block ›").keys("<ctrl+t>").shows("the limit").keys("{").shows("100/100")
}

// ask gives what a board's runner answers, once it has done all that it was sent before.
func ask[Answer any](e editor, board int, question func(*runner.Task) Answer) (answer Answer) {
	e.all[board].Send(func(t *runner.Task) job.Reply {
		answer = question(t)
		return nil
	})
	e.settle()
	return answer
}

func TestABoardOutOfSightRestsAndThenPlaysOn(t *testing.T) {
	e := startEditor(t, Config{Pattern: "acorn", More: []string{"glider"}, Play: true, Speed: 1000})
	generation := func(t *runner.Task) int64 { return t.Generation() }
	e.until(func() bool { return e.grid().Generation() > 0 }).keys("}")
	hiddenAt, shownAt := ask(e, 0, generation), ask(e, 1, generation)
	e.until(func() bool { return e.grid().Generation() > shownAt+100 })
	if now := ask(e, 0, generation); now != hiddenAt || ask(e, 0, (*runner.Task).Stepper) != "" {
		t.Errorf("it went from %d to %d, or kept its simulation", hiddenAt, now)
	}
	e.keys("}").until(func() bool { return e.grid().Generation() > hiddenAt })
}

func TestBoardsShareOneMemoryLimit(t *testing.T) {
	const limit = 64 << 20
	e := startEditor(t, Config{Engine: engine.Options{Memory: limit}}).keys("v 3000l 3000j R <esc> <ctrl+t>")
	held := ask(e, 0, (*runner.Task).Held)
	simulation := ask(e, 1, func(t *runner.Task) int64 { return t.Document.Options().Memory })
	if held < 1<<20 || simulation != (limit-held)/2 || e.jobs.Memory().Total != limit-held {
		t.Errorf("beside %d bytes, a simulation has %d and jobs share %d", held, simulation, e.jobs.Memory().Total)
	}
}
