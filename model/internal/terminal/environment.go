package terminal

import (
	"cmp"
	"io"
	"os"
	"regexp"
	"runtime"

	"github.com/charmbracelet/colorprofile"
	"github.com/muesli/termenv"
	"github.com/xo/terminfo"
)

// Colours is how many the terminal has, by the environment and terminfo.
func Colours() termenv.Profile {
	entry, _ := terminfo.LoadFromEnv() // Without an entry, the name must do.
	return coloursOf(entry)
}

// profiles gives Lip Gloss's word for each of colorprofile's that has colours.
var profiles = map[colorprofile.Profile]termenv.Profile{
	colorprofile.ANSI:      termenv.ANSI,
	colorprofile.ANSI256:   termenv.ANSI256,
	colorprofile.TrueColor: termenv.TrueColor,
}

// coloursOf does without colorprofile.Detect, which runs tmux and waits for it.
func coloursOf(entry *terminfo.Terminfo) termenv.Profile {
	name := os.Getenv("TERM")
	// Only termenv takes any value of NO_COLOR, and COLORTERM under tmux.
	output := termenv.NewOutput(io.Discard, termenv.WithTTY(true))
	declared := output.EnvColorProfile()
	if output.EnvNoColor() || isMonochrome(name, entry) {
		return declared
	}
	found := colorprofile.Env(os.Environ())
	if entry != nil {
		found = max(found, colorprofile.Terminfo(name))
	}
	// Of an entry, colorprofile reads only whether it has true colour.
	if entry != nil && entry.Num(terminfo.MaxColors) >= 256 {
		found = max(found, colorprofile.ANSI256)
	}
	if profile, coloured := profiles[found]; coloured {
		return min(profile, declared) // The richer, the lower.
	}
	return declared
}

var decTerminal = regexp.MustCompile(`^vt\d`)

// isMonochrome is needed since colorprofile grants 16 colours to any terminal that has a name.
func isMonochrome(name string, entry *terminfo.Terminfo) bool {
	const fewestColours = 8
	if entry == nil {
		return decTerminal.MatchString(name)
	}
	return entry.Num(terminfo.MaxColors) < fewestColours
}

var utf8Codeset = regexp.MustCompile(`(?i)utf-?8`)

// LacksUnicode reports whether the locale names another encoding than UTF-8. No locale at all, as in most
// containers, says nothing of the terminal. Nor does one on Windows, whose console takes Unicode as it is.
func LacksUnicode() bool {
	locale := cmp.Or(os.Getenv("LC_ALL"), os.Getenv("LC_CTYPE"), os.Getenv("LANG"))
	return runtime.GOOS != "windows" && locale != "" && !utf8Codeset.MatchString(locale)
}

// isDumb is true of a terminal that only prints lines.
func isDumb() bool { return os.Getenv("TERM") == "dumb" }
