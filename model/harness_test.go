package model

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"io"
	"os"
	"strings"
	"testing"
	"time"

	tea "github.com/charmbracelet/bubbletea"
	"github.com/charmbracelet/lipgloss"
	"github.com/charmbracelet/x/ansi"
	"github.com/muesli/termenv"

	"cellwire/engine"
	"cellwire/model/internal/recovery"
	"cellwire/model/internal/runner"
	"cellwire/model/internal/terminal"
)

// patience is how long a test waits for a condition before it fails.
const patience = 30 * time.Second

// faultyEditor, in the environment, turns the test binary into an editor with keys that panic.
const faultyEditor = "CELLWIRE_TEST_FAULTY_EDITOR"

func runFaultyEditor() {
	actions = append(actions,
		action{keys: "@", run: func(*model) { panic("in Update") }},
		action{keys: "#", run: func(m *model) { m.do(func(*runner.Task) runner.Reply { panic("in the runner") }) }},
		action{keys: "$", run: func(m *model) { m.later(func() tea.Msg { panic("in a command") }) }},
		action{keys: "%", run: func(m *model) { m.spawn(func() { panic("in a worker") }) }},
		action{keys: "^", run: func(m *model) { m.dialog = (*pager)(nil) }})
	err := Run(context.Background(), Config{Pattern: "f.txt"})
	if crash, ok := errors.AsType[*PanicError](err); ok {
		fmt.Println(crash.Trace, err)
	}
	os.Exit(1)
}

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
	scratch, source = must(os.MkdirTemp("", "cellwire")), must(os.Getwd())+"/.."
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
	t    testing.TB
	stop context.CancelFunc
	// watched draws after every message, as Bubble Tea does.
	watched bool
}

func (e editor) Update(msg tea.Msg) {
	if e.model.Update(msg); e.watched {
		e.fits()
	}
}

func startEditor(t testing.TB, config Config) editor {
	return startEditorWithState(t, config, recovery.Folder(t.TempDir()))
}

func startEditorWithState(t testing.TB, config Config, state recovery.Folder) editor {
	life := newLifetime(t.Context())
	renderer := lipgloss.NewRenderer(io.Discard)
	renderer.SetColorProfile(termenv.TrueColor)
	e := editor{newModel(life, state, renderer, config), t, func() { life.end(errQuit) }, false}
	e.terminal = new(terminal.Terminal)
	t.Cleanup(func() { _, _ = e.autosaver.Close(false) })
	e.startWorkers(func(tea.Msg) {})
	e.settle()
	return e
}

// edit opens a file of the given text, in a folder of its own.
func edit(t testing.TB, text string) editor {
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

// until takes frames until a condition holds.
func (e editor) until(holds func() bool) editor {
	e.t.Helper()
	ctx, cancel := context.WithTimeout(e.ctx, patience)
	defer cancel()
	for !holds() {
		frame, replies, ok := e.runner.Next(ctx)
		if !ok {
			e.t.Fatalf("waited in vain (%#v) on\n%s", context.Cause(ctx), e.screen())
		}
		e.Update(frameMsg{frame, replies})
	}
	return e
}

func (e editor) settle() editor {
	e.t.Helper()
	return e.until(func() bool { return !e.busy() })
}

var keyTypes = func() map[string]tea.KeyType {
	types := map[string]tea.KeyType{"space": tea.KeySpace}
	for key := tea.KeyType(-100); key < 128; key++ {
		if key != tea.KeyRunes {
			types[key.String()] = key
		}
	}
	return types
}()

// send types words without waiting. A word in angle brackets is a key's name.
func (e editor) send(words string) editor {
	for word := range strings.FieldsSeq(words) {
		if key, named := keyTypes[strings.Trim(word, "<>")]; named && len(word) > 2 && word[0] == '<' {
			e.Update(tea.KeyMsg{Type: key, Runes: map[tea.KeyType][]rune{tea.KeySpace: {' '}}[key]})
		} else {
			e.Update(tea.KeyMsg{Type: tea.KeyRunes, Runes: []rune(word)})
		}
	}
	return e
}

func (e editor) keys(words string) editor {
	e.t.Helper()
	return e.send(words).settle()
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

func (e editor) lacks(text string) editor {
	e.t.Helper()
	if strings.Contains(e.screen(), text) {
		e.t.Fatalf("%q is on\n%s", text, e.screen())
	}
	return e
}

func (e editor) grid() engine.Grid { return e.frame.Board.(engine.Grid) }

// holds compares a finite board, or the box of an infinite one, with rows parted by slashes.
func (e editor) holds(want string) editor {
	e.t.Helper()
	grid, symbols := e.grid(), ".o"
	if e.wireWorld() {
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
