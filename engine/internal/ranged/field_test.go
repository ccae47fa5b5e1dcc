package ranged

import (
	"errors"
	"image"
	"math/rand/v2"
	"testing"

	"cellwire/engine/internal/shape"
	"cellwire/engine/internal/tiles"
	"cellwire/engine/internal/tree"
)

// box counts all cells within a reach, and has no pattern to what each count leads to.
func box(reach, states int) Rule {
	return Rule{
		States: states,
		Reach:  image.Pt(reach, reach),
		Weight: func(image.Point) int { return 1 },
		Values: [256]int{1: 1},
		Lives:  func(_ int, alive bool, count int) bool { return count > 0 && (count*count%7 < 2) == alive },
		Least:  -1,
		Most:   (2*reach + 1) * (2*reach + 1),
	}
}

// soup lies across the corner of four chunks.
func soup(density float64) tree.Tree {
	random := rand.New(rand.NewPCG(1, 2))
	word := func() (cells uint64) {
		for i := range 64 {
			if random.Float64() < density {
				cells |= 1 << i
			}
		}
		return cells
	}
	return tree.Tree{}.Strewn(image.Rect(-70, -40, 90, 50), 1, word)
}

func run(t *testing.T, cells tree.Tree, config Config, generations int64, budget int) tree.Tree {
	t.Helper()
	config.MaxBytes, config.Threads = 1<<30, 2
	f, err := Load(cells, config)
	for generations > 0 && err == nil {
		var done int64
		done, _, err = f.Advance(generations, budget)
		generations -= done
	}
	if err != nil {
		t.Fatal(err)
	}
	return f.Cells()
}

// The engine's tests hold small ranges to a plain twin. This holds the two ways of counting to each other.
func TestSlidingAgreesWithSummedAreas(t *testing.T) {
	torus := shape.Shape{Kind: shape.Torus, Area: image.Rect(-70, -40, 231, 50)}
	for _, states := range []int{2, 3, 256} {
		for _, board := range []shape.Shape{{}, torus} {
			sliding, summing := Compile(box(7, states)), Compile(box(7, states))
			summing.slide = nil
			got := run(t, soup(0.7), Config{Program: sliding, Shape: board}, 5, 1<<30)
			want := run(t, soup(0.7), Config{Program: summing, Shape: board}, 5, 1<<30)
			if sliding.slide == nil || want.IsEmpty() || !got.Equal(want) {
				t.Errorf("they differ with %d states on %q", states, board)
			}
		}
	}
}

func TestAGenerationCarriesOnWhereItWasCutShort(t *testing.T) {
	config := Config{Program: Compile(box(12, 2))}
	if !run(t, soup(0.4), config, 3, 1).Equal(run(t, soup(0.4), config, 3, 1<<30)) {
		t.Error("the budget changes the cells")
	}
}

func TestGrowthPastTheMemoryLeavesAWholeGeneration(t *testing.T) {
	config := Config{Program: Compile(box(12, 2)), MaxBytes: 600 << 10, Threads: 1}
	f, err := Load(soup(0.4), config)
	if err != nil {
		t.Fatal(err)
	}
	done, _, err := f.Advance(100, 1<<30)
	if !errors.Is(err, tiles.ErrFull) || !f.Cells().Equal(run(t, soup(0.4), config, done, 1<<30)) {
		t.Errorf("after %d generations: %v", done, err)
	}
}
