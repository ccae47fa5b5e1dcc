package search

import (
	"context"
	"image"
	"math/bits"
	"slices"

	"cellwire/engine/internal/kernel"
)

// A soup's budget is counted in generations and tiles, and never in time, so that every run gives the same.
const (
	maxGenerations = 1 << 16
	maxWork        = 1 << 22
	maxAwakeTiles  = 400
	maxFlyers      = 256
	// A soup that outgrows the field with so many tiles awake is no puffer or gun, but chaos.
	chaoticTiles = 100
)

const (
	fieldBlocks = 5
	// stride is the generations between two looks at the flyers, and round those between two at the field.
	stride, round = 16, 96
	// Before thoroughAge, spaceships are sought only in tiles of at most sparseCells.
	thoroughAge, sparseCells = 4096, 24
)

type outcome int

const (
	settled outcome = iota
	// unsettled is past its budget.
	unsettled
	// unusual is beyond the field, and may yet be identified: it has left the field, or it fires spaceships.
	unusual
)

// A kitchen runs soups on a field until they settle.
type kitchen struct {
	sky
	// envelope holds each cell of the ash, in any phase. Counting empties it again.
	envelope sheet
	// hashes holds one of the awake tiles for each round so far.
	hashes []uint64
	// cells and snapshot are working memory.
	cells    []image.Point
	snapshot []kernel.Plane
}

func newKitchen(k *kernel.Kernel) *kitchen {
	f := newField(k, fieldBlocks)
	return &kitchen{sky: sky{field: f, airfield: newAirfield(k)}, envelope: newSheet(f.present().width)}
}

func (k *kitchen) load(soup Soup) {
	k.field.clear()
	k.clear()
	k.hashes = k.hashes[:0]
	k.cells = soup.appendCells(k.cells[:0])
	cells := stampOfCells(k.cells)
	k.field.toggle(&cells, k.field.centre().Sub(cells.size.Div(2)))
}

// cook leaves the ash of a soup that has settled on the field, at an even generation, and in the envelope.
func (k *kitchen) cook(ctx context.Context) outcome {
	f := k.field
	for f.generation < maxGenerations && f.work < maxWork && f.countAwake() < maxAwakeTiles && ctx.Err() == nil {
		for range round / stride {
			k.clearFor(stride)
			f.advance(stride)
		}
		if f.hasOverflowed || len(k.flyers) > maxFlyers || !f.holds(f.usedArea()) {
			return k.giveUp()
		}
		if period := k.likelyPeriod(); period > 0 && k.hasEscaped() {
			return k.confirm(period)
		}
		if f.generation < thoroughAge {
			k.lift(sparseCells)
		} else {
			k.lift(side * side)
		}
	}
	return unsettled
}

func (k *kitchen) giveUp() outcome {
	if k.field.countAwake() >= chaoticTiles {
		return unsettled
	}
	return unusual
}

// likelyPeriod is a multiple of the period that the field seems to have, or 0.
func (k *kitchen) likelyPeriod() int {
	const prime = 0x9e3779b97f4a7c15
	f := k.field
	if len(f.awake) == 0 {
		return 2
	}
	var hash uint64
	for tile := range f.awakeTiles() {
		ofTile := uint64(tile.Y<<16 + tile.X)
		for _, row := range f.present().plane(tile) {
			ofTile = bits.RotateLeft64(ofTile, 7) + row
		}
		// The order of the tiles may differ from time to time.
		hash += bits.RotateLeft64(ofTile*prime, 32) * prime
	}
	k.hashes = append(k.hashes, hash)
	for rounds := 1; rounds < len(k.hashes); rounds++ {
		if k.hashes[len(k.hashes)-1-rounds] == hash {
			return rounds * round
		}
	}
	return 0
}

// confirm runs a period, to see the field come back and to trace its envelope.
func (k *kitchen) confirm(period int) outcome {
	f := k.field
	for tile := range f.usedTiles() {
		k.trace(tile)
	}
	if len(f.awake) == 0 {
		return settled
	}
	k.snapshot = k.snapshot[:0]
	k.tiles = slices.AppendSeq(k.tiles[:0], f.usedTiles())
	for _, tile := range k.tiles {
		k.snapshot = append(k.snapshot, *f.present().plane(tile))
	}
	for range period {
		f.step()
		for tile := range f.awakeTiles() {
			k.trace(tile)
		}
	}
	isBack := !f.hasOverflowed && slices.Equal(k.tiles, slices.Collect(f.usedTiles()))
	for i, tile := range k.tiles {
		isBack = isBack && *f.present().plane(tile) == k.snapshot[i]
	}
	if isBack {
		return settled
	}
	for tile := range f.usedTiles() {
		*k.envelope.plane(tile) = kernel.Plane{}
	}
	return unusual
}

func (k *kitchen) trace(tile image.Point) {
	envelope, even, odd := k.envelope.plane(tile), k.field.planes[0].plane(tile), k.field.planes[1].plane(tile)
	for slot := range envelope {
		envelope[slot] |= even[slot] | odd[slot]
	}
}
