package compile

import (
	"context"
	"errors"
	"fmt"
	"image"
	"math/bits"
	"math/rand/v2"

	"cellwire/engine/internal/lanes"
	"cellwire/engine/internal/netlist"
)

const (
	// mostTried is the most inputs of which each combination is tried.
	mostTried = 12
	// Each of the 64 lanes gets a stream of so many seeded rows: 4,096 in all, or 1,024 after all there are.
	seededTicks, furtherTicks = 64, 16
)

var errUnproved = errors.New("the cells fail their proof, which is a fault of cellwire")

// trial is the words that the inputs get at each tick, a bit for each lane.
type trial [][]uint64

func trialFor(n *netlist.Netlist) (t trial, description string) {
	inputs := len(n.Inputs)
	switch {
	case len(n.Registers) > 0 && inputs == 0:
		return make(trial, aloneTicks(n)), fmt.Sprintf("its first %d ticks", aloneTicks(n))
	case len(n.Registers) > 0:
		return seeded(inputs, 2*seededTicks), "64 seeded streams of 128 ticks"
	case inputs > mostTried:
		return seeded(inputs, seededTicks), "4,096 seeded rows, in streams"
	}
	description = "every row, and seeded streams"
	return append(everyRow(inputs), seeded(inputs, furtherTicks)...), description
}

// aloneTicks takes a small machine without inputs through every state that it reaches.
func aloneTicks(n *netlist.Netlist) int {
	const fewestBits, mostBits = 4, 8
	return 1<<min(max(len(n.Registers), fewestBits), mostBits) + 1
}

func everyRow(inputs int) (t trial) {
	for first := 0; first < 1<<inputs; first += lanes.Count {
		words := make([]uint64, inputs)
		for lane := range lanes.Count {
			for i := range words {
				words[i] |= uint64(first+lane) >> i & 1 << lane
			}
		}
		t = append(t, words)
	}
	return t
}

// seeded makes each input rare in some lanes and nearly steady in others, as a reset or an enable must be.
func seeded(inputs, ticks int) trial {
	const allZeros, allOnes = 1, 2
	random := rand.NewPCG(1, 1)
	t := make(trial, ticks)
	for range inputs {
		skewed, steady := random.Uint64()|allZeros|allOnes, random.Uint64()&^allZeros|allOnes
		for tick := range t {
			rare := ^uint64(allZeros | allOnes)
			for range 5 {
				rare &= random.Uint64()
			}
			t[tick] = append(t[tick], random.Uint64()&^skewed|(steady^rare)&skewed)
		}
	}
	return t
}

// prove runs the cells, and holds each probe to the source at each generation after its first window opens.
func prove(ctx context.Context, n *netlist.Netlist, r Result, memory int64, progress func(float64)) (string, error) {
	const pollEvery = 64
	t, description := trialFor(n)
	places := make([]image.Point, len(r.Signals))
	for i, s := range r.Signals {
		places[i] = s.At
	}
	board, err := lanes.New(ctx, r.Grid, places, memory)
	if err != nil {
		return "", err
	}
	machine, cells := n.Start(), board.Find(places)
	inputs, probes := cells[:len(n.Inputs)], cells[len(n.Inputs):]
	end := r.Latency + int64(len(t)-1)*r.Clock + leeway
	silence := make([]uint64, len(probes))
	for now := int64(0); now <= end; now++ {
		if tick := now / r.Clock; now%r.Clock == 0 && tick < int64(len(t)) {
			for i, input := range inputs {
				board.Send(input, t[tick][i])
			}
		}
		since, want := now-r.Latency, silence
		if since >= 0 && since%r.Clock == 0 {
			want = machine.Tick(t[since/r.Clock])
		}
		for i, probe := range probes {
			if wrong := board.Heads(probe) ^ want[i]; wrong != 0 && since >= -leeway {
				const text = "%w: %s at generation %d of stream %d"
				return "", fmt.Errorf(text, errUnproved, n.Outputs[i].Signal, now, bits.TrailingZeros64(wrong))
			}
		}
		if now%pollEvery == 0 {
			progress(float64(now) / float64(end))
			if ctx.Err() != nil {
				return "", ctx.Err()
			}
		}
		board.Step()
	}
	if board.IsUnsure() {
		return "", fmt.Errorf("%w: a head runs backwards", errUnproved)
	}
	return description, nil
}
