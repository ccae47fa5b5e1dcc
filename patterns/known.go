package patterns

import (
	"context"

	"cellwire/engine"
	"cellwire/engine/analysis"
	"cellwire/patterns/library"
)

// Known gives the library's grids, for analysis.Identify to name.
func Known(ctx context.Context) (known []analysis.Known) {
	for _, entry := range library.Entries() {
		if entry.Category == graphCategory {
			continue
		}
		// A test opens every entry, so only cancelling makes this fail.
		if p, err := OpenEntry(ctx, entry); err == nil {
			known = append(known, analysis.Known{Name: entry.Name, Grid: p.Board.(engine.Grid)})
		}
	}
	return known
}
