package rule

import (
	"errors"
	"fmt"
	"image"
	"strings"

	"cellwire/engine/internal/kernel"
)

// Life is Conway's rule, B3/S23.
var Life = from(lifeLike{birth: "0001", survival: "0011"})

// lifeLike holds the numbers of live neighbours with which a dead cell is born, and a live one survives.
type lifeLike struct{ birth, survival counts }

const (
	dead uint8 = iota
	alive
)

var lifeLikeStates = &States{
	Looks: []Look{
		dead:  {Name: "dead", Colour: background},
		alive: {Name: "alive", Colour: opaque(0x6e, 0xe7, 0xa0)},
	},
	Ink: alive,
}

func parseLifeLike(text string) (Rule, error) {
	birthText, survivalText, ok := splitHalves(strings.ToLower(text))
	if !ok || strings.Trim(birthText+survivalText, countSymbols) != "" {
		return Rule{}, errForeign
	}
	birth, err := parseCounts(birthText)
	if err != nil {
		return Rule{}, err
	}
	survival, err := parseCounts(survivalText)
	if err != nil {
		return Rule{}, err
	}
	if birth.has(0) {
		return Rule{}, errors.New("under B0 all empty space comes alive")
	}
	return from(lifeLike{birth: birth, survival: survival}), nil
}

// splitHalves takes b3/s23, s23/b3 or 23/3. Between lettered halves, any separator will do, or none.
func splitHalves(text string) (birth, survival string, ok bool) {
	const separators = "/_"
	if rest, found := strings.CutPrefix(text, "b"); found {
		birth, survival, ok = strings.Cut(rest, "s")
		// Old files leave out an empty survival half.
		ok = ok || birth != ""
		return strings.TrimRight(birth, separators), survival, ok
	}
	if rest, found := strings.CutPrefix(text, "s"); found {
		survival, birth, ok = strings.Cut(rest, "b")
		return birth, strings.TrimRight(survival, separators), ok
	}
	survival, birth, ok = strings.Cut(text, "/")
	return birth, survival, ok
}

func (l lifeLike) String() string { return "B" + l.birth.String() + "/S" + l.survival.String() }

func (lifeLike) States() *States { return lifeLikeStates }

func (lifeLike) Neighbourhood() []image.Point { return moore }

func (l lifeLike) Next(state uint8, neighbours int) uint8 {
	living := l.survival
	if state == dead {
		living = l.birth
	}
	if living.has(neighbours) {
		return alive
	}
	return dead
}

func (l lifeLike) Kernel() (kernel.Rule, error) {
	if max(l.birth.largest(), l.survival.largest()) > len(moore) {
		return kernel.Rule{}, fmt.Errorf("a cell has %d neighbours", len(moore))
	}
	return kernel.Rule{Birth: l.birth.mask(), Survival: l.survival.mask()}, nil
}
