package cli

import (
	"errors"
	"fmt"
	"io"
	"strings"
	"syscall"

	"cellwire/engine"
	"cellwire/engine/analysis"
	"cellwire/model"
	"cellwire/model/headless"
	"cellwire/patterns"
)

const (
	exitSuccess = 0
	exitFailure = 1
	exitUsage   = 2
)

// lineError is a fault in the command line itself.
type lineError struct{ error }

func (e lineError) Unwrap() error { return e.error }

// finish reports how a command ended, and gives the exit code.
func finish(stderr io.Writer, err error) int {
	if crash, crashed := errors.AsType[*model.PanicError](err); crashed {
		for line := range strings.Lines(crash.Trace) {
			_, _ = fmt.Fprintln(stderr, patterns.Printable(strings.TrimSuffix(line, "\n")))
		}
	}
	switch {
	case err == nil || errors.Is(err, syscall.EPIPE):
		return exitSuccess
	case isWrongUsage(err):
		tell(stderr, withAdvice(err)+" (see cellwire --help)")
		return exitUsage
	}
	tell(stderr, withAdvice(err))
	return exitFailure
}

func isWrongUsage(err error) bool {
	if _, inLine := errors.AsType[lineError](err); inLine {
		pastALimit := errors.Is(err, patterns.ErrTooLarge) || errors.Is(err, engine.ErrRange)
		return !pastALimit
	}
	return errors.Is(err, headless.ErrNoPattern) ||
		errors.Is(err, headless.ErrPictureOnTerminal) ||
		errors.Is(err, headless.ErrNoPicture) ||
		errors.Is(err, patterns.ErrNothingToFill)
}

// withAdvice words an error with what to type next.
func withAdvice(err error) string {
	text := err.Error()
	missing, isMissing := errors.AsType[*patterns.NotFoundError](err)
	switch {
	case isMissing && missing.Nearest == "":
		return text + "; `cellwire list` shows the library"
	case errors.Is(err, headless.ErrNoPattern):
		return "name a PATTERN, or give --size"
	case errors.Is(err, headless.ErrNoMatch):
		return text + "; `cellwire list` shows all of it"
	case errors.Is(err, headless.ErrPictureOnTerminal):
		return text + "; name a file with -o"
	case errors.Is(err, headless.ErrNoPicture):
		return text + "; name a .png, .gif or .svg with -o"
	case errors.Is(err, patterns.ErrNothingToFill):
		return text + ", as in --random 0.3 --size 80x40"
	case errors.Is(err, analysis.ErrNoProbe):
		return text + "; put one on a wire with a line such as `! probe: out 29,2`"
	case errors.Is(err, analysis.ErrNoStream):
		return text + "; add lines such as `! send: A 1011` and `! expect: out = 1011 from 29`"
	case errors.Is(err, analysis.ErrEndless):
		return text + "; say with -n how long to run"
	case errors.Is(err, model.ErrNotATerminal):
		return text + "; to write a pattern to a file or a pipe, use `cellwire run`"
	}
	return withRemedy(text, patterns.RemedyFor(err))
}

func withRemedy(text string, remedy patterns.Remedy) string {
	switch remedy.Option {
	case "":
		return text
	case headless.EngineOption: // It tells a consequence, where the others offer a way out.
		return fmt.Sprintf("%s, so %s %s", text, spell(remedy), remedy.Effect)
	}
	return fmt.Sprintf("%s; %s %s", text, spell(remedy), remedy.Effect)
}

// spell gives a remedy as it is typed. Each flag has the name of its option.
func spell(remedy patterns.Remedy) string {
	if remedy.Option == patterns.SymbolsOption && remedy.Value != "" {
		// Symbols may mean something to a shell, and after a space a leading dash would start a flag.
		joint := " "
		if strings.HasPrefix(remedy.Value, "-") {
			joint = "="
		}
		return fmt.Sprintf("--%s%s'%s'", remedy.Option, joint, strings.ReplaceAll(remedy.Value, "'", `'\''`))
	}
	return strings.TrimSpace(fmt.Sprintf("--%s %s", remedy.Option, remedy.Value))
}

func tell(stderr io.Writer, text string) {
	_, _ = fmt.Fprintln(stderr, "cellwire: "+patterns.Printable(text))
}
