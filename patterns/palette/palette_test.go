package palette_test

import (
	"fmt"
	"image/color"
	"math"
	"slices"
	"testing"

	"github.com/lucasb-eyer/go-colorful"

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

// deficiencies holds the matrices on linear RGB of Machado, Oliveira and Fernandes (2009), at full severity.
var deficiencies = map[string][3][3]float64{
	"protanopia":   {{0.152, 1.053, -0.205}, {0.115, 0.786, 0.099}, {-0.004, -0.048, 1.052}},
	"deuteranopia": {{0.367, 0.861, -0.228}, {0.280, 0.673, 0.047}, {-0.012, 0.043, 0.969}},
	"tritanopia":   {{1.256, -0.077, -0.179}, {-0.078, 0.931, 0.148}, {0.005, 0.691, 0.304}},
}

func seenWith(deficiency [3][3]float64, c color.RGBA) colorful.Color {
	made, _ := colorful.MakeColor(c)
	r, g, b := made.LinearRgb()
	var seen [3]float64
	for i, row := range deficiency {
		seen[i] = max(0, row[0]*r+row[1]*g+row[2]*b)
	}
	return colorful.LinearRgb(seen[0], seen[1], seen[2]).Clamped()
}

// leastDifference is that between any two colours of a circuit under a paste, with any deficiency.
func leastDifference(theme palette.Theme) float64 {
	colours := append(theme.States(engine.WireWorld), theme.Floating)
	least := math.Inf(1)
	for _, deficiency := range deficiencies {
		for i, a := range colours {
			for _, b := range colours[:i] {
				least = min(least, 100*seenWith(deficiency, a).DistanceCIE76(seenWith(deficiency, b)))
			}
		}
	}
	return least
}

func TestTheColourBlindThemeKeepsStatesApart(t *testing.T) {
	const plain = 25
	theme, err := palette.Named("ColorBlind")
	if err != nil {
		t.Fatal(err)
	}
	if safe, usual := leastDifference(theme), leastDifference(palette.Dark()); safe < plain || usual >= plain {
		t.Errorf("its colours differ by %.0f, and those of the dark theme by %.0f", safe, usual)
	}
}
