package testkit

import (
	"testing"

	"cellwire/engine"
	"cellwire/engine/analysis"
	"cellwire/patterns"
)

// Identify names a board with the help of the library. A limit of 0 is the default one.
func Identify(t testing.TB, board engine.Board, limit int64) analysis.Identity {
	options := analysis.Options{Known: patterns.Known(t.Context()), Limit: limit}
	return Must(analysis.Identify(t.Context(), board, options))
}

// Check gives a circuit's truth table, with its waveforms.
func Check(t testing.TB, p patterns.Pattern) analysis.TruthTable {
	return Must(analysis.Check(t.Context(), Must(p.Circuit()), analysis.Options{Waveforms: true}))
}
