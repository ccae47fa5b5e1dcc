//go:build unix

package terminal

import (
	"errors"
	"io"
	"os"
	"time"

	"golang.org/x/sys/unix"
)

const (
	keyboardPath = "/dev/tty"
	hearsAnswers = true
	hasConsole   = false
)

// splitFile is still a file, so that Bubble Tea can make it raw and wait on it.
type splitFile struct {
	*os.File
	host     Host
	splitter *splitter
}

func (f splitFile) Read(p []byte) (int, error) {
	defer f.host.Catch()
	n, err := f.splitter.Read(p)
	if err != nil {
		f.host.End(ErrClosed)
	}
	return n, err
}

func (t *Terminal) input() io.Reader {
	keys := lookahead{device: t.keyboard, ready: t.ready}
	return splitFile{
		File:     t.keyboard,
		host:     t.Host,
		splitter: &splitter{lookahead: keys, pastes: &t.pastes, send: t.Send},
	}
}

// ready uses select, since poll does not work on a terminal on macOS.
func (t *Terminal) ready(wait time.Duration) bool {
	fd := int(t.keyboard.Fd())
	for {
		var readable unix.FdSet
		readable.Set(fd)
		timeout := unix.NsecToTimeval(wait.Nanoseconds())
		n, err := unix.Select(fd+1, &readable, nil, nil, &timeout)
		if !errors.Is(err, unix.EINTR) {
			return n > 0
		}
	}
}
