package engine

import (
	"image"
	"maps"
	"math/big"
	"sync"
	"testing"

	"pgregory.net/rapid"
)

func drawArea(t *rapid.T, near image.Point) image.Rectangle {
	coordinate := rapid.IntRange(-40, 40)
	x0, y0 := coordinate.Draw(t, "x0"), coordinate.Draw(t, "y0")
	x1, y1 := coordinate.Draw(t, "x1"), coordinate.Draw(t, "y1")
	return image.Rect(x0, y0, x1, y1).Add(near)
}

func TestEditsAgreeWithTheReferenceAndLeaveTheOriginal(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		original := drawWorld(t)
		grid := original.grid()
		w := original
		w.cells = maps.Clone(w.cells)

		area := drawArea(t, w.area.Min)
		state := State(rapid.IntRange(0, grid.Rule().States()-1).Draw(t, "state"))
		for i := range area.Dx() * area.Dy() {
			if p := area.Min.Add(image.Pt(i%area.Dx(), i/area.Dx())); p.In(grid.Area()) {
				w.cells[p] = state
			}
		}
		maps.DeleteFunc(w.cells, func(_ image.Point, s State) bool { return s == Empty })
		edited := grid.Fill(area, state)
		w.check(t, edited)

		kept := drawArea(t, w.area.Min)
		maps.DeleteFunc(w.cells, func(p image.Point, _ State) bool { return !p.In(kept) })
		w.check(t, edited.Crop(kept))
		if got := edited.CensusIn(kept).Population.Int64(); got != int64(len(w.cells)) {
			t.Fatalf("counted %d cells, want %d", got, len(w.cells))
		}
		var bounds image.Rectangle
		for p, s := range w.cells {
			bounds = bounds.Union(image.Rect(p.X, p.Y, p.X+1, p.Y+1))
			if edited.At(p) != s {
				t.Fatalf("%v is %d, want %d", p, edited.At(p), s)
			}
		}
		if got := edited.Crop(kept).Bounds(); got != bounds {
			t.Fatalf("bounds %v, want %v", got, bounds)
		}
		original.check(t, grid)
	})
}

func TestOverlayAndXorAgreeWithTheReference(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		w := drawWorld(t)
		w.topology = Infinite
		grid := w.grid()
		by := drawArea(t, image.Point{}).Min
		over, xor := w, w
		over.cells, xor.cells = maps.Clone(w.cells), maps.Clone(w.cells)
		for p, state := range w.cells {
			over.cells[p.Add(by)], xor.cells[p.Add(by)] = state, state
			if w.cells[p.Add(by)] != Empty {
				delete(xor.cells, p.Add(by))
			}
		}
		over.check(t, grid.Overlay(must(grid.Translate(by))))
		xor.check(t, grid.Xor(must(grid.Translate(by))))
	})
}

func TestRasterShowsTheLowestStateOfEachDot(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		w := drawWorld(t)
		grid := w.grid()
		shift := rapid.IntRange(0, 12).Draw(t, "shift")
		size := image.Pt(37, 21)
		corner := w.area.Min.Sub(image.Pt(5<<shift, 3<<shift))
		got, want := make([]State, size.X*size.Y), make([]State, size.X*size.Y)
		grid.Raster(got, image.Rectangle{Max: size}, corner, shift)
		for p, state := range w.cells {
			offset := p.Sub(grid.Snap(corner, shift))
			if dot := image.Pt(offset.X>>shift, offset.Y>>shift); dot.In(image.Rectangle{Max: size}) {
				if shown := &want[dot.Y*size.X+dot.X]; *shown == Empty || state < *shown {
					*shown = state
				}
			}
		}
		for i := range got {
			if got[i] != want[i] {
				t.Fatalf("dot %d is %d, want %d", i, got[i], want[i])
			}
		}
	})
}

func TestTheWholePlaneCanBeFilledAndCounted(t *testing.T) {
	plane := must(NewGrid(Life))
	full := plane.Fill(plane.Area(), Alive)
	side := big.NewInt(2*Limit + 1)
	want := new(big.Int).Mul(side, side)
	if got := full.Census().Population; got.Cmp(want) != 0 || full.Bounds() != plane.Area() {
		t.Errorf("%v cells in %v, want %v", got, full.Bounds(), want)
	}
}

func TestCellsAtOppositeLimitsCombine(t *testing.T) {
	west := must(glider.Translate(image.Pt(-Limit, -Limit)))
	east := must(glider.Translate(image.Pt(Limit-2, Limit-2)))
	both := west.Overlay(east)
	if both.Bounds() != both.Area() || !both.Crop(east.Bounds()).SameCells(east) {
		t.Errorf("bounds %v", both.Bounds())
	}
}

func TestSwitchingFamilyKeepsTheDrawing(t *testing.T) {
	if !must(WithRule(picture(WireWorld, "ht*.*"), Life)).SameCells(picture(Life, "ooo.o")) {
		t.Error("wire and electrons should become alive")
	}
	if !must(WithRule(glider, WireWorld)).SameCells(picture(WireWorld, ".*.", "..*", "***")) {
		t.Error("live cells should become wire")
	}
}

func TestAStoreKeepsWhatGridsShareOnce(t *testing.T) {
	soup := must(must(NewGrid(Life)).Randomise(image.Rect(0, 0, 1024, 1024), 0.5, 1, 0))
	store := NewStore()
	keep := store.Keeper()
	for x := range 100 {
		if edited := soup.Set(image.Pt(x, -1), Alive); !keep(edited).SameCells(edited) {
			t.Fatal("keeping changed the cells")
		}
	}
	if store.Bytes() > 1<<20 {
		t.Errorf("100 near copies of 128 KiB hold %d bytes", store.Bytes())
	}
}

func TestGridsOfOneArenaAreSafeToShare(t *testing.T) {
	base := must(must(NewGrid(Life)).Randomise(image.Rect(0, 0, 200, 200), 0.5, 1, 0))
	population := base.Census().Population.Int64()
	var group sync.WaitGroup
	for worker := range 4 {
		group.Go(func() {
			grid := base
			for i := range 1000 {
				grid = grid.Set(image.Pt(i*7, -1-worker), Alive)
			}
			if got := grid.Census().Population.Int64(); got != population+1000 {
				t.Errorf("worker %d has %d cells, want %d", worker, got, population+1000)
			}
		})
	}
	group.Wait()
}

func TestRandomiseMeetsItsDensity(t *testing.T) {
	for _, density := range []float64{0, 0.03, 0.37, 0.5, 1} {
		soup := must(must(NewGrid(Life)).Randomise(image.Rect(0, 0, 500, 400), density, 7, 0))
		if got := float64(soup.Census().Population.Int64()) / 200_000; got < density-0.005 || got > density+0.005 {
			t.Errorf("density %v, want %v", got, density)
		}
	}
}
