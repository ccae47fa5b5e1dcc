package graph

import (
	"slices"
	"testing"

	"cellwire/engine"
)

func TestAGraphPlaysAsItAdvancesAndSaysWhenItRepeats(t *testing.T) {
	blinker := must(Generate("grid:5x5")).Set(7, engine.Alive).Set(12, engine.Alive).Set(17, engine.Alive)
	player := blinker.Start(engine.Options{}).(engine.Player)
	if got := player.Stepper(); got != "node by node" {
		t.Errorf("at the start, the stepper is %q", got)
	}
	const n = 1<<40 + 1
	if err := player.Play(t.Context(), n); err != nil {
		t.Fatal(err)
	}
	if !slices.Equal(player.Board().(Graph).states, after(t, blinker, n).states) || player.Stepper() != "repeating" {
		t.Errorf("got %v by %q", player.Board().(Graph).states, player.Stepper())
	}
}
