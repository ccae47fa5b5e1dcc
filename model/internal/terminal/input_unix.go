//go:build unix

package terminal

import (
	"errors"
	"io"
	"os"
	"time"

	tea "github.com/charmbracelet/bubbletea"
	"golang.org/x/sys/unix"
)

const (
	keyboardPath = "/dev/tty"
	hearsAnswers = true
)

// splitFile is still a file, so that Bubble Tea can make it raw and wait on it.
type splitFile struct {
	*os.File
	splitter *splitter
}

func (f splitFile) Read(p []byte) (int, error) { return f.splitter.Read(p) }

func (t *Terminal) input() io.Reader {
	fd := int(t.keyboard.Fd())
	// On macOS, poll does not work on a terminal.
	ready := func(wait time.Duration) bool {
		for {
			var readable unix.FdSet
			readable.Set(fd)
			timeout := unix.NsecToTimeval(wait.Nanoseconds())
			if n, err := unix.Select(fd+1, &readable, nil, nil, &timeout); !errors.Is(err, unix.EINTR) {
				return n > 0
			}
		}
	}
	return splitFile{t.keyboard, &splitter{device: t.keyboard, ready: ready, pastes: &t.pastes, send: func(msg tea.Msg) { t.Send(msg) }}}
}
