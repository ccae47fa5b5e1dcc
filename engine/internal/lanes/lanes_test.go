package lanes

import (
	"errors"
	"image"
	"math/rand/v2"
	"testing"

	"cellwire/engine"
	"cellwire/engine/internal/plain"
)

// tangle is level wires with cells and electrons strewn among them.
func tangle(random *rand.Rand) (grid engine.Grid, watched []image.Point) {
	grid, _ = engine.NewGrid(engine.WireWorld)
	anywhere := func() image.Point { return image.Pt(random.IntN(40)-20, random.IntN(9)-4) }
	for range 5 {
		from := anywhere()
		grid = grid.Fill(image.Rectangle{Min: from, Max: from.Add(image.Pt(random.IntN(30), 1))}, engine.Wire)
	}
	states := []engine.State{engine.Wire, engine.Wire, engine.Wire, engine.Wire, engine.Head, engine.Tail}
	for range random.IntN(40) {
		grid = grid.Set(anywhere(), states[random.IntN(len(states))])
	}
	for at := range grid.Cells() {
		if random.IntN(12) == 0 {
			watched = append(watched, at)
		}
	}
	return grid, watched
}

func TestALaneAgreesWithThePlainTwinUnlessTheBoardIsUnsure(t *testing.T) {
	sure := 0
	for seed := range uint64(2000) {
		random := rand.New(rand.NewPCG(seed, 1))
		grid, watched := tangle(random)
		board, err := New(t.Context(), grid, watched, 0)
		if err != nil {
			t.Fatal(err)
		}
		twin, lane, cells := plain.New(grid), random.IntN(Count), board.Find(watched)
		for now := 0; now < 80 && !board.IsUnsure(); now++ {
			for i, at := range watched {
				if got := board.Heads(cells[i])>>lane&1 == 1; got != twin.IsHead(at) {
					t.Fatalf("seed %d: at generation %d, a head at %v is %v", seed, now, at, got)
				}
				if i > 0 || now%7 != 0 {
					continue
				}
				sent := random.Uint64()
				board.Send(cells[i], sent)
				if sent>>lane&1 == 1 {
					twin.Send(at)
				}
			}
			board.Step()
			twin.Step()
		}
		if !board.IsUnsure() {
			sure++
		}
	}
	if sure < 500 {
		t.Errorf("only %d boards stayed sure", sure)
	}
}

func TestAHeadTakesItsTimeAlongAWireOfManyLines(t *testing.T) {
	const length = 3*longestLine + 7
	grid, _ := engine.NewGrid(engine.WireWorld)
	ends := []image.Point{{}, {X: length}}
	board, err := New(t.Context(), grid.Fill(image.Rect(0, 0, length+1, 1), engine.Wire), ends, 20*bytesPerCell)
	if err != nil {
		t.Fatal(err)
	}
	cells, now := board.Find(ends), 0
	for board.Send(cells[0], 5); board.Heads(cells[1]) == 0 && !board.IsQuiet(); now++ {
		board.Step()
	}
	if now != length || board.Heads(cells[1]) != 5 {
		t.Errorf("after %d generations the end has %b", now, board.Heads(cells[1]))
	}
}

func TestABoardObeysTheMemoryLimit(t *testing.T) {
	grid, _ := engine.NewGrid(engine.WireWorld)
	_, err := New(t.Context(), grid.Fill(image.Rect(0, 0, 50, 50), engine.Wire), nil, 1000*bytesPerCell)
	if !errors.Is(err, engine.ErrMemory) {
		t.Errorf("got %v", err)
	}
}
