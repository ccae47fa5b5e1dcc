// Cellwire edits and plays Conway's Life and WireWorld in the terminal.
package main

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"image"
	"io"
	"math/rand/v2"
	"os"
	"os/signal"
	"path/filepath"
	"reflect"
	"runtime/debug"
	"slices"
	"strings"
	"syscall"
	"text/tabwriter"
	"time"

	"github.com/alecthomas/kong"
	"github.com/charmbracelet/x/term"

	"cellwire/engine"
	"cellwire/engine/analysis"
	"cellwire/model"
	"cellwire/patterns"
	"cellwire/patterns/library"
)

const description = `Edit and play Conway's Life and WireWorld in the terminal.

PATTERN is a file, - for standard input, a library name, an apgcode, or a generated graph such as penrose:6.

Examples:

  cellwire                                  play the Gosper glider gun
  cellwire mine.txt                         edit a file, or start it
  cellwire --random 0.3 --size 200x100 --play
  cellwire run glider -n 1e6 -o far.rle     advance and save
  cellwire run pulsar -n 2 -o pulsar.gif    export an animation
  cellwire identify acorn
  cellwire check half-adder`

type commandLine struct {
	Play     playCommand     `cmd:"" default:"withargs" help:"Edit and play (the default)."`
	Run      runCommand      `cmd:"" help:"Advance a pattern and write it."`
	Info     infoCommand     `cmd:"" help:"Advance a pattern and describe it."`
	List     listCommand     `cmd:"" help:"List the built-in patterns."`
	Identify identifyCommand `cmd:"" help:"Tell what a pattern is, or what it becomes."`
	Check    checkCommand    `cmd:"" help:"Print a WireWorld circuit's truth table."`

	Flags   patternFlags     `embed:"" group:"For any pattern:"`
	Version kong.VersionFlag `help:"Show the version."`
}

type patternFlags struct {
	Rule    string   `placeholder:"RULE" help:"life, wireworld, or a rule such as B36/S23."`
	Board   string   `placeholder:"KIND" help:"infinite, bounded or torus."`
	Size    string   `placeholder:"WxH" help:"The board's size; alone, it means bounded."`
	From    string   `placeholder:"FORMAT" help:"The input's format, in place of detection."`
	Random  *float64 `placeholder:"DENSITY" help:"Fill a graph or a --size area at random, from 0 to 1."`
	Seed    *uint64  `placeholder:"N" help:"Repeat a random fill."`
	Engine  string   `placeholder:"NAME" help:"auto (the default), tiles or hashlife."`
	Threads *uint16  `placeholder:"N" help:"The most threads for tiles (default: all)."`
	Memory  string   `placeholder:"SIZE" help:"The memory limit (default 2G, or half the machine's)."`
}

// usageError is a wrong command line, which exits with 2.
type usageError struct{ error }

// invocation is what every command works with.
type invocation struct {
	ctx            context.Context
	stdout, stderr io.Writer
	open           patterns.Options
	engine         engine.Options
}

func main() { os.Exit(run(os.Args[1:], os.Stdin, os.Stdout, os.Stderr)) }

func run(args []string, stdin io.Reader, stdout, stderr io.Writer) int {
	var line commandLine
	answered := false
	parser := kong.Must(&line, kong.Name("cellwire"), kong.Description(description), kong.Writers(stdout, stderr),
		kong.Vars{"version": "cellwire " + version()}, kong.Exit(func(int) { answered = true }))
	command, err := parser.Parse(asFlags(args))
	if answered {
		return 0
	}
	s := &invocation{ctx: context.Background(), stdout: stdout, stderr: stderr, open: patterns.Options{Stdin: stdin}}
	if err == nil {
		err = cmp.Or(refuseEmpty(command), line.Flags.apply(s))
	}
	if err != nil && !errors.Is(err, patterns.ErrTooLarge) {
		err = usageError{err}
	} else if err == nil {
		// The engine keeps within the limit; this makes Go hand back its garbage in time.
		debug.SetMemoryLimit(s.engine.Memory + 32<<20)
		err = command.Run(s)
	}
	if err == nil || errors.Is(err, syscall.EPIPE) {
		return 0
	}
	if _, wrong := errors.AsType[usageError](err); wrong || errors.Is(err, patterns.ErrNothingToFill) {
		s.tell(err.Error() + " (see cellwire --help)")
		return 2
	}
	s.tell(err.Error())
	return 1
}

// asFlags takes `help` and `version` for the flags, unless a file has that name.
func asFlags(args []string) []string {
	if len(args) > 0 && (args[0] == "help" || args[0] == "version") {
		if _, err := os.Stat(args[0]); err != nil {
			return slices.Concat(args[1:], []string{"--" + args[0]})
		}
	}
	return args
}

// refuseEmpty catches a shell variable that was never set.
func refuseEmpty(command *kong.Context) error {
	for _, step := range command.Path {
		if step.Flag != nil && step.Flag.Target.Kind() == reflect.String && step.Flag.Target.Len() == 0 {
			return fmt.Errorf("--%s has an empty value", step.Flag.Name)
		}
	}
	return nil
}

func version() string {
	if info, ok := debug.ReadBuildInfo(); ok && strings.HasPrefix(info.Main.Version, "v") {
		return info.Main.Version
	}
	return "v0.0.0-devel"
}

func (s *invocation) tell(text string) {
	_, _ = fmt.Fprintln(s.stderr, "cellwire: "+patterns.Printable(text))
}

// parsed reads a flag's text into a new value, if the flag was given.
func parsed[T any](flag, text string, parse func(string) (T, error), first *error) *T {
	if text == "" {
		return nil
	}
	value, err := parse(text)
	if err != nil && *first == nil {
		*first = fmt.Errorf("%s: %w", flag, err)
	}
	return &value
}

func valueOf[T any](pointer *T) (value T) {
	if pointer != nil {
		value = *pointer
	}
	return value
}

func (f patternFlags) apply(s *invocation) (err error) {
	s.open.Rule = parsed("--rule", f.Rule, engine.ParseRule, &err)
	s.open.Topology = parsed("--board", f.Board, engine.ParseTopology, &err)
	s.open.Size = valueOf(parsed("--size", f.Size, patterns.ParseSize, &err))
	s.open.From = valueOf(parsed("--from", f.From, func(name string) (patterns.Format, error) { return patterns.ParseFormat(name, false) }, &err))
	if s.open.Density, s.open.Seed = f.Random, rand.Uint64N(1e9); f.Seed != nil {
		s.open.Seed = *f.Seed
	}
	s.engine.Method, s.engine.Threads = valueOf(parsed("--engine", f.Engine, engine.ParseMethod, &err)), int(valueOf(f.Threads))
	s.engine.Memory = cmp.Or(valueOf(parsed("--memory", f.Memory, patterns.ParseMemory, &err)), engine.DefaultMemory())
	s.open.Memory = s.engine.Memory
	if f.Threads != nil && *f.Threads == 0 {
		return errors.New("--threads takes a number from 1 up")
	}
	if f.Random != nil && !(*f.Random >= 0 && *f.Random <= 1) {
		return errors.New("--random takes a density from 0 to 1, such as 0.3")
	}
	return err
}

type playCommand struct {
	Pattern string `arg:"" optional:"" help:"What to open; a new path starts a blank board."`
	Play    bool   `help:"Start playing."`
	Speed   string `placeholder:"N" help:"Generations a second, or max (default 10)."`
	ASCII   bool   `name:"ascii" help:"Draw with ASCII only."`
}

func (c playCommand) Run(s *invocation) (err error) {
	config := model.Config{Pattern: c.Pattern, Open: s.open, Engine: s.engine, Play: c.Play, ASCII: c.ASCII}
	if config.Speed = valueOf(parsed("--speed", c.Speed, model.ParseSpeed, &err)); err != nil {
		return usageError{err}
	}
	blank := s.open.Size != image.Point{} || s.open.Density != nil || valueOf(s.open.Rule).IsWireWorld()
	if input, err := os.Stdin.Stat(); c.Pattern == "" && err == nil && input.Mode()&os.ModeCharDevice == 0 && !blank {
		config.Pattern = "-"
	}
	config.Welcome = !blank
	err = model.Run(s.ctx, config)
	if errors.Is(err, model.ErrNotATerminal) {
		return fmt.Errorf("%w; to write a pattern to a file or a pipe, use `cellwire run`", err)
	}
	if crash, ok := errors.AsType[*model.PanicError](err); ok {
		for line := range strings.Lines(crash.Trace) {
			_, _ = fmt.Fprintln(s.stderr, patterns.Printable(strings.TrimSuffix(line, "\n")))
		}
	}
	return err
}

// advancing is the part of a command that opens a pattern and runs it.
type advancing struct {
	Pattern     string `arg:"" optional:"" help:"What to open; leave it out with --size."`
	Generations string `short:"n" placeholder:"N" help:"How far to advance: 1000, 1,000, 1e9 or 2^40."`
}

func (s *invocation) openPattern(name string) (patterns.Pattern, error) {
	if name == "" && s.open.Size == (image.Point{}) {
		return patterns.Pattern{}, usageError{errors.New("name a PATTERN, or give --size")}
	}
	bar := newProgressBar(s.stderr)
	s.open.Progress = func(part float64) { bar.show("Opening", part) }
	p, err := patterns.Open(s.ctx, name, s.open)
	bar.clear()
	if name == "-" {
		name = "standard input"
	}
	for _, notice := range p.Notices {
		s.tell(strings.TrimPrefix(name+": ", ": ") + notice)
	}
	return p, err
}

func count(flag, text string) (n int64, err error) {
	n = valueOf(parsed(flag, text, patterns.ParseCount, &err))
	if err != nil && !errors.Is(err, engine.ErrRange) {
		err = usageError{err}
	}
	return n, err
}

// advanced with filming keeps the generations on the way, for a GIF.
func (a advancing) advanced(s *invocation, filming bool) (p patterns.Pattern, err error) {
	n, err := count("-n", a.Generations)
	if err != nil {
		return p, err
	}
	if p, err = s.openPattern(a.Pattern); err != nil {
		return patterns.Pattern{}, err
	}
	if filming {
		return p.Filmed(s.ctx, n, s.engine)
	}
	if grid, isGrid := p.Board.(engine.Grid); s.engine.Method == engine.HashLife && (!isGrid || !grid.SuitsHashLife()) {
		s.tell("HashLife does not run this kind of board, so --engine is passed over")
	}
	simulation, start := p.Board.Start(s.engine), p.Board.Generation()
	bar := newProgressBar(s.stderr)
	defer bar.clear()
	for err = context.DeadlineExceeded; errors.Is(err, context.DeadlineExceeded); {
		bar.show("Running", float64(simulation.Generation()-start)/float64(n))
		slice, cancel := context.WithTimeout(s.ctx, time.Second/4)
		err = simulation.Advance(slice, n-(simulation.Generation()-start))
		cancel()
	}
	if p.Board = simulation.Board(); err != nil {
		err = &patterns.Error{Name: a.Pattern, Cause: fmt.Errorf("stopped at generation %d: %w", p.Board.Generation(), err)}
	}
	return p, err
}

// progressBar shows on a terminal, after a second.
type progressBar struct {
	terminal io.Writer
	due      time.Time
	shown    bool
}

func isTerminal(w io.Writer) bool {
	file, ok := w.(*os.File)
	return ok && term.IsTerminal(file.Fd())
}

func newProgressBar(w io.Writer) *progressBar {
	if !isTerminal(w) {
		w = io.Discard
	}
	return &progressBar{terminal: w, due: time.Now().Add(time.Second)}
}

func (b *progressBar) show(doing string, part float64) {
	if time.Now().After(b.due) && part >= 0 && part <= 1 {
		b.due, b.shown = time.Now().Add(time.Second/10), true
		_, _ = fmt.Fprintf(b.terminal, "\r%s [%-30s] %3.0f%%", doing, strings.Repeat("#", int(30*part)), 100*part)
	}
}

func (b *progressBar) clear() {
	if b.shown {
		_, _ = fmt.Fprintf(b.terminal, "\r%60s\r", "")
	}
}

type runCommand struct {
	advancing
	Output string `short:"o" placeholder:"FILE" help:"Where to write; its extension picks the format."`
	To     string `placeholder:"FORMAT" help:"text, cells, rle, mc, life106, dot, png or gif."`
}

func (c runCommand) Run(s *invocation) (err error) {
	format := valueOf(parsed("--to", c.To, func(name string) (patterns.Format, error) { return patterns.ParseFormat(name, true) }, &err))
	if err != nil {
		return usageError{err}
	}
	if c.Output == "-" {
		c.Output = ""
	}
	if c.Output == "" && format.IsPicture() && isTerminal(s.stdout) {
		return usageError{errors.New("a picture does not belong on the terminal; name a file with -o")}
	}
	p, stopped := c.advanced(s, cmp.Or(format, patterns.FormatOf(c.Output)) == patterns.GIF)
	// A run that outgrows its memory still gives its last whole board, but never in place of a file.
	if _, err := os.Stat(c.Output); stopped != nil && (p.Board == nil || !errors.Is(stopped, engine.ErrMemory) || err == nil) {
		return stopped
	}
	if format == "" {
		format = p.FormatFor(c.Output)
		if ending := strings.ToLower(filepath.Ext(c.Output)); slices.Contains([]string{".jpg", ".jpeg", ".svg", ".pdf", ".bmp", ".webp"}, ending) {
			s.tell(fmt.Sprintf("%s is written as %s, and is no picture; pictures end in .png or .gif", c.Output, format))
		}
	}
	if c.Output == "" {
		return cmp.Or(stopped, patterns.Write(s.ctx, s.stdout, p, format))
	}
	// An interrupted save takes its temporary file away.
	ctx, stopListening := signal.NotifyContext(s.ctx, os.Interrupt, syscall.SIGTERM, syscall.SIGHUP)
	defer stopListening()
	context.AfterFunc(ctx, stopListening)
	return cmp.Or(stopped, patterns.Save(ctx, c.Output, p, format))
}

type infoCommand struct {
	advancing
	JSON bool `name:"json" help:"Print one JSON object."`
}

func (c infoCommand) Run(s *invocation) error {
	p, err := c.advanced(s, false)
	if err != nil {
		return err
	}
	return s.report(analysis.Summarise(p.Board, string(p.Format)), c.JSON)
}

type listCommand struct {
	Word string `arg:"" optional:"" help:"Part of a name, category, description or discoverer."`
}

func (c listCommand) Run(s *invocation) error {
	entries := library.Search(c.Word)
	if len(entries) == 0 {
		return fmt.Errorf("nothing in the library matches %q; `cellwire list` shows all of it", c.Word)
	}
	table := tabwriter.NewWriter(s.stdout, 0, 0, 2, ' ', 0)
	for _, entry := range entries {
		_, _ = fmt.Fprintf(table, "%s\t%s\t%s\n", entry.Name, entry.Category, entry.Caption()) // Flush reports the error.
	}
	return table.Flush()
}

// analyse opens a pattern for study, which shows its progress. The flag gives its limit, if text is not empty.
func (s *invocation) analyse(name, flag, text, doing string, study func(patterns.Pattern, analysis.Options) error) error {
	limit, err := count(flag, text)
	if err == nil && text != "" && limit == 0 {
		err = usageError{errors.New(flag + " takes a number from 1 up")}
	}
	if err != nil {
		return err
	}
	p, err := s.openPattern(name)
	if err != nil {
		return err
	}
	bar := newProgressBar(s.stderr)
	defer bar.clear()
	return study(p, analysis.Options{Limit: limit, Engine: s.engine, Progress: func(part float64) { bar.show(doing, part) }})
}

type identifyCommand struct {
	Pattern string `arg:"" optional:"" help:"What to open; leave it out with --size."`
	Limit   string `placeholder:"N" help:"The generations to follow it for (default 100,000)."`
	JSON    bool   `name:"json" help:"Print one JSON object."`
}

func (c identifyCommand) Run(s *invocation) error {
	var identity analysis.Identity
	err := s.analyse(c.Pattern, "--limit", c.Limit, "Identifying", func(p patterns.Pattern, options analysis.Options) (err error) {
		options.Known = patterns.Known(s.ctx)
		identity, err = analysis.Identify(s.ctx, p.Board, options)
		return err
	})
	if err != nil {
		return err
	}
	return s.report(identity, c.JSON)
}

type checkCommand struct {
	Circuit     string `arg:"" help:"A circuit with inputs and probes."`
	Generations string `short:"n" placeholder:"N" help:"Run each row this long at most."`
	JSON        bool   `name:"json" help:"Print one JSON object."`
	VCD         string `name:"vcd" placeholder:"FILE" help:"Write waveforms for GTKWave."`
}

func (c checkCommand) Run(s *invocation) error {
	var table analysis.TruthTable
	err := s.analyse(c.Circuit, "-n", c.Generations, "Checking", func(p patterns.Pattern, options analysis.Options) error {
		circuit, err := p.Circuit()
		if options.Waveforms = c.VCD != ""; err == nil {
			table, err = analysis.Check(s.ctx, circuit, options)
		}
		if _, placed := errors.AsType[*patterns.Error](err); err != nil && !placed {
			err = &patterns.Error{Name: c.Circuit, Cause: err}
		}
		return err
	})
	if err == nil && c.VCD == "-" {
		err = table.WriteVCD(s.stdout)
	} else if err == nil && c.VCD != "" {
		err = patterns.SaveWaveforms(c.VCD, table)
	}
	if err == nil && c.VCD != "-" {
		err = s.report(table, c.JSON)
	}
	if err == nil && !table.OK {
		err = &patterns.Error{Name: c.Circuit, Cause: errors.New("the circuit does not do what is expected")}
	}
	return err
}

func (s *invocation) report(report fmt.Stringer, asJSON bool) error {
	if asJSON {
		encoder := json.NewEncoder(s.stdout)
		encoder.SetEscapeHTML(false)
		return encoder.Encode(report)
	}
	_, err := io.WriteString(s.stdout, report.String())
	return err
}
