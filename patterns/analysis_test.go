package patterns_test

import (
	"encoding/json"
	"strings"
	"testing"

	"cellwire/engine"
	"cellwire/engine/analysis"
	"cellwire/patterns/internal/testkit"
)

// These tests of package analysis are here since they need the library and the readers.

// board opens a name, or reads a text.
func board(t testing.TB, nameOrText string) engine.Board {
	if strings.ContainsAny(nameOrText, "!\n") {
		return testkit.Read(t, nameOrText).Board
	}
	return testkit.Open(t, nameOrText).Board
}

func TestIdentify(t *testing.T) {
	for pattern, want := range map[string]string{
		"glider":            `{"kind":"spaceship","period":4,"dx":1,"dy":1,"apgcode":"xq4_153","name":"glider",`,
		"lwss":              `{"kind":"spaceship","period":4,"dx":-2,"dy":0,"apgcode":"xq4_6frc","name":"lwss",`,
		"pentadecathlon":    `{"kind":"oscillator","period":15,"apgcode":"xp15_4r4z4r4","name":"pentadecathlon",`,
		"pulsar":            `"apgcode":"xp3_co9nas0san9oczgoldlo0oldlogz1047210127401"`,
		"2o$2o!":            `{"kind":"still-life","period":1,"apgcode":"xs4_33","name":"block"}`,
		"xs12_g8o653z11":    `"apgcode":"xs12_g8o653z11","name":"ship-tie"`,
		"gosper-glider-gun": `{"kind":"gun","period":30,"name":"gosper-glider-gun",`,
		"simkin-glider-gun": `{"kind":"gun","period":120,"name":"simkin-glider-gun",`,
		"puffer-1":          `{"kind":"puffer","period":128,"dx":0,"dy":-64,"name":"puffer-1",`,
		"space-rake":        `"emits":[{"apgcode":"xq4_153","name":"glider","count":1}]}`,
		"ten-cell-growth":   `"leaves":[{"apgcode":"xs4_33","name":"block","count":8}]}`,
		"blinker":           `"min_population":3,"max_population":3,"rotor":4,"stator":1,"volatility":0.8}`,
		"diehard":           `{"kind":"dies","name":"diehard","lifespan":130,"population":0}`,
		"acorn":             `"name":"acorn","lifespan":5206,"population":633`,
		"thunderbird":       `"lifespan":243`,
		"r-pentomino": `"lifespan":1103,"population":116,"census":[{"apgcode":"xs4_33","name":"block","count":8},` +
			`{"apgcode":"xq4_153","name":"glider","count":6},{"apgcode":"xp2_7","name":"blinker","count":4},` +
			`{"apgcode":"xs6_696","name":"beehive","count":4},{"apgcode":"xs5_253","name":"boat","count":1},` +
			`{"apgcode":"xs6_356","name":"ship","count":1},{"apgcode":"xs7_2596","name":"loaf","count":1}]}`,
		"2ob2o$2ob2o9$o!":  `"lifespan":1,"population":8,"census":[{"apgcode":"xs4_33","name":"block","count":2}]`,
		"2o$o2bo$2b2o9$o!": `"name":"aircraft-carrier","count":1}]`,
		"...\nooo\n...\n":  `"kind":"oscillator","period":2,"apgcode":"xp2_7","name":"blinker","lifespan":0`,
		"clock-6":          `"kind":"settles","period":6,"name":"clock-6"`,
		"torus-glider":     `"kind":"oscillator","period":120,"lifespan":0`,

		"bo$2bo$3o400$900b2o$900b2o!":         `"kind":"settles","period":4,"lifespan":0`,
		"bo$2bo$3o300$301b2o$301b2o!":         `"kind":"dies"`,
		".o...\n..o..\nooo..\n.....\n.....\n": `"kind":"settles","period":1,"name":"glider","lifespan":11`,
	} {
		got := string(testkit.Must(json.Marshal(testkit.Identify(t, board(t, pattern), 0))))
		if !strings.Contains(got, want) {
			t.Errorf("%q:\n got %s\nwant %s", pattern, got, want)
		}
	}
}

func TestIdentifyNeverGuesses(t *testing.T) {
	for _, pattern := range []string{"r-pentomino", "ten-cell-growth", "bo$2bo$3o9000$9001b2o$9001b2o!"} {
		if got := testkit.Identify(t, board(t, pattern), 1000); got.Kind != analysis.Unknown {
			t.Errorf("%s: got %v", pattern, got)
		}
	}
}

func TestLibraryPatternsAreNamedInAnyPhaseAndOrientation(t *testing.T) {
	for name, phase := range map[string]int64{
		"gosper-glider-gun": 517, "new-gun": 9, "queen-bee-shuttle": 77,
		"weekender": 5, "r-pentomino": 9, "xor-gate": 4,
	} {
		later := testkit.Must(engine.Advance(t.Context(), board(t, name).(engine.Grid), phase, engine.Options{}))
		if got := testkit.Identify(t, later.Rotate().FlipX().Rotate(), 2000).Name; got != name {
			t.Errorf("%s is named %q", name, got)
		}
	}
}

func BenchmarkIdentify(b *testing.B) {
	for _, name := range []string{
		"glider", "pentadecathlon", "gosper-glider-gun", "diehard", "r-pentomino", "acorn", "lidka",
	} {
		b.Run(name, func(b *testing.B) {
			for b.Loop() {
				testkit.Identify(b, board(b, name), 0)
			}
		})
	}
}

func TestCheckMarksWhatFails(t *testing.T) {
	gate := testkit.Open(t, "or-gate")
	for formula, ok := range map[string]bool{
		"A | B": true, "A & B": false, "!(!A & !B)": true, "A ^ B | A & B": true, "A | B & 0": false,
	} {
		table := testkit.Check(t, gate.Expecting("out", "out = "+formula))
		if table.OK != ok || strings.Contains(table.String(), "FAILS") == ok {
			t.Errorf("%s:\n%v", formula, table)
		}
	}
	var vcd strings.Builder
	err := testkit.Check(t, gate).WriteVCD(&vcd)
	if err != nil || !strings.Contains(vcd.String(), "#20\nb1 r\n1s1\n#21\n0s1\n#49\n1s2\n#50\n0s2\n") {
		t.Errorf("%v\n%s", err, &vcd)
	}
}
