package headless

import (
	"context"
	"errors"

	"cellwire/engine/analysis"
	"cellwire/patterns"
)

// CheckOptions say what Check tries.
type CheckOptions struct {
	// Pattern names a circuit with inputs and probes.
	Pattern string
	// Limit is the most generations for a row; with zero, each runs until it stops or repeats.
	Limit int64
	// JSON prints one object in place of text.
	JSON bool
	// VCD is a file to save the waveforms in. With "-", they go to Output in place of the table.
	VCD string
	// Fastest also looks for the shortest clock at which the streams hold.
	Fastest bool
	// Formulas also gives a short formula for each probe.
	Formulas bool
}

// Check prints a circuit's analysis.TruthTable, and then returns ErrCheckFailed if a row or a stream fails.
// It treats an interrupt during a save as Run does.
func (c Commands) Check(ctx context.Context, options CheckOptions) error {
	if options.Limit < 0 {
		return errNegativeCount
	}
	p, err := c.open(ctx, options.Pattern)
	if err != nil {
		return err
	}
	table, err := c.truthTable(ctx, p, options)
	if err != nil {
		return placed(err, options.Pattern)
	}
	if err := c.deliver(ctx, table, options); err != nil {
		return err
	}
	if !table.OK {
		return placed(ErrCheckFailed, options.Pattern)
	}
	return nil
}

func (c Commands) truthTable(ctx context.Context, p patterns.Pattern, o CheckOptions) (analysis.TruthTable, error) {
	circuit, err := p.Circuit()
	if err != nil {
		return analysis.TruthTable{}, err
	}
	bar := newProgressBar(c.Progress, "Checking")
	defer bar.clear()
	return analysis.Check(ctx, circuit, analysis.Options{
		Limit:     o.Limit,
		Engine:    c.Engine,
		Progress:  bar.show,
		Waveforms: o.VCD != "",
		Fastest:   o.Fastest,
		Formulas:  o.Formulas,
	})
}

func (c Commands) deliver(ctx context.Context, table analysis.TruthTable, options CheckOptions) error {
	if options.VCD == standardStream {
		return table.WriteVCD(c.Output)
	}
	if options.VCD != "" {
		if err := saveWaveforms(ctx, options.VCD, table); err != nil {
			return err
		}
	}
	return c.print(table, options.JSON)
}

// saveWaveforms cannot be cut short, so it heeds an interrupt once the file is whole.
func saveWaveforms(ctx context.Context, path string, table analysis.TruthTable) error {
	ctx, release := catchInterrupt(ctx)
	defer release()
	if err := patterns.SaveWaveforms(path, table); err != nil {
		return err
	}
	return context.Cause(ctx)
}

// placed names the pattern in an error that does not say where it is.
func placed(err error, name string) error {
	if _, hasPlace := errors.AsType[*patterns.Error](err); hasPlace {
		return err
	}
	return &patterns.Error{Name: name, Cause: err}
}
