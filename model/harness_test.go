package model

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	tea "github.com/charmbracelet/bubbletea"
	"github.com/charmbracelet/x/ansi"

	"cellwire/engine"
	"cellwire/model/internal/job"
	"cellwire/model/internal/recovery"
	"cellwire/model/internal/runner"
	"cellwire/model/internal/session"
	"cellwire/model/internal/terminal"
	"cellwire/model/internal/ui"
	"cellwire/model/internal/uitest"
)

// patience is how long a test waits for a condition before it fails.
const patience = 30 * time.Second

// faultyEditor, in the environment, turns the test binary into an editor with keys that panic.
const faultyEditor = "CELLWIRE_TEST_FAULTY_EDITOR"

func runFaultyEditor() {
	var m *model
	faults := map[string]func(*session.Session){
		"@": func(*session.Session) { panic("in Update") },
		"#": func(s *session.Session) { s.Set(func(*runner.Task) { panic("in the runner") }) },
		"$": func(*session.Session) { m.later(func() tea.Msg { panic("in a command") }) },
		"%": func(s *session.Session) { s.Do(job.Job{}, func(*job.Run) job.Reply { panic("in a worker") }) },
		"^": func(s *session.Session) { s.Open(unfinishedDialog{}) },
	}
	config := Config{Pattern: "f.txt"}
	with := defaultSetup(config)
	for key, fault := range faults {
		with.actions = append(with.actions, action{name: key, keys: key, run: once(fault)})
	}
	with.keys = defaultKeys(with.actions)
	m = newModel(context.Background(), config, with)
	err := m.run(config)
	if crash, ok := errors.AsType[*PanicError](err); ok {
		fmt.Println(crash.Trace, err)
	}
	os.Exit(1)
}

// unfinishedDialog panics when it is drawn.
type unfinishedDialog struct{ ui.Dialog }

func (d unfinishedDialog) Update(tea.Msg) ui.Dialog { return d }

// scratch is a folder that lasts for all the tests, and source the module's.
var scratch, source string

// TestMain seeds the property tests. Pass -rapid.seed to try others.
func TestMain(m *testing.M) {
	if err := flag.Set("rapid.seed", "1"); err != nil {
		panic(err)
	}
	if os.Getenv(faultyEditor) != "" {
		runFaultyEditor()
	}
	scratch = must(os.MkdirTemp("", "cellwire"))
	source = must(os.Getwd()) + "/.."
	defer func() { _ = os.RemoveAll(scratch) }()
	m.Run()
}

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

// editor drives the model without a terminal.
type editor struct {
	*model
	t testing.TB
	// watched draws after every message, as Bubble Tea does.
	watched bool
}

func (e editor) Update(msg tea.Msg) {
	e.update(msg)
	if e.watched {
		e.fits()
	}
}

func (e editor) View() string        { return e.view() }
func (e editor) frame() runner.Frame { return e.session.Frame }
func (e editor) quitting() bool      { return e.quit != nil }
func (e editor) stop()               { e.jobs.End(errQuit) }

// working reports whether the progress of a job shows.
func (e editor) working() bool {
	_, showing := e.jobs.Progress()
	return showing
}

// crash ends an editor as a signal would.
func (e editor) crash() {
	e.stop()
	_, err := e.closeAll(false)
	e.jobs.Wait(context.Background(), patience)
	if err != nil {
		e.t.Fatal(err)
	}
}

func startEditor(t testing.TB, config Config) editor {
	return startEditorWithState(t, config, recovery.Folder(t.TempDir()))
}

func startEditorWithState(t testing.TB, config Config, state recovery.Folder) editor {
	return startEditorWith(t, config, setup{recovery: state})
}

// startEditorWith fills in all of a setup but where its files are.
func startEditorWith(t testing.TB, config Config, with setup) editor {
	with.actions, with.theme = bindableActions(), uitest.Theme(config.ASCII)
	with.keys = defaultKeys(with.actions)
	e := editor{model: newModel(t.Context(), config, with), t: t}
	e.terminal = new(terminal.Terminal)
	t.Cleanup(e.crash)
	e.begin(config)
	return e.settle()
}

// editFile opens a file of the given text, in a folder of its own.
func editFile(t testing.TB, text string) editor {
	t.Chdir(t.TempDir())
	writeFile(t, "f.txt", text)
	return startEditor(t, Config{Pattern: "f.txt"})
}

func writeFile(t testing.TB, path, text string) {
	t.Helper()
	if err := os.WriteFile(path, []byte(text), 0o600); err != nil {
		t.Fatal(err)
	}
}

func expectFile(t testing.TB, path, want string) {
	t.Helper()
	if got, err := os.ReadFile(path); string(got) != want {
		t.Fatalf("%s holds %q (%v), want %q", path, got, err, want)
	}
}

// until takes mail until a condition holds.
func (e editor) until(holds func() bool) editor {
	e.t.Helper()
	ctx, cancel := context.WithTimeout(e.jobs.Context, patience)
	defer cancel()
	for !holds() {
		mail, ok := e.jobs.Collect(ctx)
		if !ok {
			e.t.Fatalf("waited in vain (%#v) on\n%s", context.Cause(ctx), e.screen())
		}
		e.Update(mailMsg(mail))
	}
	return e
}

func (e editor) settle() editor {
	e.t.Helper()
	return e.until(func() bool { return !e.jobs.Busy() })
}

// send types words, as uitest.Keys reads them, without waiting.
func (e editor) send(words string) editor {
	for _, key := range uitest.Keys(words) {
		e.Update(key)
	}
	return e
}

// keys types words, and waits for their work. So does each Esc among them, which would cancel work that is slow.
func (e editor) keys(words string) editor {
	e.t.Helper()
	for i, key := range uitest.Keys(words) {
		if i > 0 && key.Type == tea.KeyEsc {
			e.settle()
		}
		e.Update(key)
	}
	return e.settle()
}

func (e editor) screen() string { return ansi.Strip(e.View()) }

func (e editor) shows(texts ...string) editor {
	e.t.Helper()
	for _, text := range texts {
		if !strings.Contains(e.screen(), text) {
			e.t.Fatalf("no %q on\n%s", text, e.screen())
		}
	}
	return e
}

// awaits takes mail until the screen shows a text.
func (e editor) awaits(text string) editor {
	e.t.Helper()
	return e.until(func() bool { return strings.Contains(e.screen(), text) })
}

func (e editor) lacks(text string) editor {
	e.t.Helper()
	if strings.Contains(e.screen(), text) {
		e.t.Fatalf("%q is on\n%s", text, e.screen())
	}
	return e
}

func (e editor) grid() engine.Grid { return e.frame().Board.(engine.Grid) }

// holds compares a finite board, or the box of an infinite one, with rows parted by slashes.
func (e editor) holds(want string) editor {
	e.t.Helper()
	grid, symbols := e.grid(), ".o"
	if grid.Rule().IsWireWorld() {
		symbols = ".ht*"
	}
	area := grid.Area()
	if grid.Topology() == engine.Infinite {
		area = grid.Bounds()
	}
	rows := make([]string, area.Dy())
	for p := area.Min; p.Y < area.Max.Y; p.Y++ {
		for p.X = area.Min.X; p.X < area.Max.X; p.X++ {
			rows[p.Y-area.Min.Y] += string(symbols[grid.At(p)])
		}
	}
	if got := strings.Join(rows, "/"); got != want {
		e.t.Fatalf("the board is %s, want %s", got, want)
	}
	return e
}

// settingsOf reads a text as the settings file.
func settingsOf(t testing.TB, text string) *Settings {
	path := filepath.Join(t.TempDir(), "settings.toml")
	writeFile(t, path, text)
	return readSettings(path)
}
