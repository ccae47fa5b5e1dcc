// Package sessiontest opens a session for the tests of its parts.
package sessiontest

import (
	"strings"
	"testing"

	"cellwire/model/internal/dialog"
	"cellwire/model/internal/edit"
	"cellwire/model/internal/load"
	"cellwire/model/internal/recovery"
	"cellwire/model/internal/session"
	"cellwire/model/internal/ui"
	"cellwire/model/internal/uitest"
	"cellwire/patterns"
)

// Fixture is a session on a stage. Only dialogs have keys, so a message names an action by its name.
type Fixture struct {
	*session.Session
	Stage uitest.Stage

	shared session.Shared
	t      testing.TB
}

// Open returns a session on a pattern in any format, in a working folder of its own.
func Open(t testing.TB, text string) Fixture {
	t.Helper()
	t.Chdir(t.TempDir())
	state := recovery.Folder(t.TempDir())
	stage := uitest.NewStage(t, ui.NewKeymap(nil, dialog.Bindings()))
	shared := session.Shared{Host: stage.Desk, Jobs: stage.Jobs, Clipboard: &edit.Clipboard{}, Recovery: state}
	shared.Searcher = session.NewSearcher(stage.Jobs, 0)
	return Fixture{Stage: stage, shared: shared, t: t}.Beside(text)
}

// Beside opens another session, which shares what sessions do.
func (f Fixture) Beside(text string) Fixture {
	f.t.Helper()
	f.Session = session.New(f.shared, recovery.Seat{}, f.Stage.Layout().Size)
	f.Begin(session.Start{Pattern: load.StandardInput, Options: patterns.Options{Stdin: strings.NewReader(text)}})
	f.Stage.Settle()
	if requests := f.Stage.TakeRequests(); len(requests) > 0 {
		f.t.Fatalf("opening led to %v", requests)
	}
	return f
}

// Offer hands the tool an action, which it must take, and waits for the result.
func (f Fixture) Offer(action string) {
	f.t.Helper()
	f.Stage.Settle()
	if !f.Editor().Handle(edit.Input{Action: action}) {
		f.t.Fatalf("the tool has no use for %s", action)
	}
	f.Stage.Settle()
}

// Holds compares the board with the rows of a text grid, parted by slashes.
func (f Fixture) Holds(want string) {
	f.t.Helper()
	f.Stage.Settle()
	var text strings.Builder
	if err := patterns.Write(f.t.Context(), &text, f.Frame.Pattern, patterns.Text); err != nil {
		f.t.Fatal(err)
	}
	var rows []string
	for row := range strings.Lines(text.String()) {
		if !strings.HasPrefix(row, "!") {
			rows = append(rows, strings.TrimSpace(row))
		}
	}
	if got := strings.Join(rows, "/"); got != want {
		f.t.Fatalf("the board is %s, want %s", got, want)
	}
}

// Screen is the board as it is drawn.
func (f Fixture) Screen() string {
	f.Stage.Settle()
	rows, _ := f.View(f.Stage.Layout().Theme)
	return uitest.Plain(rows)
}
