// Package terminal stands between Bubble Tea and the real terminal, and mends
// what Bubble Tea v1 gets wrong about its input and output.
package terminal

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"os"
	"sync/atomic"
	"time"

	tea "github.com/charmbracelet/bubbletea"
	"github.com/charmbracelet/x/ansi"
	"github.com/charmbracelet/x/term"

	_ "cellwire/model/internal/terminal/noquery" // See there.
)

var (
	// ErrNotATerminal means that standard output is redirected or dumb, or that there is no keyboard.
	ErrNotATerminal = errors.New("the editor needs a terminal")
	// ErrClosed means that the terminal has gone away.
	ErrClosed = errors.New("the terminal was closed")
)

// framesPerSecond is below the default, since the renderer wakes this often even while nothing changes.
const framesPerSecond = 45

// Terminal is the user's terminal.
type Terminal struct {
	keyboard   *os.File
	screen     *queue
	pastes     pastes
	bursts     bursts
	jobControl jobControl
	abilities  abilities
	colours    colours
	// picture is the last one attached, and pictures counts them.
	picture  atomic.Pointer[Picture]
	pictures int
	// readsEvents is set where keys come from the Windows console, and not as bytes.
	readsEvents bool
	Host
}

// Host is what the terminal needs of the program that it serves.
type Host struct {
	Context context.Context
	// Send hands the program a message, and End ends it.
	Send func(tea.Msg)
	End  func(error)
	// Catch is deferred in each goroutine, to take its panic.
	Catch func()
}

// Open finds the terminal, even if standard input is a pipe.
func Open(host Host) (*Terminal, error) {
	if !term.IsTerminal(os.Stdout.Fd()) {
		return nil, ErrNotATerminal
	}
	if isDumb() {
		return nil, fmt.Errorf("%w that can move its cursor, and TERM says that this one is dumb", ErrNotATerminal)
	}
	keyboard, err := openKeyboard()
	if err != nil {
		return nil, fmt.Errorf("%w (%w)", ErrNotATerminal, err)
	}
	t := &Terminal{keyboard: keyboard, Host: host}
	// Bubble Tea reads a console's events only from standard input, and bytes from any other file.
	t.readsEvents = hasConsole && keyboard == os.Stdin
	t.bursts.blind = hasConsole
	t.bursts.startTick = func() { time.AfterFunc(tick, func() { host.Send(tickMsg{}) }) }
	t.screen = newQueue(os.Stdout, func() { host.Send(drainedMsg{}) })
	pictures := &projector{abilities: &t.abilities, colours: &t.colours}
	t.screen.compose = func(writes []write) (data []byte, asks bool) {
		// The queue must outlive a panic in a picture, to restore the terminal.
		defer host.Catch()
		return pictures.compose(writes)
	}
	go func() {
		defer host.Catch()
		t.screen.run()
	}()
	return t, nil
}

func openKeyboard() (*os.File, error) {
	if term.IsTerminal(os.Stdin.Fd()) {
		return os.Stdin, nil
	}
	return os.OpenFile(keyboardPath, os.O_RDWR, 0)
}

// drainedMsg only makes Bubble Tea draw again.
type drainedMsg struct{}

// BackedUp reports whether the last frame is still on its way. A message comes once it has gone.
func (t *Terminal) BackedUp() bool { return t.screen.backedUp() }

// queuedFile is still a file, so that Bubble Tea can ask for its size.
type queuedFile struct {
	term.File
	terminal *Terminal
}

func (f queuedFile) Write(data []byte) (int, error) {
	w := write{data: bytes.Clone(data)}
	if top, _, _ := bytes.Cut(data, []byte("\n")); anyTopMark.Match(top) {
		w.picture = f.terminal.picture.Load()
	}
	f.terminal.screen.send(w)
	if string(data) == ansi.ResetModeAltScreenSaveCursor {
		f.terminal.takeLastAnswers()
	}
	return len(data), nil
}

// Options connects a program to the terminal. Signals and panics are the host's to handle.
func (t *Terminal) Options() []tea.ProgramOption {
	return []tea.ProgramOption{
		tea.WithContext(t.Context),
		tea.WithInput(t.input()),
		tea.WithOutput(queuedFile{File: os.Stdout, terminal: t}),
		tea.WithFilter(t.filter),
		tea.WithAltScreen(),
		tea.WithMouseCellMotion(),
		tea.WithFPS(framesPerSecond),
		tea.WithoutSignalHandler(),
		tea.WithoutCatchPanics(),
	}
}

// filter turns all keys, mouse events and pastes into Input. What it holds back costs neither an Update nor a View.
func (t *Terminal) filter(_ tea.Model, msg tea.Msg) tea.Msg {
	defer t.Catch()
	key, isKey := msg.(tea.KeyMsg)
	switch {
	case isKey && key.Paste:
		msg = Paste(t.pasted(key))
	case isKey && t.readsEvents:
		mended, types := fromConsole(key)
		if !types {
			return nil
		}
		msg = mended
	}
	return t.bursts.sift(msg)
}

// Offer offers text to the system's clipboard. Many terminals decline.
func (t *Terminal) Offer(text string) tea.Cmd {
	return func() tea.Msg {
		t.screen.post(write{data: []byte(ansi.SetSystemClipboard(text))})
		return nil
	}
}
