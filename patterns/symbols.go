package patterns

import (
	"bytes"
	"errors"
	"io"
	"slices"

	"cellwire/engine"
	"cellwire/patterns/internal/legend"
	"cellwire/patterns/internal/source"
)

// A Legend holds, by state, the symbols of a home-made file that stand for it: characters, a table's
// numbers or words, or a picture's colours as #rrggbb. Two states are Life's, and four WireWorld's.
type Legend [][]string

// ParseLegend reads a character for each state, as in ".Ht#". Commas part longer symbols,
// and then spaces part several of one state, as in "0,2,3,1 9".
func ParseLegend(text string) (Legend, error) { return legend.Parse(text) }

// String is the reverse of ParseLegend.
func (l Legend) String() string { return legend.Spell(l) }

// Symbol is one that a home-made file uses.
type Symbol struct {
	Text string
	// Count is how many cells have it.
	Count int
	State engine.State
}

// Symbols lists those of the home-made file that the pattern was read from, the commonest first.
func (p Pattern) Symbols() []Symbol { return slices.Clone(p.symbols) }

// SymbolsError says that nothing tells the states of a grid's symbols. Options.Symbols settles them.
type SymbolsError struct {
	// Symbols holds a guess at each state, under Rule.
	Symbols []Symbol
	Rule    engine.Rule

	cause error
	input []byte
}

func (e *SymbolsError) Error() string { return e.cause.Error() }

func (e *SymbolsError) Unwrap() error { return e.cause }

// Input gives the grid to read again, for one that came through a pipe.
func (e *SymbolsError) Input() io.Reader { return bytes.NewReader(e.input) }

// withSymbols exports the question that a reader's error may hold.
func withSymbols(s *source.Source, err error) error {
	unclear, isUnclear := errors.AsType[*legend.Unclear](err)
	if !isUnclear {
		return err
	}
	asked := &SymbolsError{Symbols: exportSymbols(unclear.Uses), Rule: unclear.Rule, cause: err, input: s.Text}
	if s.Picture != nil {
		asked.input = s.Picture
	}
	if placed, isPlaced := errors.AsType[*source.Error](err); isPlaced {
		asked.cause = placed.Cause
		return &source.Error{Line: placed.Line, Column: placed.Column, Cause: asked}
	}
	return asked
}

func exportSymbols(uses []legend.Use) (symbols []Symbol) {
	for _, use := range uses {
		symbols = append(symbols, Symbol(use))
	}
	return symbols
}
