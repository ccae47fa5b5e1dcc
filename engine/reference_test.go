package engine

import (
	"fmt"
	"image"
	"maps"
	"math/rand/v2"
	"strings"

	"pgregory.net/rapid"
)

// world is the plain twin of Grid: every fast path must agree with it.
type world struct {
	cells           map[image.Point]State
	wireWorld       bool
	birth, survival string
	topology        Topology
	area            image.Rectangle
}

func (w world) step() world {
	neighbours := map[image.Point]int{}
	for p, state := range w.cells {
		neighbours[p] += 0 // A cell without neighbours has a future too.
		if state != 1 {
			continue
		}
		for _, offset := range []image.Point{{-1, -1}, {0, -1}, {1, -1}, {-1, 0}, {1, 0}, {-1, 1}, {0, 1}, {1, 1}} {
			q := p.Add(offset)
			if w.topology == Torus {
				q = q.Mod(w.area)
			}
			neighbours[q]++
		}
	}
	next := map[image.Point]State{}
	for p, n := range neighbours {
		if state := w.next(w.cells[p], n); state != Empty && (w.topology == Infinite || p.In(w.area)) {
			next[p] = state
		}
	}
	w.cells = next
	return w
}

func (w world) next(state State, n int) State {
	switch {
	case w.wireWorld && state == Head:
		return Tail
	case w.wireWorld && state == Wire && (n == 1 || n == 2):
		return Head
	case w.wireWorld && state != Empty:
		return Wire
	case !w.wireWorld && state == Empty && strings.ContainsRune(w.birth, rune('0'+n)):
		return Alive
	case !w.wireWorld && state == Alive && strings.ContainsRune(w.survival, rune('0'+n)):
		return Alive
	}
	return Empty
}

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func (w world) grid() Grid {
	rule := WireWorld
	if !w.wireWorld {
		rule = must(ParseRule(fmt.Sprintf("B%s/S%s", w.birth, w.survival)))
	}
	// Building about another origin gives the tree a centre off the tiles' lattice.
	var builder Builder
	origin := w.area.Max
	for p, state := range w.cells {
		builder.Run(p.Sub(origin), 1, state)
	}
	plane := must(must(builder.Grid(rule)).Translate(origin))
	return must(plane.WithTopology(w.topology, w.area))
}

func drawWorld(t *rapid.T) world {
	w := world{birth: "3", survival: "23", cells: map[image.Point]State{}}
	switch rapid.IntRange(0, 2).Draw(t, "family") {
	case 1:
		w.wireWorld = true
	case 2:
		w.birth = rapid.StringMatching(`1?2?3?4?5?6?7?8?`).Draw(t, "birth")
		w.survival = rapid.StringMatching(`0?1?2?3?4?5?6?7?8?`).Draw(t, "survival")
	}
	w.topology = Topology(rapid.IntRange(0, 2).Draw(t, "topology"))
	aboutATile, aboutABlock := rapid.IntRange(62, 66), rapid.IntRange(510, 514)
	side := rapid.OneOf(rapid.IntRange(1, 9), aboutATile, rapid.IntRange(1, 140), aboutABlock)
	corner := image.Pt(rapid.IntRange(-600, 600).Draw(t, "x"), rapid.IntRange(-600, 600).Draw(t, "y"))
	w.area = image.Rect(0, 0, side.Draw(t, "width"), side.Draw(t, "height")).Add(corner)

	// Patches lie on the corners of the board, where the edges meet, and anywhere else.
	random := rand.New(rand.NewPCG(rapid.Uint64().Draw(t, "seed"), 1))
	anywhere := image.Pt(random.IntN(600), random.IntN(600))
	onTheRim := image.Pt(random.IntN(600), corner.Y)
	mostlyWire := []State{Head, Tail, Wire, Wire, Wire, Wire}
	for _, centre := range []image.Point{corner, anywhere, onTheRim} {
		for range random.IntN(250) {
			state := Alive
			if w.wireWorld {
				state = mostlyWire[random.IntN(len(mostlyWire))]
			}
			w.cells[centre.Add(image.Pt(random.IntN(20)-10, random.IntN(20)-10)).Mod(w.area)] = state
		}
	}
	return w
}

func (w world) check(t *rapid.T, grid Grid) {
	t.Helper()
	if got := maps.Collect(grid.Cells()); !maps.Equal(got, w.cells) {
		t.Fatalf("generation %d: got %d cells, want %d", grid.Generation(), len(got), len(w.cells))
	}
}
