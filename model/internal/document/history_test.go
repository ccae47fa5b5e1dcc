package document

import (
	"image"
	"testing"

	"cellwire/engine"
	"cellwire/engine/graph"
	"cellwire/patterns"
)

// scatter makes a board that shares nothing with another seed's: 32 KiB of cells.
func scatter(d *Document, gesture Gesture, seed int) patterns.Pattern {
	check(d.Edit("fill", gesture, func(p *patterns.Pattern) (err error) {
		p.Board, err = Scatter(Work{}, gridOf(*p), image.Rect(0, 0, 512, 512), 0.5, uint64(seed))
		return err
	}))
	return d.Pattern()
}

func TestHistoryKeepsTheNearestStepsWithinItsBudget(t *testing.T) {
	const edits = 200
	d := New(engine.Options{Memory: 16 << 20})
	var made []patterns.Pattern
	for seed := range edits {
		made = append(made, scatter(d, 0, seed))
		if d.history.bytes() > d.history.budget {
			t.Fatalf("%d bytes after %d edits, of a budget of %d", d.history.bytes(), seed, d.history.budget)
		}
	}
	kept := len(d.history.undo)
	if kept < 2 || kept >= edits {
		t.Fatalf("%d steps are kept", kept)
	}
	for back := 1; back <= kept; back++ {
		d.Undo()
		equal(t, "the same as it was", Same(d.Pattern(), made[edits-1-back]), true)
	}
}

func TestTheLastStepIsKeptWhateverItCosts(t *testing.T) {
	d := New(engine.Options{Memory: 4})
	first := scatter(d, 0, 1)
	scatter(d, 0, 2)
	equal(t, "undone", undoAll(d), "fill")
	equal(t, "the same as it was", Same(d.Pattern(), first), true)
}

func TestAStrokeStaysOneStepThroughACollection(t *testing.T) {
	d := New(engine.Options{Memory: 16 << 20})
	var before patterns.Pattern
	for seed := range 100 {
		before = scatter(d, 0, seed)
	}
	for seed := range 100 {
		scatter(d, 1, 100+seed)
		d.Rewind(0, -1)
	}
	scatter(d, 1, 200)
	d.Undo()
	equal(t, "the same as before the stroke", Same(d.Pattern(), before), true)
}

func TestAGraphWeighsItsStructureOnlyWhenThatIsNew(t *testing.T) {
	network := must(graph.Generate("grid:10x10"))
	equal(t, "other states", weigh(network.Set(0, engine.Alive), network), stepBytes+100)
	other := must(graph.Generate("grid:3x1"))
	equal(t, "another structure", weigh(other, network), stepBytes+3*nodeBytes+2*edgeBytes)
}
