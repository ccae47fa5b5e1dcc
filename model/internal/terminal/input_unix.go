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
)

// splitFile is still a file, so that Bubble Tea can make it raw and wait on it.
type splitFile struct {
	*os.File
	host     Host
	splitter *splitter
}

func (f splitFile) Read(p []byte) (n int, err error) {
	defer f.host.Catch()
	if n, err = f.splitter.Read(p); err != nil {
		f.host.End(ErrClosed)
	}
	return n, err
}

func (t *Terminal) input() io.Reader {
	return splitFile{t.keyboard, t.Host, &splitter{device: t.keyboard, ready: t.ready, pastes: &t.pastes, send: t.Send}}
}

// ready uses select, since poll does not work on a terminal on macOS.
func (t *Terminal) ready(wait time.Duration) bool {
	for fd := int(t.keyboard.Fd()); ; {
		var readable unix.FdSet
		readable.Set(fd)
		timeout := unix.NsecToTimeval(wait.Nanoseconds())
		if n, err := unix.Select(fd+1, &readable, nil, nil, &timeout); !errors.Is(err, unix.EINTR) {
			return n > 0
		}
	}
}
