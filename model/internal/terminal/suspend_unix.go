//go:build unix

package terminal

import (
	"io"
	"os"
	"os/signal"
	"sync/atomic"
	"time"

	tea "github.com/charmbracelet/bubbletea"
	"golang.org/x/sys/unix"
)

const (
	suspensionPoll  = 100 * time.Millisecond
	ownProcessGroup = 0
	longestLine     = 1024
)

// jobControl is what the watcher of signals shares with a suspension.
type jobControl struct {
	// away is set from when the terminal is to be handed back until it has been taken again.
	away atomic.Bool
	// continued and toldToStop hear of a SIGCONT and a SIGTSTP that come meanwhile.
	continued, toldToStop flag
}

// A flag stays raised until somebody receives from it.
type flag chan struct{}

func (f flag) raise() {
	select {
	case f <- struct{}{}:
	default:
	}
}

func (f flag) lower() {
	select {
	case <-f:
	default:
	}
}

// WatchSignals restores the terminal before a SIGTSTP stops the program, and takes it again at any SIGCONT.
func (t *Terminal) WatchSignals() {
	t.jobControl.continued = make(flag, 1)
	t.jobControl.toldToStop = make(flag, 1)
	signals := make(chan os.Signal, 2)
	signal.Notify(signals, unix.SIGTSTP, unix.SIGCONT)
	go func() {
		defer t.Catch()
		defer signal.Stop(signals)
		for {
			select {
			case heard := <-signals:
				t.answer(heard)
			case <-t.Context.Done():
				return
			}
		}
	}()
}

func (t *Terminal) answer(heard os.Signal) {
	away := t.jobControl.away.Load()
	switch {
	case heard == unix.SIGTSTP && away:
		t.jobControl.toldToStop.raise()
	case heard == unix.SIGTSTP:
		t.leaveFor(t.stop)
	case away:
		t.jobControl.continued.raise()
	default:
		// After a SIGSTOP, which cannot be heard, a shell has set its own modes and written over the screen.
		t.leaveFor(func() error { return nil })
	}
}

// Suspend stops the program, with the rest of its job, until fg.
func (t *Terminal) Suspend() tea.Cmd {
	return func() tea.Msg {
		t.leaveFor(t.stopJob)
		return nil
	}
}

// leaveFor restores the terminal for as long as wait takes, unless it is restored already.
func (t *Terminal) leaveFor(wait func() error) {
	if wasAway := t.jobControl.away.Swap(true); !wasAway {
		t.Send(tea.Exec(absence(wait), t.comeBack)())
	}
}

func (t *Terminal) comeBack(error) tea.Msg {
	t.jobControl.away.Store(false)
	t.jobControl.continued.lower()
	return tea.EnableMouseCellMotion()
}

// absence is a function as a tea.ExecCommand.
type absence func() error

func (a absence) Run() error        { return a() }
func (absence) SetStdin(io.Reader)  {}
func (absence) SetStdout(io.Writer) {}
func (absence) SetStderr(io.Writer) {}

// stopJob does what the terminal would do at ctrl+z, were it not raw.
func (t *Terminal) stopJob() error {
	t.jobControl.toldToStop.lower()
	if err := unix.Kill(ownProcessGroup, unix.SIGTSTP); err != nil {
		return err
	}
	// The signal comes back to this program too. Heard only after fg, it would stop it again.
	select {
	case <-t.jobControl.toldToStop:
		return t.stop()
	case <-t.jobControl.continued:
	case <-t.Context.Done():
	}
	return nil
}

// stop uses SIGSTOP, since Go never again lets SIGTSTP stop a program that has once listened for it.
func (t *Terminal) stop() error {
	switch {
	case len(t.jobControl.continued) > 0:
		return nil
	case !hasShell():
		return t.awaitEnter()
	}
	if err := unix.Kill(os.Getpid(), unix.SIGSTOP); err != nil {
		return err
	}
	select {
	case <-t.jobControl.continued:
	case <-t.Context.Done():
	}
	return nil
}

// hasShell reports whether something controls jobs, and so has given this one a group apart from the session's own.
// Under `xterm -e` nothing does, and a stopped program would stay so for ever.
func hasShell() bool {
	const self = 0
	session, _ := unix.Getsid(self) // Neither can fail for the caller itself.
	group, _ := unix.Getpgid(self)
	return group != session
}

func (t *Terminal) awaitEnter() error {
	_, _ = os.Stdout.WriteString("There is no shell to suspend to. Press Enter to go back to cellwire.\n")
	for !t.ready(0) {
		select {
		case <-t.jobControl.continued:
			return nil
		case <-t.Context.Done():
			return nil
		case <-time.After(suspensionPoll):
		}
	}
	var line [longestLine]byte
	_, err := t.keyboard.Read(line[:])
	return err
}
