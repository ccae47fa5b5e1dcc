package graph

import (
	"context"
	"slices"

	"cellwire/engine"
)

// visitsPerLook is the work between looks at the context.
const visitsPerLook = 1 << 18

type simulation struct {
	// graph's states belong to the simulation, and change in place.
	graph        Graph
	next, counts []engine.State
	outcomes     [][4]engine.State

	// landmark is an earlier generation. Meeting it again gives the period, and play can then leap.
	landmark                 []engine.State
	landmarkAt, span, period int64
}

// Start implements engine.Board.
func (g Graph) Start(engine.Options) engine.Simulation {
	s := &simulation{
		graph: g, next: make([]engine.State, g.Len()), outcomes: make([][4]engine.State, g.sees.most+1),
		landmark: slices.Clone(g.states), landmarkAt: g.generation, span: 1,
	}
	s.graph.states = slices.Clone(g.states)
	if g.rule.IsWireWorld() {
		s.counts = make([]engine.State, g.Len())
	}
	for neighbours := range s.outcomes {
		for state := range g.rule.Ink() + 1 {
			s.outcomes[neighbours][state] = g.rule.Next(state, neighbours)
		}
	}
	return s
}

func (s *simulation) Generation() int64 { return s.graph.generation }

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
	for end, visits := g.generation+n, visitsPerLook; g.generation < end; {
		if s.period > 0 && end-g.generation >= s.period {
			g.generation = end - (end-g.generation)%s.period
			continue
		}
		if visits += len(g.sees.others) + g.Len() + 1; visits > visitsPerLook {
			if visits = 0; ctx.Err() != nil {
				return ctx.Err()
			}
		}
		s.step()
		s.watchForCycle()
	}
	return nil
}

func (s *simulation) step() {
	g := &s.graph
	// counted is 1 for each node that its neighbours count, and else 0.
	counted := g.states
	if s.counts != nil {
		counted = s.counts
		for i, state := range g.states {
			counted[i] = state & 1 &^ (state >> 1)
		}
	}
	others, ends, next, outcomes := g.sees.others, g.sees.starts[1:], s.next, s.outcomes
	start := int32(0)
	for node, state := range g.states {
		end, neighbours := ends[node], 0
		for _, other := range others[start:end] {
			neighbours += int(counted[other])
		}
		next[node], start = outcomes[neighbours][state&3], end
	}
	g.states, s.next = next, g.states
	g.generation++
}

// watchForCycle is Brent's method: the landmark moves up at doubling intervals.
func (s *simulation) watchForCycle() {
	switch since := s.graph.generation - s.landmarkAt; {
	case s.period > 0:
	case slices.Equal(s.graph.states, s.landmark):
		s.period = since
	case since == s.span:
		copy(s.landmark, s.graph.states)
		s.landmarkAt, s.span = s.graph.generation, 2*s.span
	}
}
