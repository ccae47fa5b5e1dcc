package search

import (
	"context"
	"encoding/binary"
	"image"
	"slices"
	"sync"

	"cellwire/engine"
	"cellwire/engine/analysis"
	"cellwire/engine/internal/rule"
)

// These are the budget of a soup that goes to analysis.Identify as a whole.
const identifiedGenerations, identifiedCells = 1 << 15, 30_000

// A finding is the objects of a soup or of a cluster, with a code for each.
type finding struct {
	codes     []string
	isSettled bool
}

func (f *finding) add(part finding) {
	f.codes = append(f.codes, part.codes...)
	f.isSettled = f.isSettled && part.isSettled
}

// A worker finds what soups leave, one after the other.
type worker struct {
	rule       engine.Rule
	symmetries []engine.Symmetry
	options    engine.Options
	// kitchen is nil under a rule that has no kernel for two states.
	kitchen *kitchen
	// known holds clusters as they lay, and needs no lock.
	known  map[string]finding
	shared *sharedFindings
	// key and cells are working memory.
	key   []byte
	cells []image.Point
}

func newWorker(r engine.Rule, options engine.Options, shared *sharedFindings) *worker {
	w := &worker{rule: r, symmetries: r.Symmetries(), options: options, known: map[string]finding{}, shared: shared}
	if parsed, err := rule.Parse(r.String()); err == nil && r.Family() == engine.TwoStateFamily {
		w.kitchen = newKitchen(parsed.Program().Kernel)
	}
	return w
}

func (w *worker) run(ctx context.Context, soup Soup) finding {
	if w.kitchen == nil {
		return w.identify(ctx, soup.appendCells(nil))
	}
	w.kitchen.load(soup)
	switch w.kitchen.cook(ctx) {
	case unsettled:
		return finding{}
	case unusual:
		return w.identify(ctx, soup.appendCells(nil))
	}
	const usualObjects = 32
	ash := finding{codes: make([]string, 0, usualObjects), isSettled: true}
	w.kitchen.eachCluster(func(envelope []image.Point) { ash.add(w.recogniseCluster(ctx, envelope)) })
	for _, f := range w.kitchen.flyers {
		w.cells = f.phases[0].appendCells(w.cells[:0])
		ash.add(w.recall(w.cells, func() finding { return w.identifyOnce(ctx, w.cells) }))
	}
	return ash
}

func (w *worker) recogniseCluster(ctx context.Context, envelope []image.Point) finding {
	ash := w.kitchen.field.present()
	w.cells = ash.appendAlive(w.cells[:0], envelope)
	return w.recall(w.cells, func() finding {
		islands := w.kitchen.looseIslands(envelope)
		if islands == nil {
			return w.identifyOnce(ctx, w.cells)
		}
		found := finding{isSettled: true}
		for _, island := range islands {
			found.add(w.identifyOnce(ctx, ash.appendAlive(nil, island)))
		}
		return found
	})
}

// recall calls find only for cells that the worker has not met.
func (w *worker) recall(cells []image.Point, find func() finding) finding {
	w.key = appendKey(w.key[:0], cells)
	found, isKnown := w.known[string(w.key)]
	if !isKnown {
		found = find()
		remember(w.known, string(w.key), found)
	}
	return found
}

// appendKey sorts some cells, and spells them in a way that does not depend on where they lie.
func appendKey(key []byte, cells []image.Point) []byte {
	slices.SortFunc(cells, inReadingOrder)
	for _, at := range cells {
		key = binary.LittleEndian.AppendUint16(key, uint16(at.X-cells[0].X))
		key = binary.LittleEndian.AppendUint16(key, uint16(at.Y-cells[0].Y))
	}
	return key
}

// identifyOnce is identify, unless some worker has done that for the same cells in any orientation.
func (w *worker) identifyOnce(ctx context.Context, cells []image.Point) finding {
	var keys []string
	turned := slices.Clone(cells)
	for _, symmetry := range w.symmetries {
		for i, at := range cells {
			turned[i] = symmetry.Apply(at)
		}
		keys = append(keys, string(appendKey(nil, turned)))
	}
	key := slices.Min(keys)
	found, isKnown := w.shared.get(key)
	if !isKnown {
		found = w.identify(ctx, cells)
		w.shared.put(key, found)
	}
	return found
}

// identify finds nothing settled if it is cancelled, or has too little memory.
func (w *worker) identify(ctx context.Context, cells []image.Point) finding {
	grid, err := gridOf(cells, w.rule)
	if err != nil {
		return finding{}
	}
	options := analysis.Options{Limit: identifiedGenerations, MaxCells: identifiedCells, Engine: w.options}
	id, err := analysis.Identify(ctx, grid, options)
	if err != nil {
		return finding{}
	}
	return findingOf(id)
}

func findingOf(id analysis.Identity) finding {
	var codes []string
	for _, tally := range id.Census {
		codes = append(codes, slices.Repeat([]string{tally.Apgcode}, tally.Count)...)
	}
	if codes == nil && id.Apgcode != "" {
		codes = []string{id.Apgcode}
	}
	return finding{codes: codes, isSettled: codes != nil || id.Kind == analysis.Dies}
}

func remember(known map[string]finding, key string, found finding) {
	// A large cluster hardly comes twice.
	const longestKey = 1024
	if len(known) == maxRemembered {
		clear(known)
	}
	if len(key) <= longestKey {
		known[key] = found
	}
}

type sharedFindings struct {
	mutex sync.Mutex
	known map[string]finding
}

func (s *sharedFindings) get(key string) (finding, bool) {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	found, isKnown := s.known[key]
	return found, isKnown
}

func (s *sharedFindings) put(key string, found finding) {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	remember(s.known, key, found)
}
