package paint_test

import (
	"flag"
	"fmt"
	"image"
	"image/color"
	"runtime"
	"slices"
	"testing"

	"pgregory.net/rapid"

	"cellwire/engine"
	"cellwire/engine/graph"
	"cellwire/patterns/internal/testkit"
	"cellwire/patterns/paint"
	"cellwire/patterns/palette"
)

func TestMain(m *testing.M) {
	if err := flag.Set("rapid.seed", "1"); err != nil {
		panic(err)
	}
	m.Run()
}

func sceneOf(board engine.Board, view paint.View) paint.Scene {
	return paint.Scene{Board: board, View: view, Colours: palette.Dark().States(board.Rule())}
}

func Example() {
	grid, _ := engine.NewGrid(engine.Life)
	grid = grid.Set(image.Pt(1, 0), 1)
	scene := paint.Scene{
		Board:   grid,
		View:    paint.View{Size: image.Pt(6, 1), Scale: 2},
		Colours: palette.Dark().States(grid.Rule()),
	}
	fmt.Printf("%d\n", new(paint.Painter).Paint(scene).Pix)
	// Output: [0 0 1 1 0 0]
}

func TestEachCellIsPaintedInItsBoxAndFoundThere(t *testing.T) {
	var painter paint.Painter
	rapid.Check(t, func(t *rapid.T) {
		point := func(name string, most int) image.Point {
			return image.Pt(rapid.IntRange(-most, most).Draw(t, name), rapid.IntRange(-most, most).Draw(t, name))
		}
		scales := []float64{1. / 700, 1. / 37, 0.125, 0.3, 0.5, 0.9, 1, 1.4375, 2, 5, 9}
		scale := rapid.SampledFrom(scales).Draw(t, "scale")
		view := paint.View{Size: image.Pt(70, 90), Anchor: point("anchor", 1<<50), At: point("at", 30), Scale: scale}
		view.Sheared = rapid.Bool().Draw(t, "sheared")
		grid, _ := engine.NewGrid(engine.WireWorld)
		for range rapid.IntRange(0, 40).Draw(t, "cells") {
			state := engine.State(rapid.IntRange(1, 3).Draw(t, "state"))
			grid = grid.Set(view.Anchor.Add(point("cell", int(60/scale))), state)
		}
		picture := painter.Paint(sceneOf(grid, view))
		want := make([]uint8, len(picture.Pix))
		for cell, state := range grid.Cells() {
			box := view.Box(grid, cell)
			for _, pixel := range []image.Point{box.Min, box.Max.Sub(image.Pt(1, 1))} {
				if found := view.Anchor.Add(view.Offset(pixel)); view.Box(grid, found) != box {
					t.Fatalf("%v is at %v, where %v is found", cell, box, found)
				}
			}
			box.Max = box.Max.Sub(image.Pt(view.Gap(), view.Gap()))
			box = box.Intersect(picture.Rect)
			for i := range box.Dx() * box.Dy() {
				want[picture.PixOffset(box.Min.X+i%box.Dx(), box.Min.Y+i/box.Dx())] = uint8(state)
			}
		}
		for i, got := range picture.Pix {
			if (got == 0) != (want[i] == 0) || scale >= 1 && got != want[i] {
				t.Fatalf("pixel %d,%d is %d, want %d", i%picture.Stride, i/picture.Stride, got, want[i])
			}
		}
	})
}

func TestDenserIsBrighterAtAnyRatio(t *testing.T) {
	for _, cells := range []int{4, 5, 23, 64} {
		var last paint.Tone
		for _, density := range []float64{0.5 / float64(cells), 0.6} {
			grid, _ := engine.NewGrid(engine.Life)
			grid = testkit.Must(grid.Randomise(image.Rect(0, 0, 10*cells, 10*cells), density, 1, 1<<30))
			view := paint.View{Size: image.Pt(9, 9), Scale: 1 / float64(cells)}
			_, tones := new(paint.Painter).Sample(sceneOf(grid, view))
			slices.Sort(tones)
			if median := tones[len(tones)/2]; median < last+1 {
				t.Errorf("at 1:%d, a density of %.2f has tone %d, after %d", cells, density, median, last)
			}
			last = tones[len(tones)/2]
		}
	}
}

func TestThreadsDoNotChangeAPictureFromAfar(t *testing.T) {
	grid, _ := engine.NewGrid(engine.Life)
	grid = testkit.Must(grid.Randomise(image.Rect(0, 0, 1500, 1500), 0.2, 1, 1<<30))
	scene := sceneOf(grid, paint.View{Size: image.Pt(700, 700), Scale: 0.4})
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(1))
	alone := new(paint.Painter).Paint(scene)
	runtime.GOMAXPROCS(3)
	if shared := new(paint.Painter).Paint(scene); !slices.Equal(shared.Pix, alone.Pix) {
		t.Error("three threads paint another picture than one")
	}
}

func TestALoneGliderIsBrightFromAfar(t *testing.T) {
	view := paint.View{Size: image.Pt(40, 40), Scale: 1. / 500}
	_, tones := new(paint.Painter).Sample(sceneOf(testkit.Read(t, "bo$2bo$3o!").Board.(engine.Grid), view))
	if brightest := slices.Max(tones); brightest < paint.FullTone-1 {
		t.Errorf("its tone is %d", brightest)
	}
}

func TestAgeAndHeatTellABlinkersEndsFromItsMiddle(t *testing.T) {
	board, view := testkit.Read(t, "3o!").Board, paint.View{Size: image.Pt(3, 2), Scale: 1}
	var past []engine.Board
	following := map[paint.Colouring]*paint.Painter{paint.ByAge: {}, paint.ByHeat: {}}
	sample := func(painter *paint.Painter, by paint.Colouring) []paint.Tone {
		_, tones := painter.Sample(paint.Scene{Board: board, View: view, Colouring: by, Past: past})
		return tones
	}
	for range 20 {
		past = slices.Insert(past, 0, board)
		board = testkit.Must(engine.Advance(t.Context(), board, 1, engine.Options{}))
		for by, painter := range following {
			sample(painter, by)
		}
	}
	for by, painter := range following {
		want := []paint.Tone{5, 0, 5, 0, 5, 0}
		kept, afresh := sample(painter, by), sample(new(paint.Painter), by)
		if !slices.Equal(kept, want) || !slices.Equal(afresh, want) {
			t.Errorf("colouring %d: %v frame by frame, and %v at once", by, kept, afresh)
		}
	}
}

func TestFilledTilesKeepTheirBorders(t *testing.T) {
	g := testkit.Open(t, "penrose-sparks").Board.(graph.Graph)
	scene := sceneOf(g, paint.View{Size: image.Pt(400, 400), At: image.Pt(200, 200)})
	scene.Layout = paint.NewLayout(g.Structure(), testkit.Must(graph.Budget{}.Layout(t.Context(), g)))
	scene.Layout.Anchor = scene.Layout.Least.Add(scene.Layout.Most).Mul(0.5)
	scene.View.Scale = 380 / scene.Layout.Most.Sub(scene.Layout.Least).Length()
	scene.Lines = color.RGBA{B: 0xff, A: 0xff}
	picture := new(paint.Painter).Paint(scene)
	at := func(p graph.Point) uint8 { return picture.ColorIndexAt(int(p.X), int(p.Y)) }
	for node, position := range scene.Layout.Positions {
		corners := scene.Tile(node)
		side, hasBorder := corners[0].Add(corners[1]).Mul(0.5), false
		for _, by := range []graph.Point{{}, {X: 1}, {X: -1}, {Y: 1}, {Y: -1}} {
			hasBorder = hasBorder || int(at(side.Add(by))) >= g.Rule().States()
		}
		if inside := at(scene.Pixel(position)); inside != uint8(g.At(node)) || !hasBorder {
			t.Errorf("tile %d has colour %d, or no border", node, inside)
		}
	}
}

func TestLayersAndShapesKeepTheirPlaces(t *testing.T) {
	board, above := testkit.Read(t, "2o!").Board, testkit.Read(t, "b2o!").Board.(engine.Grid)
	grey := func(level uint8) color.RGBA { return color.RGBA{R: level, G: level, B: level, A: 0xff} }
	scene := sceneOf(board, paint.View{Size: image.Pt(5, 1), Scale: 1})
	scene.Layers = []paint.Layer{{Grid: above, Colour: grey(1), Over: grey(2)}}
	scene.Shapes = []paint.Shape{
		{Corners: paint.Corners(image.Rect(-1<<40, 0, 4, 1<<40)), Colour: grey(3), Under: true},
		{Corners: []graph.Point{{X: 4.5, Y: -1e12}, {X: 4.5, Y: 1e3}}, Colour: grey(4), Width: 1},
	}
	picture := new(paint.Painter).Paint(scene)
	for x, want := range []color.RGBA{palette.Dark().Alive, grey(2), grey(1), grey(3), grey(4)} {
		if got := picture.At(x, 0); got != want {
			t.Errorf("pixel %d is %v, want %v", x, got, want)
		}
	}
}
