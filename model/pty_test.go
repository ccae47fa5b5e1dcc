//go:build unix

package model

import (
	"bytes"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"sync"
	"syscall"
	"testing"
	"time"

	"github.com/charmbracelet/x/vt"
	"github.com/creack/pty"
)

var binary = sync.OnceValue(func() string {
	path := filepath.Join(scratch, "cellwire")
	build := exec.Command("go", "build", "-o", path, ".")
	build.Dir = source
	if log, err := build.CombinedOutput(); err != nil {
		panic(string(log))
	}
	return path
})

// user sits at a terminal in which the real binary runs.
type user struct {
	t       testing.TB
	command *exec.Cmd
	pty     *os.File
	exited  chan struct{}
	changed chan struct{}

	mutex    sync.Mutex
	terminal *vt.Emulator
	output   bytes.Buffer
	// rate limits the bytes a second that the terminal takes, unless it is 0.
	rate int
	// answer, unless nil, gives the replies to what has just been added to the output.
	answer func() string
	// inPicture is set while the output is within one.
	inPicture bool
}

// inNewFolder moves the test to an empty folder, which also holds the program's state.
func inNewFolder(t testing.TB) {
	binary()
	t.Chdir(t.TempDir())
}

func cellwire(args ...string) *exec.Cmd {
	c := exec.Command(binary(), args...)
	c.Env = []string{
		"TERM=xterm-256color",
		"LANG=C.UTF-8",
		"HOME=" + must(os.Getwd()),
		"XDG_STATE_HOME=" + must(filepath.Abs(".state")),
	}
	return c
}

func launch(t testing.TB, args ...string) *user { return attach(t, cellwire(args...), true) }

// attach runs a command on a new terminal of 80×24, which answers queries or stays mute.
func attach(t testing.TB, c *exec.Cmd, answers bool) *user {
	u := &user{
		t:        t,
		command:  c,
		terminal: vt.NewEmulator(80, 24),
		exited:   make(chan struct{}),
		changed:  make(chan struct{}, 1),
	}
	controlling := &syscall.SysProcAttr{Setsid: true, Setctty: true, Ctty: 1}
	u.pty = must(pty.StartWithAttrs(c, &pty.Winsize{Cols: 80, Rows: 24}, controlling))
	// Non-blocking, so that closing it hangs up at once.
	fd := must(syscall.Dup(int(u.pty.Fd())))
	syscall.CloseOnExec(fd)
	_ = u.pty.Close()
	_ = syscall.SetNonblock(fd, true)
	u.pty = os.NewFile(uintptr(fd), "pty")
	replies := io.Discard
	if answers {
		replies = u.pty
	}
	go func() {
		_, _ = io.Copy(replies, u.terminal)
		_, _ = io.Copy(io.Discard, u.terminal)
	}()
	go func() {
		_, _ = io.Copy(u, u.pty)
		_ = c.Wait()
		close(u.exited)
	}()
	t.Cleanup(func() {
		_ = c.Process.Kill()
		_ = u.pty.Close()
		<-u.exited
	})
	return u
}

func (u *user) Write(data []byte) (int, error) {
	u.mutex.Lock()
	if rate := u.rate; rate > 0 {
		u.mutex.Unlock()
		<-time.After(time.Duration(len(data)) * time.Second / time.Duration(rate))
		u.mutex.Lock()
	}
	defer u.mutex.Unlock()
	u.output.Write(data)
	if u.answer != nil {
		_, _ = u.pty.WriteString(u.answer()) // The program may have ended.
	}
	select {
	case u.changed <- struct{}{}:
	default:
	}
	_, err := u.terminal.Write(u.withoutPixels(data))
	return len(data), err
}

// withoutPixels empties the pictures, on which the emulator would spend more time than the program does.
func (u *user) withoutPixels(data []byte) (rest []byte) {
	for i, part := range bytes.Split(data, []byte("\x1b")) {
		if i > 0 {
			rest = append(rest, "\x1b"...)
			u.inPicture = bytes.HasPrefix(part, []byte("_G")) || bytes.HasPrefix(part, []byte("P"))
		}
		switch {
		case !u.inPicture:
			rest = append(rest, part...)
		case i > 0:
			rest = append(rest, part[0])
		}
	}
	return rest
}

func (u *user) screen() string {
	u.mutex.Lock()
	defer u.mutex.Unlock()
	return u.terminal.String()
}

func (u *user) printed() string {
	u.mutex.Lock()
	defer u.mutex.Unlock()
	return u.output.String()
}

func (u *user) types(keys string) *user {
	u.t.Helper()
	if _, err := u.pty.WriteString(keys); err != nil {
		u.t.Fatal(err)
	}
	return u
}

func (u *user) waitsFor(what string, holds func() bool) *user {
	u.t.Helper()
	timeout, poll := time.After(patience), time.Tick(20*time.Millisecond)
	for !holds() {
		select {
		case <-u.changed:
		case <-poll:
		case <-timeout:
			u.t.Fatalf("waited in vain for %s on\n%s", what, u.screen())
		}
	}
	return u
}

func (u *user) sees(texts ...string) *user {
	u.t.Helper()
	return u.waitsFor(fmt.Sprintf("%q", texts), func() bool {
		screen := u.screen()
		for _, text := range texts {
			if !strings.Contains(screen, text) {
				return false
			}
		}
		return true
	})
}

func (u *user) resizes(width, height int) *user {
	u.mutex.Lock()
	defer u.mutex.Unlock()
	u.terminal.Resize(width, height)
	if err := pty.Setsize(u.pty, &pty.Winsize{Cols: uint16(width), Rows: uint16(height)}); err != nil {
		u.t.Fatal(err)
	}
	return u
}

func (u *user) seesExit(code int) *user {
	u.t.Helper()
	select {
	case <-u.exited:
	case <-time.After(patience):
		u.t.Fatalf("still running:\n%s", u.screen())
	}
	if got := u.command.ProcessState.ExitCode(); got != code {
		u.t.Fatalf("exit %d, want %d:\n%s", got, code, u.screen())
	}
	return u
}
