package engine

import (
	"errors"
	"image"
	"strings"
	"testing"

	"pgregory.net/rapid"
)

// picture draws a grid from rows of . o h t *.
func picture(rule Rule, rows ...string) Grid {
	grid := must(NewGrid(rule))
	for y, row := range rows {
		for x, symbol := range row {
			grid = grid.Set(image.Pt(x, y), State(strings.IndexRune(".ht*", symbol)&3))
		}
	}
	return grid
}

var (
	rPentomino = picture(Life, ".oo", "oo.", ".o.")
	glider     = picture(Life, ".o.", "..o", "ooo")
)

func TestSimulationAgreesWithTheReference(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		w := drawWorld(t)
		simulation := w.grid().Start(Options{})
		for range 4 {
			n := rapid.IntRange(0, 12).Draw(t, "generations")
			for range n {
				w = w.step()
			}
			if err := simulation.Advance(t.Context(), int64(n)); err != nil {
				t.Fatal(err)
			}
			w.check(t, simulation.Board().(Grid))
		}
	})
}

func TestRPentominoSettlesWith116Cells(t *testing.T) {
	grid := must(Advance(t.Context(), rPentomino, 1103, Options{}))
	if got := grid.Census().Population.Int64(); got != 116 || grid.Generation() != 1103 {
		t.Errorf("%d cells at generation %d", got, grid.Generation())
	}
}

func TestBlinkerTurnsOnASmallBoard(t *testing.T) {
	upright := must(picture(Life, "", "..o", "..o", "..o").WithTopology(Bounded, image.Rect(0, 0, 5, 5)))
	for _, n := range []int64{1, 1<<50 + 1} {
		if !must(Advance(t.Context(), upright, n, Options{})).SameCells(picture(Life, "", "", ".ooo")) {
			t.Errorf("not level after %d generations", n)
		}
	}
}

func TestGliderCircumnavigatesATorus(t *testing.T) {
	for _, side := range []int{5, 63, 64, 65, 512, 700} {
		torus := must(glider.WithTopology(Torus, image.Rect(0, 0, side, side)))
		if !must(Advance(t.Context(), torus, int64(4*side), Options{})).SameCells(torus) {
			t.Errorf("the glider did not come home on a torus of side %d", side)
		}
	}
}

func TestGliderLeavesNoMemoryBehind(t *testing.T) {
	far := must(Advance(t.Context(), glider, 1<<20, Options{Memory: 4 << 20}))
	if !far.SameCells(must(glider.Translate(image.Pt(1<<18, 1<<18)))) {
		t.Errorf("the glider is at %v", far.Bounds())
	}
}

func TestRangeIsEnforced(t *testing.T) {
	if _, err := Advance(t.Context(), glider, Limit+1, Options{}); !errors.Is(err, ErrRange) {
		t.Errorf("too many generations: %v", err)
	}
	atEdge := must(glider.Translate(image.Pt(Limit-10, 0)))
	last, err := Advance(t.Context(), atEdge, 100, Options{})
	if !errors.Is(err, ErrRange) || !last.Bounds().In(last.Area()) || last.Census().Population.Int64() != 5 {
		t.Errorf("flying off the edge: %v, last at %v", err, last.Bounds())
	}
}

func TestGrowthStopsAtTheMemoryLimitWithAWholeBoard(t *testing.T) {
	seeds := must(must(NewGrid(must(ParseRule("B2/S")))).Randomise(image.Rect(0, 0, 20, 20), 0.3, 1, 0))
	last, err := Advance(t.Context(), seeds, 1<<20, Options{Memory: 1 << 20})
	if !errors.Is(err, ErrMemory) || last.Generation() == 0 {
		t.Fatalf("got %v at generation %d", err, last.Generation())
	}
	if !last.SameCells(must(Advance(t.Context(), seeds, last.Generation(), Options{}))) {
		t.Error("the last board is not the true one")
	}
}
