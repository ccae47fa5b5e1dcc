package headless

import (
	"cmp"
	"context"
	"errors"

	"cellwire/engine"
	"cellwire/model/internal/document"
	"cellwire/patterns"
)

// CompileOptions say what Compile reads, and where the circuit goes.
type CompileOptions struct {
	// Source is a name as patterns.Compile takes it.
	Source string
	// Path and Format are as in RunOptions.
	Path   string
	Format patterns.Format
}

// Compile writes the circuit of a source once it is proved, and then notifies of its size, latency and clock.
func (c Commands) Compile(ctx context.Context, options CompileOptions) error {
	target, err := c.checked(RunOptions{Path: options.Path, Format: options.Format})
	if err != nil {
		return err
	}
	if document.IsSameFile(options.Source, target.Path) {
		return &patterns.Error{Name: target.Path, Cause: errOverSource}
	}
	bar := newProgressBar(c.Progress, "Compiling")
	opening := c.Open
	opening.Progress = bar.show
	p, summary, err := patterns.Compile(ctx, options.Source, opening)
	bar.clear()
	if err != nil {
		return err
	}
	for _, notice := range p.Notes {
		c.notify(notice)
	}
	if cmp.Or(target.Format, p.FormatFor(target.Path)) == patterns.DOT {
		grid := p.Board.(engine.Grid)
		p.Board, err = grid.WithTopology(engine.Bounded, grid.Bounds()) // Only a finite board has a graph.
		if err != nil {
			return err
		}
	}
	if err := c.write(ctx, p, target); err != nil {
		return err
	}
	c.notify(patterns.Notice{Text: summary})
	return nil
}

var errOverSource = errors.New("the circuit would replace its own source")
