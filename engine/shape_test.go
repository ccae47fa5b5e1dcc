package engine

import (
	"image"
	"math/rand/v2"
	"testing"
)

func TestShapesAreWrittenAsGollyWritesThem(t *testing.T) {
	for text, want := range map[string]string{
		"p30": ":P30,30", ":T 40, 30": ":T40,30", "T40+45,30": ":T40+5,30", "T40,30-32": ":T40,30-2",
		"T40+40,30": ":T40,30",
		"K40,30":    ":K40,30*", "K40*+7,30": ":K40*+1,30", "K41*+1,30": ":K41*,30", "C9": ":C9,9", "S9,9": ":S9",
		"T0,5": ":T0,5", "P5,0": ":P5,0", "T0,0": "",
	} {
		if got, err := ParseShape(text); err != nil || got.String() != want {
			t.Errorf("%s: got %s, %v; want %s", text, got, err, want)
		}
	}
	wrong := []string{"", "Q5", "T5*,5", "K5*,5*", "K6*,6+1", "P5+1,5", "C0,5", "T5+1,0", "S5,6", "T65537"}
	for _, text := range wrong {
		if got, err := ParseShape(text); err == nil {
			t.Errorf("%s is taken for %s", text, got)
		}
	}
}

func TestWrapAgreesWithTheTwin(t *testing.T) {
	for kind, board := range twinBoards(rand.New(rand.NewPCG(1, 2))) {
		shape := must(ParseShape(board.String())).At(image.Point{})
		for y := -1; y <= board.size.Y; y++ {
			for x := -1; x <= board.size.X; x++ {
				want := board.cellAt(image.Pt(x, y))
				if got, onBoard := shape.Wrap(image.Pt(x, y)); got != want || onBoard != board.holds(want) {
					t.Fatalf("%s: %d,%d is %v, want %v", kind, x, y, got, want)
				}
			}
		}
	}
}

func TestATurnedBoardRunsAsTheTurnedResult(t *testing.T) {
	for _, text := range []string{"T12+3,9", "T12,9-2", "K12*,9", "C12,9", "T0,9", "P12,0"} {
		grid := must(must(NewGrid(Life)).WithShape(must(ParseShape(text))))
		grid = must(grid.Randomise(image.Rect(-6, -6, 6, 6), 0.4, 1, 0))
		for _, turn := range []func(Grid) Grid{Grid.FlipX, Grid.FlipY, Grid.Rotate} {
			got := must(Advance(t.Context(), turn(grid), 4, Options{}))
			want := turn(must(Advance(t.Context(), grid, 4, Options{})))
			if !got.SameCells(want) || got.IsEmpty() {
				t.Errorf("%s differs", text)
			}
		}
	}
}

func TestAResizedBoardStaysGluedAsItWas(t *testing.T) {
	for text, want := range map[string]string{"T12+7,9": ":T6+1,4", "K12*+1,9": ":K6*+1,4", "T9,0": ":T6,0"} {
		grid := must(Grid{}.WithShape(must(ParseShape(text))))
		if got := must(grid.WithTopology(grid.Topology(), image.Rect(1, 1, 7, 5))).Shape(); got.String() != want {
			t.Errorf("%s became %s, want %s", text, got, want)
		}
	}
}
