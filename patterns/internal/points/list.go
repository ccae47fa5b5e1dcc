package points

import (
	"cmp"
	"fmt"
	"image"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"cellwire/engine"
	"cellwire/patterns/internal/codec"
	"cellwire/patterns/internal/legend"
	"cellwire/patterns/internal/source"
	"cellwire/patterns/internal/symbols"
)

// alive is the symbol of a point that has no state.
const alive = '1'

// values turns the values of cells into a sheet's symbols.
type values struct {
	*legend.Sheet
	known map[string]rune
}

func newValues(s *source.Source) values {
	return values{Sheet: &legend.Sheet{Source: s}, known: map[string]rune{}}
}

// stateWords need no asking.
var stateWords = map[string]rune{
	"false": '0', "true": '1', "dead": '0', "alive": '1', "live": '1',
	"null": symbols.Blank, "none": symbols.Blank, "": symbols.Blank,
	"empty": '.', "head": 'h', "tail": 't', "wire": '*', "conductor": '*',
}

func (v values) symbolOf(text string) (rune, error) {
	const longest = 40
	if len(text) == 1 && source.IsDigit(text[0]) {
		return rune(text[0]), nil
	}
	if symbol, isKnown := stateWords[strings.ToLower(text[:min(len(text), longest)])]; isKnown {
		return symbol, nil
	}
	if number, err := wholeNumber([]byte(text)); err == nil {
		text = strconv.Itoa(number)
	}
	if len(text) > longest {
		return symbols.Blank, fmt.Errorf("not a pattern: %.20q is too long for a cell's state", text)
	}
	symbol, ok := v.Intern(text, v.known)
	if !ok {
		return symbol, fmt.Errorf("the cells are past the limit of %d different values", legend.MaxSymbols)
	}
	return symbol, nil
}

type point struct {
	at     image.Point
	symbol rune
}

// list gathers points, whose states are known only once all have been seen.
type list struct {
	values
	points []point
}

func newList(s *source.Source) *list { return &list{values: newValues(s)} }

func (l *list) add(at image.Point, symbol rune) {
	l.points = source.Append(l.Source, l.points, point{at: at, symbol: symbol})
}

// startsWithSize reports whether the first point lies beyond all the others, as a board's size would.
func (l *list) startsWithSize() bool {
	first, others := l.points[0].at, l.points[1:]
	reaches := func(p point) bool { return p.at.X >= first.X || p.at.Y >= first.Y }
	return len(others) > 1 && !slices.ContainsFunc(others, reaches)
}

// finish puts the points on the plane, under a rule if the file states one.
func (l *list) finish(rule *engine.Rule) (codec.Reading, error) {
	if err := l.Need(len(l.points)); err != nil {
		return codec.Reading{}, err
	}
	row := make([]byte, 0, len(l.points))
	for _, p := range l.points {
		row = utf8.AppendRune(row, p.symbol)
	}
	l.Kind, l.Rule, l.Rows = legend.List, rule, slices.Values([][]byte{row})
	key, err := l.Decide()
	if err != nil {
		return codec.Reading{}, err
	}
	grid, err := l.grid(key)
	return codec.Reading{Board: grid, Origin: &image.Point{}, Symbols: key.Uses()}, err
}

func (l *list) grid(key legend.Key) (engine.Grid, error) {
	const pointsPerLook = 1 << 14
	// One state may be given twice to no harm.
	if len(key.Uses()) > 1 {
		slices.SortFunc(l.points, func(a, b point) int {
			return cmp.Or(cmp.Compare(a.at.Y, b.at.Y), cmp.Compare(a.at.X, b.at.X))
		})
	}
	states := map[rune]engine.State{}
	builder := l.NewBuilder()
	for i, p := range l.points {
		if i > 0 && p.at == l.points[i-1].at && p.symbol != l.points[i-1].symbol {
			return engine.Grid{}, fmt.Errorf("the cell %d,%d is listed twice, in two states", p.at.X, p.at.Y)
		}
		if i%pointsPerLook == 0 {
			if err := cmp.Or(l.Poll(), builder.Err()); err != nil {
				return engine.Grid{}, err
			}
		}
		state, isKnown := states[p.symbol]
		if !isKnown {
			state = key.State(p.symbol)
			states[p.symbol] = state
		}
		builder.Run(p.at, 1, state)
	}
	return builder.Grid(key.Rule())
}
