//go:build unix

package terminal

import (
	"io"
	"os"
	"os/signal"
	"time"

	tea "github.com/charmbracelet/bubbletea"
	"golang.org/x/sys/unix"
)

const (
	suspensionPoll = 100 * time.Millisecond
	// stopPolls is how many pass before it is clear that the system has not stopped the process.
	stopPolls       = 3
	ownProcessGroup = 0
	longestLine     = 1024
)

// Suspend stops the program until fg, and then turns the mouse on again.
func (t *Terminal) Suspend() tea.Cmd {
	return tea.Exec(suspension{t}, func(error) tea.Msg { return tea.EnableMouseCellMotion() })
}

type suspension struct{ terminal *Terminal }

func (suspension) SetStdin(io.Reader)  {}
func (suspension) SetStdout(io.Writer) {}
func (suspension) SetStderr(io.Writer) {}

// Run is Bubble Tea's own suspend, but that would wait for ever where no shell
// controls jobs and the system ignores the signal, as under `xterm -e`.
func (s suspension) Run() error {
	continued := make(chan os.Signal, 1)
	signal.Notify(continued, unix.SIGCONT)
	defer signal.Stop(continued)
	if err := unix.Kill(ownProcessGroup, unix.SIGTSTP); err != nil {
		return err
	}
	// A stopped process wakes with its timer run out, perhaps before it hears why. So it waits more than once.
	for range stopPolls {
		if s.endsSoon(continued) {
			return nil
		}
	}
	_, _ = os.Stdout.WriteString("There is no shell to suspend to. Press Enter to go back to cellwire.\n")
	for !s.endsSoon(continued) {
		if s.terminal.ready(0) {
			var line [longestLine]byte
			_, err := s.terminal.keyboard.Read(line[:])
			return err
		}
	}
	return nil
}

// endsSoon waits one poll for the process to be continued, or for the program to end.
func (s suspension) endsSoon(continued <-chan os.Signal) bool {
	select {
	case <-continued:
		return true
	case <-s.terminal.Context.Done():
		return true
	case <-time.After(suspensionPoll):
		return false
	}
}
