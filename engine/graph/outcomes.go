package graph

import "cellwire/engine"

// generalOutcomes holds the next states under a rule in which only dead and live nodes heed their neighbours.
type generalOutcomes struct {
	// heeding is indexed by a node's neighbours, the live ones among them, and its state.
	// It has only the numbers of neighbours that occur, and so no more entries than the graph has nodes and edges.
	heeding [][][2]engine.State
	aged    [storedStates]engine.State
}

func newGeneralOutcomes(g Graph) *generalOutcomes {
	o := &generalOutcomes{heeding: make([][][2]engine.State, g.sees.most+1)}
	for state := range g.rule.States() {
		o.aged[state] = g.rule.Next(engine.State(state), 0)
	}
	for node := range g.Len() {
		neighbours := int(g.sees.starts[node+1] - g.sees.starts[node])
		for live := len(o.heeding[neighbours]); live <= neighbours; live++ {
			ofDead := g.rule.NextAmong(engine.Empty, live, neighbours)
			ofLive := g.rule.NextAmong(engine.Alive, live, neighbours)
			o.heeding[neighbours] = append(o.heeding[neighbours], [2]engine.State{ofDead, ofLive})
		}
	}
	return o
}

func (o *generalOutcomes) next(state engine.State, live int, neighbours int32) engine.State {
	if state > engine.Alive {
		return o.aged[state]
	}
	return o.heeding[neighbours][live][state]
}
