package rule

import (
	"errors"
	"image"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"cellwire/engine/internal/kernel"
)

func parse(t *testing.T, text string) Rule {
	t.Helper()
	rule, err := Parse(text)
	if err != nil {
		t.Fatalf("%q: %v", text, err)
	}
	return rule
}

func TestEveryNameReadsAsItsNotation(t *testing.T) {
	for _, named := range Names {
		if got := named.Rule().Definition().String(); got != named.Notation {
			t.Errorf("%s is spelled %s, and prints as %s", named.Name, named.Notation, got)
		}
		for _, name := range append([]string{named.Name}, named.aliases...) {
			for _, text := range []string{name, strings.ToUpper(name), strings.ToLower(withoutSpaces(name))} {
				if parse(t, text) != named.Rule() {
					t.Errorf("%q is not %s", text, named.Notation)
				}
			}
		}
	}
}

func TestOtherSpellingsOfNames(t *testing.T) {
	for text, want := range map[string]string{
		"conway": "B3/S23", "conway'slife": "B3/S23", "dayandnight": "B3678/S34678", "day&night": "B3678/S34678",
	} {
		if got := parse(t, text).Definition().String(); got != want {
			t.Errorf("%q is %s, want %s", text, got, want)
		}
	}
}

// This holds every family in the table to what the rest of the engine takes for granted.
func TestEveryFamilyDescribesItself(t *testing.T) {
	for _, f := range families {
		for _, example := range f.examples {
			t.Run(example, func(t *testing.T) {
				rule := parse(t, example)
				if printed := rule.Definition().String(); parse(t, printed) != rule {
					t.Errorf("%s reads back as another rule", printed)
				}
				checkStates(t, rule.Definition())
				checkNeighbourhood(t, rule.Definition().Neighbourhood())
				checkKernel(t, rule.Definition())
			})
		}
	}
}

func checkStates(t *testing.T, d Definition) {
	states := d.States()
	if states.Ink == 0 || int(states.Ink) >= len(states.Looks) {
		t.Errorf("the ink is state %d of %d", states.Ink, len(states.Looks))
	}
	if d.Next(0, 0) != 0 || states.Looks[0].Colour != background {
		t.Error("state 0 is not empty space")
	}
	for state, look := range states.Looks {
		alike := func(other Look) bool { return other.Name == look.Name || other.Colour == look.Colour }
		if look.Name == "" || slices.IndexFunc(states.Looks, alike) != state {
			t.Errorf("state %d has no look of its own", state)
		}
		for neighbours := range len(d.Neighbourhood()) + 1 {
			if next := d.Next(uint8(state), neighbours); states.Admit(next) != next {
				t.Errorf("state %d becomes %d", state, next)
			}
		}
	}
}

func checkNeighbourhood(t *testing.T, offsets []image.Point) {
	for i, offset := range offsets {
		// In reading order, the offset as far from the other end is the opposite one.
		if offset == (image.Point{}) || offsets[len(offsets)-1-i] != offset.Mul(-1) {
			t.Errorf("the offset %v is no neighbour, or has no opposite", offset)
		}
	}
}

// checkKernel steps one tile of random cells, and holds its centre to Next.
func checkKernel(t *testing.T, d Definition) {
	kernelRule, err := d.Kernel()
	if err != nil {
		t.Fatal(err)
	}
	const leafSide = kernel.Side / 2
	random := rand.New(rand.NewPCG(1, 2))
	var states [leafSide][leafSide]uint8
	var low, high kernel.Leaf
	for y := range leafSide {
		for x := range leafSide {
			states[y][x] = uint8(random.IntN(len(d.States().Looks)))
			low[y] |= uint32(states[y][x]&1) << x
			high[y] |= uint32(states[y][x]>>1) << x
		}
	}
	// All four quarters are alike, so the tile's centre is the same cells, wrapped by half a leaf.
	at := func(p image.Point) uint8 { return states[(p.Y+leafSide/2)%leafSide][(p.X+leafSide/2)%leafSide] }
	leaper := kernel.NewLeaper(kernel.New(kernelRule))
	leaper.Leaves = kernel.Leaves{{&low, &low, &low, &low}, {&high, &high, &high, &high}}
	leaper.Leap(1)
	for y := range leafSide {
		for x := range leafSide {
			neighbours := 0
			for _, offset := range d.Neighbourhood() {
				if at(image.Pt(x, y).Add(offset)) == 1 {
					neighbours++
				}
			}
			got := uint8(leaper.Centre[0][y]>>x&1 + 2*(leaper.Centre[1][y]>>x&1))
			if want := d.Next(at(image.Pt(x, y)), neighbours); got != want {
				t.Fatalf("the kernel makes %d of cell %d,%d, and Next %d", got, x, y, want)
			}
		}
	}
}

func TestTheZeroRuleHasNoCounts(t *testing.T) {
	if parse(t, "B/S") != (Rule{}) || (Rule{}).Definition().String() != "B/S" {
		t.Error("B/S is not the zero Rule")
	}
}

func TestAFamilySeesTheLetterCaseAndJoinsTheErrors(t *testing.T) {
	original := families
	t.Cleanup(func() { families = original })
	var seen string
	record := func(text string) (Rule, error) {
		seen = text
		return Rule{}, errForeign
	}
	families = append(slices.Clip(families), family{parse: record, title: "maps", examples: []string{"MAPx"}})

	_, err := Parse(" MAP aBc ")
	if seen != "MAPaBc" || err == nil || err.Error() != "write a rule as B3/S23, Life, WireWorld or MAPx" {
		t.Errorf("the family saw %q, and the error is %v", seen, err)
	}
	if _, err := Parse("345/2/4"); err == nil || !strings.HasSuffix(err.Error(), "B/S rules, WireWorld and maps") {
		t.Errorf("got %v", err)
	}
}

func TestRefusalsSayWhy(t *testing.T) {
	for text, want := range map[string]string{
		"B3/S5-2":      "write a rule as B3/S23, Life or WireWorld",
		"B2/S34H":      "it is a hexagonal rule, and cellwire runs B/S rules and WireWorld",
		"B3/S2000001,": "a count may be at most 2000000",
		"B3/S23:T9,9":  errBoardSuffix.Error(),
	} {
		if _, err := Parse(text); err == nil || err.Error() != want {
			t.Errorf("%q: got %v, want %s", text, err, want)
		}
	}
}

func TestCountsPrintAsTheyRead(t *testing.T) {
	for text, want := range map[string]string{
		"": "", "9302": "0239", "2-4": "234", "10,": "10,", "10-11": "10-11", "3,1-5,6,12,": "1-6,12", "33": "3",
	} {
		got, err := parseCounts(text)
		if err != nil || got.String() != want {
			t.Errorf("%q: got %q, %v; want %q", text, got, err, want)
		}
	}
	for _, text := range []string{",", "-", "1-", "-1", "1,,2", "1-2-3", "4-3"} {
		if _, err := parseCounts(text); !errors.Is(err, errMalformed) {
			t.Errorf("%q: got %v", text, err)
		}
	}
}

func TestInkNeedNotBeTheHighestState(t *testing.T) {
	states := &States{Looks: make([]Look, 3), Ink: 1}
	got := []uint8{states.Admit(0), states.Admit(2), states.Admit(3), states.Admit(255)}
	if !slices.Equal(got, []uint8{0, 2, 1, 1}) {
		t.Errorf("got %v", got)
	}
}
