package tiles

import "cellwire/engine/internal/kernel"

const (
	// tilesPerThread is the least work for which another thread pays.
	tilesPerThread = 64
	// leastTimed is the tile steps from which the time of an Advance is believed.
	leastTimed = 1 << 12
)

// Advance runs up to n generations. It stops early once it has stepped about
// budget tiles, and tells how many generations and tiles it stepped. After
// ErrFull the field still holds a whole generation.
func (f *Field) Advance(n int64, budget int) (generations int64, stepped int, err error) {
	way := f.trial.next()
	if f.tiles < 2*tilesPerThread {
		return f.advance(n, budget, way)
	}
	began := f.Clock()
	generations, stepped, err = f.advance(n, budget, way)
	if stepped >= leastTimed {
		f.trial.record(way, stepped, f.Clock()-began)
	}
	return generations, stepped, err
}

func (f *Field) advance(n int64, budget int, way threading) (generations int64, stepped int, err error) {
	for generations < n && stepped < budget {
		if len(f.changed) == 0 {
			// All is asleep, so only the parity of the rest matters.
			f.now ^= int((n - generations) & 1)
			return n, stepped, nil
		}
		awake, tiles, err := f.wake()
		if err != nil {
			return generations, stepped, err
		}
		for _, b := range f.changed {
			b.changes = kernel.ChangeSets{}
		}
		threads := min(f.Threads, tiles/tilesPerThread, len(awake))
		if threads > 1 && way == together {
			f.crew.step(f.Kernel, f.now, awake, tiles, threads)
		} else {
			for _, b := range awake {
				b.step(f.Kernel, f.now)
			}
		}
		f.finishGeneration(awake)
		generations++
		// A generation's own overhead counts as one tile.
		stepped += tiles + 1
	}
	return generations, stepped, nil
}

// wake finds and creates the tiles that the next generation must step.
func (f *Field) wake() (awake []*block, tiles int, err error) {
	if !f.Kernel.FixedFootprint() && f.tiles >= f.sweepAt {
		f.sweep()
	}
	awake = f.spare[:0]
	for _, b := range f.changed {
		if !b.changesStayInTheirTiles() {
			awake = f.wakeAround(b, awake)
			continue
		}
		if b.awake == 0 {
			awake = append(awake, b)
		}
		b.awake |= b.changes.Anywhere
	}
	missing := 0
	for _, b := range awake {
		missing += (b.awake &^ b.present).Count()
		tiles += b.awake.Count()
	}
	if missing > 0 {
		err = f.createMissing(awake, missing)
	}
	return awake, tiles, err
}

// changesStayInTheirTiles is the usual case for a lone spaceship, which is mostly far from any edge.
func (b *block) changesStayInTheirTiles() bool {
	c := &b.changes
	return c.North|c.South|c.West|c.East == 0 && c.Anywhere&^b.steppable == 0
}

// wakeAround wakes the tiles that a block's changes touch, and appends the blocks that were asleep.
func (f *Field) wakeAround(b *block, awake []*block) []*block {
	for i, set := range b.changes.Wakes() {
		if set == 0 {
			continue
		}
		other := b.near[i]
		if other == nil {
			other = f.blockAt(b.at.Add(nearOffset(i)))
		}
		set &= other.steppable
		if set != 0 && other.awake == 0 {
			awake = append(awake, other)
		}
		other.awake |= set
	}
	return awake
}

// createMissing creates the tiles that are awake but absent, or puts all back to sleep if they do not fit.
func (f *Field) createMissing(awake []*block, missing int) error {
	if f.Bytes()+int64(missing)*f.tileBytes() > f.MaxBytes {
		for _, b := range awake {
			b.awake = 0
		}
		return ErrFull
	}
	for _, b := range awake {
		for tile := range (b.awake &^ b.present).All() {
			f.createTile(b, tile)
		}
	}
	return nil
}

func (f *Field) finishGeneration(stepped []*block) {
	f.now ^= 1
	f.spare = f.changed
	f.changed = stepped[:0]
	for _, b := range stepped {
		if b.changes.Anywhere != 0 {
			f.changed = append(f.changed, b)
		}
	}
	f.stitch(f.now)
	if !f.hasStepped && f.Kernel.Alternates() {
		f.wakeAll()
	}
	f.hasStepped = true
}

// wakeAll is for the second step of a rule that alternates. The cells that were loaded stood in
// for the generation before them, so that the first step left them alone says nothing of the second.
func (f *Field) wakeAll() {
	for _, b := range f.blocks {
		for tile := range (b.present & b.steppable).All() {
			f.markNew(b, tile)
		}
	}
}
