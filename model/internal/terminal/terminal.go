// Package terminal stands between Bubble Tea and the real terminal, and mends
// what Bubble Tea v1 gets wrong about its input and output.
package terminal

import (
	"context"
	"errors"
	"fmt"
	"os"
	"strconv"
	"strings"

	tea "github.com/charmbracelet/bubbletea"
	"github.com/charmbracelet/x/ansi"
	"github.com/charmbracelet/x/term"

	_ "cellwire/model/internal/terminal/noquery" // See there.
)

// ErrNotATerminal means that standard output is redirected.
var ErrNotATerminal = errors.New("the editor needs a terminal")

// framesPerSecond is below the default, since the renderer wakes this often even while nothing changes.
const framesPerSecond = 45

// ErrClosed means that the terminal has gone away.
var ErrClosed = errors.New("the terminal was closed")

// Terminal is the user's terminal.
type Terminal struct {
	keyboard *os.File
	screen   *queue
	pastes   pastes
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
	t := &Terminal{keyboard: os.Stdin, Host: host}
	if !term.IsTerminal(os.Stdin.Fd()) {
		var err error
		if t.keyboard, err = os.OpenFile(keyboardPath, os.O_RDWR, 0); err != nil {
			return nil, fmt.Errorf("%w (%w)", ErrNotATerminal, err)
		}
	}
	t.screen = newQueue(os.Stdout, func() { host.Send(drainedMsg{}) })
	go func() {
		defer host.Catch()
		t.screen.run()
	}()
	return t, nil
}

// drainedMsg only makes Bubble Tea draw again.
type drainedMsg struct{}

// BackedUp reports whether the last frame is still on its way. A message comes once it has gone.
func (t *Terminal) BackedUp() bool { return t.screen.backedUp() }

// queuedFile is still a file, so that Bubble Tea can ask for its size.
type queuedFile struct {
	term.File
	queue *queue
}

func (f queuedFile) Write(data []byte) (int, error) { return f.queue.Write(data) }

// Options connects a program to the terminal. Signals and panics are the host's to handle.
func (t *Terminal) Options() []tea.ProgramOption {
	return []tea.ProgramOption{
		tea.WithInput(t.input()), tea.WithOutput(queuedFile{os.Stdout, t.screen}), tea.WithContext(t.Context),
		tea.WithAltScreen(), tea.WithMouseCellMotion(), tea.WithFPS(framesPerSecond), tea.WithoutSignalHandler(), tea.WithoutCatchPanics(),
	}
}

// BackgroundMsg is the terminal's answer to AskBackground.
type BackgroundMsg struct{ Dark bool }

// AskBackground asks for the background colour. The answer, if any, comes as a message.
func (t *Terminal) AskBackground() {
	// The Linux console prints the question instead.
	if name := os.Getenv("TERM"); hearsAnswers && name != "linux" && name != "dumb" {
		t.screen.post([]byte(ansi.RequestBackgroundColor))
	}
}

// BackgroundFromEnvironment reads COLORFGBG, which some terminals set.
func BackgroundFromEnvironment() (background BackgroundMsg, known bool) {
	colours := strings.Split(os.Getenv("COLORFGBG"), ";")
	number, err := strconv.Atoi(colours[len(colours)-1])
	return BackgroundMsg{Dark: number < 7 || number == 8}, err == nil && number <= 15
}

// Keys takes apart what Bubble Tea has merged: quick keys into one message,
// and Esc with the key after it into alt+key.
func Keys(key tea.KeyMsg) (keys []tea.KeyMsg) {
	if key.Alt {
		keys, key.Alt = append(keys, tea.KeyMsg{Type: tea.KeyEscape}), false
	}
	if key.Type == tea.KeyCtrlJ {
		key.Type = tea.KeyEnter // Typed ahead of raw mode, Enter arrives as a line feed.
	}
	if key.Type != tea.KeyRunes {
		return append(keys, key)
	}
	for _, r := range key.Runes {
		keys = append(keys, tea.KeyMsg{Type: tea.KeyRunes, Runes: []rune{r}})
	}
	return keys
}

// Pasted is the text of a paste.
func (t *Terminal) Pasted(key tea.KeyMsg) string {
	if text, ok := t.pastes.take(); ok {
		return text
	}
	return string(key.Runes)
}

// Offer offers text to the system's clipboard. Many terminals decline.
func (t *Terminal) Offer(text string) tea.Cmd {
	return func() tea.Msg {
		t.screen.post([]byte(ansi.SetSystemClipboard(text)))
		return nil
	}
}
