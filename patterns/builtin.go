package patterns

import (
	"context"
	"fmt"
	"strings"

	"cellwire/engine"
	"cellwire/engine/analysis"
	"cellwire/engine/graph"
	"cellwire/patterns/internal/source"
	"cellwire/patterns/library"
)

// The library's entries of graphCategory are recipes, and those of collisionCategory no objects.
const graphCategory, collisionCategory = "graph", "collision"

// OpenEntry opens a pattern of the library, whatever files exist.
func OpenEntry(ctx context.Context, entry library.Entry) (Pattern, error) {
	if entry.Path != "" {
		return Open(ctx, entry.Path, Options{KeepHistory: true})
	}
	if entry.Category == graphCategory {
		return openRecipe(entry.Text)
	}
	p, err := Read(ctx, entry.Name, strings.NewReader(entry.Text), Options{KeepHistory: true})
	p.Notes, p.Notices = nil, nil
	return p, err
}

// Known gives the library's grids, for analysis.Identify to name.
func Known(ctx context.Context) (known []analysis.Known) {
	for _, entry := range library.Entries() {
		if entry.Category == graphCategory || entry.Category == collisionCategory {
			continue
		}
		// A test opens every entry, so only cancelling makes this fail.
		p, err := OpenEntry(ctx, entry)
		// An entry that shows off a kind of board does not name the object on it.
		if err == nil && p.Board.(engine.Grid).Topology() <= engine.Torus {
			known = append(known, analysis.Known{Name: entry.Name, Grid: p.Board.(engine.Grid)})
		}
	}
	return known
}

// openRecipe makes a library graph from its comments and its steps.
func openRecipe(text string) (p Pattern, err error) {
	var g graph.Graph
	for line := range strings.Lines(text) {
		if comment, isComment := strings.CutPrefix(line, "!"); isComment {
			p.Comments = append(p.Comments, strings.TrimRight(comment, "\n"))
			continue
		}
		g, err = followStep(g, line)
		if err != nil {
			return p, err
		}
	}
	p.Board = g
	p.Format = DOT
	return p, nil
}

// followStep follows "graph: RECIPE", "rule: RULE", "random: DENSITY SEED", and "alive: NODES" or "head: NODES".
func followStep(g graph.Graph, step string) (graph.Graph, error) {
	key, value := source.Directive(step)
	switch key {
	case "graph":
		return graph.Generate(value)
	case "rule":
		rule, err := engine.ParseRule(value)
		if err != nil {
			return g, err
		}
		return engine.WithRule(g, rule)
	case "random":
		var density float64
		var seed uint64
		if _, err := fmt.Sscan(value, &density, &seed); err != nil {
			return g, err
		}
		// A recipe places its own electrons, so the fill is all ink.
		ink := g.Rule().Ink()
		filled, err := g.Randomise(density, seed).Convert(g.Rule(), [4]engine.State{engine.Empty, ink, ink, ink})
		return filled.(graph.Graph), err
	}
	for name := range strings.FieldsSeq(value) {
		g = g.Set(g.Structure().Find(name), engine.Alive)
	}
	return g, nil
}
