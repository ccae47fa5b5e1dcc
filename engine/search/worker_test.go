package search

import (
	"image"
	"slices"
	"strings"
	"testing"

	"cellwire/engine"
)

func workerUnder(rule string) *worker {
	options := engine.Options{Threads: 1, Memory: workerBytes}
	return newWorker(must(engine.ParseRule(rule)), options, &sharedFindings{known: map[string]finding{}})
}

// skipIfShort is for tests that take long under the race detector, and have only one goroutine.
func skipIfShort(t *testing.T) {
	if testing.Short() {
		t.Skip("it identifies whole soups")
	}
}

func TestTheFieldAgreesWithIdentify(t *testing.T) {
	skipIfShort(t)
	for rule, soups := range map[string]int64{
		"Life": 8, "B3678/S34678": 4, "B3/S2-i34q": 4, "B2/S34H": 4, "B013468/S02": 4, "B2-a/S12": 2,
	} {
		w := workerUnder(rule)
		for number := range soups {
			soup := soupOf("oracle", number, Symmetries()[number*5%16])
			got, want := w.run(t.Context(), soup), w.identify(t.Context(), soup.appendCells(nil))
			slices.Sort(got.codes)
			slices.Sort(want.codes)
			if !got.isSettled || !slices.Equal(got.codes, want.codes) {
				t.Errorf("%v under %s:\n got %v\nwant %v", soup, rule, got, want)
			}
		}
	}
}

func TestASoupThatGrowsCountsAsItsEngine(t *testing.T) {
	skipIfShort(t)
	got := workerUnder("Life").run(t.Context(), Soup{Seed: "a99556"})
	if len(got.codes) != 1 || !strings.HasPrefix(got.codes[0], "yl144_1_16_") {
		t.Errorf("got %v", got)
	}
}

func TestARuleWithoutAKernelIsSearchedToo(t *testing.T) {
	skipIfShort(t)
	soup := soupOf("cellwire", 0, Symmetry{})
	ranged, want := workerUnder("R1,C0,M0,S2..3,B3..3,NM"), workerUnder("Life").run(t.Context(), soup)
	got := ranged.run(t.Context(), soup)
	slices.Sort(got.codes)
	slices.Sort(want.codes)
	if ranged.kitchen != nil || !slices.Equal(got.codes, want.codes) {
		t.Errorf("got %v, want %v", got, want)
	}
}

func drawn(rows string) (cells []image.Point) {
	for y, row := range strings.Fields(rows) {
		for x, symbol := range row {
			if symbol == 'o' {
				cells = append(cells, image.Pt(x, y))
			}
		}
	}
	return cells
}

// cellsOf has those of the flyers too.
func cellsOf(k *kitchen) (cells []image.Point) {
	for tile := range k.field.usedTiles() {
		for y := range side {
			for x := range side {
				cells = k.field.present().appendAlive(cells, []image.Point{tile.Mul(side).Add(image.Pt(x, y))})
			}
		}
	}
	for _, f := range k.flyers {
		s, corner := f.at(k.field.generation)
		for _, at := range s.appendCells(nil) {
			cells = append(cells, at.Add(corner))
		}
	}
	return cells
}

func TestAFlyerLandsBeforeItMeetsAnything(t *testing.T) {
	glider := stampOfCells(drawn(".o. ..o ooo"))
	for name, c := range map[string]struct {
		rows string
		away image.Point
	}{
		"a block":        {"oo oo", image.Pt(150, 151)},
		"another glider": {"ooo o.. .o.", image.Pt(301, 300)},
		"a faster ship":  {"o..o. ....o o...o .oooo", image.Pt(-100, 100)},
		"an explosion":   {".oo oo. .o.", image.Pt(110, 120)},
	} {
		k := workerUnder("Life").kitchen
		other := stampOfCells(drawn(c.rows))
		k.field.toggle(&glider, k.field.centre())
		k.field.toggle(&other, k.field.centre().Add(c.away))
		start := must(gridOf(cellsOf(k), engine.Life))
		outcome := k.cook(t.Context())
		want := must(engine.Advance(t.Context(), start, int64(k.field.generation), engine.Options{}))
		if got := must(gridOf(cellsOf(k), engine.Life)); outcome != settled || !got.SameCells(want) {
			t.Errorf("with %s, generation %d is wrong", name, k.field.generation)
		}
		if k.airfield.known[glider] == nil {
			t.Errorf("with %s, the glider never flew", name)
		}
	}
}
