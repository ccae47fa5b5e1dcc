package library_test

import (
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"

	"cellwire/engine/analysis"
	"cellwire/patterns/internal/testkit"
)

// A machine is one tick of a circuit with memory. It gets a bit for each input, and gives one for each probe.
type machine func(state int, in []int) (next int, out []int)

var machines = map[string]machine{
	"delay-line": func(_ int, in []int) (int, []int) { return 0, in },
	"toggle":     func(on int, in []int) (int, []int) { return on ^ in[0], []int{on ^ in[0]} },
	"latch": func(on int, in []int) (int, []int) {
		on = (on | in[0]) &^ in[1]
		return on, []int{on}
	},
	"serial-adder": func(carry int, in []int) (int, []int) {
		sum := in[0] + in[1] + carry
		return sum / 2, []int{sum % 2}
	},
	"counter": func(count int, in []int) (int, []int) {
		count += in[0]
		return count % 8, []int{count & 1, count >> 1 & 1, count >> 2 & 1, count >> 3}
	},
}

func TestCircuitsWithMemoryFollowTheirMachinesAtEveryTick(t *testing.T) {
	const ticks = 300
	random := rand.New(rand.NewPCG(1, 1))
	for name, tick := range machines {
		p := testkit.Open(t, name)
		circuit := testkit.Must(p.Circuit())
		inputs := len(circuit.Stimulus.Sends)
		streams := make([]string, len(p.Signals))
		state := 0
		for range ticks {
			var in, out []int
			for range inputs {
				in = append(in, random.IntN(2))
			}
			state, out = tick(state, in)
			for i, bit := range append(in, out...) {
				streams[i] += fmt.Sprint(bit)
			}
		}
		for i, s := range p.Signals {
			if s.Role == analysis.Input {
				p = p.Sending(s.Name, streams[i])
			} else {
				from := circuit.Expectations[i-inputs].From()
				p = p.Expecting(s.Name, fmt.Sprintf("%s = %s from %d", s.Name, streams[i], from))
			}
		}
		if table := testkit.Check(t, p); !table.OK || len(table.Streams[0].Got) != ticks {
			t.Errorf("%s:\n%v", name, table)
		}
	}
}

func TestTheFlipFlopResetsAtOnePhaseIn21(t *testing.T) {
	p := testkit.Open(t, "flip-flop").Untested().Clocked(1).Sending("set", "1")
	p = p.Expecting("out", "out = "+strings.Repeat("0", 42)+" from 120")
	for delay := 1; delay <= 42; delay++ {
		stops := testkit.Check(t, p.Sending("reset", strings.Repeat("0", delay)+"1")).OK
		if stops != (delay%21 == 0) {
			t.Errorf("a reset at generation %d stops it: %v", delay, stops)
		}
	}
}
