package canvas

import (
	"image"
	"testing"

	"cellwire/engine"
)

func TestAShearedCellIsUnderTheCharThatShowsIt(t *testing.T) {
	for zoom := Bracketed; zoom <= Braille; zoom++ {
		c := Camera{Centre: image.Pt(3, -7), Zoom: zoom, Size: image.Pt(60, 20), Sheared: true}
		for y := range c.Size.Y {
			for x := 2; x < c.Size.X-3; x++ {
				if at := image.Pt(x, y); !at.In(c.Chars(engine.Grid{}, Cell(c.CellAt(at)))) {
					t.Fatalf("at zoom %v, %v shows %v, which is drawn elsewhere", zoom, at, c.CellAt(at))
				}
			}
		}
	}
}

func TestAShearPutsTheSixNeighboursAround(t *testing.T) {
	c := Camera{Zoom: Normal, Size: image.Pt(60, 20), Sheared: true}
	for _, cell := range []image.Point{{0, 0}, {2, -3}} {
		for offset, want := range map[image.Point]image.Point{
			{-1, -1}: {-1, -1}, {0, -1}: {1, -1}, {-1, 0}: {-2, 0}, {1, 0}: {2, 0}, {0, 1}: {-1, 1}, {1, 1}: {1, 1},
		} {
			if got := c.char(engine.Grid{}, cell.Add(offset)).Sub(c.char(engine.Grid{}, cell)); got != want {
				t.Errorf("the neighbour %v of %v lies at %v, want %v", offset, cell, got, want)
			}
		}
	}
}

func TestAShearedViewFollowsACell(t *testing.T) {
	c := Camera{Zoom: Normal, Size: image.Pt(60, 20), Sheared: true}
	for _, cell := range []image.Point{{0, 11}, {0, 300}, {-90, 299}, {500, -41}} {
		if c.Follow(engine.Grid{}, cell); !c.Shows(engine.Grid{}, Cell(cell)) {
			t.Errorf("%v is out of view", cell)
		}
	}
}
