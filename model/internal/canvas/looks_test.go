package canvas

import (
	"image"
	"strings"
	"testing"

	"cellwire/engine"
	"cellwire/engine/graph"
	"cellwire/model/internal/ui"
	"cellwire/model/internal/uitest"
	"cellwire/patterns"
	"cellwire/patterns/palette"
)

func drawn(camera Camera, scene Scene) *Screen {
	screen := NewScreen(uitest.Theme(false).With(palette.Dark()), camera.Size)
	screen.DrawScene(camera, scene)
	return screen
}

func TestAFittedPatternFillsTheViewAtAnyRatio(t *testing.T) {
	grid := gridOf(t, engine.Life, "1")
	for _, char := range []image.Point{{}, {X: 9, Y: 18}} {
		for side := 100; side < 1<<50; side += side / 3 {
			camera, area := Camera{Size: image.Pt(80, 21), Char: char}, image.Rect(0, 0, side, side)
			camera.Fit(grid, area, 0)
			if rows := camera.Chars(grid, area).Dy(); !camera.Shows(grid, area) || rows < 16 {
				t.Errorf("%d cells take %d rows, with chars of %v", side, rows, char)
			}
		}
	}
}

func TestFromAfarSparseCellsAreFainterAndElectronsLeaveWireItsColour(t *testing.T) {
	camera := Camera{Centre: image.Pt(64, 0), Zoom: Braille + 4, Size: image.Pt(4, 1)}
	life := drawn(camera, Scene{Grid: gridOf(t, engine.Life, "1").Fill(image.Rect(64, 0, 96, 64), 1)})
	sparse, dense := life.theme.RGB(life.at(0, 0).fore), life.theme.RGB(life.at(2, 0).fore)
	if life.at(0, 0).glyph != '⠁' || dense != palette.Dark().Alive || sparse.G > dense.G/3*2 {
		t.Errorf("a lone cell is %v, and a full square %v", sparse, dense)
	}
	wires := gridOf(t, engine.WireWorld, "0").Fill(image.Rect(0, 0, 32, 64), engine.Wire)
	wires = wires.Set(image.Pt(5, 5), engine.Head)
	circuit := drawn(camera, Scene{Grid: wires})
	if got := circuit.theme.RGB(circuit.at(0, 0).fore); got.B >= got.R {
		t.Errorf("one electron makes 2,000 cells of wire %v", got)
	}
}

func TestOnlyLiveCellsHaveBracketsInTheClosestView(t *testing.T) {
	camera := Camera{Centre: image.Pt(1, 0), Size: image.Pt(9, 1)}
	if got := uitest.Plain(drawn(camera, Scene{Grid: gridOf(t, engine.Life, "010")}).Rows()); got != " ∙ [●] ∙ " {
		t.Errorf("got %q", got)
	}
}

func TestTheCursorAndASelectionLeaveTheirNeighboursAlone(t *testing.T) {
	grid, middle := gridOf(t, engine.WireWorld, "333/313/333"), image.Pt(1, 1)
	for _, zoom := range []Zoom{Normal, HalfBlocks} {
		camera := Camera{Centre: middle, Zoom: zoom, Size: image.Pt(12, 5)}
		bare := drawn(camera, Scene{Grid: grid})
		marked := drawn(camera, Scene{Grid: grid, Selection: Cell(middle), Cursor: &Cursor{At: middle, Ink: ui.Accent}})
		own := camera.Chars(grid, Cell(middle))
		for i, before := range bare.chars {
			isOwn := image.Pt(i%camera.Size.X, i/camera.Size.X).In(own)
			if after := marked.chars[i]; !before.isBlank() && (after == before) == isOwn {
				t.Errorf("at zoom %v, char %d was %+v and is %+v", zoom, i, before, after)
			}
		}
		halves, _ := marked.at(own.Min.X, own.Min.Y).halves()
		if zoom == HalfBlocks && halves != [2]ui.Ink{ui.Accent, ui.Wire} {
			t.Errorf("the cursor's char has %v", halves)
		}
	}
}

func TestFilledTilesKeepTheirOutlinesInGlyphs(t *testing.T) {
	g := must(patterns.Open(t.Context(), "penrose-sparks", patterns.Options{})).Board.(graph.Graph)
	screen := NewScreen(uitest.Theme(false), image.Pt(80, 21))
	fittedDrawer(t, g, screen.size, image.Point{})(screen, g)
	middle := strings.TrimSpace(uitest.Plain(screen.Rows()[10:11]))
	isBraille := func(r rune) bool { return r > blankBraille }
	if strings.Contains(middle, "███") || !strings.ContainsFunc(middle[9:len(middle)-9], isBraille) {
		t.Errorf("the middle row is %s", middle)
	}
}

func TestInPixelsThePointerFindsEachNode(t *testing.T) {
	for _, recipe := range []string{"grid:4x3", "penrose:4"} {
		drawing := must(NewDrawing(t.Context(), graph.Budget{}, must(graph.Generate(recipe))))
		projection := drawing.Project(drawing.Fit(image.Pt(80, 21), image.Pt(9, 20)))
		screen := NewScreen(uitest.Theme(false), projection.Size)
		screen.DrawGraph(projection, NewGraphScene(must(graph.Generate(recipe))))
		for node := range drawing.Positions {
			pixel := screen.picture.pixelOf(node)
			if got := projection.NodeUnder(image.Pt(int(pixel.X), int(pixel.Y))); got != node {
				t.Errorf("%s: node %d is found as %d", recipe, node, got)
			}
		}
	}
}

func TestInACrowdTheCursorLightsUpOnlyEmptyCells(t *testing.T) {
	grid := must(gridOf(t, engine.Life, "0").Randomise(image.Rect(-40, -40, 40, 40), 0.4, 1, 1<<30))
	camera := Camera{Zoom: Braille, Size: image.Pt(20, 10), Char: image.Pt(10, 20)}
	bare := drawn(camera, Scene{Grid: grid}).Picture().Paint()
	marked := drawn(camera, Scene{Grid: grid, Cursor: &Cursor{Ink: ui.Accent}}).Picture().Paint()
	lit, hidden := 0, 0
	for i, number := range bare.Pix {
		switch {
		case bare.Palette[number] == marked.Palette[marked.Pix[i]]:
		case number == 0:
			lit++
		default:
			hidden++
		}
	}
	// The frame around its cell has 20 pixels.
	if lit < 500 || hidden > 20 {
		t.Errorf("it lights %d pixels, and hides %d", lit, hidden)
	}
}
