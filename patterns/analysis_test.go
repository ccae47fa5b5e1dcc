package patterns

import (
	"bytes"
	"encoding/json"
	"fmt"
	"image"
	"image/gif"
	"image/png"
	"slices"
	"strings"
	"testing"

	"cellwire/engine"
	"cellwire/engine/analysis"
	"cellwire/patterns/library"
)

// These tests of package analysis are here since they need the library and the readers.

func identify(t testing.TB, board engine.Board, limit int64) analysis.Identity {
	return must(analysis.Identify(t.Context(), board, analysis.Options{Known: Known(t.Context()), Limit: limit}))
}

// board opens a name, or reads a text.
func board(t testing.TB, source string) engine.Board {
	if strings.ContainsAny(source, "!\n") {
		return read(t, source).Board
	}
	return must(Open(t.Context(), source, Options{})).Board
}

func TestIdentify(t *testing.T) {
	for source, want := range map[string]string{
		"glider":            `{"kind":"spaceship","period":4,"dx":1,"dy":1,"apgcode":"xq4_153","name":"glider"}`,
		"lwss":              `{"kind":"spaceship","period":4,"dx":-2,"dy":0,"apgcode":"xq4_6frc","name":"lwss"}`,
		"pentadecathlon":    `{"kind":"oscillator","period":15,"apgcode":"xp15_4r4z4r4","name":"pentadecathlon"}`,
		"pulsar":            `"apgcode":"xp3_co9nas0san9oczgoldlo0oldlogz1047210127401"`,
		"2o$2o!":            `{"kind":"still-life","period":1,"apgcode":"xs4_33","name":"block"}`,
		"xs12_g8o653z11":    `"apgcode":"xs12_g8o653z11","name":"ship-tie"`,
		"gosper-glider-gun": `{"kind":"gun","period":30,"name":"gosper-glider-gun"}`,
		"simkin-glider-gun": `{"kind":"gun","period":120,"name":"simkin-glider-gun"}`,
		"diehard":           `{"kind":"dies","name":"diehard","lifespan":130,"population":0}`,
		"acorn":             `"name":"acorn","lifespan":5206,"population":633`,
		"thunderbird":       `"lifespan":243`,
		"r-pentomino": `"lifespan":1103,"population":116,"census":[{"apgcode":"xs4_33","name":"block","count":8},` +
			`{"apgcode":"xq4_153","name":"glider","count":6},{"apgcode":"xp2_7","name":"blinker","count":4},` +
			`{"apgcode":"xs6_696","name":"beehive","count":4},{"apgcode":"xs5_253","name":"boat","count":1},` +
			`{"apgcode":"xs6_356","name":"ship","count":1},{"apgcode":"xs7_2596","name":"loaf","count":1}]}`,
		"2ob2o$2ob2o9$o!":                     `"lifespan":1,"population":8,"census":[{"apgcode":"xs4_33","name":"block","count":2}]`,
		"2o$o2bo$2b2o9$o!":                    `"name":"aircraft-carrier","count":1}]`,
		"bo$2bo$3o400$900b2o$900b2o!":         `"kind":"settles","period":4,"lifespan":0`,
		"bo$2bo$3o300$301b2o$301b2o!":         `"kind":"dies"`,
		"...\nooo\n...\n":                     `"kind":"oscillator","period":2,"apgcode":"xp2_7","name":"blinker","lifespan":0`,
		".o...\n..o..\nooo..\n.....\n.....\n": `"kind":"settles","period":1,"name":"glider","lifespan":11`,
		"clock-6":                             `"kind":"settles","period":6,"name":"clock-6"`,
		"torus-glider":                        `"kind":"oscillator","period":120,"lifespan":0`,
	} {
		if got := string(must(json.Marshal(identify(t, board(t, source), 0)))); !strings.Contains(got, want) {
			t.Errorf("%q:\n got %s\nwant %s", source, got, want)
		}
	}
}

func TestIdentifyNeverGuesses(t *testing.T) {
	for _, source := range []string{"r-pentomino", "blinker-puffer", "space-rake", "bo$2bo$3o9000$9001b2o$9001b2o!"} {
		if got := identify(t, board(t, source), 1000); got.Kind != analysis.Unknown {
			t.Errorf("%s: got %v", source, got)
		}
	}
}

func TestLibraryPatternsAreNamedInAnyPhaseAndOrientation(t *testing.T) {
	for name, phase := range map[string]int64{"gosper-glider-gun": 517, "new-gun": 9, "queen-bee-shuttle": 77, "weekender": 5, "r-pentomino": 9, "xor-gate": 4} {
		turned := must(engine.Advance(t.Context(), board(t, name).(engine.Grid), phase, engine.Options{})).Rotate().FlipX().Rotate()
		if got := identify(t, turned, 2000).Name; got != name {
			t.Errorf("%s is named %q", name, got)
		}
	}
}

func BenchmarkIdentify(b *testing.B) {
	for _, name := range []string{"glider", "pentadecathlon", "gosper-glider-gun", "diehard", "r-pentomino", "acorn", "lidka"} {
		b.Run(name, func(b *testing.B) {
			for b.Loop() {
				identify(b, board(b, name), 0)
			}
		})
	}
}

func check(t *testing.T, p Pattern) analysis.TruthTable {
	return must(analysis.Check(t.Context(), must(p.Circuit()), analysis.Options{Waveforms: true}))
}

func TestCheckProvesEveryLibraryCircuit(t *testing.T) {
	for _, entry := range library.Search("wireworld") {
		if p := must(OpenEntry(t.Context(), entry)); entry.Category == "wireworld" && !check(t, p).OK {
			t.Errorf("%s:\n%v", entry.Name, check(t, p))
		}
	}
}

func TestCheckMarksWhatFails(t *testing.T) {
	gate := must(Open(t.Context(), "or-gate", Options{}))
	for formula, ok := range map[string]bool{"A | B": true, "A & B": false, "!(!A & !B)": true, "A ^ B | A & B": true, "A | B & 0": false} {
		if table := check(t, gate.Expecting("out", "out = "+formula)); table.OK != ok || strings.Contains(table.String(), "FAILS") == ok {
			t.Errorf("%s:\n%v", formula, table)
		}
	}
	var vcd strings.Builder
	if err := check(t, gate).WriteVCD(&vcd); err != nil || !strings.Contains(vcd.String(), "#20\nb1 r\n1s1\n#21\n0s1\n#49\n1s2\n#50\n0s2\n") {
		t.Errorf("%v\n%s", err, &vcd)
	}
}

func TestAFaultyDirectiveIsANoticeAndFailsOnlyCheck(t *testing.T) {
	for directive, want := range map[string]string{
		"probe: p 1,0": "1,0 is empty", "probe: out 2,0": "is taken", "input: the left end": "write it as", "probe: p 0,0 at 9-3": "window",
		"expect: out = Z": `named "Z"`, "expect: q = 1": `named "q"`, "expect: out = (1": "bracket", "expect: out = 1 +": "out of place",
	} {
		text := "! probe: out 0,0\n! " + directive + "\nh.*\n"
		p := read(t, text)
		_, err := p.Circuit()
		if notices := fmt.Sprint(p.Notices); !strings.Contains(notices, "line 2") || !strings.Contains(notices, want) ||
			err == nil || !strings.HasPrefix(err.Error(), "x:2: ") || !strings.Contains(written(t, p, Text), directive) {
			t.Errorf("%s: %s, %v", directive, notices, err)
		}
	}
}

func TestSignalsStayOnTheirCellsInEveryFormat(t *testing.T) {
	for _, options := range []Options{{}, {Topology: new(engine.Infinite)}, {Size: image.Pt(41, 30)}} {
		p := must(Open(t.Context(), "not-gate", options))
		p.Board = p.Board.(engine.Grid).Set(image.Pt(-3, -2), engine.Wire)
		for _, f := range []Format{Text, RLE, Macrocell} {
			if back := read(t, written(t, p, f)); !slices.Equal(back.commentLines(), p.commentLines()) || !check(t, back).OK {
				t.Errorf("%s: got %q", f, back.commentLines())
			}
		}
	}
}

func TestPicturesShowTheBoardInTheEditorsColours(t *testing.T) {
	picture := must(png.Decode(strings.NewReader(written(t, read(t, "th*.\n"), PNG))))
	var got string
	for x := 4; x < picture.Bounds().Dx(); x += 16 {
		r, g, b, _ := picture.At(x, 4).RGBA()
		got += fmt.Sprintf("%02x%02x%02x ", r>>8, g>>8, b>>8)
	}
	if got != "ff5f5f 4da3ff f2c230 14161b " {
		t.Errorf("got %s", got)
	}
	for _, name := range []string{"glider", "hex-soup", "grid-soup"} {
		film := must(must(Open(t.Context(), name, Options{})).Filmed(t.Context(), 4, engine.Options{}))
		if frames := must(gif.DecodeAll(strings.NewReader(written(t, film, GIF)))).Image; len(frames) != 5 || bytes.Equal(frames[0].Pix, frames[4].Pix) {
			t.Errorf("%s: %d frames", name, len(frames))
		}
	}
}
