// Package legend gives states to the symbols of a home-made file: the characters of a text, the values of a table
// or a list, or the colours of a picture.
//
// A reader finds the cells and hands them over as a Sheet. The symbols then get the states that the user gave, or
// those of a convention that they clearly follow, perhaps but for a few strays. Otherwise the user is asked.
package legend

import (
	"iter"
	"strings"
	"unicode"

	"cellwire/engine"
	"cellwire/patterns/internal/source"
	"cellwire/patterns/internal/symbols"
)

// A Sheet is a file's cells, before they have states.
type Sheet struct {
	*source.Source
	// Rows yields UTF-8, with one symbol a cell.
	Rows iter.Seq[[]byte]
	// Names holds the text of each symbol that stands for a word, a number or a colour.
	Names map[rune]string
	// Rule and Topology are what the file states, or nil.
	Rule     *engine.Rule
	Topology *engine.Topology
	// Find, if set, gives the offset in the text of the first of any of some symbols.
	Find func(anyOf string) int
	Kind Kind
	// Sized is set for a circuit of @ ~ # under its size.
	Sized bool
}

// Kind is what a sheet was made from.
type Kind int

// The kinds of sheet.
const (
	// Typed has a character a cell.
	Typed Kind = iota
	// Plaintext is Typed, in a .cells file.
	Plaintext
	// Table has its cells parted by something, so that each is spelled out.
	Table
	// List is the states of a list of points, as one row. It has no empty cells.
	List
	// Picture names its symbols as Colour does.
	Picture
)

// Use is a symbol, how many cells have it, and its state.
type Use struct {
	Text  string
	Count int
	State engine.State
}

// A Key is what a sheet's symbols mean.
type Key struct {
	sheet   *Sheet
	found   survey
	dialect dialect
}

// Decide gives the symbols their states. Where those are not clear, its error wraps an *Unclear.
func (s *Sheet) Decide() (Key, error) {
	found := surveyRows(s.Rows)
	if err := s.Stopped(); err != nil {
		return Key{}, err
	}
	key := Key{sheet: s, found: found}
	if len(found.counts) > MaxSymbols {
		return key, s.notAGrid(found)
	}
	var err error
	if s.Options.Symbols != nil {
		key.dialect, err = s.given(found)
		return key, err
	}
	d, isClear := s.convention(found)
	if !isClear && s.Kind < Table && found.has("\t") && s.isGrid(found) {
		return key, s.errorAt("\t",
			"not a pattern: a tab may stand for any number of cells; replace the tabs with spaces")
	}
	if !isClear {
		d, isClear = s.conventionButForStrays(found)
	}
	if !isClear {
		return key, s.refuse(found)
	}
	if d.remark != nil {
		d.remark()
	}
	key.dialect = d
	return key, nil
}

// convention is the dialect that all of some symbols clearly follow.
func (s *Sheet) convention(found survey) (d dialect, isClear bool) {
	if s.Kind == Picture {
		return s.colourDialect(found)
	}
	if d, isClear := s.numberedDialect(found); isClear {
		return d, true
	}
	if s.Kind == Plaintext && s.mayRun(engine.Life) && found.only(".o*") {
		return cellsDialect, true
	}
	if s.mayRun(engine.WireWorld) {
		if d, isCircuit := s.circuitDialect(found); isCircuit {
			return d, true
		}
	}
	if s.statesWireWorld() {
		return dialect{}, false
	}
	return s.twoSymbolDialect(found)
}

// mayRun is true unless the file states a rule with other states.
func (s *Sheet) mayRun(rule engine.Rule) bool { return s.Rule == nil || s.Rule.SharesStates(rule) }

func (s *Sheet) statesWireWorld() bool { return s.Rule != nil && s.mayRun(engine.WireWorld) }

// name is a symbol as the file spells it.
func (s *Sheet) name(symbol rune) string {
	if name, isNamed := s.Names[symbol]; isNamed {
		return name
	}
	return string(symbol)
}

// Uses lists the symbols, the commonest first.
func (k Key) Uses() []Use { return k.sheet.uses(k.found, k.dialect) }

func (s *Sheet) uses(found survey, d dialect) (uses []Use) {
	for _, symbol := range found.ranked() {
		uses = append(uses, Use{Text: s.name(symbol), Count: found.counts[symbol], State: d.state(symbol)})
	}
	return uses
}

// State is that of a symbol.
func (k Key) State(symbol rune) engine.State { return k.dialect.state(symbol) }

// Implies gives the rule and the board that the symbols stand for where the file states none.
func (k Key) Implies() (engine.Rule, engine.Topology) { return k.dialect.rule, k.dialect.topology }

// Spellings gives each state's usual symbol, or "" where the file has none for it.
func (k Key) Spellings() []string {
	spellings := make([]string, len(k.dialect.alphabet))
	for state, all := range k.dialect.alphabet {
		for _, usual := range all {
			spellings[state] = k.sheet.name(usual)
			break
		}
	}
	return spellings
}

// IsPlaintext reports whether the symbols are those of a .cells file.
func (k Key) IsPlaintext() bool { return k.dialect.plaintext }

// Rule is the one that the file states, or else the one that its symbols imply.
func (k Key) Rule() engine.Rule {
	if k.sheet.Rule != nil {
		return *k.sheet.Rule
	}
	return k.dialect.rule
}

// Intern gives the symbol that stands for a text, which it adds to the names. It is false past the limit of symbols.
func (s *Sheet) Intern(text string, known map[string]rune) (symbol rune, ok bool) {
	const firstPrivateUse = 0xe000
	if runes := []rune(text); len(runes) == 1 && unicode.IsPrint(runes[0]) && runes[0] < firstPrivateUse {
		return runes[0], true
	}
	if symbol, isKnown := known[text]; isKnown {
		return symbol, true
	}
	if len(known) == MaxSymbols {
		return symbols.Blank, false
	}
	if s.Names == nil {
		s.Names = map[rune]string{}
	}
	symbol = firstPrivateUse + rune(len(known))
	s.Names[symbol] = strings.Clone(text)
	known[s.Names[symbol]] = symbol
	return symbol, true
}

// MaxSymbols is how many a sheet may have.
const MaxSymbols = 256
