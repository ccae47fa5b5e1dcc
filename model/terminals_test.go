//go:build unix

package model

import (
	"regexp"
	"strings"
	"syscall"
	"testing"
	"unicode"

	"github.com/charmbracelet/x/ansi"
)

// launchIn runs the editor with more variables in its environment.
func launchIn(t *testing.T, environment string, args ...string) *user {
	c := cellwire(args...)
	c.Env = append(c.Env, strings.Fields(environment)...)
	return attach(t, c, true)
}

func TestAnUnmarkedPasteRunsNoKeys(t *testing.T) {
	withFile(t)
	u := launch(t, "f.txt").hasEdited()
	u.types("#C saves and quits: sq\rx = 3, y = 3, rule = B3/S23\rbo$2bo$3o!\r").sees("enter stamp", "pop 4")
	expectFile(t, "f.txt", level)
	u.types(escape + "2j\r:wq\r").seesExit(0)
	expectFile(t, "f.txt", ".o.\nooo\n.o.\n")
}

func TestFunctionKeysAndReportsEditNothing(t *testing.T) {
	withFile(t)
	const linuxConsole = "\x1b[[A\x1b[[B\x1b[[C\x1b[[D\x1b[[E"
	const others = "\x1b[3$\x1bOx\x1b[120;5u\x1b[?62;4c\x1bP>|xterm\x1b\\\x1b[O\x1b[I"
	u := launchIn(t, "TERM=linux", "f.txt").sees("pop 3")
	u.types("v"+linuxConsole+others+"l").sees("selected 2×1", "bounded", "pop 3")
	u.types("q").seesExit(0)
}

func TestEveryColourTerminalGetsColour(t *testing.T) {
	withFile(t)
	colour := regexp.MustCompile(`\x1b\[(1;)?[39][0-8][;m]`)
	for name := range strings.FieldsSeq("screen tmux foot st putty rxvt-unicode vt100") {
		printed := launchIn(t, "TERM="+name, "f.txt").sees("pop 3").types("q").seesExit(0).printed()
		if coloured := colour.MatchString(printed); coloured != (name != "vt100") {
			t.Errorf("%s has colour: %v", name, coloured)
		}
	}
}

func TestADumbTerminalIsRefusedInPlainText(t *testing.T) {
	withFile(t)
	printed := launchIn(t, "TERM=dumb", "f.txt").seesExit(1).printed()
	if !strings.Contains(printed, "dumb") || strings.Contains(printed, escape) {
		t.Errorf("printed %q", printed)
	}
}

func TestALocaleWithoutUTF8GetsASCII(t *testing.T) {
	withFile(t)
	u := launchIn(t, "LC_ALL=C", "f.txt").sees("pop 3").types("?").sees("move the cursor").types("qq").seesExit(0)
	if strings.ContainsFunc(u.printed(), func(r rune) bool { return r > unicode.MaxASCII }) {
		t.Errorf("printed %q", u.printed())
	}
}

func (u *user) signals(signal syscall.Signal) *user {
	u.t.Helper()
	if err := u.command.Process.Signal(signal); err != nil {
		u.t.Fatal(err)
	}
	return u
}

func TestAStopFromOutsideRestoresTheTerminal(t *testing.T) {
	withFile(t)
	u := launch(t, "f.txt").hasEdited()
	for times := 1; times <= 2; times++ {
		u.signals(syscall.SIGTSTP).waitsFor("the stop", func() bool {
			return strings.Count(u.printed(), "no shell") == times
		})
		u.isRestored().signals(syscall.SIGCONT).waitsFor("the mouse", func() bool {
			return strings.Count(u.printed(), ansi.SetModeMouseButtonEvent) > times
		})
	}
	u.sees("pop 4").types("sq").seesExit(0).isRestored()
}
