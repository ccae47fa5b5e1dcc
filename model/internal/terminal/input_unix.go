//go:build unix

package terminal

import (
	"errors"
	"image"
	"io"
	"os"
	"time"

	tea "github.com/charmbracelet/bubbletea"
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
		splitter: &splitter{lookahead: keys, pastes: &t.pastes, send: t.Send, hear: t.hear},
	}
}

// takeLastAnswers reads those that are still to come once Bubble Tea has stopped reading, or the shell would get them.
func (t *Terminal) takeLastAnswers() {
	hear := func(answer string) {
		if attributesAnswer.MatchString(answer) {
			t.screen.answered()
		}
	}
	keys := lookahead{device: t.keyboard, ready: t.ready}
	last := splitter{lookahead: keys, pastes: new(pastes), send: func(tea.Msg) {}, hear: hear}
	for deadline := time.Now().Add(t.screen.patienceForAnswers()); t.screen.patienceForAnswers() > 0; {
		if _, hasMore := last.peek(0, max(0, time.Until(deadline))); !hasMore || time.Now().After(deadline) {
			return
		}
		last.token()
	}
}

// windowChar is zero if the system does not know the window's pixels. Rounding down leaves out xterm's border.
func (t *Terminal) windowChar() image.Point {
	size, err := unix.IoctlGetWinsize(int(os.Stdout.Fd()), unix.TIOCGWINSZ)
	if err != nil || t.screen == nil || size.Col == 0 || size.Row == 0 {
		return image.Point{}
	}
	return plausibleChar(image.Pt(int(size.Xpixel/size.Col), int(size.Ypixel/size.Row)))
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
