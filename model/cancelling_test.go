package model

import (
	"fmt"
	"os"
	"strings"
	"testing"

	"cellwire/model/internal/job"
	"cellwire/model/internal/recovery"
	"cellwire/model/internal/runner"
	"cellwire/patterns"
)

// holdRunner keeps the next job on the board from starting, until the result is called.
func (e editor) holdRunner() (release func()) {
	released := make(chan struct{})
	e.session.Work(job.Job{Background: true}, func(t *runner.Task) job.Reply {
		select {
		case <-released:
		case <-t.Context.Done():
		}
		return nil
	})
	return func() { close(released) }
}

// cancels starts a job with a key, and presses Esc once it shows. However quick the job is, Esc comes first.
func (e editor) cancels(doing, key string) editor {
	e.t.Helper()
	release := e.holdRunner()
	e.send(key).until(e.keptWaiting).shows("esc cancel")
	if got := e.jobs.Awaited().Doing; got != doing {
		e.t.Fatalf("the job is %q", got)
	}
	e.afterAPause().send("<esc>")
	release()
	return e.settle().shows("Cancelled")
}

// written is the pattern as text, with its rule and generation.
func (e editor) written() string {
	var text strings.Builder
	p := e.frame().Pattern
	if err := patterns.Write(e.t.Context(), &text, p, p.FormatFor("")); err != nil {
		e.t.Fatal(err)
	}
	return fmt.Sprint(e.frame().Board.Generation(), "\n", text.String())
}

func TestEscCancelsEveryJobAndChangesNothing(t *testing.T) {
	const soup = "v 40l 40j R "
	for _, c := range []struct{ doing, pattern, prepare, key string }{
		{"Running", "acorn", "g 1000", "<enter>"},
		{"Running", "acorn", "9", "n"},
		{"Running", "acorn", "99n", "b"},
		{"Opening", "acorn", ":e <space> penrose:5", "<enter>"},
		{"Saving", "acorn", ":w <space> out.rle", "<enter>"},
		{"Saving", "acorn", ":w <space> out.png", "<enter>"},
		{"Filling", "acorn", "a", "R"},
		{"Editing", "", soup, "x"},
		{"Editing", "", `\ 99l 9j`, "<enter>"},
		{"Copying", "", soup, "y"},
		{"Copying", "", soup, "d"},
		{"Turning", "", soup, ">"},
		{"Turning", "", soup + "y p", "X"},
		{"Advancing the paste", "", soup + "y p", "n"},
		{"Pasting", "", soup + "y p 9l", "<enter>"},
		{"Routing", "wire", ":route <space> 9,9", "<enter>"},
		{"Retracing the steps", "acorn", "99n <enter> 99n <enter>", "u"},
		{"Switching the rule", "acorn", "", "<tab>"},
		{"Making a graph", "acorn", ":graph", "<enter>"},
		{"Changing the graph", "grid:9x9", "", "D"},
		{"Identifying", "acorn", "", "I"},
		{"Preparing the sweep", "glider", "a y p :sweep", "<enter>"},
		{"Looking for the end", "acorn", ":settle", "<enter>"},
		{"Finding the main body", "r-pentomino", "2000n f", "f"},
		{"Naming", "acorn", ":name <space> oak", "<enter>"},
		{"Checking", "half-adder", ":check", "<enter>"},
		{"Compiling", "wire", ":compile <space> S=A^B", "<enter>"},
		{"Timing", "half-adder", "l T", "<enter>"},
	} {
		t.Run(c.doing, func(t *testing.T) {
			t.Chdir(t.TempDir())
			e := startEditor(t, Config{Pattern: c.pattern}).keys(c.prepare)
			before := e.written()
			if after := e.cancels(c.doing, c.key).written(); after != before {
				t.Errorf("the pattern became\n%s\nfrom\n%s", after, before)
			}
			if files := must(os.ReadDir(".")); len(files) > 0 {
				t.Errorf("it left %v", files)
			}
		})
	}
}

func TestEscCancelsARestoreAndKeepsTheRecoveryFile(t *testing.T) {
	state := recovery.Folder(t.TempDir())
	startEditorWithState(t, Config{}, state).keys("<enter>").crash()
	e := startEditorWithState(t, Config{}, state)
	e.cancels("Restoring", "y").shows("pop 0 ").crash()
	startEditorWithState(t, Config{}, state).keys("y").shows("pop 1 ")
}
