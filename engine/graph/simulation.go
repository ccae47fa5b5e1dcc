package graph

import (
	"context"
	"slices"

	"cellwire/engine"
)

// visitsPerLook is the work between looks at the context.
const visitsPerLook = 1 << 18

// countedState is the one that neighbours count: Alive, or Head.
const countedState engine.State = 1

// fewStates is a power of two, so that a state modulo it needs no bounds check.
const fewStates = 4

type simulation struct {
	// graph's states belong to the simulation, and change in place.
	graph Graph
	next  []engine.State
	// counted is 1 for each node in countedState, and else 0. It is nil if the states themselves are that.
	counted []engine.State
	// outcomes holds the next state by neighbours and state.
	outcomes [][fewStates]engine.State
	// general stands in for outcomes under more states than those hold, or a rule in percent.
	general *generalOutcomes

	// landmark is an earlier generation. Meeting it again gives the period, and play can then leap.
	landmark                 []engine.State
	landmarkAt, span, period int64
}

// Start implements engine.Board.
func (g Graph) Start(engine.Options) engine.Simulation {
	s := &simulation{
		graph:      g,
		next:       make([]engine.State, g.Len()),
		landmark:   slices.Clone(g.states),
		landmarkAt: g.generation,
		span:       1,
	}
	s.graph.states = slices.Clone(g.states)
	if g.rule.States() > fewStates || g.rule.IsInPercent() {
		s.general = newGeneralOutcomes(g)
	} else {
		s.outcomes = outcomesOf(g.rule, g.sees.most)
	}
	if g.rule.States() > 2 {
		s.counted = make([]engine.State, g.Len())
	}
	return s
}

func outcomesOf(rule engine.Rule, mostNeighbours int) [][fewStates]engine.State {
	outcomes := make([][fewStates]engine.State, mostNeighbours+1)
	for state := range engine.State(rule.States()) {
		for neighbours := range outcomes {
			outcomes[neighbours][state] = rule.Next(state, neighbours)
		}
	}
	return outcomes
}

func (s *simulation) Generation() int64 { return s.graph.generation }

// At is the present state of one node. It is much cheaper than Board.
func (s *simulation) At(node int) engine.State { return s.graph.states[node] }

func (s *simulation) Board() engine.Board {
	g := s.graph
	g.states = slices.Clone(g.states)
	return g
}

func (s *simulation) Advance(ctx context.Context, n int64) error {
	g := &s.graph
	if n < 0 || n > engine.Limit-g.generation {
		return engine.ErrRange
	}
	end := g.generation + n
	visitsPerStep := len(g.sees.others) + g.Len() + 1
	// Starting at the full count puts a look before the first step.
	visits := visitsPerLook
	for g.generation < end {
		if left := end - g.generation; s.period > 0 && left >= s.period {
			g.generation = end - left%s.period
			continue
		}
		visits += visitsPerStep
		if visits > visitsPerLook {
			visits = 0
			if err := ctx.Err(); err != nil {
				return err
			}
		}
		s.step()
		s.watchForCycle()
	}
	return nil
}

func (s *simulation) step() {
	g := &s.graph
	counted := s.markCounted()
	// Local copies stay in registers.
	others, ends := g.sees.others, g.sees.starts[1:]
	next, outcomes, general := s.next, s.outcomes, s.general
	start := int32(0)
	for node, state := range g.states {
		end := ends[node]
		neighbours := 0
		for _, other := range others[start:end] {
			neighbours += int(counted[other])
		}
		if general == nil {
			next[node] = outcomes[neighbours][state%fewStates]
		} else {
			next[node] = general.next(state, neighbours, end-start)
		}
		start = end
	}
	g.states, s.next = next, g.states
	g.generation++
}

// markCounted gives 1 for each node that its neighbours count, and else 0.
func (s *simulation) markCounted() []engine.State {
	counted := s.counted
	if counted == nil {
		return s.graph.states
	}
	for node, state := range s.graph.states {
		// In this form it compiles without a branch.
		var mark engine.State
		if state == countedState {
			mark = 1
		}
		counted[node] = mark
	}
	return counted
}

// watchForCycle is Brent's method: the landmark moves up at doubling intervals.
func (s *simulation) watchForCycle() {
	if s.period > 0 {
		return
	}
	age := s.graph.generation - s.landmarkAt
	if slices.Equal(s.graph.states, s.landmark) {
		s.period = age
	} else if age == s.span {
		copy(s.landmark, s.graph.states)
		s.landmarkAt = s.graph.generation
		s.span *= 2
	}
}
