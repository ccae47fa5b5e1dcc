package cli

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"math/rand/v2"
	"slices"
	"strings"

	"github.com/alecthomas/kong"

	"cellwire/engine"
	"cellwire/engine/search"
	"cellwire/patterns"
	"cellwire/patterns/palette"
)

const description = `Edit and play Conway's Life and WireWorld in the terminal.

PATTERN is a file, - for standard input, a library name, an apgcode, a soup such as soup:ROOT123, or a generated
graph such as penrose:6.

Examples:

  cellwire                                  play the Gosper glider gun
  cellwire mine.txt                         edit a file, or start it
  cellwire mine.rle snark eater             three boards, as tabs
  cellwire --random 0.3 --size 200x100 --play
  cellwire run glider -n 1e6 -o far.rle     advance and save
  cellwire run pulsar -o pulsar.gif         export an animation
  cellwire identify acorn
  cellwire search --soups 1e5               take a census of random soups
  cellwire check half-adder
  cellwire compile 'Cout,S = A + B + Cin' -o adder.txt`

type commandLine struct {
	Play     playCommand     `cmd:"" default:"withargs" help:"Edit and play (the default)."`
	Run      runCommand      `cmd:"" help:"Advance a pattern and write it."`
	Info     infoCommand     `cmd:"" help:"Advance a pattern and describe it."`
	List     listCommand     `cmd:"" help:"List the library: built-in patterns, and your own."`
	Identify identifyCommand `cmd:"" help:"Tell what a pattern is, or what it becomes."`
	Search   searchCommand   `cmd:"" help:"Run random soups, and count the objects that they leave."`
	Check    checkCommand    `cmd:"" help:"Test a WireWorld circuit: its truth table and streams."`
	Compile  compileCommand  `cmd:"" help:"Make a WireWorld circuit of formulas or BLIF."`

	Settings   settingsCommand   `cmd:"" help:"Print, edit or check the editor's settings file."`
	Completion completionCommand `cmd:"" help:"Print the script that completes cellwire in a shell."`

	Flags   patternFlags     `embed:"" group:"For any pattern:"`
	Version kong.VersionFlag `help:"Show the version and its commit."`
}

type patternFlags struct {
	Rule       ruleValue   `placeholder:"RULE" help:"life, wireworld, a rule such as B36/S23, or a rule file."`
	Board      boardValue  `placeholder:"KIND" help:"infinite, bounded, torus, or as in Golly, such as K40*,30."`
	Size       sizeValue   `placeholder:"WxH" help:"The board's size; alone, it means bounded."`
	From       inputFormat `placeholder:"FORMAT" help:"The input's format, in place of detection."`
	Symbols    legendValue `placeholder:"TEXT" help:"A grid's symbols: dead and alive, or empty, head, tail and wire."`
	Random     *float64    `placeholder:"DENSITY" help:"Fill a graph or a --size area at random, from 0 to 1."`
	Seed       *uint64     `placeholder:"N" help:"Repeat a random fill."`
	Undirected bool        `help:"Make each edge of a graph count both ways."`
	Engine     engineValue `placeholder:"NAME" help:"auto (the default), tiles or hashlife."`
	Threads    *uint16     `placeholder:"N" help:"The most threads (default: all)."`
	Memory     memoryValue `placeholder:"SIZE" help:"The memory limit (default 2G, or half the machine's)."`

	folders patterns.Folders
}

func (f patternFlags) Validate() error {
	if f.Threads != nil && *f.Threads == 0 {
		return fmt.Errorf("--threads %w", errZero)
	}
	if f.Random != nil && !(*f.Random >= 0 && *f.Random <= 1) { // This refuses NaN too.
		return errors.New("--random takes a density from 0 to 1, such as 0.3")
	}
	return nil
}

func (f patternFlags) openOptions(stdin io.Reader) patterns.Options {
	const seeds = 1e9 // Few enough digits to type one again.
	options := patterns.Options{
		Rule:       f.Rule.rule,
		Topology:   f.Board.topology,
		Shape:      cmp.Or(f.Board.shape, f.Rule.shape),
		Undirected: f.Undirected,
		Size:       f.Size.size,
		From:       f.From.format,
		Symbols:    f.Symbols.legend,
		Density:    f.Random,
		Seed:       rand.Uint64N(seeds),
		Memory:     f.Memory.limit(),
		Folders:    f.folders,
		Stdin:      stdin,
	}
	if f.Seed != nil {
		options.Seed = *f.Seed
	}
	return options
}

func (f patternFlags) engineOptions() engine.Options {
	options := engine.Options{Method: f.Engine.method, Memory: f.Memory.limit()}
	if f.Threads != nil {
		options.Threads = int(*f.Threads)
	}
	return options
}

func (line *commandLine) parser(options ...kong.Option) *kong.Kong {
	return kong.Must(line, append(options, kong.Name("cellwire"), kong.Description(description), kong.Vars{
		"version":    "cellwire " + version(),
		"written":    strings.Join(names(patterns.Formats(true)), ", "),
		"symmetries": strings.Join(names(search.Symmetries()), ", "),
		"themes":     strings.Join(themeNames(), ", "),
	})...)
}

// heededFlags holds the commands that open no pattern, each with those of the shared flags that still count.
var heededFlags = map[string][]string{
	"search": {"rule", "threads", "memory"}, "compile": {"memory"}, "list": nil, "settings": nil, "completion": nil,
}

// hideIdleFlags keeps the others out of a command's help and completion.
func hideIdleFlags(command *kong.Node) {
	heeded, isPicky := heededFlags[command.Name]
	for _, flag := range slices.Concat(command.AllFlags(false)...) {
		isShared := flag.Group != nil
		flag.Hidden = isPicky && isShared && !slices.Contains(heeded, flag.Name)
	}
}

func printHelp(options kong.HelpOptions, line *kong.Context) error {
	hideIdleFlags(cmp.Or(line.Selected(), line.Model.Node))
	return kong.DefaultHelpPrinter(options, line)
}

func names[T patterns.Format | search.Symmetry | engine.Topology](values []T) (texts []string) {
	for _, value := range values {
		texts = append(texts, fmt.Sprint(value))
	}
	return texts
}

func themeNames() (names []string) {
	for _, theme := range palette.Themes() {
		names = append(names, theme.Name)
	}
	return names
}
