package rule

import (
	"errors"
	"fmt"
	"image"
	"math/bits"
	"regexp"
	"strconv"
	"strings"

	"cellwire/engine/internal/kernel"
)

// generations is a two-state rule whose cells take some generations to die.
type generations struct {
	base   twoState
	states int
}

var generationsStates = newAgeing(red, yellow)

var (
	// statesLast is Golly's 345/2/4 and LifeViewer's B2/S345/C4, and statesFirst is Catagolue's g4b2s345.
	statesLast  = regexp.MustCompile(`(?i)^(map.*|.*/.*|b.*s.*|s.*b.*)[/_][cg]?(\d+)([hv]?)$`)
	statesFirst = regexp.MustCompile(`(?i)^g(\d+)[/_]?(b.*)$`)
)

func parseGenerations(text string) (Definition, error) {
	var baseText, count string
	if parts := statesLast.FindStringSubmatch(text); parts != nil {
		baseText, count = parts[1]+parts[3], parts[2]
	} else if parts := statesFirst.FindStringSubmatch(text); parts != nil {
		baseText, count = parts[2], parts[1]
	} else {
		return nil, errForeign
	}
	base, err := parseTwoState(baseText)
	if err != nil {
		return nil, err
	}
	states, err := strconv.Atoi(count)
	if err != nil || states < 2 || states > MaxStates {
		return nil, fmt.Errorf("a Generations rule has from 2 to %d states", MaxStates)
	}
	if base.table().hasB0() {
		return nil, errors.New("a Generations rule cannot have B0")
	}
	if strings.HasPrefix(base.String(), "W") {
		return nil, errors.New("a Wolfram rule has two states")
	}
	return generations{base: base, states: states}, nil
}

func (g generations) String() string {
	s := g.base.spelling()
	if s.whole != "" {
		return fmt.Sprintf("%s/%d", s.whole, g.states)
	}
	return fmt.Sprintf("%s/%s/%d%s", s.survival, s.birth, g.states, s.suffix)
}

func (g generations) States() *States { return generationsStates[g.states]() }

func (g generations) Traits() Traits {
	t := g.base.Traits()
	t.Family = GenerationsFamily
	return t
}

func (g generations) Neighbourhood() []image.Point { return g.base.Neighbourhood() }

func (g generations) Next(state uint8, live, neighbours int) uint8 {
	return aged(state, g.base.Next(min(state, alive), live, neighbours) == alive, g.states)
}

func (g generations) Keeps(s Symmetry) bool { return g.base.Keeps(s) }

func (g generations) compile() Program {
	if g.states == 2 {
		return g.base.compile()
	}
	w := kernel.NewWiring(alive)
	liveLayer := bits.Len(uint(g.states - 1))
	lives := g.base.table().wire(w, liveLayer)
	next := wireStates(w, g.states, []kernel.Signal{lives}, func(state uint8, lives int) uint8 {
		return aged(state, lives != 0, g.states)
	})
	return Program{Kernel: kernel.New(kernel.Rule{States: g.states, Circuits: [2]*kernel.Circuit{w.Finish(next)}})}
}
