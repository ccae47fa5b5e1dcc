package document

import "context"

// SetMemory gives half of a limit to simulation and a quarter to history.
func (d *Document) SetMemory(bytes int64) {
	// A simulation keeps the limit that it began with, which is worth its memories unless that is far off.
	if d.simulation != nil && bytes/2 < d.options.Memory/8*7 {
		d.settle()
		d.simulation = nil
	}
	d.options.Memory = bytes / 2
	d.history.budget = bytes / 4
}

// Rest frees the simulation, and cuts history down to so many bytes, until SetMemory is called again.
func (d *Document) Rest(ctx context.Context, bytes int64) error {
	// With less, no step but the last would be left.
	const leastHistory = 4 << 20
	h := &d.history
	h.budget = min(h.budget, max(bytes, leastHistory))
	h.collectAt = min(h.collectAt, h.budget)
	if err := d.Settle(ctx); err != nil {
		return err
	}
	d.simulation = nil
	return nil
}

// Held is the bytes of the board and its history, without the simulation's.
func (d *Document) Held() int64 { return d.history.bytes() }
