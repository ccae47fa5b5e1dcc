package canvas

import (
	"image"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"cellwire/engine"
	"cellwire/engine/analysis"
	"cellwire/engine/graph"
	"cellwire/model/internal/document"
	"cellwire/model/internal/ui"
	"cellwire/model/internal/uitest"
	"cellwire/model/internal/waves"
)

// gridOf has a digit for each cell's state, and slashes between rows.
func gridOf(t rapid.TB, rule engine.Rule, rows string) engine.Grid {
	grid, err := engine.NewGrid(rule)
	if err != nil {
		t.Fatal(err)
	}
	for y, row := range strings.Split(rows, "/") {
		for x, digit := range row {
			grid = grid.Set(image.Pt(x, y), engine.State(digit-'0'))
		}
	}
	return grid
}

func TestEachLayerHasAGlyphOfItsOwn(t *testing.T) {
	life := Scene{
		Grid:     gridOf(t, engine.Life, "110000"),
		Floating: []engine.Grid{gridOf(t, engine.WireWorld, "032")},
		Trail: []engine.Grid{
			gridOf(t, engine.Life, "1011"), gridOf(t, engine.Life, "0"), gridOf(t, engine.Life, "00011"),
		},
	}
	circuit := Scene{
		Grid:     gridOf(t, engine.WireWorld, "12333"),
		Path:     []image.Point{{X: 0}, {X: 3}},
		Signals:  []analysis.Signal{{Role: analysis.Probe, At: image.Pt(4, 0), Name: "far too long"}},
		Floating: []engine.Grid{gridOf(t, engine.Life, "000001")},
	}
	for _, c := range []struct {
		scene Scene
		ascii bool
		want  string
	}{
		{life, false, "  ● ×▐◆▌• · ∙ "},
		{life, true, "  o X + : , . "},
		{circuit, false, " ██▓▓░░▒▒◆◆▒▒ "},
	} {
		camera := Camera{Centre: image.Pt(3, 0), Zoom: Normal, Size: image.Pt(14, 1)}
		screen := NewScreen(uitest.Theme(c.ascii), camera.Size)
		screen.DrawScene(camera, c.scene)
		if got := uitest.Plain(screen.Rows()); got != c.want {
			t.Errorf("got %q, want %q", got, c.want)
		}
	}
}

func TestPackedCharsKeepAnElectronVisibleOverWire(t *testing.T) {
	scene := Scene{Grid: gridOf(t, engine.WireWorld, "33/12")}
	for zoom, want := range map[Zoom]char{
		HalfBlocks: {glyph: '▀', fore: ui.Wire, back: ui.Head},
		Braille:    {glyph: '⠛', fore: ui.Head},
	} {
		camera := Camera{Zoom: zoom, Size: image.Pt(1, 1)}
		screen := NewScreen(uitest.Theme(false), camera.Size)
		screen.DrawScene(camera, scene)
		if got := *screen.at(0, 0); got != want {
			t.Errorf("at zoom %v: %+v, want %+v", zoom, got, want)
		}
	}
}

func TestTheBranchlessBrailleAgreesWithThePlainOne(t *testing.T) {
	const chars = 3
	rapid.Check(t, func(t *rapid.T) {
		state := rapid.SampledFrom([]engine.State{0, 0, 0, 1, 2, 3, 255})
		r := raster{width: 2 * chars, states: rapid.SliceOfN(state, 8*chars, 8*chars).Draw(t, "states")}
		want := newSketch(image.Pt(chars, 1))
		for i, state := range r.states {
			if state != engine.Empty {
				want.dot(i%r.width, i/r.width)
			}
		}
		band := make([]brailleChar, chars)
		r.gatherBand(0, band)
		for x, c := range band {
			pattern, foremost := r.sumUp(x, 0, new(style))
			if c.pattern != want.patterns[x] || c.pattern != pattern || c.belowLowest+1 != foremost.state {
				t.Fatalf("char %d is %+v", x, c)
			}
		}
	})
}

func TestACellIsFoundWhereItIsDrawnAndFollowingShowsIt(t *testing.T) {
	point := rapid.Custom(func(t *rapid.T) image.Point {
		coordinate := rapid.IntRange(-1<<40, 1<<40)
		return image.Pt(coordinate.Draw(t, "x"), coordinate.Draw(t, "y"))
	})
	grid := gridOf(t, engine.Life, "1")
	rapid.Check(t, func(t *rapid.T) {
		camera := Camera{
			Centre: point.Draw(t, "centre"),
			Zoom:   Zoom(rapid.IntRange(0, 30).Draw(t, "zoom")),
			Size:   image.Pt(rapid.IntRange(5, 200).Draw(t, "width"), rapid.IntRange(1, 60).Draw(t, "height")),
		}
		camera.Zoom += Zoom(rapid.SampledFrom([]float64{0, 0.3, 0.8}).Draw(t, "part of a step"))
		camera.SetChar(rapid.SampledFrom([]image.Point{{}, {X: 9, Y: 19}, {X: 20, Y: 80}}).Draw(t, "char"))
		if camera.InPixels() {
			camera.Size = camera.Size.Add(image.Pt(4, 2))
		}
		cell := point.Draw(t, "cell")
		camera.Follow(grid, cell)
		if !camera.Shows(grid, Cell(cell)) {
			t.Fatalf("%v is out of view", cell)
		}
		under := camera.CellUnder(camera.pointerOn(grid, cell))
		if camera.InPixels() && !camera.IsFar() && under != cell {
			t.Fatalf("the pointer on %v finds %v", cell, under)
		}
		char := camera.char(grid, cell)
		if !char.In(image.Rectangle{Max: camera.Size}) || !cell.In(camera.CellsAt(grid, char)) {
			t.Fatalf("%v is drawn at %v, which shows %v", cell, char, camera.CellsAt(grid, char))
		}
	})
}

func TestARowWritesAColourOnlyWhereItChanges(t *testing.T) {
	theme := uitest.Theme(false)
	screen := NewScreen(theme, image.Pt(6, 1))
	screen.Write(0, 0, "a b日日", ui.Accent)
	want := theme.Fore(ui.Accent) + "a b日 \x1b[0m"
	if got := screen.Rows()[0]; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestProbesKeepTheirWavesWhereThereIsNoRoomForAll(t *testing.T) {
	signals := []analysis.Signal{{Role: analysis.Input, Name: "A"}, {Role: analysis.Probe, Name: "out"}}
	samples := []document.Sample{{Generation: 0, Heads: 0b01}, {Generation: 1}, {Generation: 2, Heads: 0b10}}
	screen := NewScreen(uitest.Theme(false), image.Pt(13, 1+ChartMargin))
	screen.DrawWaves("W", waves.New(signals, document.Tests{}, samples, nil), waves.View{})
	want := "── W ────────\n  out │▁▁▆   \n       ╵0    "
	if got := uitest.Plain(screen.Rows()); got != want {
		t.Errorf("got\n%s\nwant\n%s", got, want)
	}
}

func TestANodeIsFoundWhereItIsDrawn(t *testing.T) {
	for _, recipe := range []string{"grid:4x3", "hex:4x3"} {
		g, err := graph.Generate(recipe)
		if err != nil {
			t.Fatal(err)
		}
		drawing, err := NewDrawing(t.Context(), graph.Budget{}, g)
		if err != nil {
			t.Fatal(err)
		}
		projection := drawing.Project(drawing.Fit(image.Pt(80, 21), image.Point{}))
		for node, position := range drawing.Positions {
			if got := projection.NodeUnder(projection.CharOf(position)); got != node {
				t.Errorf("%s: node %d is found as %d", recipe, node, got)
			}
		}
		if got := projection.NodeUnder(image.Point{}); got != NoNode {
			t.Errorf("%s: node %d is in the corner", recipe, got)
		}
	}
}

func TestALabelIsWhatGraphvizWouldShow(t *testing.T) {
	record := graph.Attr{Key: "shape", Value: "record"}
	for want, attrs := range map[string][]graph.Attr{
		"n":        nil,
		"node n":   {{Key: "label", Value: `node\n\N`}},
		"a b":      {{Key: "label", Value: "{<p> a|b}"}, record},
		`\x1b[31m`: {{Key: "label", Value: "\x1b[31m"}},
	} {
		if got := Label(graph.Node{Name: "n", Attrs: attrs}); got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}
