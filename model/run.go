// Package model is the full-screen editor: keys in, strings out.
package model

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"os/signal"
	"slices"
	"strings"
	"syscall"
	"time"

	tea "github.com/charmbracelet/bubbletea"
	"github.com/charmbracelet/lipgloss"

	"cellwire/engine"
	"cellwire/model/internal/job"
	"cellwire/model/internal/load"
	"cellwire/model/internal/recent"
	"cellwire/model/internal/recovery"
	"cellwire/model/internal/runner"
	"cellwire/model/internal/terminal"
	"cellwire/model/internal/ui"
	"cellwire/patterns"
	"cellwire/patterns/palette"
)

// ErrNotATerminal is why Run refuses to start when standard output is redirected, the terminal is dumb,
// or there is no keyboard.
var ErrNotATerminal = terminal.ErrNotATerminal

// Config says how the editor starts.
type Config struct {
	// Pattern is what patterns.Open takes. A path that does not exist starts a blank board that saves there.
	Pattern string
	// More holds further patterns, each for a board of its own. There may be MaxBoards in all.
	More []string
	// Welcome opens the Gosper glider gun, playing, in place of a blank board.
	Welcome bool
	Open    patterns.Options
	Engine  engine.Options
	Play    bool
	// Speed is as ParseSpeed gives it; zero is the default.
	Speed int64
	// ASCII draws with ASCII only, as a locale without UTF-8 does too.
	ASCII bool
	// Graphics is "kitty", "sixel" or "off". With "auto" or "", boards are drawn in pixels if the terminal offers them.
	Graphics string
	// Theme, unless nil, replaces the colours that suit the terminal, and its background too.
	Theme *palette.Theme
	// Settings, if it comes from ReadSettings, gives the keys and the user's own themes, and has its mistakes shown.
	Settings *Settings
	// Flag spells a remedy's option and value as the command line takes them, such as "--from matrix". It may be nil.
	Flag func(patterns.Remedy) string
}

// ParseSpeed reads generations a second, written as patterns.ParseCount takes them, or "max".
func ParseSpeed(text string) (int64, error) {
	speed, err := runner.ParseSpeed(text)
	return int64(speed), err
}

// PanicError is a fault in cellwire itself.
// The terminal is restored and unsaved edits are kept by the time it is returned.
type PanicError struct {
	// Trace is the panic's value and its stack, in many lines.
	Trace string
}

func (*PanicError) Error() string { return "stopped by a fault in cellwire" }

var errQuit = errors.New("quit")

// Run runs the editor on the terminal until the user quits, and returns once all its work has stopped.
// If a signal, a closed terminal or a panic ends it first, the error tells where unsaved edits were kept.
func Run(ctx context.Context, config Config) error {
	ctx, stopListening := signal.NotifyContext(ctx, syscall.SIGHUP, syscall.SIGTERM, os.Interrupt)
	defer stopListening()
	return newModel(ctx, config, defaultSetup(config)).run(config)
}

func defaultSetup(config Config) setup {
	renderer := lipgloss.NewRenderer(os.Stdout)
	renderer.SetColorProfile(terminal.Colours())
	theme := ui.NewTheme(renderer, config.ASCII || terminal.LacksUnicode())
	switch isDark, known := terminal.BackgroundFromEnvironment(); {
	case known && isDark:
		theme = theme.With(palette.Dark())
	case known:
		theme = theme.With(palette.Light())
	}
	actions := bindableActions()
	return setup{
		actions:  actions,
		keys:     defaultKeys(actions),
		theme:    theme,
		recovery: recovery.DefaultFolder(),
		recent:   recent.Default(),
	}
}

func (m *model) run(config Config) error {
	m.jobs.End(m.runOnTerminal(config))
	if last := m.session.LastSearch(); last != "" {
		_, _ = fmt.Fprintf(os.Stderr, "cellwire: `%s` repeats the last search\n", patterns.Printable(last))
	}
	return m.close()
}

func (m *model) runOnTerminal(config Config) (err error) {
	defer m.jobs.Catch()
	var program *tea.Program
	m.terminal, err = terminal.Open(terminal.Host{
		Context: m.jobs.Context,
		Send:    func(msg tea.Msg) { program.Send(msg) },
		End:     m.jobs.End,
		Catch:   m.jobs.Catch,
	})
	if err != nil {
		return err
	}
	program = tea.NewProgram(&shell{model: m}, m.terminal.Options()...)

	m.begin(config)
	m.awaitOpening(append([]string{config.Pattern}, config.More...))
	if m.quit == nil && m.jobs.Context.Err() == nil {
		_, err = program.Run()
	}
	if m.quit != nil {
		return cmp.Or(m.quit.Err, err, errQuit)
	}
	return cmp.Or(err, errQuit)
}

// awaitOpening gives a small file the time to fail without the screen flashing.
// Standard input is read to its end, since it may be the keyboard.
func (m *model) awaitOpening(names []string) {
	const patience = 40 * time.Millisecond
	ctx := m.jobs.Context
	if !slices.Contains(names, load.StandardInput) {
		var cancel context.CancelFunc
		ctx, cancel = context.WithTimeout(ctx, patience)
		defer cancel()
	}
	for m.jobs.Busy() {
		mail, ok := m.jobs.Collect(ctx)
		if !ok {
			return
		}
		m.deliver(mail)
	}
}

// close keeps the unsaved edits, and lets each job clean up. The jobs must have been ended.
func (m *model) close() error {
	// An edit under way gets a moment to finish, but no more, since a kill may follow the signal.
	// Only a job that is stuck in a call to the system, as on a pipe that nobody reads, outlasts patience.
	// A second signal ends the wait for that.
	const moment, patience = 500 * time.Millisecond, 10 * time.Second
	quit := errors.Is(context.Cause(m.jobs.Context), errQuit)
	m.jobs.Wait(context.Background(), moment)
	kept, err := m.closeAll(quit)
	insisted, stopListening := signal.NotifyContext(context.Background(), syscall.SIGTERM, os.Interrupt)
	defer stopListening()
	m.jobs.Wait(insisted, patience)

	cause := context.Cause(m.jobs.Context)
	if crash, ok := errors.AsType[*job.PanicError](cause); ok {
		cause = &PanicError{Trace: crash.Trace}
	}
	switch {
	case quit:
		return nil
	case err != nil:
		return fmt.Errorf("%w; the unsaved edits could not be kept: %w", cause, err)
	case kept != nil:
		files := strings.Join(kept, " and ")
		return fmt.Errorf("%w; the unsaved edits are kept in %s, and the next start offers them back", cause, files)
	}
	return cause
}
