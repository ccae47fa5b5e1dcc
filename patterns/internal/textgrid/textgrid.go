// Package textgrid holds the formats that spend a symbol on each cell: plain text,
// tables from a spreadsheet, and .cells files.
package textgrid

import (
	"errors"
	"fmt"

	"cellwire/engine"
	"cellwire/patterns/internal/codec"
	"cellwire/patterns/internal/source"
	"cellwire/patterns/internal/symbols"
)

// Text is any grid of symbols. It claims every text, so it is tried last.
var Text = codec.Codec{
	Name:    textName,
	Endings: []string{".txt"},
	Detect:  func(*source.Source) bool { return true },
	Read:    func(s *source.Source) (codec.Reading, error) { return read(&gridFile{Source: s}) },
	Holds:   codec.Grids(checkWorld, checkSize),
	Write:   writeText,
}

// Cells is LifeWiki's plaintext.
var Cells = codec.Codec{
	Name:    "cells",
	Endings: []string{cellsEnding},
	Detect:  looksLikeCells,
	Read:    func(s *source.Source) (codec.Reading, error) { return read(&gridFile{Source: s, asCells: true}) },
	Holds:   codec.Grids(checkTwoStates, checkWorld, checkSize),
	Write:   writeCells,
}

const (
	textName    = "text"
	cellsEnding = ".cells"
)

// looksLikeCells finds comments above rows that have a capital O.
func looksLikeCells(s *source.Source) bool {
	if s.Ending == cellsEnding {
		return true
	}
	var commented, capital bool
	for l := range s.FilledLines() {
		l = l.Unquoted()
		switch {
		case l.StartsWith("!"):
			commented = true
		case !capital && symbols.IsTitle(l.Text):
		case !commented || !source.Only(l.Text, ".Oo*"):
			return false
		default:
			capital = capital || source.ContainsAny(l.Text, "O")
		}
	}
	return capital
}

func checkSize(grid engine.Grid) error {
	if codec.Cells(codec.Box(grid)) > codec.MaxCells {
		return errors.New("the pattern is past the limit of 100 million cells for text, " +
			"which RLE and macrocell do not have")
	}
	return nil
}

// checkWorld refuses what needs more than symbols for Life or WireWorld, and directives for the rule and the board.
func checkWorld(grid engine.Grid) error {
	rule := grid.Rule()
	switch {
	case !rule.SharesStates(engine.Life) && !rule.SharesStates(engine.WireWorld):
		return fmt.Errorf("a text grid has no symbols for the states of %.80v", rule)
	case grid.Topology() > engine.Torus:
		return fmt.Errorf("a text grid cannot hold a %v board", grid.Topology())
	case rule.Alternates() && grid.Generation()%2 != 0:
		return fmt.Errorf("a text grid does not hold the generation, and %.80v steps differently from an odd one", rule)
	}
	return nil
}

func checkTwoStates(grid engine.Grid) error {
	if !codec.TwoStates(grid.Rule()) {
		return fmt.Errorf("a .cells file cannot hold %v", grid.Rule())
	}
	return nil
}
