package rule

import (
	"errors"
	"fmt"
	"image"
	"regexp"
	"strings"

	"cellwire/engine/internal/kernel"
)

// marked is a two-state rule with more states that mark, trace or disturb it: History, Super or Investigator.
type marked struct {
	base   twoState
	family Family
}

var (
	markedPattern  = regexp.MustCompile(`(?i)^(.+)(history|super|investigator)$`)
	markedFamilies = map[string]Family{
		"history": HistoryFamily, "super": SuperFamily, "investigator": InvestigatorFamily,
	}
	markedStates = map[Family]*States{
		HistoryFamily:      {Looks: superLooks[:boundary+1], Ink: alive, numbering: SuperFamily},
		SuperFamily:        {Looks: superLooks, Ink: alive, numbering: SuperFamily},
		InvestigatorFamily: {Looks: investigatorLooks, Ink: alive, numbering: InvestigatorFamily},
	}
)

func parseMarked(text string) (Definition, error) {
	parts := markedPattern.FindStringSubmatch(text)
	if parts == nil {
		return nil, errForeign
	}
	family := markedFamilies[strings.ToLower(parts[2])]
	base, err := parseTwoState(notationOf(parts[1]))
	if err != nil {
		return nil, err
	}
	if base.Traits().Alternates {
		return nil, fmt.Errorf("under %s, a rule with B0 must keep a cell alive whose neighbours all are", family)
	}
	return marked{base: base, family: family}, nil
}

func (m marked) String() string {
	if from(m.base) == Life {
		return "Life" + string(m.family)
	}
	return m.base.String() + string(m.family)
}

func (m marked) States() *States { return markedStates[m.family] }

var errMarksOnGraph = errors.New("it needs the state of each neighbour, and a node only counts the live ones")

func (m marked) Traits() Traits {
	t := m.base.Traits()
	t.Family = m.family
	t.NotOnGraph = errMarksOnGraph
	return t
}

func (m marked) Neighbourhood() []image.Point { return m.base.Neighbourhood() }

func (m marked) Next(state uint8, live, _ int) uint8 {
	return m.cellwise()(m.base.neighbours().firstAlive(state, live))
}

func (m marked) Keeps(s Symmetry) bool { return m.base.Keeps(s) }

// stateSet has a bit for each state.
type stateSet uint32

func setOf(states ...uint8) (set stateSet) {
	for _, state := range states {
		set |= 1 << state
	}
	return set
}

func (s stateSet) has(state uint8) bool { return s>>state&1 != 0 }

func (m marked) cellwise() func(*kernel.Cell) uint8 {
	lives := m.base.table().stored()[0]
	offsets := m.base.Neighbourhood()
	return func(cell *kernel.Cell) uint8 {
		var near stateSet
		for _, offset := range offsets {
			near |= 1 << cell[indexOf(offset)]
		}
		state := cell[kernel.Middle]
		if m.family == InvestigatorFamily {
			return investigatorNext(state, near, lives.lives(where(cell, investigatorLive(state).has)))
		}
		return superNext(state, near, lives.lives(where(cell, superLive.has)))
	}
}

func (m marked) compile() Program {
	rule := kernel.Rule{States: len(m.States().Looks)}
	if m.family == HistoryFamily {
		rule.Circuits[0] = m.historyCircuit()
		rule.HistoryBase = m.base.compile().Kernel
	} else {
		rule.Cellwise = m.cellwise()
	}
	return Program{Kernel: kernel.New(rule)}
}

func (m marked) historyCircuit() *kernel.Circuit {
	// The lowest bit tells the live states, and the flags of the boundary follow the three bits.
	const liveLayer, boundaryLayer = 0, 3
	w := kernel.NewWiring(boundary)
	lives := m.base.table().stored()[0].wire(w, liveLayer)
	nearBoundary := kernel.Never
	for _, offset := range m.base.Neighbourhood() {
		nearBoundary = w.Or(w.Input(boundaryLayer, indexOf(offset)), nearBoundary)
	}
	killed := w.And(w.Input(liveLayer, kernel.Middle), nearBoundary)
	lives = w.Choose(killed, kernel.Never, lives)
	return w.Finish(wireStates(w, int(boundary)+1, []kernel.Signal{lives}, func(state uint8, lives int) uint8 {
		return superNext(state, 0, lives != 0)
	}))
}
