package tiles

import (
	"time"

	"cellwire/engine/internal/kernel"
)

// Advance runs up to n generations. It stops early once it has stepped about
// budget tiles, and tells how many generations and tiles it stepped. After
// ErrFull the field still holds a whole generation.
func (f *Field) Advance(n int64, budget int) (generations int64, stepped int, err error) {
	way, began := f.crew.way(), time.Time{}
	if f.tiles >= 2*tilesPerThread {
		began = time.Now()
		defer func() {
			if stepped >= 1<<12 {
				f.crew.record(way, stepped, time.Since(began))
			}
		}()
	}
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
		if threads := min(f.Threads, tiles/tilesPerThread, len(awake)); threads > 1 && way == 1 {
			f.crew.step(f, awake, tiles, threads)
		} else {
			for _, b := range awake {
				b.step(f.Kernel, f.now)
			}
		}
		f.finishGeneration(awake)
		generations++
		stepped += tiles + 1
	}
	return generations, stepped, nil
}

// wake finds and creates the tiles that the next generation must step.
func (f *Field) wake() (awake []*block, tiles int, err error) {
	if !f.Kernel.WireWorld && f.tiles >= f.sweepAt {
		f.sweep()
	}
	awake = f.spare[:0]
	for _, b := range f.changed {
		// A lone spaceship is mostly far from any edge.
		if c := &b.changes; c.North|c.South|c.West|c.East == 0 && c.Anywhere&^b.steppable == 0 {
			if b.awake == 0 {
				awake = append(awake, b)
			}
			b.awake |= c.Anywhere
			continue
		}
		for i, set := range wakes(&b.changes) {
			if set == 0 {
				continue
			}
			other := b.near[i]
			if other == nil {
				other = f.blockAt(b.at.Add(nearOffset(i)))
			}
			if set &= other.steppable; set != 0 && other.awake == 0 {
				awake = append(awake, other)
			}
			other.awake |= set
		}
	}
	missing := 0
	for _, b := range awake {
		missing += (b.awake &^ b.present).Count()
		tiles += b.awake.Count()
	}
	if missing == 0 {
		return awake, tiles, nil
	}
	if f.Bytes()+int64(missing)*f.tileBytes() > f.MaxBytes {
		for _, b := range awake {
			b.awake = 0
		}
		return nil, 0, ErrFull
	}
	for _, b := range awake {
		for tile := range (b.awake &^ b.present).All() {
			f.createTile(b, tile)
		}
	}
	return awake, tiles, nil
}

func (f *Field) finishGeneration(stepped []*block) {
	f.now ^= 1
	f.spare, f.changed = f.changed, stepped[:0]
	for _, b := range stepped {
		if b.changes.Anywhere != 0 {
			f.changed = append(f.changed, b)
		}
	}
	if f.Wraps {
		f.stitch(f.now)
	}
}
