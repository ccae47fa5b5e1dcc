//go:build unix

package model

import (
	"errors"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/charmbracelet/x/ansi"
	"github.com/charmbracelet/x/term"

	"cellwire/model/internal/document"
)

func (u *user) hasEdited() *user { return u.sees("pop 3").types("k\r").sees("pop 4", "•") }

// isRestored checks the screen, the cursor, the mouse and the echo.
func (u *user) isRestored() *user {
	u.t.Helper()
	printed := u.printed()
	for off, on := range map[string]string{
		ansi.ResetModeAltScreenSaveCursor: ansi.SetModeAltScreenSaveCursor,
		ansi.ShowCursor:                   ansi.HideCursor,
		ansi.ResetModeMouseButtonEvent:    ansi.SetModeMouseButtonEvent,
		ansi.ResetModeBracketedPaste:      ansi.SetModeBracketedPaste,
	} {
		if strings.LastIndex(printed, off) < strings.LastIndex(printed, on) {
			u.t.Errorf("%q is still on", on)
		}
	}
	if err := must(u.pty.SyscallConn()).Control(func(fd uintptr) {
		if state, err := term.GetState(fd); err == nil && state.Lflag&syscall.ECHO == 0 {
			u.t.Error("the echo is still off")
		}
	}); err != nil {
		u.t.Fatal(err)
	}
	return u
}

func recovers(t *testing.T) {
	t.Helper()
	info := must(os.Stat(stateFiles(".recovery")[0]))
	if info.Mode().Perm() != 0o600 || must(os.Stat(".state/cellwire")).Mode().Perm() != 0o700 {
		t.Errorf("the recovery file has mode %v", info.Mode())
	}
	launch(t, "f.txt").sees("Restore").types("y").sees("pop 4").types("sq").seesExit(0)
	expectFile(t, "f.txt", ".o.\nooo\n...\n")
	if left := stateFiles(""); !slices.Equal(left, stateFiles("recent.json")) {
		t.Errorf("left %v", left)
	}
}

func withFile(t *testing.T) {
	inNewFolder(t)
	writeFile(t, "f.txt", level)
}

func TestEditsSurviveAKill(t *testing.T) {
	withFile(t)
	u := launch(t, "f.txt").hasEdited()
	u.waitsFor("a recovery file", func() bool { return len(stateFiles(".recovery")) == 1 })
	// A second copy is not offered the edits of one that runs, and keeps its own apart.
	second := launch(t, "f.txt").sees("pop 3").types("x").sees("pop 2")
	second.waitsFor("a second recovery file", func() bool { return len(stateFiles(".recovery")) == 2 })
	second.types("uq").seesExit(0)
	if err := u.command.Process.Kill(); err != nil {
		t.Fatal(err)
	}
	u.seesExit(-1)
	recovers(t)
}

func TestEditsSurviveEachSignal(t *testing.T) {
	for _, signal := range []os.Signal{syscall.SIGHUP, syscall.SIGTERM, syscall.SIGINT} {
		withFile(t)
		u := launch(t, "f.txt").hasEdited()
		if err := u.command.Process.Signal(signal); err != nil {
			t.Fatal(err)
		}
		u.seesExit(1).isRestored().sees("edits are kept in")
		recovers(t)
	}
}

func TestEditsSurviveAClosedTerminal(t *testing.T) {
	withFile(t)
	u := launch(t, "f.txt").hasEdited()
	if err := u.pty.Close(); err != nil {
		t.Fatal(err)
	}
	u.seesExit(1)
	recovers(t)
}

func TestEditsSurviveAPanicAnywhere(t *testing.T) {
	for key, trace := range map[string]string{
		"@": "in Update", "#": "in the runner", "$": "in a command", "%": "in a worker", "^": "nil pointer",
	} {
		withFile(t)
		c := cellwire()
		c.Path = must(os.Executable())
		c.Env = append(c.Env, faultyEditor+"=1")
		printed := attach(t, c, true).hasEdited().types(key).seesExit(1).isRestored().printed()
		hasTrace := strings.Contains(printed, trace) && strings.Contains(printed, "goroutine ")
		if !hasTrace || !strings.Contains(printed, ".recovery") {
			t.Errorf("%s: printed %q", trace, printed[max(0, len(printed)-600):])
		}
		recovers(t)
	}
}

func TestAnUnwritableStateFolderWarnsAndStopsNothing(t *testing.T) {
	withFile(t)
	writeFile(t, ".state", "a file is in the way")
	launch(t, "f.txt").hasEdited().sees("cannot be kept").types("s").sees("Saved").types("q").seesExit(0).isRestored()
}

func TestSuspendAndResumeKeepTheMouse(t *testing.T) {
	withFile(t)
	shell := cellwire()
	shell.Path, shell.Args = "/bin/sh", []string{"sh", "-i"}
	shell.Env = append(shell.Env, "PS1=ready>")
	u := attach(t, shell, true).sees("ready>").types(binary() + " f.txt\r").hasEdited()
	u.types("\x1a").sees("ready>", "Stopped").types("fg\r").sees("pop 4")
	u.waitsFor("the mouse", func() bool {
		printed := u.printed()
		on := strings.LastIndex(printed, ansi.SetModeMouseButtonEvent)
		return on > strings.LastIndex(printed, ansi.ResetModeMouseButtonEvent)
	})
	u.types("qD").waitsFor("a third prompt", func() bool { return strings.Count(u.screen(), "ready>") == 3 })
	u.types("exit 0\r").seesExit(0)

	launch(t, "f.txt").sees("pop 3").types("\x1a").sees("no shell").isRestored().types("\r").sees("pop 3").
		types("q").seesExit(0)
}

func TestKeysWorkWhileTheTerminalTakesNothing(t *testing.T) {
	inNewFolder(t)
	u := launch(t, "soup.txt", "--size", "150x80", "--random", "0.4", "--play", "--speed", "max").sees("▶")
	u.mutex.Lock()
	defer u.mutex.Unlock()
	u.types(strings.Repeat("[]", 200) + "s")
	for timeout := time.After(patience); document.DiskStateOf("soup.txt").Size == 0; {
		select {
		case <-timeout:
			t.Fatal("the save never came")
		case <-time.After(10 * time.Millisecond):
		}
	}
}

func TestAFileNameStaysText(t *testing.T) {
	inNewFolder(t)
	const name = "a\x1b]0;title\a\x1b[31m.txt"
	writeFile(t, name, level)
	u := launch(t, name).sees(`a\x1b]0;`).types("xs").sees("Saved").types("o").sees("Open")
	u.types("\x1bS").sees("Save as").types("\x1bq").seesExit(0)
	if strings.Contains(u.printed(), "\x1b]0;title") {
		t.Error("the name reached the terminal")
	}
}

func TestAClosedPipeEndsARunQuietly(t *testing.T) {
	inNewFolder(t)
	c := cellwire("run", "--size", "2000x2000", "--random", "0.5")
	var complaints strings.Builder
	c.Stderr = &complaints
	pipe := must(c.StdoutPipe())
	if err := errors.Join(c.Start(), pipe.Close()); err != nil {
		t.Fatal(err)
	}
	_ = c.Wait()
	if complaints.Len() > 0 {
		t.Error(complaints.String())
	}
}

func TestASignalDuringAnExportLeavesNoTemporaryFile(t *testing.T) {
	inNewFolder(t)
	temporaries := func() []string { return must(filepath.Glob(".cellwire-*.tmp")) }
	// The picture takes long enough to write that the signal finds it half done.
	u := launch(t, "--size", "6000x6000", "--random", "0.5").sees("paused", "6000×6000").types(":export a.png\r")
	u.waitsFor("the export to start", func() bool { return len(temporaries()) > 0 })
	if err := u.command.Process.Signal(syscall.SIGTERM); err != nil {
		t.Fatal(err)
	}
	u.seesExit(1)
	if left := temporaries(); len(left) > 0 {
		t.Errorf("left %v", left)
	}
}

func TestOpeningAPipeThatSendsNothingCanBeCancelled(t *testing.T) {
	inNewFolder(t)
	if err := syscall.Mkfifo("pipe", 0o600); err != nil {
		t.Fatal(err)
	}
	u := launch(t, "pipe").sees("Opening…").types(escape).sees("Cancelled; this is a blank board")
	u.types("q").seesExit(0)
}

func TestThreeBoardsSurviveAKill(t *testing.T) {
	for _, again := range [][]string{nil, {"f.txt"}, {"f.txt", "new.rle"}} {
		withFile(t)
		u := launch(t, "f.txt", "new.rle").sees("new.rle").hasEdited()
		u.types("}\rl\r").sees("pop 2").types("\x14\r").sees("[untitled •]")
		u.waitsFor("three recovery files", func() bool { return len(stateFiles(".recovery")) == 3 })
		u.types("{").sees("pop 2")
		if err := u.command.Process.Kill(); err != nil {
			t.Fatal(err)
		}
		u.seesExit(-1)

		u = launch(t, again...).sees("3 boards (f.txt, new.rle, an untitled board)").types("y")
		u.sees("[f.txt •] new.rle •  untitled • ", "pop 4")
		u.types("s}").sees("[new.rle •]", "pop 2").types("}").sees("[untitled •]", "pop 1").types("qDD").seesExit(0)
		expectFile(t, "f.txt", ".o.\nooo\n...\n")
		if left := stateFiles(".recovery"); len(left) > 0 {
			t.Errorf("left %v", left)
		}
	}
}
