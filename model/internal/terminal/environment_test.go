//go:build unix

package terminal

import (
	"strings"
	"testing"

	"github.com/muesli/termenv"
	"github.com/xo/terminfo"
)

// inEnvironment sets variables, written as a shell takes them, and empties all others that matter.
func inEnvironment(t *testing.T, assignments string) {
	const variables = "TERM COLORTERM TERM_PROGRAM NO_COLOR CLICOLOR CLICOLOR_FORCE WT_SESSION GOOGLE_CLOUD_SHELL " +
		"LC_ALL LC_CTYPE LANG"
	for name := range strings.FieldsSeq(variables) {
		t.Setenv(name, "")
	}
	for assignment := range strings.FieldsSeq(assignments) {
		name, value, _ := strings.Cut(assignment, "=")
		t.Setenv(name, value)
	}
}

func TestATerminalsNameGivesItsColours(t *testing.T) {
	for environment, want := range map[string]termenv.Profile{
		"TERM=screen":                       termenv.ANSI256,
		"TERM=tmux":                         termenv.ANSI256,
		"TERM=foot":                         termenv.TrueColor,
		"TERM=st":                           termenv.TrueColor,
		"TERM=putty":                        termenv.ANSI,
		"TERM=rxvt-unicode":                 termenv.ANSI,
		"TERM=linux":                        termenv.ANSI,
		"TERM=xterm-256color":               termenv.ANSI256,
		"TERM=xterm COLORTERM=truecolor":    termenv.TrueColor,
		"TERM=vt100":                        termenv.Ascii,
		"TERM=foot NO_COLOR=please":         termenv.Ascii,
		"TERM=xterm-256color CLICOLOR=0":    termenv.Ascii,
		"TERM=vt100 CLICOLOR_FORCE=1":       termenv.ANSI,
		"TERM=screen NO_COLOR=1 CLICOLOR=1": termenv.Ascii,
	} {
		inEnvironment(t, environment)
		if got := coloursOf(nil); got != want {
			t.Errorf("%s gives %s, want %s", environment, got.Name(), want.Name())
		}
	}
}

func TestTerminfoKnowsMoreThanAName(t *testing.T) {
	inEnvironment(t, "TERM=unheard-of")
	for colours, want := range map[int]termenv.Profile{-1: termenv.Ascii, 8: termenv.ANSI, 256: termenv.ANSI256} {
		entry := &terminfo.Terminfo{Nums: map[int]int{terminfo.MaxColors: colours}}
		if got := coloursOf(entry); got != want {
			t.Errorf("%d colours give %s, want %s", colours, got.Name(), want.Name())
		}
	}
}

func TestTheFirstLocaleThatIsSetTellsOfUnicode(t *testing.T) {
	for environment, lacks := range map[string]bool{
		"":                              false,
		"LANG=C":                        true,
		"LANG=de_DE.ISO-8859-1":         true,
		"LANG=en_US.utf8":               false,
		"LANG=C LC_CTYPE=UTF-8":         false,
		"LC_CTYPE=C.UTF-8 LC_ALL=POSIX": true,
	} {
		inEnvironment(t, environment)
		if LacksUnicode() != lacks {
			t.Errorf("%q gives %v", environment, !lacks)
		}
	}
}
