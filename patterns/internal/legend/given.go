package legend

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"unicode/utf8"

	"cellwire/engine"
	"cellwire/patterns/internal/source"
)

// Parse reads symbols in the order of the states: a character each or, between commas, a word, a number or
// a colour each. There, spaces part several symbols of one state.
func Parse(text string) (byState [][]string, err error) {
	characters := utf8.RuneCountInString(text)
	if !strings.Contains(text, ",") || characters == 2 || characters == 4 {
		for _, symbol := range text {
			byState = append(byState, []string{string(symbol)})
		}
	} else {
		for part := range strings.SplitSeq(text, ",") {
			if part == " " {
				byState = append(byState, []string{part})
			} else {
				byState = append(byState, strings.Fields(part))
			}
		}
	}
	all := slices.Concat(byState...)
	slices.Sort(all)
	if len(byState) < 2 || len(byState) > MaxSymbols || len(slices.Compact(slices.Clone(all))) < len(all) {
		return nil, errors.New("give each state a symbol of its own: dead and alive, as in .o, " +
			"or empty, head, tail and wire, as in .Ht#")
	}
	return byState, nil
}

// Spell is the reverse of Parse.
func Spell(byState [][]string) string {
	parts := make([]string, len(byState))
	for state, spellings := range byState {
		parts[state] = strings.Join(spellings, " ")
	}
	if !slices.ContainsFunc(parts, func(part string) bool { return utf8.RuneCountInString(part) != 1 }) {
		return strings.Join(parts, "")
	}
	return strings.Join(parts, ",")
}

// given is the dialect that the user has spelled out.
func (s *Sheet) given(found survey) (dialect, error) {
	byState := s.Options.Symbols
	rule, err := s.ruleWith(len(byState))
	if err != nil {
		return dialect{}, err
	}
	alphabet := make([]string, max(len(byState), rule.States()))
	for state, spellings := range byState {
		for _, spelling := range spellings {
			alphabet[state] += s.symbolNamed(spelling)
		}
		alphabet[state] = s.merged(found, alphabet[state])
	}
	d := s.dialectOf(rule, alphabet...)
	listed := strings.ToLower(strings.Join(alphabet, ""))
	strays := found.others(listed + " ")
	if strays == "" {
		return d, nil
	}
	if leftOut := found.total() - found.without(strays).total(); leftOut > found.count(listed) {
		const fault = "the symbols given leave out most of the cells, whose symbols are %s"
		return d, s.unclear(found, s.guess(found), fmt.Sprintf(fault, s.listed(found)))
	}
	s.noteStrays(found, strays)
	return d, nil
}

// merged takes the symbols of one state. It puts a space first, and says that a save writes the first for all.
func (s *Sheet) merged(found survey, spellings string) string {
	if strings.Contains(spellings, " ") {
		spellings = " " + strings.Replace(spellings, " ", "", 1)
	}
	used := slices.DeleteFunc([]rune(spellings), func(symbol rune) bool { return found.counts[symbol] == 0 })
	if len(used) > 1 && s.Find != nil {
		s.LeaveOut("%s has the same state as %s, and is saved as that", s.quoted(string(used[1])), s.quoted(spellings))
	}
	return spellings
}

// ruleWith is the rule for so many states.
func (s *Sheet) ruleWith(states int) (engine.Rule, error) {
	rule, isNamed := s.manyStates()
	switch {
	case s.Rule != nil && s.Rule.States() < states:
		return rule, fmt.Errorf("symbols are given for %d states, and the file's rule %v has %d",
			states, s.Rule, s.Rule.States())
	case states == 2:
		return engine.Life, nil
	case isNamed && rule.States() >= states:
		return rule, nil
	case states == engine.WireWorld.States():
		return engine.WireWorld, nil
	}
	remedy := source.Remedy{Option: source.RuleOption, Value: "RULE", Effect: "names a rule that has them"}
	return rule, remedy.Errorf("symbols are given for %d states, where Life has 2 and WireWorld 4", states)
}

// symbolNamed is "" for a word or a colour that the sheet does not have.
func (s *Sheet) symbolNamed(spelling string) string {
	for symbol, name := range s.Names {
		if name == spelling || s.Kind == Picture && strings.EqualFold(name, spelling) {
			return string(symbol)
		}
	}
	if utf8.RuneCountInString(spelling) == 1 && s.Kind != Picture {
		return spelling
	}
	return ""
}
