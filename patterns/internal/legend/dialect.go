package legend

import (
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"cellwire/engine"
	"cellwire/patterns/internal/symbols"
)

// dialect gives a sheet's symbols their meaning.
type dialect struct {
	// alphabet holds, by state, the symbols that stand for it, the usual one first.
	alphabet []string
	// other is the state of any symbol that the alphabet lacks.
	other engine.State
	// rule and topology hold unless the file states another.
	rule      engine.Rule
	topology  engine.Topology
	plaintext bool
	// remark, if set, tells the user what was a guess.
	remark func()
}

var cellsDialect = dialect{
	alphabet:  []string{".", "O*"},
	rule:      engine.Life,
	topology:  engine.Infinite,
	plaintext: true,
}

// state takes a letter for its other case, unless the alphabet has both.
func (d dialect) state(symbol rune) engine.State {
	if symbol == symbols.Blank {
		return engine.Empty
	}
	for _, spelling := range []rune{symbol, unicode.ToLower(symbol), unicode.ToUpper(symbol)} {
		for state, spellings := range d.alphabet {
			if strings.ContainsRune(spellings, spelling) {
				return engine.State(state)
			}
		}
	}
	return d.other
}

// dialectOf puts an alphabet on the board that suits it.
func (s *Sheet) dialectOf(rule engine.Rule, alphabet ...string) dialect {
	d := dialect{alphabet: alphabet, rule: rule, topology: engine.Bounded}
	// Editors trim spaces, so a grid on spaces has no edge to trust. A picture's edge is only its frame.
	if strings.HasPrefix(alphabet[engine.Empty], " ") || s.Kind != Typed && s.Kind != Table {
		d.topology = engine.Infinite
	}
	return d
}

// twoSymbolDialect takes one symbol for dead and one for alive.
func (s *Sheet) twoSymbolDialect(found survey) (d dialect, isClear bool) {
	dead := found.commonest(symbols.Dead)
	live := found.commonest(symbols.Live + "*")
	// A grid that is full of one of these would have a symbol for its dead cells.
	fullGrid := s.Kind == Table || strings.ContainsAny(live, "oO1●")
	if dead == "" && (found.has(" ") || !fullGrid) {
		dead = " "
	}
	if found.only(strings.ToLower(dead + live)) {
		return s.dialectOf(engine.Life, dead, live), true
	}
	other := found.others(strings.ToLower(dead))
	isLone := utf8.RuneCountInString(other) == 1 && found.has(dead) && found.size.Y > 1
	if !isLone || s.Rule != nil && s.Rule.States() > 2 || strings.ContainsAny(other, symbols.Dead+" \t") {
		return dialect{}, false
	}
	d = s.dialectOf(engine.Life, dead, other)
	d.remark = func() { s.Advise(changing, "%s is read as alive", s.quoted(other)) }
	return d, true
}

// manyStates is the rule that the file or the user names, if that is neither of the two which symbols can imply.
func (s *Sheet) manyStates() (rule engine.Rule, isNamed bool) {
	named := s.Rule
	if named == nil {
		named = s.Options.Rule
	}
	if named == nil || named.States() == 2 || named.SharesStates(engine.WireWorld) {
		return engine.Rule{}, false
	}
	return *named, true
}

// numberedDialect reads numbers as the states of such a rule.
func (s *Sheet) numberedDialect(found survey) (d dialect, isClear bool) {
	rule, isNamed := s.manyStates()
	if !isNamed || found.only("01") {
		return dialect{}, false
	}
	alphabet := make([]string, rule.States())
	for symbol := range found.counts {
		state, err := strconv.ParseUint(s.name(symbol), 10, 8)
		if err != nil || int(state) >= len(alphabet) {
			return dialect{}, false
		}
		alphabet[state] += string(symbol)
	}
	return s.dialectOf(rule, alphabet...), true
}
