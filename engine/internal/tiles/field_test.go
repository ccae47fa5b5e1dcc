package tiles

import (
	"errors"
	"image"
	"math"
	"sync/atomic"
	"testing"
	"time"

	"cellwire/engine/internal/kernel"
	"cellwire/engine/internal/shape"
	"cellwire/engine/internal/tree"
)

// The engine's tests hold the cells of a field to the reference rules. These look at what it costs.

var (
	life      = kernel.New(kernel.Rule{Birth: 1 << 3, Survival: 1<<2 | 1<<3})
	seeds     = kernel.New(kernel.Rule{Birth: 1 << 2})
	wireWorld = kernel.New(kernel.Rule{WireWorld: true})
)

// draw takes rows of state numbers and dots.
func draw(corner image.Point, rows ...string) (cells tree.Tree) {
	for y, row := range rows {
		for x, symbol := range row {
			if symbol != '.' {
				cells = cells.Fill(image.Rect(x, y, x+1, y+1).Add(corner), uint8(symbol-'0'))
			}
		}
	}
	return cells
}

var glider = draw(image.Point{}, ".1.", "..1", "111")

// tickingClock is a millisecond later at each look.
func tickingClock() func() time.Duration {
	var now atomic.Int64
	return func() time.Duration { return time.Duration(now.Add(1)) * time.Millisecond }
}

func load(t *testing.T, cells tree.Tree, config Config) *Field {
	t.Helper()
	config.Clock = tickingClock()
	config.Threads = max(1, config.Threads)
	if config.MaxBytes == 0 {
		config.MaxBytes = 1 << 30
	}
	f, err := Load(cells, config)
	if err != nil {
		t.Fatal(err)
	}
	for !f.Loaded() {
		f.LoadMore()
	}
	return f
}

func advance(t *testing.T, f *Field, n int64) (stepped int) {
	t.Helper()
	generations, stepped, err := f.Advance(n, math.MaxInt)
	if err != nil || generations != n {
		t.Fatalf("%d of %d generations: %v", generations, n, err)
	}
	return stepped
}

func TestABlinkerSleepsAndStillTurns(t *testing.T) {
	f := load(t, draw(image.Pt(9, 10), "111"), Config{Kernel: life})
	if stepped := advance(t, f, 1<<50+1); stepped > 10 {
		t.Errorf("%d steps", stepped)
	}
	if !f.Cells().Equal(draw(image.Pt(10, 9), "1", "1", "1")) || f.At(image.Pt(10, 9)) != 1 {
		t.Errorf("it lies at %v", f.Cells().Bounds())
	}
}

func TestAGliderLeavesFewTilesBehind(t *testing.T) {
	const distance = 500 * kernel.Side
	f := load(t, glider, Config{Kernel: life})
	advance(t, f, 4*distance)
	if !f.Cells().Equal(glider.Translate(image.Pt(distance, distance))) || !f.Cells().Bounds().In(f.Extent()) {
		t.Errorf("it lies at %v, in an extent of %v", f.Cells().Bounds(), f.Extent())
	}
	if f.Tiles() > 2*leastGrowth {
		t.Errorf("%d tiles are left", f.Tiles())
	}
}

func TestAdvanceStopsAtItsBudget(t *testing.T) {
	generations, stepped, err := load(t, glider, Config{Kernel: life}).Advance(1000, 100)
	if err != nil || generations == 0 || generations > 50 || stepped < 100 || stepped > 110 {
		t.Errorf("%d generations in %d steps: %v", generations, stepped, err)
	}
}

func TestAFieldThatIsLoadingStillGivesItsCells(t *testing.T) {
	line := tree.Tree{}.Fill(image.Rect(0, 0, (loadBatch+1)*kernel.Side, 1), 1)
	f, err := Load(line, Config{Kernel: life, MaxBytes: 1 << 30, Threads: 1})
	if err != nil {
		t.Fatal(err)
	}
	for _, wantLoaded := range []bool{false, true} {
		f.LoadMore()
		if f.Loaded() != wantLoaded || !f.Cells().Equal(line) {
			t.Errorf("with %d tiles, Loaded is %v and the bounds %v", f.Tiles(), f.Loaded(), f.Cells().Bounds())
		}
	}
}

func TestTheMemoryLimitLeavesAWholeGeneration(t *testing.T) {
	if _, err := Load(glider, Config{Kernel: life, MaxBytes: planeBytes}); !errors.Is(err, ErrFull) {
		t.Errorf("loading: %v", err)
	}
	start := draw(image.Pt(30, 30), "11", "..1")
	cramped := load(t, start, Config{Kernel: seeds, MaxBytes: 64 << 10})
	generations, _, err := cramped.Advance(1<<20, math.MaxInt)
	if !errors.Is(err, ErrFull) || generations == 0 {
		t.Fatalf("%v after %d generations", err, generations)
	}
	roomy := load(t, start, Config{Kernel: seeds})
	advance(t, roomy, generations)
	if !cramped.Cells().Equal(roomy.Cells()) {
		t.Errorf("generation %d differs", generations)
	}
}

func TestATileOfOnlyGhostsIsEmpty(t *testing.T) {
	// The head at the west rim has its ghost in the second tile, which holds no wire.
	torus := Config{Kernel: wireWorld, Shape: shape.Shape{Kind: shape.Torus, Area: image.Rect(0, 0, 100, 10)}}
	f := load(t, draw(image.Pt(0, 5), "133"), torus)
	advance(t, f, 1)
	if f.Tiles() < 2 || f.At(image.Pt(80, 5)) != 0 || f.At(image.Pt(1, 5)) != 1 {
		t.Errorf("of %d tiles, the second has a cell in state %d", f.Tiles(), f.At(image.Pt(80, 5)))
	}
}

func TestThreadsGiveTheSameCellsAndAreTimedByTheClock(t *testing.T) {
	fleet := glider
	for distance := kernel.Side; distance < 32*kernel.Side; distance *= 2 {
		fleet = fleet.Overlay(fleet.Translate(image.Pt(distance, 0)))
		fleet = fleet.Overlay(fleet.Translate(image.Pt(0, distance)))
	}
	f := load(t, fleet, Config{Kernel: life, Threads: 3})
	advance(t, f, 40)
	if !f.Cells().Equal(fleet.Translate(image.Pt(10, 10))) {
		t.Error("the fleet has not moved as one")
	}
	if len(f.crew.portions) != 3 || f.trial.turns != 1 || f.trial.perTile[together] == 0 {
		t.Errorf("the portions are %v, and the trial %+v", f.crew.portions, f.trial)
	}
}

func TestAChangeWakesTheTilesThatItTouches(t *testing.T) {
	const all = kernel.Anywhere | kernel.North | kernel.South | kernel.West | kernel.East
	for tile := range blockSide * blockSide {
		for changes := kernel.Anywhere; changes <= all; changes += 2 {
			var sets kernel.ChangeSets
			sets.Add(tile, changes)
			want := plainWakes(tile, changes)
			if got := sets.Wakes(); got != want {
				t.Fatalf("tile %d with changes %05b: got %x, want %x", tile, changes, got, want)
			}
			staysWithin := want == [9]kernel.TileSet{4: want[4]}
			if got, isAll := sets.WakesWithin(); isAll != staysWithin || isAll && got != want[4] {
				t.Fatalf("tile %d with changes %05b: got %x within, want %x", tile, changes, got, want)
			}
		}
	}
}

func plainWakes(tile int, changes kernel.Changes) (sets [9]kernel.TileSet) {
	across := map[int]kernel.Changes{-1: kernel.West, 0: kernel.Anywhere, 1: kernel.East}
	down := map[int]kernel.Changes{-1: kernel.North, 0: kernel.Anywhere, 1: kernel.South}
	middle := &block{at: image.Pt(1, 1)}
	for dx, column := range across {
		for dy, row := range down {
			if changes&column != 0 && changes&row != 0 {
				at, woken := locateTile(middle.position(tile).Add(image.Pt(dx, dy)))
				sets[3*at.Y+at.X] |= 1 << woken
			}
		}
	}
	return sets
}
