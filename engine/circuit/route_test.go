package circuit

import (
	"context"
	"errors"
	"fmt"
	"image"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"cellwire/engine"
	"cellwire/engine/analysis"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

// draw takes rows between spaces.
func draw(picture string) engine.Grid {
	grid := must(engine.NewGrid(engine.WireWorld))
	for y, row := range strings.Fields(picture) {
		for x, symbol := range row {
			grid = grid.Set(image.Pt(x, y), engine.State(strings.IndexRune(".ht*", symbol)))
		}
	}
	return grid
}

func picture(grid engine.Grid) (text string) {
	box := grid.Bounds()
	for y := box.Min.Y; y < box.Max.Y; y++ {
		for x := box.Min.X; x < box.Max.X; x++ {
			text += string(".ht*"[grid.At(image.Pt(x, y))])
		}
		text += "\n"
	}
	return text
}

func input(name string, x, y int) analysis.Signal {
	return analysis.Signal{Role: analysis.Input, Name: name, At: image.Pt(x, y)}
}

func survey(grid engine.Grid, signals ...analysis.Signal) *Wiring {
	return Survey(analysis.Circuit{Grid: grid, Signals: signals})
}

func laid(grid engine.Grid, route Route) engine.Grid {
	for _, cell := range route.Removed {
		grid = grid.Set(cell, engine.Empty)
	}
	for _, cell := range route.Added {
		grid = grid.Set(cell, engine.Wire)
	}
	return grid
}

// heads runs the real engine, and gives the generations at which each of some cells holds a head.
func heads(grid engine.Grid, pulses map[image.Point][]int, length int, watched ...image.Point) [][]int {
	var stimulus analysis.Stimulus
	for cell, generations := range pulses {
		for _, generation := range generations {
			pulse := analysis.Pulse{Signal: analysis.Signal{At: cell}, Generation: int64(generation)}
			stimulus.Pulses = append(stimulus.Pulses, pulse)
		}
	}
	run := stimulus.Start(grid, engine.Options{Method: engine.Tiles, Threads: 1})
	seen := make([][]int, len(watched))
	for generation := range length {
		for i, cell := range watched {
			if run.At(analysis.Signal{At: cell}) == engine.Head {
				seen[i] = append(seen[i], generation)
			}
		}
		if err := run.Advance(context.Background(), 1); err != nil {
			panic(err)
		}
	}
	return seen
}

func cellIn(t *rapid.T, name string, size image.Point) image.Point {
	return image.Pt(rapid.IntRange(0, size.X-1).Draw(t, name+" x"), rapid.IntRange(0, size.Y-1).Draw(t, name+" y"))
}

// obstacles gives straight wires that touch no other, some from edge to edge, and their ends.
func obstacles(t *rapid.T, size image.Point) (grid engine.Grid, wires [][2]image.Point) {
	grid = must(draw("").WithTopology(engine.Bounded, image.Rectangle{Max: size}))
	for range rapid.IntRange(0, 14).Draw(t, "obstacles") {
		start, step := cellIn(t, "start", size), rapid.SampledFrom(axes).Draw(t, "direction")
		end := start.Add(step.Mul(rapid.IntRange(2, 20).Draw(t, "length")))
		if rapid.IntRange(0, 5).Draw(t, "is a wall") == 0 {
			start.Y, end = 0, image.Pt(start.X, size.Y-1)
		}
		area := image.Rectangle{Min: start, Max: end}.Canon()
		area.Max = area.Max.Add(image.Pt(1, 1))
		if area.In(grid.Area()) && grid.Crop(area.Inset(-1)).IsEmpty() {
			grid = grid.Fill(area, engine.Wire)
			wires = append(wires, [2]image.Point{start, end})
		}
	}
	return grid, wires
}

func TestARouteHasItsDelayAndDisturbsNothing(t *testing.T) {
	size := image.Pt(70, 40)
	tried, routed, crossed := 0, 0, 0
	rapid.Check(t, func(t *rapid.T) {
		grid, wires := obstacles(t, size)
		from, to := cellIn(t, "from", size), cellIn(t, "to", size)
		for _, end := range []image.Point{from, to} {
			if apart(from, to) < 5 || !grid.Crop(image.Rect(end.X-1, end.Y-1, end.X+2, end.Y+2)).IsEmpty() {
				t.Skip("an end is crowded")
			}
		}
		signals := []analysis.Signal{input("new", from.X, from.Y)}
		pulses := map[image.Point][]int{from: {0}}
		watched := []image.Point{from, to}
		for i, wire := range wires {
			signals = append(signals, input(fmt.Sprint("old", i), wire[0].X, wire[0].Y))
			pulses[wire[0]] = []int{0}
			watched = append(watched, wire[0], wire[1])
		}
		grid = grid.Set(from, engine.Wire)
		wiring := survey(grid, signals...)
		tried++
		shortest, err := wiring.Route(t.Context(), Request{From: from, To: to})
		if err != nil {
			return
		}
		delay := shortest.Delay + rapid.IntRange(0, 60).Draw(t, "more")
		route, err := wiring.Route(t.Context(), Request{From: from, To: to, Delay: delay})
		if _, lacksRoom := errors.AsType[*delayError](err); lacksRoom {
			return
		}
		if err != nil {
			t.Fatal(err)
		}
		routed++
		crossed += min(1, route.Crossovers)
		plane := must(grid.WithTopology(engine.Infinite, grid.Area()))
		want := heads(plane, pulses, delay+80, watched...)
		want[1] = []int{delay}
		if got := heads(laid(plane, route), pulses, delay+80, watched...); !slices.EqualFunc(got, want, slices.Equal) {
			t.Fatalf("heads at %v, want %v, on\n%s", got, want, picture(laid(plane, route)))
		}
	})
	t.Logf("%d of %d routed, %d with crossovers", routed, tried, crossed)
	if routed < tried*9/10 || crossed == 0 {
		t.Errorf("only %d of %d were routed, and %d with crossovers", routed, tried, crossed)
	}
}

func TestAnyDelayFitsInTheOpen(t *testing.T) {
	for _, to := range []image.Point{{5, 0}, {9, 0}, {7, 7}, {-30, 11}, {2, -6}} {
		least := apart(image.Point{}, to)
		for _, more := range []int{0, 1, 2, 3, 4, 5, 6, 7, 20, 21, 333, 2000} {
			route, err := survey(draw("")).Route(t.Context(), Request{To: to, Delay: least + more})
			if err != nil {
				t.Errorf("to %v with %d more: %v", to, more, err)
				continue
			}
			got := heads(laid(draw(""), route), map[image.Point][]int{{}: {0}}, least+more+9, to)
			if !slices.Equal(got[0], []int{least + more}) {
				t.Errorf("to %v with %d more, heads came at %v", to, more, got)
			}
		}
	}
}

func TestTheCrossoverCarriesStreamsUnlessTheyClash(t *testing.T) {
	const side = len(crossover)
	west, east, north, south := image.Pt(-1, reach), image.Pt(side, reach), image.Pt(reach, -1), image.Pt(reach, side)
	grid := laid(draw(strings.Join(crossover[:], " ")), Route{Added: []image.Point{west, east, north, south}})
	later := func(times []int, by int) (moved []int) {
		for _, time := range times {
			moved = append(moved, time+by)
		}
		return moved
	}
	for clock := leastGap; clock < 5*leastGap; clock++ {
		for offset := range clock {
			old := []int{0, clock, 2 * clock, 4 * clock, 7 * clock}
			fresh := later([]int{0, clock, 3 * clock, 4 * clock, 5 * clock}, offset)
			got := heads(grid, map[image.Point][]int{west: old, north: fresh}, 9*clock+side, west, east, north, south)
			want := [][]int{old, later(old, side+1), fresh, later(fresh, side+1)}
			if !clashes(offset, clock) && !slices.EqualFunc(got, want, slices.Equal) {
				t.Errorf("sent %v and %v, got %v", old, fresh, got)
			}
		}
	}
}

func TestARouteBranchesOffAWireAndJoinsAnother(t *testing.T) {
	grid := draw("*********** " + strings.Repeat(". ", 7) + "***********")
	route := must(survey(grid).Route(t.Context(), Request{From: image.Pt(3, 0), To: image.Pt(6, 8), Delay: 9}))
	got := heads(laid(grid, route), map[image.Point][]int{{}: {0}}, 40, image.Pt(10, 0), image.Pt(6, 8))
	if fmt.Sprint(got) != "[[10] [12]]" {
		t.Errorf("heads came at %v on\n%s", got, picture(laid(grid, route)))
	}
}

func TestAWireThatIsThereGetsAnotherDelay(t *testing.T) {
	grid := draw("********* ........* ........* ........* ........*******")
	from, to, end := image.Pt(1, 0), image.Pt(13, 4), image.Pt(14, 4)
	route := must(survey(grid).Route(t.Context(), Request{From: from, To: to}))
	if want := (Route{Delay: 14, Least: 12, Replaces: true}); fmt.Sprint(route) != fmt.Sprint(want) {
		t.Errorf("got %+v", route)
	}
	for delay := 12; delay < 30; delay++ {
		changed := laid(grid, must(survey(grid).Route(t.Context(), Request{From: from, To: to, Delay: delay})))
		if got := heads(changed, map[image.Point][]int{{}: {0}}, 50, end); !slices.Equal(got[0], []int{delay + 2}) {
			t.Errorf("with a delay of %d, heads came at %v on\n%s", delay, got, picture(changed))
		}
	}
}

func TestARefusalSaysWhy(t *testing.T) {
	box := func(side int) engine.Grid {
		area := image.Rect(-side, -side, side+1, side+1)
		return draw("").Fill(area, engine.Wire).Fill(area.Inset(1), engine.Empty)
	}
	for want, c := range map[string]struct {
		grid    engine.Grid
		request Request
	}{
		"one cell":          {draw(""), Request{}},
		"1,000 cells":       {draw(""), Request{To: image.Pt(1001, 0)}},
		"up to 5,000":       {draw(""), Request{To: image.Pt(9, 0), Delay: 5001}},
		"takes 9":           {draw(""), Request{To: image.Pt(9, 0), Delay: 8}},
		"start would touch": {draw(".*"), Request{To: image.Pt(9, 0)}},
		"join the end":      {draw("...*** ...*** ...***"), Request{To: image.Pt(4, 1)}},
		"11 straight":       {box(4), Request{To: image.Pt(20, 0)}},
		"which way":         {box(9), Request{To: image.Pt(20, 0)}},
		"no room":           {box(4), Request{From: image.Pt(-2, 0), To: image.Pt(2, 0), Delay: 40}},
		"an electron is on": {draw("**th**"), Request{To: image.Pt(5, 0), Delay: 9}},
	} {
		if _, err := survey(c.grid).Route(t.Context(), c.request); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %s", err, want)
		}
	}
}

func BenchmarkRouteAcross200x100(b *testing.B) {
	open := must(draw("").WithTopology(engine.Bounded, image.Rect(0, 0, 200, 100)))
	maze := open
	for i := range 19 {
		maze = maze.Fill(image.Rect(10+10*i, 10*(i%2), 11+10*i, 90+10*(i%2)), engine.Wire)
	}
	walled := open.Fill(image.Rect(70, 0, 71, 100), engine.Wire).Fill(image.Rect(140, 0, 141, 100), engine.Wire)
	for name, c := range map[string]struct {
		grid  engine.Grid
		delay int
	}{"open": {open, 0}, "detours": {open, 601}, "maze": {maze, 0}, "crossovers": {walled, 0}} {
		b.Run(name, func(b *testing.B) {
			for b.Loop() {
				wiring := survey(c.grid, input("A", 70, 0), input("B", 140, 0))
				must(wiring.Route(b.Context(), Request{To: image.Pt(199, 99), Delay: c.delay}))
			}
		})
	}
}
