package cli

import (
	"cmp"
	"context"
	"errors"
	"image"
	"os"
	"os/signal"
	"syscall"

	"cellwire/engine"
	"cellwire/engine/search"
	"cellwire/model/headless"
	"cellwire/patterns"
)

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
		Path:        c.Output.path(),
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
		VCD:      c.VCD.path(),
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
	return do.Compile(ctx, headless.CompileOptions{Source: c.Source, Path: c.Output.path(), Format: c.To.format})
}
