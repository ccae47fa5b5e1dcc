// Package cli is the command line: its grammar, a few lines a command, and the advice and exit codes for errors.
// It alone names flags.
package cli

import (
	"cmp"
	"context"
	"io"
	"os"
	"runtime/debug"
	"slices"

	"github.com/alecthomas/kong"

	"cellwire/model/headless"
	"cellwire/patterns"
)

// Run does what some arguments say, and gives the exit code. The editor takes the terminal, whatever the streams are.
func Run(args []string, stdin io.Reader, stdout, stderr io.Writer) (exitCode int) {
	// overhead is the memory that the program needs beside its boards.
	const overhead = 24 << 20
	if len(args) > 3 && args[0] == "completion" && args[2] == "--" {
		complete(stdout, args[3:len(args)-1], args[len(args)-1])
		return exitSuccess
	}
	var line commandLine
	command, err := line.parse(args, stdout, stderr)
	if err != nil || command == nil {
		return finish(stderr, err)
	}
	// The engine keeps within the limit; this makes Go hand back its garbage in time.
	debug.SetMemoryLimit(line.Flags.Memory.limit() + overhead)
	command.BindTo(context.Background(), (*context.Context)(nil))
	return finish(stderr, command.Run(headless.Commands{
		Output:   stdout,
		Progress: stderr,
		Notify:   func(notice patterns.Notice) { tell(stderr, withRemedy(notice.Text, notice.Remedy)) },
		Open:     line.Flags.openOptions(stdin),
		Engine:   line.Flags.engineOptions(),
	}))
}

// parse gives no command if it has itself answered --help or --version.
func (line *commandLine) parse(args []string, stdout, stderr io.Writer) (*kong.Context, error) {
	answered := false
	texts := flagTexts{}
	exit := kong.Exit(func(int) { answered = true })
	parser := line.parser(kong.Writers(stdout, stderr), exit, kong.Help(printHelp), kong.PostBuild(texts.intercept))
	command, err := parser.Parse(asFlags(args))
	if answered {
		return nil, nil
	}
	if err == nil {
		err = texts.unmarshal(command.Flags())
	}
	if err == nil && command.Selected().Name == "play" {
		err = line.Play.settle(&line.Flags)
	}
	if err == nil {
		pattern := cmp.Or(line.Play.Pattern, line.Run.Pattern, line.Info.Pattern, line.Identify.Pattern)
		err = line.Flags.Rule.find(pattern, line.Flags.openOptions(nil))
	}
	if err != nil {
		return nil, lineError{err}
	}
	return command, nil
}

// asFlags takes `help` and `version` for the flags, unless a file has that name.
// Such a file also wins over a bare command that the first release lacked, since that opened it.
func asFlags(args []string) []string {
	if len(args) == 0 {
		return args
	}
	_, err := os.Stat(args[0])
	switch isFile := err == nil; {
	case isFile && len(args) == 1 && slices.Contains([]string{"compile", "search", "settings", "completion"}, args[0]):
		return []string{"play", args[0]}
	case !isFile && (args[0] == "help" || args[0] == "version"):
		return slices.Concat(args[1:], []string{"--" + args[0]})
	}
	return args
}
