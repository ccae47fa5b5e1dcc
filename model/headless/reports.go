package headless

import (
	"context"
	"fmt"
	"text/tabwriter"

	"cellwire/engine/analysis"
	"cellwire/patterns"
)

// InfoOptions say what Info describes.
type InfoOptions struct {
	Pattern     string
	Generations int64
	// JSON prints one object in place of text.
	JSON bool
}

// Info advances a pattern and prints its analysis.Summary.
func (c Commands) Info(ctx context.Context, options InfoOptions) error {
	if options.Generations < 0 {
		return errNegativeCount
	}
	p, err := c.open(ctx, options.Pattern)
	if err != nil {
		return err
	}
	p, err = c.advance(ctx, options.Pattern, p, options.Generations)
	if err != nil {
		return err
	}
	summary := analysis.Summarise(p.Board, string(p.Format))
	summary.Name, summary.Author = p.Name(), p.Author()
	return c.print(summary, options.JSON)
}

// ListOptions say what List looks for.
type ListOptions struct {
	// Word is as library.Search takes it; "" finds all.
	Word string
}

// List prints entries of the library, one a line with its name first.
func (c Commands) List(_ context.Context, options ListOptions) error {
	const columnGap = 2
	entries := patterns.Library(c.Open.Folders).Search(options.Word)
	if len(entries) == 0 {
		return fmt.Errorf("%w %q", ErrNoMatch, options.Word)
	}
	table := tabwriter.NewWriter(c.Output, 0, 0, columnGap, ' ', 0)
	for _, entry := range entries {
		// Flush reports the error.
		_, _ = fmt.Fprintf(table, "%s\t%s\t%s\n", entry.Name, entry.Category, entry.Caption())
	}
	return table.Flush()
}

// IdentifyOptions say what Identify follows.
type IdentifyOptions struct {
	Pattern string
	// Limit is the most generations to follow it for; zero is the default of analysis.Identify.
	Limit int64
	// JSON prints one object in place of text.
	JSON bool
}

// Identify prints what a pattern is or becomes: its analysis.Identity.
func (c Commands) Identify(ctx context.Context, options IdentifyOptions) error {
	if options.Limit < 0 {
		return errNegativeCount
	}
	p, err := c.open(ctx, options.Pattern)
	if err != nil {
		return err
	}
	bar := newProgressBar(c.Progress, "Identifying")
	identity, err := analysis.Identify(ctx, p.Board, analysis.Options{
		Limit:    options.Limit,
		Engine:   c.Engine,
		Progress: bar.show,
		Known:    patterns.Known(ctx),
	})
	bar.clear()
	if err != nil {
		return err
	}
	if remedy := patterns.RemedyFor(identity.Cause()); remedy != (patterns.Remedy{}) {
		c.notify(patterns.Notice{Text: noticePrefix(options.Pattern) + identity.Cause().Error(), Remedy: remedy})
	}
	return c.print(identity, options.JSON)
}
