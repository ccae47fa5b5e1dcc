package analysis

import (
	"fmt"
	"image"
	"strings"
	"testing"

	"cellwire/engine"
)

// drawnUnder takes rows of digits, each a state, parted by slashes.
func drawnUnder(t *testing.T, rule, rows string) engine.Grid {
	t.Helper()
	parsed, err := engine.ParseRule(rule)
	if err != nil {
		t.Fatal(err)
	}
	grid, _ := engine.NewGrid(parsed)
	for y, row := range strings.Split(rows, "/") {
		for x, digit := range row {
			grid = grid.Set(image.Pt(x, y), engine.State(digit-'0'))
		}
	}
	return grid
}

func TestIdentifyFollowsEachFamily(t *testing.T) {
	for _, c := range []struct{ rule, rows, want string }{
		{"/2/3", "11/22", "spaceship 1 xq1_03_3 []"},
		{"/2/3", "11/22/0/0/0/22/11", "settles 1  [{xq1_03_3  2}]"},
		{"B3/S2-i34q", "111/010", "spaceship 5 xq5_27 []"},
		{"B2-a/S12", "11000001100000001", "settles 1  [{xs2_3  2}]"},
		// These two look alike only on a honeycomb.
		{"B2/S34H", "11", "oscillator 2 xp2_3 []"},
		{"B2/S34H", "10/01", "oscillator 2 xp2_3 []"},
		{"LifeHistory", "210/221/111", "spaceship 4 xq4_153 []"},
		{"B013468/S02", "01/10/10/01", "spaceship 2 xq2_69 []"},
	} {
		id, err := Identify(t.Context(), drawnUnder(t, c.rule, c.rows), Options{Limit: 200})
		if got := fmt.Sprint(id.Kind, " ", id.Period, " ", id.Apgcode, " ", id.Census); err != nil || got != c.want {
			t.Errorf("%s under %s: got %s, %v; want %s", c.rows, c.rule, got, err, c.want)
		}
	}
}
