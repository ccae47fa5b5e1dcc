package rule

import (
	"encoding/base64"
	"errors"
	"fmt"
	"image"
	"math/bits"
	"regexp"
	"strconv"
	"strings"
)

// tabled is a two-state rule that is held as its table: hexagonal, von Neumann, isotropic, MAP or Wolfram.
type tabled struct {
	spelt spelling
	lives table
	near  places
	// counted is set, with its counts, if only the number of live neighbours matters.
	counted  bool
	counting lifeLike
}

func parseFewerNeighbours(birth, survival, suffix string) (twoState, error) {
	near, title := hexagonal, "hexagonal"
	if suffix == "V" {
		near, title = vonNeumann, "von Neumann"
	}
	if strings.Trim(birth+survival, "0123456789") != "" {
		return nil, fmt.Errorf("a %s rule takes only counts, without letters", title)
	}
	counting, err := parseLifeLike(birth, survival)
	if err != nil {
		return nil, err
	}
	if most := bits.OnesCount16(uint16(near)); counting.largest() > most {
		return nil, fmt.Errorf("a cell of a %s rule has %d neighbours", title, most)
	}
	spelt := counting.spelling()
	spelt.suffix = suffix
	lives := countingTable(counting, near)
	return tabled{spelt: spelt, lives: lives, near: near, counted: true, counting: counting}, nil
}

// mapNeighbours goes by the number of base64 characters.
var mapNeighbours = map[int]places{86: moore, 22: hexagonal, 6: vonNeumann}

func parseMap(text string) (twoState, error) {
	text = strings.TrimSuffix(text, "==")
	near, isKnown := mapNeighbours[len(text)]
	outcomes, err := base64.RawStdEncoding.DecodeString(text)
	if !isKnown || err != nil {
		return nil, errors.New("MAP takes 86, 22 or 6 characters of base64")
	}
	looked := (near | centre).offsets()
	lives := tabulate(func(live places) bool {
		index := 0
		for _, offset := range looked {
			index = 2*index + bits.OnesCount16(uint16(live&placeOf(offset)))
		}
		return outcomes[index/8]<<(index%8)&0x80 != 0
	})
	whole := "MAP" + base64.RawStdEncoding.EncodeToString(outcomes)
	return tabled{spelt: spelling{whole: whole}, lives: lives, near: near}, nil
}

var wolframPattern = regexp.MustCompile(`^w\d+$`)

// parseWolfram makes each row the next generation of the one above.
func parseWolfram(digits string) (twoState, error) {
	number, err := strconv.Atoi(digits)
	if err != nil || number > 254 || number%2 != 0 {
		return nil, errors.New("a Wolfram rule takes an even number from 0 to 254")
	}
	const toRowAbove = 6
	lives := tabulate(func(live places) bool { return live&centre != 0 || number>>(live>>toRowAbove)&1 != 0 })
	return tabled{spelt: spelling{whole: fmt.Sprint("W", number)}, lives: lives, near: moore}, nil
}

func (t tabled) spelling() spelling { return t.spelt }

func (t tabled) String() string { return t.spelt.String() }

func (tabled) States() *States { return lifeLikeStates }

func (t tabled) Traits() Traits {
	traits := Traits{Family: TwoStateFamily, Reach: 1, Hexagonal: t.near == hexagonal, Alternates: t.lives.alternates()}
	if !t.counted {
		traits.NotOnGraph = errNeedsPlaces
	} else if t.lives.hasB0() {
		traits.NotOnGraph = errB0OnGraph
	}
	return traits
}

func (t tabled) neighbours() places { return t.near }

func (t tabled) Neighbourhood() []image.Point { return t.near.offsets() }

func (t tabled) Next(state uint8, live, neighbours int) uint8 {
	if t.counted {
		return t.counting.Next(state, live, neighbours)
	}
	return t.lives.next(t.near.firstAlive(state, live))
}

func (t tabled) Keeps(s Symmetry) bool { return t.lives.keeps(s, t.near) }

func (t tabled) table() table { return t.lives }

func (t tabled) compile() Program { return t.lives.compile() }
