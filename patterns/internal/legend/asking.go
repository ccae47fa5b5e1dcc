package legend

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"cellwire/engine"
	"cellwire/patterns/internal/source"
	"cellwire/patterns/internal/symbols"
)

// Unclear says that a file is a grid, and that nothing tells the states of its symbols.
type Unclear struct {
	// Uses holds a guess at each state, under Rule.
	Uses []Use
	Rule engine.Rule
	text string
}

func (e *Unclear) Error() string { return e.text }

// mostAsked is how many symbols the user may be asked about.
const mostAsked = 16

// refuse asks about a grid, and says of anything else that it is none.
func (s *Sheet) refuse(found survey) error {
	if !s.isGrid(found) {
		return s.notAGrid(found)
	}
	d := s.guess(found)
	strays := found.others(strings.ToLower(strings.Join(d.alphabet, "")))
	if d.rule.States() > 2 || strays == "" {
		return s.unclear(found, d, "nothing tells the states of "+s.listed(found))
	}
	_, first := s.locate(strays)
	text := fmt.Sprintf("%s is no cell in a grid of %s", s.quoted(string(first)), s.listed(found))
	return s.placed(strays, s.unclear(found, d, text))
}

func (s *Sheet) unclear(found survey, guess dialect, text string) error {
	cause := &Unclear{Uses: s.uses(found, guess), Rule: guess.rule, text: text}
	return &source.RemedyError{Cause: cause, Remedy: s.remedyFor(guess)}
}

// isGrid tells a grid in symbols of its own from prose, which has many, evenly used.
func (s *Sheet) isGrid(found survey) bool {
	ranked := found.ranked()
	switch {
	case len(ranked) > mostAsked:
		return false
	case s.Kind >= Table:
		return true
	case found.size.Y == 1 && (s.hasWord() || !slices.ContainsFunc(ranked, isNoLetter)):
		return false
	}
	rare := found.without(string(ranked[:min(len(ranked), 4)])).total()
	return 10*rare <= found.total() || len(ranked) <= mostAsked/2 && !s.hasWord()
}

func isNoLetter(symbol rune) bool { return !unicode.IsLetter(symbol) }

// notAGrid blames a symbol that no convention has.
func (s *Sheet) notAGrid(found survey) error {
	switch {
	case s.Kind == Picture:
		return fmt.Errorf("not a pattern: the picture has %d colours, where a grid has a few; "+
			"it may be a photograph, or have been smoothed", len(found.counts))
	case s.Kind >= Table:
		remedy := source.Remedy{Option: source.RuleOption, Value: "RULE", Effect: "reads numbers as its states"}
		return remedy.Errorf("not a pattern: the cells have %d different values", len(found.counts))
	}
	unknown := found.others(symbols.Dead + symbols.Live + starSymbols + symbols.Marks)
	unknown = fmt.Sprintf("%.*s", MaxSymbols, unknown) // Looking for the commonest is enough.
	if unknown == "" {
		return errors.New("not a pattern: it mixes the symbols of several kinds of grid")
	}
	_, first := s.locate(unknown)
	return s.errorAt(unknown,
		"not a pattern: %q is no cell; write Life with . and o, WireWorld with . * h t, or use RLE", first)
}

// guess is the likeliest reading of symbols that follow no convention.
func (s *Sheet) guess(found survey) dialect {
	empty := s.likelyEmpty(found)
	live := found.without(empty).ranked()
	if rule, isNamed := s.manyStates(); isNamed {
		alphabet := make([]string, rule.States())
		alphabet[engine.Empty] = empty
		for i, symbol := range live[:min(len(live), len(alphabet)-1)] {
			alphabet[1+i] = string(symbol)
		}
		return s.dialectOf(rule, alphabet...)
	}
	if len(live) == 0 {
		return s.dialectOf(engine.Life, empty, "")
	}
	commonest, electrons := string(live[0]), likelyPair(found, live[1:])
	hasSlip := len(live) == 2 && !strings.ContainsAny(electrons, "hH@23") && strings.ContainsAny(commonest, "oOxX1●")
	looksLikeLife := (len(live) == 1 || hasSlip) && !s.statesWireWorld()
	if looksLikeLife || !s.mayRun(engine.WireWorld) {
		return s.dialectOf(engine.Life, empty, commonest)
	}
	head, tail := s.likelyElectrons(electrons)
	return s.dialectOf(engine.WireWorld, empty, head, tail, commonest)
}

func (s *Sheet) likelyEmpty(found survey) string {
	switch dead := found.commonest(symbols.Dead); {
	case s.Kind == Picture:
		return s.backgroundColour(found)
	case found.has(" "):
		return " "
	case dead != "":
		return dead
	case s.Kind == List:
		return "0"
	}
	return string(found.ranked()[0])
}

// likelyPair is the two of some ranked symbols whose counts are most alike, as those of heads and tails are.
func likelyPair(found survey, ranked []rune) string {
	best := ranked[:min(len(ranked), 2)]
	ratio := func(pair []rune) float64 { return float64(found.counts[pair[0]]) / float64(found.counts[pair[1]]) }
	for i := 1; i+1 < len(ranked); i++ {
		if pair := ranked[i : i+2]; ratio(pair) < ratio(best) {
			best = pair
		}
	}
	return string(best)
}

// likelyElectrons takes two symbols at most. Most signals are drawn to run to the right or downward, tail first.
func (s *Sheet) likelyElectrons(electrons string) (head, tail string) {
	if utf8.RuneCountInString(electrons) < 2 {
		return electrons, ""
	}
	_, first := s.locate(electrons)
	tail = string(first)
	head = strings.Replace(electrons, tail, "", 1)
	if strings.ContainsAny(tail, "hH@") || strings.ContainsAny(head, "tT~") || s.looksLike(first) == engine.Head {
		return tail, head
	}
	return head, tail
}

// remedyFor offers a reading.
func (s *Sheet) remedyFor(d dialect) source.Remedy {
	effect := "reads them as the states from 0 up"
	switch {
	case d.rule.States() == 2:
		effect = "reads those as dead and alive"
	case d.rule.SharesStates(engine.WireWorld):
		effect = "reads those as empty, head, tail and wire"
	}
	return source.Remedy{Option: source.SymbolsOption, Value: s.spell(d), Effect: effect}
}

// changing is the remedy for a reading that is likely, but not certain.
var changing = source.Remedy{Option: source.SymbolsOption, Effect: "gives the symbols other states"}

func (s *Sheet) spell(d dialect) string {
	byState := make([][]string, len(d.alphabet))
	for state, spellings := range d.alphabet {
		for _, symbol := range spellings {
			byState[state] = append(byState[state], s.name(symbol))
		}
	}
	return Spell(byState)
}

// listed names the symbols with their counts.
func (s *Sheet) listed(found survey) string {
	ranked := found.ranked()
	var items []string
	for _, symbol := range ranked[:min(len(ranked), mostAsked)] {
		items = append(items, fmt.Sprintf("%s (%d)", s.quoted(string(symbol)), found.counts[symbol]))
	}
	last := len(items) - 1
	if last == 0 {
		return items[0]
	}
	return strings.Join(items[:last], ", ") + " and " + items[last]
}

// quoted takes one symbol.
func (s *Sheet) quoted(symbol string) string {
	first, _ := utf8.DecodeRuneInString(symbol)
	name, isNamed := s.Names[first]
	switch {
	case s.Kind == Picture:
		return name
	case isNamed:
		return fmt.Sprintf("%.20q", name)
	}
	return fmt.Sprintf("%q", first)
}
