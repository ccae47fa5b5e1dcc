package analysis

import (
	"fmt"
	"image"
	"slices"
	"strings"
	"testing"

	"cellwire/engine"
)

func counted(census []Tally) string {
	var text []string
	for _, tally := range census {
		text = append(text, fmt.Sprint(tally.Count, " ", tally.Apgcode))
	}
	return strings.Join(text, ", ")
}

// decode draws an apgcode of two states.
func decode(code string) engine.Grid {
	grid := life("")
	_, spelling, _ := strings.Cut(code, "_")
	var at image.Point
	for i := 0; i < len(spelling); i++ {
		switch symbol := spelling[i]; symbol {
		case 'z':
			at = image.Pt(0, at.Y+stripHeight)
		case 'y':
			i++
			at.X += len(shortBlanks) + strings.IndexByte(wechslerDigits, spelling[i])
		case 'w', 'x':
			at.X += slices.Index(shortBlanks[:], string(symbol))
		default:
			for y := range stripHeight {
				grid = grid.Set(at.Add(image.Pt(0, y)), engine.State(strings.IndexByte(wechslerDigits, symbol)>>y&1))
			}
			at.X++
		}
	}
	return grid
}

func TestObjectsAreTheFinestPartsThatRunOnTheirOwn(t *testing.T) {
	// Gabriel Nivasch found this one, which cannot be parted in two.
	const triple = "......oo ..o.o..o .o.oo.o .o....oo oo.oo ...oo.oo oo....o .o.oo.o o..o.o oo"
	for picture, want := range map[string]string{
		"oo.oo oo.oo":                             "2 xs4_33",
		"oo.. o..o ..oo":                          "1 xs6_39c",
		"o..o oooo .... oo.. oo..":                "1 xs10_32qr",
		"oo.oo. oo.o.o ....o.":                    "1 xs4_33, 1 xs5_253",
		"oo.oo.. oo.o..o .....oo":                 "1 xs4_33, 1 xs6_39c",
		"..ooo . o.....o o.....o o.....o . ..ooo": "4 xp2_7",
		triple: "2 xs6_bd, 2 xs8_32qk, 1 xs4_33",
	} {
		// A lone cell dies, which makes the pattern one that settles.
		id := identify(t, life(picture).Set(image.Pt(30, 30), engine.Alive), Options{})
		if *id.Lifespan != 1 || counted(id.Census) != want {
			t.Errorf("%s: got\n%v", picture, id)
		}
	}
}

func TestSomethingPeriodicHasACensusOnlyIfItIsSeveralObjects(t *testing.T) {
	for _, c := range []struct {
		grid engine.Grid
		want string
	}{
		{life("oo.oo oo.oo"), "2 xs4_33"},
		{beside(glider, glider, 5, 0), "2 xq4_153"},
		{decode("xq4_27de6z4eb776"), ""},
		{decode("xp15_4r4z4r4"), ""},
	} {
		if id := identify(t, c.grid, Options{}); id.Apgcode == "" || counted(id.Census) != c.want {
			t.Errorf("want %q, got\n%v", c.want, id)
		}
	}
}

func TestAshOfManyPeriodsSettlesBeforeItRepeatsAsAWhole(t *testing.T) {
	grid := life("o")
	for i, code := range []string{"xp15_4r4z4r4", "xp14_j9d0d9j", "xp8_gk2gb3z11"} {
		grid = beside(grid, decode(code), 40*(i+1), 0)
	}
	id := identify(t, grid, Options{Limit: looseAge})
	if id.Kind != Settles || id.Period != 840 || *id.Lifespan != 1 || len(id.Census) != 3 {
		t.Errorf("got\n%v", id)
	}
}

func TestPlacesHoldTheirObjects(t *testing.T) {
	id := identify(t, rPentomino, Options{})
	for _, tally := range id.Census {
		areas, generations := id.Places(tally.Apgcode)
		ash := must(engine.Advance(t.Context(), rPentomino, generations, engine.Options{}))
		if len(areas) != tally.Count {
			t.Errorf("%v lies at %v", tally, areas)
		}
		for _, area := range areas {
			if got := identify(t, ash.Crop(area), Options{}).Apgcode; got != tally.Apgcode {
				t.Errorf("%v holds %s, not %s", area, got, tally.Apgcode)
			}
		}
	}
}

func TestEachNamedCodeIsThatOfItsOwnCells(t *testing.T) {
	codeOf := map[string]string{}
	e := &evolver{ctx: t.Context(), symmetries: engine.Life.Symmetries()}
	for code, name := range lifeNames() {
		if codeOf[name] != "" {
			t.Errorf("%s names both %s and %s", name, code, codeOf[name])
		}
		codeOf[name] = code
		if strings.HasPrefix(code, "yl") {
			continue
		}
		if o, found := e.findOrbit(decode(code), 200); !found || e.codeOf(o) != code {
			t.Errorf("%s is not %s", name, code)
		}
	}
	if len(codeOf) < 300 {
		t.Errorf("there are only %d names", len(codeOf))
	}
}

func TestOnlyTheVeryGunHasItsName(t *testing.T) {
	options := Options{Known: []Known{{Name: "gun", Grid: gosperGun}}}
	eater := life("oo.. o.o. ..o. ..oo")
	for what, grid := range map[string]engine.Grid{
		"an eater beside it":     beside(gosperGun, eater, 0, 20),
		"an eater far off":       beside(gosperGun, eater, -900, -900),
		"a stranger's glider":    beside(gosperGun, glider, 60, 0),
		"a spark that is gone":   beside(gosperGun, life("o"), 0, 20),
		"a block that it shoots": beside(gosperGun, block, 40, 24),
	} {
		if id := identify(t, grid, Options{Known: options.Known, Limit: 1000}); id.Name != "" {
			t.Errorf("with %s:\n%v", what, id)
		}
	}
	running := must(engine.Advance(t.Context(), gosperGun, 333, engine.Options{}))
	if id := identify(t, running, options); id.Name != "gun" {
		t.Errorf("with its own gliders:\n%v", id)
	}
}

func TestACensusUnderALifeLikeRuleBorrowsLifesNames(t *testing.T) {
	known := []Known{{Name: "block", Grid: block}}
	for rule, want := range map[string]string{"HighLife": "block", "B3/S2-i34q": "block", "B2/S34H": "", "/2/3": ""} {
		if got := NamesUnder(t.Context(), must(engine.ParseRule(rule)), known).Of("xs4_33"); got != want {
			t.Errorf("under %s it is %q", rule, got)
		}
	}
}
