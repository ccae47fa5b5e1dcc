package headless

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"os/signal"
	"path/filepath"
	"slices"
	"strings"
	"syscall"

	"cellwire/engine"
	"cellwire/patterns"
	"cellwire/patterns/palette"
)

// ErrNoPicture means that options for a picture came with another format.
var ErrNoPicture = errors.New("a theme, a scale and waveforms are for a picture")

// RunOptions say what Run advances, and where it goes.
type RunOptions struct {
	Pattern     string
	Generations int64
	// Path is the file to write; "" and "-" mean Output.
	Path string
	// Format replaces the one that the path's ending, or else the pattern, suggests.
	Format patterns.Format
	// Set, such as "A=1,B=0", starts a circuit as that row of its truth table does: without its sends.
	Set string
	// Theme and Scale are for a picture, as in patterns.Look. Waves draws a circuit's waveforms below it.
	Theme *palette.Theme
	Scale float64
	Waves bool
	// FitsLength takes the place of Generations for a GIF or for waveforms, with the pattern's FilmLength.
	FitsLength bool
}

// Run advances a pattern and writes it; a GIF shows the generations on the way.
//
// If the pattern outgrows its memory, Run still writes the last whole board, though never over a file that
// exists, and returns engine.ErrMemory. While it saves, an interrupt ends the save and not the process,
// so that no temporary file stays.
func (c Commands) Run(ctx context.Context, options RunOptions) error {
	options, err := c.checked(options)
	if err != nil {
		return err
	}
	p, err := c.open(ctx, options.Pattern)
	if err != nil {
		return err
	}
	comments := p.Comments
	if options.Set != "" {
		if p, err = withInputs(p, options.Set); err != nil {
			return placed(err, options.Pattern)
		}
	}
	if p, options.Generations, err = c.prepareLook(ctx, p, options); err != nil {
		return placed(err, options.Pattern)
	}
	if options.picture() == patterns.GIF {
		p, err = c.film(ctx, p, options.Generations)
	} else {
		p, err = c.advance(ctx, options.Pattern, p, options.Generations)
	}
	p.Comments = comments
	if err == nil {
		return c.write(ctx, p, options)
	}
	if errors.Is(err, engine.ErrMemory) && p.Board != nil && !exists(options.Path) {
		_ = c.write(ctx, p, options) // That the run fell short is the failure to report.
	}
	return err
}

// checked refuses before any work what could not be written after it.
func (c Commands) checked(options RunOptions) (RunOptions, error) {
	if options.Path == standardStream {
		options.Path = ""
	}
	switch {
	case options.Generations < 0:
		return options, errNegativeCount
	case options.picture() == "" && (options.Theme != nil || options.Scale != 0 || options.Waves):
		return options, ErrNoPicture
	case options.Path == "" && options.Format.IsPicture() && options.Format != patterns.SVG && isTerminal(c.Output):
		return options, ErrPictureOnTerminal
	}
	return options, nil
}

func (c Commands) film(ctx context.Context, p patterns.Pattern, n int64) (patterns.Pattern, error) {
	bar := newProgressBar(c.Progress, "Running")
	defer bar.clear()
	return p.Within(c.Engine.Memory, bar.show).Filmed(ctx, n, c.Engine)
}

// prepareLook settles what a picture shows besides the board, and how many generations the run has.
func (c Commands) prepareLook(ctx context.Context, p patterns.Pattern, o RunOptions) (patterns.Pattern, int64, error) {
	p = p.Drawn(patterns.Look{Theme: o.Theme, Scale: o.Scale})
	var err error
	if o.FitsLength && (o.picture() == patterns.GIF || o.Waves) {
		o.Generations, err = p.FilmLength(ctx, c.Engine)
	}
	if err == nil && o.Waves {
		p, err = p.Traced(ctx, o.Generations, c.Engine)
	}
	return p, o.Generations, err
}

// picture is the format that is asked for, if that is a picture's, and else "".
func (o RunOptions) picture() patterns.Format {
	if format := cmp.Or(o.Format, patterns.FormatOf(o.Path)); format.IsPicture() {
		return format
	}
	return ""
}

func exists(path string) bool {
	_, err := os.Stat(path)
	return err == nil
}

func (c Commands) write(ctx context.Context, p patterns.Pattern, options RunOptions) error {
	format := options.Format
	if format == "" {
		format = p.FormatFor(options.Path)
		c.warnOfPictureEnding(options.Path, format)
	}
	c.warnOfReaders(ctx, p, options.Path, format)
	bar := newProgressBar(c.Progress, "Writing")
	defer bar.clear()
	p = p.Within(c.Engine.Memory, bar.show)
	if options.Path == "" && isTerminal(c.Output) {
		p = p.Within(c.Engine.Memory, nil) // The bar would land among the lines.
	}
	if options.Path == "" {
		return patterns.Write(ctx, c.Output, p, format)
	}
	ctx, release := catchInterrupt(ctx)
	defer release()
	return patterns.Save(ctx, options.Path, p, format)
}

// warnOfReaders says what other programs may no longer read of a file.
func (c Commands) warnOfReaders(ctx context.Context, p patterns.Pattern, path string, format patterns.Format) {
	for _, caveat := range p.Caveats(format) {
		c.notify(caveat)
	}
	keepsGeneration := format != patterns.Text && format != patterns.Cells
	if path != "" && !keepsGeneration && p.Board.Generation() != 0 && len(p.Playable().Stimulus.Sends) > 0 {
		const text = " will not keep the generation, so its sends would start again; .rle keeps it"
		c.notify(patterns.Notice{Text: path + text})
	}
	switch {
	case path == "" || path != p.Path:
	case format != p.Format:
		c.notify(patterns.Notice{Text: fmt.Sprintf("%s was in the %s format, and becomes %s", path, p.Format, format)})
	case !p.KeepsLook(ctx, path, format):
		const text = "the file's size line or symbols cannot express this board, so it gets our own symbols or ! lines"
		c.notify(patterns.Notice{Text: text})
	}
}

// foreignPictureEndings promise a picture that no format gives.
var foreignPictureEndings = []string{".jpg", ".jpeg", ".pdf", ".bmp", ".webp"}

func (c Commands) warnOfPictureEnding(path string, format patterns.Format) {
	if slices.Contains(foreignPictureEndings, strings.ToLower(filepath.Ext(path))) {
		text := fmt.Sprintf("%s is written as %s, and is no picture; pictures end in .png, .gif or .svg", path, format)
		c.notify(patterns.Notice{Text: text})
	}
}

// catchInterrupt lets a save take its temporary file away: the first signal
// only ends the context, and a second one the process.
func catchInterrupt(ctx context.Context) (_ context.Context, release func()) {
	ctx, release = signal.NotifyContext(ctx, os.Interrupt, syscall.SIGTERM, syscall.SIGHUP)
	context.AfterFunc(ctx, release)
	return ctx, release
}
