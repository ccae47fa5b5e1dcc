package palette_test

import (
	"fmt"
	"slices"
	"testing"

	"cellwire/engine"
	"cellwire/patterns/palette"
)

func TestThePaletteAgreesWithTheRules(t *testing.T) {
	for rule, colours := range map[engine.Rule][]string{
		engine.Life:      {palette.Background, palette.Alive},
		engine.WireWorld: {palette.Background, palette.Head, palette.Tail, palette.Wire},
	} {
		var got []string
		for state := range rule.States() {
			colour := rule.Colour(engine.State(state))
			got = append(got, fmt.Sprintf("#%02x%02x%02x", colour.R, colour.G, colour.B))
		}
		if !slices.Equal(got, colours) {
			t.Errorf("%v: got %v, want %v", rule, got, colours)
		}
	}
}
