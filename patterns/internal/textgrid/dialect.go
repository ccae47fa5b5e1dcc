package textgrid

import (
	"strings"
	"unicode"

	"cellwire/engine"
	"cellwire/patterns/internal/symbols"
)

// alphabet holds, by state, the symbols that stand for it, the usual one first.
type alphabet [4]string

// dialect gives a grid's symbols their meaning.
type dialect struct {
	alphabet alphabet
	// other is the state of any symbol that the alphabet lacks.
	other engine.State
	// rule and topology hold unless a directive states another.
	rule     engine.Rule
	topology engine.Topology
}

var cellsDialect = dialect{alphabet: alphabet{".", "O*"}, rule: engine.Life, topology: engine.Infinite}

func (d dialect) state(symbol rune) engine.State {
	if symbol == symbols.Blank {
		return engine.Empty
	}
	for state, spellings := range d.alphabet {
		if strings.ContainsRune(strings.ToLower(spellings), unicode.ToLower(symbol)) {
			return engine.State(state)
		}
	}
	return d.other
}

// fits reports whether a rule is given, and has the states that a dialect's rule has.
func fits(given *engine.Rule, rule engine.Rule) bool { return given != nil && given.SharesStates(rule) }

func (f *gridFile) chooseDialect(found survey) (dialect, error) {
	mayBeLife := f.rule == nil || fits(f.rule, engine.Life)
	mayBeCircuit := f.rule == nil || fits(f.rule, engine.WireWorld)
	if f.asCells && mayBeLife && found.only(".o*") {
		return cellsDialect, nil
	}
	if mayBeCircuit {
		if d, isCircuit := f.circuitDialect(found); isCircuit {
			return d, nil
		}
	}
	return f.twoSymbolDialect(found)
}

// twoSymbolDialect takes one symbol for dead and one for alive.
func (f *gridFile) twoSymbolDialect(found survey) (dialect, error) {
	d := dialect{rule: engine.Life, topology: engine.Bounded}
	dead := found.commonest(symbols.Dead)
	live := found.commonest(symbols.Live + "*")
	// A grid that is full of one of these would have a symbol for its dead cells.
	fullGrid := f.separator != "" || strings.ContainsAny(live, "oO1●")
	if dead == "" && (found.has(" ") || !fullGrid) {
		dead = " "
	}
	// Editors trim spaces, so a grid on spaces has no edge to trust.
	if dead == " " || f.asCells {
		d.topology = engine.Infinite
	}
	d.alphabet = alphabet{dead, live}
	if found.only(strings.ToLower(dead + live)) {
		return d, nil
	}
	return d, f.strayError(found, dead, live)
}

// strayError names the first symbol that is neither dead nor alive.
func (f *gridFile) strayError(found survey, dead, live string) error {
	cells := strings.ToLower(dead + live)
	strays := found.others(cells)
	at := f.firstUse(strays)
	symbol := f.SymbolAt(at)
	mostlyCells := found.count(cells) > 2*found.count(strings.ToLower(strays))
	switch {
	case symbol == '\t':
		return f.ErrorAt(at, "not a pattern: a tab may stand for any number of cells; replace the tabs with spaces")
	case dead != "" && live != "" && mostlyCells:
		return f.ErrorAt(at, "not a pattern: %q is no cell in a grid of %q and %q; replace it with one of them",
			symbol, dead, live)
	}
	return f.ErrorAt(at, "not a pattern: %q is no cell; write Life with . and o, WireWorld with . * h t, or use RLE",
		symbol)
}
