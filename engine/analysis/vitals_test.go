package analysis

import (
	"fmt"
	"maps"
	"slices"
	"testing"

	"cellwire/engine"
)

var pulsar = decode("xp3_co9nas0san9oczgoldlo0oldlogz1047210127401")

// The figures are LifeWiki's.
func TestVitals(t *testing.T) {
	for _, c := range []struct {
		grid engine.Grid
		want string
	}{
		{pulsar, "heat 42.7 mod 3 cells 48-72 rotor 64 stator 24 volatility 0.73"},
		{blinker, "heat 4.0 mod 1 cells 3-3 rotor 4 stator 1 volatility 0.80"},
		{onBoard(blinker, engine.Bounded, 6), "heat 4.0 mod 1 cells 3-3 rotor 4 stator 1 volatility 0.80"},
		{decode("xp15_4r4z4r4"), "heat 22.4 mod 15 cells 12-40 rotor 80 stator 0 volatility 1.00"},
		{glider, "heat 4.0 mod 2 cells 5-5"},
		{lwss, "heat 11.0 mod 2 cells 9-12"},
		{draw(engine.WireWorld, ".th. *..* .**."), "heat 3.0 mod 3 cells 6-6 rotor 6 stator 0 volatility 1.00"},
		{block, ""},
	} {
		id := identify(t, c.grid, Options{})
		var got string
		if id.Vitals != nil {
			got = fmt.Sprintf("heat %.1f mod %d cells %d-%d", id.Heat, id.Mod, id.MinPopulation, id.MaxPopulation)
		}
		if id.Anatomy != nil {
			got += fmt.Sprintf(" rotor %d stator %d volatility %.2f", id.Rotor, id.Stator, id.Volatility)
		}
		if got != c.want {
			t.Errorf("\n got %s\nwant %s", got, c.want)
		}
	}
}

func TestEachCellHasItsOwnPeriod(t *testing.T) {
	periods := must(CellPeriods(t.Context(), beside(pulsar, blinker, 30, 0), 6, Options{}))
	cells := map[int64]int{}
	for _, period := range periods {
		cells[period]++
	}
	if !maps.Equal(cells, map[int64]int{1: 25, 2: 4, 3: 64}) {
		t.Errorf("got %v cells of the periods %v", cells, slices.Sorted(maps.Keys(cells)))
	}
}
