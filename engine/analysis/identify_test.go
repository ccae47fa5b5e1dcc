package analysis

import (
	"context"
	"encoding/json"
	"errors"
	"image"
	"slices"
	"strings"
	"testing"

	"cellwire/engine"
	"cellwire/engine/graph"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

var symbols = map[rune]engine.State{'o': engine.Alive, 'h': engine.Head, 't': engine.Tail, '*': engine.Wire}

// draw makes a grid from rows of symbols that spaces part.
func draw(rule engine.Rule, picture string) engine.Grid {
	grid := must(engine.NewGrid(rule))
	for y, row := range strings.Fields(picture) {
		for x, symbol := range row {
			grid = grid.Set(image.Pt(x, y), symbols[symbol])
		}
	}
	return grid
}

func life(picture string) engine.Grid { return draw(engine.Life, picture) }

func beside(a, b engine.Grid, x, y int) engine.Grid {
	return a.Overlay(must(b.Translate(image.Pt(x, y))))
}

func onBoard(grid engine.Grid, topology engine.Topology, side int) engine.Grid {
	return must(grid.WithTopology(topology, image.Rect(-1, -1, side-1, side-1)))
}

var (
	block      = life("oo oo")
	blinker    = life("ooo")
	glider     = life(".o. ..o ooo")
	lwss       = life(".o..o o.... o...o oooo.")
	rPentomino = life(".oo oo. .o.")
	gosperGun  = life(`
		........................o...........
		......................o.o...........
		............oo......oo............oo
		...........o...o....oo............oo
		oo........o.....o...oo..............
		oo........o...o.oo....o.o...........
		..........o.....o.......o...........
		...........o...o....................
		............oo......................`)
)

func identify(t *testing.T, board engine.Board, options Options) Identity {
	return must(Identify(t.Context(), board, options))
}

func TestIdentifyTellsEachKind(t *testing.T) {
	for _, c := range []struct {
		board engine.Board
		want  string
	}{
		{block, `{"kind":"still-life","period":1,"apgcode":"xs4_33"}`},
		{blinker, `{"kind":"oscillator","period":2,"apgcode":"xp2_7"}`},
		{glider, `{"kind":"spaceship","period":4,"dx":1,"dy":1,"apgcode":"xq4_153"}`},
		{lwss, `{"kind":"spaceship","period":4,"dx":-2,"dy":0,"apgcode":"xq4_6frc"}`},
		{life(""), `{"kind":"dies","lifespan":0,"population":0}`},
		{life("......o. oo...... .o...ooo"), `{"kind":"dies","lifespan":130,"population":0}`},
		{
			life("oo o."),
			`{"kind":"settles","period":1,"lifespan":1,"population":4,` +
				`"census":[{"apgcode":"xs4_33","name":"","count":1}]}`,
		},
		{
			onBoard(blinker, engine.Bounded, 6),
			`{"kind":"oscillator","period":2,"apgcode":"xp2_7","lifespan":0,"population":3}`,
		},
		{onBoard(glider, engine.Torus, 8), `{"kind":"oscillator","period":32,"lifespan":0,"population":5}`},
		{onBoard(life("oo"), engine.Bounded, 5), `{"kind":"dies","lifespan":1,"population":0}`},
		{draw(engine.WireWorld, "th***"), `{"kind":"settles","period":1,"lifespan":5,"population":5}`},
		{draw(engine.WireWorld, ".th. *..* .**."), `{"kind":"oscillator","period":6,"lifespan":0,"population":6}`},
		{
			must(graph.FromGrid(onBoard(blinker, engine.Bounded, 6))),
			`{"kind":"oscillator","period":2,"lifespan":0,"population":3}`,
		},
	} {
		id := identify(t, c.board, Options{})
		id.Vitals, id.Anatomy = nil, nil
		if got := string(must(json.Marshal(id))); got != c.want {
			t.Errorf("\n got %s\nwant %s", got, c.want)
		}
	}
}

func TestAshIsCountedWithTheShipsThatLeft(t *testing.T) {
	var progress []float64
	options := Options{Progress: func(part float64) { progress = append(progress, part) }}
	id := identify(t, rPentomino, options)
	want := []Tally{
		{Apgcode: "xs4_33", Count: 8}, {Apgcode: "xq4_153", Count: 6}, {Apgcode: "xp2_7", Count: 4},
		{Apgcode: "xs6_696", Count: 4}, {Apgcode: "xs5_253", Count: 1}, {Apgcode: "xs6_356", Count: 1},
		{Apgcode: "xs7_2596", Count: 1},
	}
	if id.Kind != Settles || *id.Lifespan != 1103 || !slices.Equal(id.Census, want) {
		t.Errorf("got\n%v", id)
	}
	if len(progress) == 0 || !slices.IsSorted(progress) || slices.Max(progress) > 1 {
		t.Errorf("the progress was %v", progress)
	}
}

func TestAShipCountsAsGoneOnlyIfItHeadsAway(t *testing.T) {
	if id := identify(t, beside(glider, block, -500, -500), Options{Limit: 256}); id.Kind != Settles {
		t.Errorf("heading away:\n%v", id)
	}
	if id := identify(t, beside(glider, block, 500, 500), Options{Limit: 256}); id.Kind != Unknown {
		t.Errorf("heading for the block:\n%v", id)
	}
}

func TestKnownPatternsAreNamedInAnyPhaseAndOrientation(t *testing.T) {
	known := []Known{
		{Name: "gun", Grid: gosperGun}, {Name: "glider", Grid: glider}, {Name: "r", Grid: rPentomino},
		{Name: "hook", Grid: draw(engine.WireWorld, "th*** ....*")},
	}
	for _, k := range known {
		turned := must(engine.Advance(t.Context(), k.Grid, 7, engine.Options{})).Rotate().FlipY()
		if got := identify(t, turned, Options{Known: known, Limit: 300}).Name; got != k.Name {
			t.Errorf("%s is named %q", k.Name, got)
		}
	}
	underHighLife := must(engine.WithRule(glider, must(engine.ParseRule("HighLife"))))
	if got := identify(t, underHighLife, Options{Known: known}).Name; got != "" {
		t.Errorf("under another rule it is named %q", got)
	}
}

func TestWhatIsNotKnownSaysWhy(t *testing.T) {
	for want, options := range map[string]Options{
		"in 100 generations":     {Limit: 100},
		engine.ErrMemory.Error(): {Engine: engine.Options{Memory: 1}},
	} {
		if id := identify(t, rPentomino, options); id.Kind != Unknown || !strings.Contains(id.String(), want) {
			t.Errorf("want %q, got\n%v", want, id)
		}
	}
}

func TestANegativeLimitIsTheDefault(t *testing.T) {
	if id := identify(t, glider, Options{Limit: -1}); id.Kind != Spaceship {
		t.Errorf("got\n%v", id)
	}
}

func TestIdentifyCanBeCancelled(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	for _, grid := range []engine.Grid{rPentomino, onBoard(glider, engine.Torus, 8)} {
		if _, err := Identify(ctx, grid, Options{}); !errors.Is(err, context.Canceled) {
			t.Errorf("%v: got %v", grid.Topology(), err)
		}
	}
}

func TestSpeeds(t *testing.T) {
	for want, c := range map[string]struct {
		dx, dy int
		period int64
	}{
		"c orthogonal":     {dx: 0, dy: -1, period: 1},
		"c/2 orthogonal":   {dx: -2, dy: 0, period: 4},
		"2c/5 orthogonal":  {dx: 2, dy: 0, period: 5},
		"c/4 diagonal":     {dx: -1, dy: 1, period: 4},
		"(2,1)c/6 oblique": {dx: 1, dy: -2, period: 6},
	} {
		if got := (Displacement{DX: c.dx, DY: c.dy}).speed(c.period); got != want {
			t.Errorf("got %s, want %s", got, want)
		}
	}
}

func TestAnIdentityWithoutALifespanStillPrints(t *testing.T) {
	if got := (Identity{Kind: Dies}).String(); got != "kind        dies\n" {
		t.Errorf("got %q", got)
	}
}

func liveCells(points []image.Point) (cells shape) {
	for _, at := range points {
		cells = append(cells, cell{Point: at, state: engine.Alive})
	}
	return cells
}

func TestBlankColumnsAreSpelledShort(t *testing.T) {
	for blanks, want := range map[int]string{
		0: "11", 1: "101", 2: "1w1", 3: "1x1", 4: "1y01", 39: "1yz1", 40: "1yz01", 43: "1yzy01",
	} {
		if got := liveCells([]image.Point{{X: 0}, {X: blanks + 1}}).wechsler(0); got != want {
			t.Errorf("%d blanks: got %s, want %s", blanks, got, want)
		}
	}
}

func TestOnlyWhatCatagolueCodesGetsACode(t *testing.T) {
	row := func(cells int) (points []image.Point) {
		for x := range cells {
			points = append(points, image.Pt(x, 0))
		}
		return points
	}
	for name, c := range map[string]struct {
		cells   []image.Point
		isCoded bool
	}{
		"the largest box":  {[]image.Point{{}, {X: 197, Y: 197}}, true},
		"one column more":  {[]image.Point{{}, {X: 198, Y: 197}}, false},
		"long and thin":    {[]image.Point{{}, {X: 1000}}, true},
		"the longest code": {row(1280), true},
		"one symbol more":  {row(1281), false},
	} {
		got := apgcode([]shape{liveCells(c.cells)}, false, engine.Life.Symmetries()[:1])
		if strings.HasPrefix(got, "ov_") == c.isCoded {
			t.Errorf("%s: got %.20s", name, got)
		}
	}
}

func TestASpaceshipKeepsItsSparksInEveryPhase(t *testing.T) {
	const hwssAndBlock = "...oo./.o....o/o/o.....o/oooooo/////////....................oo/....................oo"
	var cells []image.Point
	for y, row := range strings.Split(hwssAndBlock, "/") {
		for x, symbol := range row {
			if symbol == 'o' {
				cells = append(cells, image.Pt(x, y))
			}
		}
	}
	blank, _ := engine.NewGrid(engine.Life)
	for _, at := range cells {
		blank = blank.Set(at, engine.Alive)
	}
	simulation := blank.Start(engine.Options{})
	for phase := range 4 {
		id, err := Identify(t.Context(), simulation.Board(), Options{})
		if err != nil || len(id.Census) != 2 || id.Census[0].Apgcode != "xq4_27deee6" {
			t.Errorf("phase %d: got %v, %v", phase, id.Census, err)
		}
		if err := simulation.Advance(t.Context(), 1); err != nil {
			t.Fatal(err)
		}
	}
}

func TestClustersJoinCellsWithinReach(t *testing.T) {
	cells := liveCells([]image.Point{{X: -17}, {X: -15, Y: 2}, {X: -13, Y: 4}, {X: -10, Y: 4}, {X: 40}})
	for reach, want := range map[int]int{1: 5, 2: 3, 3: 2, 50: 1} {
		if got := cells.clusters(engine.Guard{}, reach); len(got) != want || len(slices.Concat(got...)) != len(cells) {
			t.Errorf("within %d: got %v", reach, got)
		}
	}
}

func TestSummaryOfAnEmptyBoard(t *testing.T) {
	const want = `{"format":"x","rule":"B3/S23","board":"torus","size":{"width":4,"height":4},` +
		`"generation":0,"population":0,"bounds":null,"states":2}`
	summary := Summarise(onBoard(life(""), engine.Torus, 4), "x")
	if got := string(must(json.Marshal(summary))); got != want || !strings.Contains(summary.String(), "torus 4×4") {
		t.Errorf("got %s\n%v", got, summary)
	}
}
