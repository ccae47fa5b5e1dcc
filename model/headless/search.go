package headless

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"cellwire/engine"
	"cellwire/engine/search"
	"cellwire/model/internal/ui"
	"cellwire/patterns"
)

const defaultSoups = 10_000

// SearchOptions say which soups Search runs. The rule is that of Open, or Life.
type SearchOptions struct {
	// Soups is how many; zero means 10,000.
	Soups int64
	// Root is as in search.Options.
	Root     string
	Symmetry search.Symmetry
	// JSON prints one object in place of text.
	JSON bool
}

// Search prints the search.Result of some soups. If the context ends first, it prints the census so far,
// and that is no error. Under a rule that explodes it prints that too, and returns search.ErrExplodes.
func (c Commands) Search(ctx context.Context, options SearchOptions) error {
	soups := cmp.Or(max(options.Soups, 0), defaultSoups)
	bar := newProgressBar(c.Progress, "")
	hasWarned := false
	result, err := search.Run(ctx, search.Options{
		Rule:     *cmp.Or(c.Open.Rule, &engine.Life),
		Root:     options.Root,
		Symmetry: options.Symmetry,
		Soups:    soups,
		Known:    patterns.Known(context.WithoutCancel(ctx)),
		Engine:   c.Engine,
		Progress: func(sofar search.Result) {
			if !hasWarned && sofar.MayExplode() {
				hasWarned = true
				bar.clear()
				const warning = "the rule may explode: %d of the first %d soups did not settle; the search goes on"
				c.notify(patterns.Notice{Text: fmt.Sprintf(warning, sofar.UnsettledCount, sofar.Soups)})
			}
			bar.label = ui.Grouped(sofar.Soups) + " soups"
			bar.show(float64(sofar.Soups) / float64(soups))
		},
	})
	bar.clear()
	switch {
	case err == nil || errors.Is(err, search.ErrExplodes):
	case errors.Is(err, ctx.Err()):
		text := fmt.Sprintf("stopped after %s of %s soups", ui.Grouped(result.Soups), ui.Grouped(soups))
		c.notify(patterns.Notice{Text: text})
		err = nil
	default:
		return err
	}
	if err := c.print(searchReport{result}, options.JSON); err != nil {
		return err
	}
	if rule := c.Open.Rule; rule != nil && *rule != engine.Life && !options.JSON {
		remedy := patterns.Remedy{Option: patterns.RuleOption, Value: result.Rule, Effect: "opens it as searched"}
		c.notify(patterns.Notice{Text: "a soup opens under Life", Remedy: remedy})
	}
	return err
}

type searchReport struct{ search.Result }

// String has the rarest objects last, where they stay on the screen.
func (r searchReport) String() string {
	var text strings.Builder
	fmt.Fprintf(&text, "rule        %s\nroot        %s\nsymmetry    %s\n", r.Rule, r.Root, r.Symmetry)
	fmt.Fprintf(&text, "soups       %s\nobjects     %s\n", ui.Grouped(r.Soups), ui.Grouped(r.Objects()))
	isCommon := func(e search.Entry) bool { return !r.IsRare(e) }
	if common := slices.DeleteFunc(slices.Clone(r.Census), r.IsRare); len(common) > 0 {
		text.WriteString("\nThe census\n")
		r.writeEntries(&text, common)
	}
	if rare := slices.DeleteFunc(slices.Clone(r.Census), isCommon); len(rare) > 0 {
		text.WriteString("\nThe rarest, and their soups\n")
		r.writeEntries(&text, rare)
	}
	if r.UnsettledCount > 0 {
		const mostShown = 30
		shown := r.Unsettled[:min(len(r.Unsettled), mostShown)]
		fmt.Fprintf(&text, "\nNot settled, and not in the census: %s\n", ui.Grouped(r.UnsettledCount))
		r.writeSoups(&text, shown)
		if more := r.UnsettledCount - int64(len(shown)); more > 0 {
			fmt.Fprintf(&text, "%*sand %s more\n", countColumn+4, "", ui.Grouped(more))
		}
	}
	return text.String()
}

const countColumn = 10

func (r searchReport) writeEntries(text *strings.Builder, entries []search.Entry) {
	const noName = "(no name)"
	width := len(noName)
	for _, e := range entries {
		width = max(width, len(e.Name))
	}
	for _, e := range entries {
		fmt.Fprintf(text, "%*s  %-*s  %s\n", countColumn, ui.Grouped(e.Count), width, cmp.Or(e.Name, noName), e.Apgcode)
		if r.IsRare(e) {
			r.writeSoups(text, e.Samples)
		}
	}
}

func (r searchReport) writeSoups(text *strings.Builder, numbers []int64) {
	const lineWidth = 80
	indent := strings.Repeat(" ", countColumn+2)
	line := indent
	for _, number := range numbers {
		name := "  " + patterns.SoupName(r.Soup(number))
		if line != indent && len(line)+len(name) > lineWidth {
			text.WriteString(line + "\n")
			line = indent
		}
		line += name
	}
	text.WriteString(line + "\n")
}
