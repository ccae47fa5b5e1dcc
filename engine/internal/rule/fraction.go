package rule

import (
	"errors"
	"image"
	"strings"
)

// fraction holds the percentages of live neighbours with which a dead cell is born, and a live one survives.
type fraction struct{ percents lifeLike }

func parseFraction(birth, survival string) (twoState, error) {
	for _, half := range []*string{&birth, &survival} {
		if *half == "" {
			continue
		}
		list, isPercent := strings.CutSuffix(*half, "%")
		if !isPercent {
			return nil, errors.New("write both halves in percent, as in B51-100%/S50-100%")
		}
		*half = strings.TrimSuffix(list, ",") + ","
	}
	percents, err := parseLifeLike(birth, survival)
	if errors.Is(err, errMalformed) {
		return nil, errors.New("write percentages from the lower to the higher, as in B51-100%/S50-100%")
	}
	if percents.largest() > 100 {
		return nil, errors.New("a share of the neighbours may be at most 100%")
	}
	return fraction{percents: percents}, err
}

func (f fraction) spelling() spelling {
	spell := func(c counts) string {
		if c == "" {
			return ""
		}
		return c.runs() + "%"
	}
	return spelling{birth: spell(f.percents.birth), survival: spell(f.percents.survival)}
}

func (f fraction) String() string { return f.spelling().String() }

func (fraction) States() *States { return lifeLikeStates }

func (f fraction) Traits() Traits {
	t := Traits{Family: TwoStateFamily, Reach: 1, InPercent: true}
	if f.percents.birth.has(0) {
		t.NotOnGraph = errB0OnGraph
		t.Alternates = !f.percents.survival.has(100)
	}
	return t
}

func (fraction) neighbours() places { return moore }

func (fraction) Neighbourhood() []image.Point { return moore.offsets() }

// Next leaves a cell without neighbours as it is, since it has no share to go by.
func (f fraction) Next(state uint8, live, neighbours int) uint8 {
	if neighbours == 0 {
		return state
	}
	return f.percents.Next(state, percent(live, neighbours), 100)
}

// percent rounds to a whole number, but gives 0, 50 and 100 only for exactly none, half and all.
func percent(part, whole int) int {
	rounded := (200*part + whole) / (2 * whole)
	switch {
	case 100*part == rounded*whole:
		return rounded
	case 2*part < whole:
		return max(1, min(rounded, 49))
	}
	return max(51, min(rounded, 99))
}

func (fraction) Keeps(s Symmetry) bool { return s.move(moore) == moore }

func (f fraction) table() table { return countingTable(f, moore) }

func (f fraction) compile() Program { return f.table().compile() }
