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

// Suspend stops the program until fg, and then turns the mouse on again.
func (t *Terminal) Suspend() tea.Cmd {
	return tea.Exec(suspension{t}, func(error) tea.Msg { return tea.EnableMouseCellMotion() })
}

type suspension struct{ t *Terminal }

func (suspension) SetStdin(io.Reader)  {}
func (suspension) SetStdout(io.Writer) {}
func (suspension) SetStderr(io.Writer) {}

// Run is Bubble Tea's own suspend, but that would wait for ever where no shell
// controls jobs and the system ignores the signal, as under `xterm -e`.
func (s suspension) Run() error {
	continued := make(chan os.Signal, 1)
	signal.Notify(continued, unix.SIGCONT)
	defer signal.Stop(continued)
	if err := unix.Kill(0, unix.SIGTSTP); err != nil {
		return err
	}
	for waited := 0; ; waited++ {
		select {
		case <-continued:
			return nil
		case <-s.t.Context.Done():
			return nil
		case <-time.After(100 * time.Millisecond):
		}
		if waited == 2 {
			_, _ = os.Stdout.WriteString("There is no shell to suspend to. Press Enter to go back to cellwire.\n")
		} else if waited > 2 && s.t.ready(0) {
			_, err := s.t.keyboard.Read(make([]byte, 1024))
			return err
		}
	}
}
