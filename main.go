// Cellwire edits and plays Conway's Life and WireWorld in the terminal.
package main

import (
	"cmp"
	"context"
	"encoding"
	"errors"
	"fmt"
	"image"
	"io"
	"math/rand/v2"
	"os"
	"os/signal"
	"reflect"
	"runtime/debug"
	"slices"
	"strings"
	"syscall"

	"github.com/alecthomas/kong"

	"cellwire/engine"
	"cellwire/engine/analysis"
	"cellwire/engine/search"
	"cellwire/model"
	"cellwire/model/headless"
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

type playCommand struct {
	Pattern  string        `arg:"" optional:"" help:"What to open; a new path starts a blank board."`
	More     []string      `arg:"" optional:"" help:"More to open, each on a board of its own."`
	Play     bool          `help:"Start playing."`
	Speed    speedValue    `placeholder:"N" help:"Generations a second, or max (default 10)."`
	ASCII    bool          `name:"ascii" help:"Draw with ASCII only."`
	Graphics graphicsValue `placeholder:"KIND" help:"Draw in pixels: auto (the default), kitty, sixel or off."`
	Theme    textValue     `placeholder:"NAME" help:"The colours: auto (the default), ${themes}, or your own."`

	settings *model.Settings
}

// settle reads the settings, which fill in for the flags that are not given. No other command sees them.
func (c *playCommand) settle(flags *patternFlags) (err error) {
	c.settings = model.ReadSettings()
	flags.Memory.bytes = cmp.Or(flags.Memory.bytes, c.settings.Memory)
	flags.folders = c.settings.Folders
	if c.Theme.text == "" {
		return nil
	}
	if c.settings.Theme, err = c.settings.NamedTheme(c.Theme.text); err != nil {
		return fmt.Errorf("--theme: %w", err)
	}
	return nil
}

func (c playCommand) Validate() error {
	if len(c.More) >= model.MaxBoards {
		return fmt.Errorf("at most %d boards can be open at once", model.MaxBoards)
	}
	return nil
}

func (c playCommand) Run(ctx context.Context, shared headless.Commands) error {
	// These stay on the screen behind the editor, for when the user goes to mend them.
	tellMistakes(shared, c.settings)
	blank := asksForBlankBoard(shared.Open)
	if c.Pattern == "" && !blank && isPiped(os.Stdin) {
		c.Pattern = "-"
	}
	return model.Run(ctx, model.Config{
		Pattern:  c.Pattern,
		More:     c.More,
		Welcome:  !blank,
		Open:     shared.Open,
		Engine:   shared.Engine,
		Play:     c.Play,
		Speed:    cmp.Or(c.Speed.speed, c.settings.Speed),
		ASCII:    c.ASCII,
		Graphics: cmp.Or(c.Graphics.name, c.settings.Graphics),
		Theme:    c.settings.Theme,
		Settings: c.settings,
		Flag:     spell,
	})
}

// asksForBlankBoard is true of options that do not suit the gun which otherwise welcomes the user.
func asksForBlankBoard(options patterns.Options) bool {
	otherStates := options.Rule != nil && !options.Rule.SharesStates(engine.Life)
	return otherStates || options.Size != image.Point{} || options.Shape != nil || options.Density != nil
}

func isPiped(file *os.File) bool {
	info, err := file.Stat()
	return err == nil && info.Mode()&os.ModeCharDevice == 0
}

// advancing is the part of a command that opens a pattern and runs it.
type advancing struct {
	Pattern     string     `arg:"" optional:"" help:"What to open; leave it out with --size."`
	Generations countValue `short:"n" placeholder:"N" help:"How far to advance: 1000, 1,000, 1e9 or 2^40."`
}

// writing is the part of a command that says where a pattern goes.
type writing struct {
	Output textValue    `short:"o" placeholder:"FILE" help:"Where to write; its extension picks the format."`
	To     outputFormat `placeholder:"FORMAT" help:"One of ${written}."`
}

type runCommand struct {
	advancing
	writing
	Set   setValue   `placeholder:"A=1,B=0" help:"Start a circuit as this row of its truth table does."`
	Theme themeValue `placeholder:"NAME" help:"A picture's colours: ${themes}."`
	Scale scaleValue `placeholder:"N" help:"A picture's pixels a cell, or 1:N for N cells a pixel."`
	Waves bool       `help:"Draw a circuit's waveforms below its picture."`
}

func (c runCommand) Run(ctx context.Context, do headless.Commands) error {
	return do.Run(ctx, headless.RunOptions{
		Pattern:     c.Pattern,
		Generations: c.Generations.count,
		Path:        c.Output.text,
		Format:      c.To.format,
		Set:         c.Set.text,
		Theme:       c.Theme.theme,
		Scale:       c.Scale.scale,
		Waves:       c.Waves,
		FitsLength:  !c.Generations.isGiven,
	})
}

type infoCommand struct {
	advancing
	JSON bool `name:"json" help:"Print one JSON object."`
}

func (c infoCommand) Run(ctx context.Context, do headless.Commands) error {
	return do.Info(ctx, headless.InfoOptions{Pattern: c.Pattern, Generations: c.Generations.count, JSON: c.JSON})
}

type listCommand struct {
	Word string `arg:"" optional:"" help:"Part of a name, category, description or discoverer."`
}

func (c listCommand) Run(ctx context.Context, do headless.Commands) error {
	return do.List(ctx, headless.ListOptions{Word: c.Word})
}

type identifyCommand struct {
	Pattern string     `arg:"" optional:"" help:"What to open; leave it out with --size."`
	Limit   limitValue `placeholder:"N" help:"The generations to follow it for (default 100,000)."`
	JSON    bool       `name:"json" help:"Print one JSON object."`
}

func (c identifyCommand) Run(ctx context.Context, do headless.Commands) error {
	return do.Identify(ctx, headless.IdentifyOptions{Pattern: c.Pattern, Limit: c.Limit.count, JSON: c.JSON})
}

type searchCommand struct {
	Soups    limitValue      `placeholder:"N" help:"How many (default 10,000). Ctrl+C prints the census so far."`
	Root     rootValue       `placeholder:"TEXT" help:"The text before each soup's number (default: a random one)."`
	Symmetry search.Symmetry `placeholder:"S" help:"One of ${symmetries} (default C1, which has none)."`
	JSON     bool            `name:"json" help:"Print one JSON object."`
}

func (c searchCommand) Run(ctx context.Context, do headless.Commands) error {
	if setsBoard(do.Open) {
		return lineError{errors.New("search takes no --board, --size or --random: its soups lie on the infinite plane")}
	}
	if err := (search.Options{Rule: *cmp.Or(do.Open.Rule, &engine.Life)}).Check(); err != nil {
		return lineError{err}
	}
	ctx, stop := signal.NotifyContext(ctx, os.Interrupt, syscall.SIGTERM)
	defer stop()
	// A second Ctrl+C ends the program as usual.
	context.AfterFunc(ctx, stop)
	options := headless.SearchOptions{Soups: c.Soups.count, Root: c.Root.text, Symmetry: c.Symmetry, JSON: c.JSON}
	return do.Search(ctx, options)
}

// setsBoard is true of options that say what board a pattern lies on, or what fills it.
func setsBoard(o patterns.Options) bool {
	return o.Topology != nil && *o.Topology != engine.Infinite || o.Shape != nil || o.Size != (image.Point{}) ||
		o.Density != nil
}

type checkCommand struct {
	Circuit     string     `arg:"" help:"A circuit with inputs and probes."`
	Generations limitValue `short:"n" placeholder:"N" help:"Run each row this long at most."`
	JSON        bool       `name:"json" help:"Print one JSON object."`
	VCD         textValue  `name:"vcd" placeholder:"FILE" help:"Write waveforms for GTKWave."`
	Fastest     bool       `help:"Find the fastest clock at which the streams hold."`
	Formulas    bool       `help:"Give a short formula for each probe, for up to 8 inputs."`
}

func (c checkCommand) Run(ctx context.Context, do headless.Commands) error {
	return do.Check(ctx, headless.CheckOptions{
		Pattern:  c.Circuit,
		Limit:    c.Generations.count,
		JSON:     c.JSON,
		VCD:      c.VCD.text,
		Fastest:  c.Fastest,
		Formulas: c.Formulas,
	})
}

type compileCommand struct {
	Source string `arg:"" help:"A file, - for standard input, or formulas such as 'S = A ^ B; C = A & B'."`
	writing
}

func (c compileCommand) Run(ctx context.Context, do headless.Commands) error {
	o := do.Open
	hasOtherRule := o.Rule != nil && *o.Rule != engine.WireWorld
	if hasOtherRule || o.Topology != nil || setsBoard(o) {
		return lineError{errors.New("compile takes no --rule, --board, --size or --random, which could undo its proof")}
	}
	return do.Compile(ctx, headless.CompileOptions{Source: c.Source, Path: c.Output.text, Format: c.To.format})
}

type settingsCommand struct {
	Task string `arg:"" default:"example" enum:"example,edit,check,path" help:"example, edit, check or path."`
}

func (c settingsCommand) Run(ctx context.Context, do headless.Commands) (err error) {
	switch c.Task {
	case "example":
		_, err = fmt.Fprint(do.Output, model.ExampleSettings())
		return err
	case "path":
		_, err = fmt.Fprintln(do.Output, patterns.Printable(model.ReadSettings().Path))
		return err
	case "edit":
		if err := model.EditSettings(ctx); err != nil {
			return err
		}
	}
	settings := model.ReadSettings()
	if len(settings.Mistakes) > 0 {
		tellMistakes(do, settings)
		return errors.New("the settings have mistakes; `cellwire settings edit` opens them")
	}
	_, err = fmt.Fprintln(do.Output, "no mistakes in", patterns.Printable(settings.Path))
	return err
}

func tellMistakes(do headless.Commands, settings *model.Settings) {
	for _, mistake := range settings.Mistakes {
		do.Notify(patterns.Notice{Text: mistake.Error()})
	}
}

type completionCommand struct {
	Shell string `arg:"" enum:"bash,zsh,fish" help:"bash, zsh or fish."`
}

func (c completionCommand) Run(do headless.Commands) error { return do.Completion(c.Shell) }

// The values of flags. Each is zero if its flag is not given.
type (
	sizeValue     struct{ size image.Point }
	inputFormat   struct{ format patterns.Format }
	legendValue   struct{ legend patterns.Legend }
	outputFormat  struct{ format patterns.Format }
	engineValue   struct{ method engine.Method }
	memoryValue   struct{ bytes int64 }
	speedValue    struct{ speed int64 }
	scaleValue    struct{ scale float64 }
	limitValue    struct{ count int64 }
	textValue     struct{ text string }
	setValue      struct{ text string }
	rootValue     struct{ text string }
	graphicsValue struct{ name string }
	themeValue    struct{ theme *palette.Theme }
)

type ruleValue struct {
	text  string
	rule  *engine.Rule
	shape *engine.Shape
}

// UnmarshalText leaves the reading to find, since a rule file may lie beside the pattern.
func (v *ruleValue) UnmarshalText(text []byte) error {
	v.text = string(text)
	return nil
}

var _ encoding.TextUnmarshaler = (*ruleValue)(nil)

func (v *ruleValue) find(pattern string, options patterns.Options) error {
	if v.text == "" {
		return nil
	}
	rule, shape, err := patterns.FindRule(context.Background(), v.text, pattern, options)
	if err != nil {
		return fmt.Errorf("--rule: %w", err)
	}
	v.rule, v.shape = &rule, shape
	return nil
}

type boardValue struct {
	topology *engine.Topology
	shape    *engine.Shape
}

func (v *boardValue) UnmarshalText(text []byte) (err error) {
	v.topology, v.shape, err = patterns.ParseBoard(string(text))
	return err
}

func (v *sizeValue) UnmarshalText(text []byte) (err error) {
	v.size, err = patterns.ParseSize(string(text))
	return err
}

func (v *inputFormat) UnmarshalText(text []byte) (err error) {
	v.format, err = patterns.ParseFormat(string(text), false)
	return err
}

func (v *legendValue) UnmarshalText(text []byte) (err error) {
	v.legend, err = patterns.ParseLegend(string(text))
	return err
}

func (v *outputFormat) UnmarshalText(text []byte) (err error) {
	v.format, err = patterns.ParseFormat(string(text), true)
	return err
}

func (v *engineValue) UnmarshalText(text []byte) (err error) {
	v.method, err = engine.ParseMethod(string(text))
	return err
}

func (v *memoryValue) UnmarshalText(text []byte) (err error) {
	v.bytes, err = patterns.ParseMemory(string(text))
	return err
}

func (v *memoryValue) limit() int64 {
	if v.bytes == 0 {
		return engine.DefaultMemory()
	}
	return v.bytes
}

func (v *speedValue) UnmarshalText(text []byte) (err error) {
	v.speed, err = model.ParseSpeed(string(text))
	return err
}

func (v *scaleValue) UnmarshalText(text []byte) (err error) {
	v.scale, err = patterns.ParseScale(string(text))
	return err
}

type countValue struct {
	count   int64
	isGiven bool
}

func (v *countValue) UnmarshalText(text []byte) (err error) {
	v.isGiven = true
	v.count, err = patterns.ParseCount(string(text))
	return err
}

func (v *setValue) UnmarshalText(text []byte) error {
	v.text = string(text)
	return headless.CheckSet(v.text)
}

func (v *rootValue) UnmarshalText(text []byte) error {
	v.text = string(text)
	return search.Options{Rule: engine.Life, Root: v.text}.Check()
}

func (v *graphicsValue) UnmarshalText(text []byte) error {
	v.name = string(text)
	return model.CheckGraphics(v.name)
}

func (v *themeValue) UnmarshalText(text []byte) error {
	theme, err := palette.Named(string(text))
	v.theme = &theme
	return err
}

// errZero follows a flag's name as a sentence.
var errZero = errors.New("takes a number from 1 up")

func (v *limitValue) UnmarshalText(text []byte) (err error) {
	v.count, err = patterns.ParseCount(string(text))
	if err == nil && v.count == 0 {
		return errZero
	}
	return err
}

// A text is taken as it is. It has a type so that an empty one is refused like any other value.
var _ encoding.TextUnmarshaler = (*textValue)(nil)

func (v *textValue) UnmarshalText(text []byte) error {
	v.text = string(text)
	return nil
}

// flagTexts holds the text of each value until the whole line is parsed. Kong would stop at the first wrong
// one, even if --help follows or the flag comes again.
type flagTexts map[*kong.Value]string

func (texts flagTexts) intercept(parser *kong.Kong) error {
	return kong.Visit(parser.Model, func(node kong.Visitable, next kong.Next) error {
		if flag, isFlag := node.(*kong.Flag); isFlag && unmarshalerOf(flag) != nil {
			flag.Mapper = texts
		}
		return next(nil)
	})
}

func unmarshalerOf(flag *kong.Flag) encoding.TextUnmarshaler {
	value, _ := flag.Target.Addr().Interface().(encoding.TextUnmarshaler)
	return value
}

func (texts flagTexts) Decode(decoding *kong.DecodeContext, _ reflect.Value) error {
	// Kong takes the = of -o=x.rle for part of the value.
	joined := decoding.Scan.Peek().Type == kong.ShortFlagTailToken
	var text string
	err := decoding.Scan.PopValueInto("string", &text)
	if joined {
		text = strings.TrimPrefix(text, "=")
	}
	texts[decoding.Value] = text
	return err
}

func (texts flagTexts) unmarshal(flags []*kong.Flag) error {
	given := slices.DeleteFunc(slices.Clone(flags), func(flag *kong.Flag) bool {
		_, isGiven := texts[flag.Value]
		return !isGiven
	})
	for _, flag := range given {
		if texts[flag.Value] == "" { // It is most likely a shell variable that was never set.
			return fmt.Errorf("--%s has an empty value", flag.Name)
		}
	}
	for _, flag := range given {
		if err := unmarshalerOf(flag).UnmarshalText([]byte(texts[flag.Value])); err != nil {
			return blame(flag, err)
		}
	}
	return nil
}

func blame(flag *kong.Flag, err error) error {
	name := "--" + flag.Name
	if flag.Short != 0 {
		name = "-" + string(flag.Short)
	}
	if errors.Is(err, errZero) {
		return fmt.Errorf("%s %w", name, err)
	}
	return fmt.Errorf("%s: %w", name, err)
}

func main() { os.Exit(run(os.Args[1:], os.Stdin, os.Stdout, os.Stderr)) }

func run(args []string, stdin io.Reader, stdout, stderr io.Writer) (exitCode int) {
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

// anyFile stands among the candidates for the files, which a shell lists and quotes better than we could.
const anyFile = ":files"

// candidatesFor gives what may be typed for a flag or an argument of the grammar.
func candidatesFor(value *kong.Value) (words []string) {
	switch value.Name {
	case "pattern", "more", "circuit":
		for _, entry := range patterns.Library(patterns.Folders{}) {
			words = append(words, entry.Name)
		}
		return append(words, anyFile)
	case "rule":
		asWord := strings.NewReplacer(" & ", "-and-", " ", "-", "'", "")
		for _, named := range engine.NamedRules() {
			words = append(words, asWord.Replace(strings.ToLower(named.Name)))
		}
		return slices.Concat(words, patterns.RuleFiles("", patterns.Folders{}))
	case "source", "output", "vcd":
		return []string{anyFile}
	case "from", "to":
		return names(patterns.Formats(value.Name == "to"))
	case "board":
		return names([]engine.Topology{engine.Infinite, engine.Bounded, engine.Torus, engine.Klein,
			engine.CrossSurface, engine.Sphere, engine.ShiftedTorus, engine.Tube, engine.Ribbon})
	case "engine":
		return []string{"auto", "tiles", "hashlife"}
	case "symmetry":
		return names(search.Symmetries())
	case "theme":
		return themeNames()
	case "graphics":
		return []string{"auto", "kitty", "sixel", "off"}
	case "task", "shell":
		return value.EnumSlice()
	}
	return nil
}

// candidates gives all that could follow some words, and begins with a dash if that is wanted.
func candidates(typed []string, wantsFlag bool) (words []string) {
	parser := new(commandLine).parser()
	line, _ := kong.Trace(parser, typed) // A line that is not finished is traced as far as it goes.
	command := cmp.Or(line.Selected(), parser.Model.DefaultCmd)
	hideIdleFlags(command)
	for _, flag := range slices.Concat(command.AllFlags(true)...) {
		isLast := func(spelling string) bool { return len(typed) > 0 && typed[len(typed)-1] == spelling }
		if !flag.IsBool() && (isLast("--"+flag.Name) || isLast("-"+string(flag.Short))) {
			return candidatesFor(flag.Value)
		}
		words = append(words, "--"+flag.Name)
	}
	if wantsFlag {
		return words
	}
	words = nil
	if len(typed) == 0 {
		for _, other := range parser.Model.Children {
			words = append(words, other.Name)
		}
	}
	for _, argument := range command.Positional {
		isGiven := slices.ContainsFunc(line.Path, func(step *kong.Path) bool { return step.Positional == argument })
		if !isGiven || argument.IsCumulative() {
			return append(words, candidatesFor(argument)...)
		}
	}
	return words
}

// complete answers a shell's script, which hands over the words so far and the one to complete.
func complete(stdout io.Writer, typed []string, word string) {
	before := ""
	if flag, value, isJoined := strings.Cut(word, "="); isJoined && strings.HasPrefix(flag, "--") {
		typed, before, word = append(slices.Clip(typed), flag), flag+"=", value
	}
	for _, candidate := range candidates(typed, strings.HasPrefix(word, "-")) {
		if candidate == anyFile {
			_, _ = fmt.Fprintln(stdout, anyFile)
		} else if strings.HasPrefix(strings.ToLower(candidate), strings.ToLower(word)) {
			_, _ = fmt.Fprintln(stdout, before+patterns.Printable(candidate))
		}
	}
}

// release is the version's number, here and in the packages' names.
const release = "0.2.0"

// version adds the commit, which Go records in whatever it builds or installs from a clone.
func version() string {
	const shortHash = 7
	commit, changes := "unknown", ""
	build, isKnown := debug.ReadBuildInfo()
	if !isKnown {
		build = new(debug.BuildInfo)
	}
	for _, setting := range build.Settings {
		switch {
		case setting.Key == "vcs.revision":
			commit = setting.Value[:min(len(setting.Value), shortHash)]
		case setting.Key == "vcs.modified" && setting.Value == "true":
			changes = ", modified"
		}
	}
	return fmt.Sprintf("v%s (commit %s%s)", release, commit, changes)
}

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
