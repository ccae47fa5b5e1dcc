package rule

import (
	"errors"
	"image"
	"slices"
	"strings"
	"testing"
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
			})
		}
	}
}

func checkStates(t *testing.T, d Definition) {
	states := d.States()
	if states.Ink == 0 || int(states.Ink) >= len(states.Looks) {
		t.Errorf("the ink is state %d of %d", states.Ink, len(states.Looks))
	}
	if d.Next(0, 0, 8) != 0 || states.Looks[0].Colour != background {
		t.Error("state 0 is not empty space")
	}
	for state, look := range states.Looks {
		alike := func(other Look) bool { return other.Name == look.Name || other.Colour == look.Colour }
		if look.Name == "" || slices.IndexFunc(states.Looks, alike) != state {
			t.Errorf("state %d has no look of its own", state)
		}
		for neighbours := range len(d.Neighbourhood()) + 1 {
			if next := d.Next(uint8(state), neighbours, 8); states.Admit(next) != next {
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

func TestTheZeroRuleHasNoCounts(t *testing.T) {
	if parse(t, "B/S") != (Rule{}) || (Rule{}).Definition().String() != "B/S" {
		t.Error("B/S is not the zero Rule")
	}
}

func TestRulesAreWrittenAsGollyWritesThem(t *testing.T) {
	for text, want := range map[string]string{
		"b2ce3-ai/s4": "B2ce3-ai/S4", "B2cekin/S12": "B2-a/S12", "B2aceikn3/S": "B23/S", "s12/b2-a": "B2-a/S12",
		"B1-c/S4-tz": "B1e/S4-tz", "B7c8/S0": "B7c8/S0", "b2s34h": "B2/S34H", "31/1v": "B1/S13V", "w030": "W30",
		"MAPAQN6AB==": "MAPAQN6AA", "B03/S8": "B03/S8",
		"B2/S/3": "/2/3", "S/B2/3": "/2/3", "B2/S/C3": "/2/3", "b2/s/g3": "/2/3", "g3b2s": "/2/3",
		"B24/S2/5H": "2/24/5H", "B2a/S12/4": "12/2a/4", "MAPAQ/6AA/256": "MAPAQ/6AA/256", "/2/2": "/2/2",
		"b3/s23history": "LifeHistory", "HighLifeSuper": "B36/S23Super", "B2/S34HInvestigator": "B2/S34HInvestigator",
		"5,34,45,34,58": "R5,C0,M1,S34..58,B34..45,NM", "r2,c2,s7,2,3,b3,nm": "R2,C0,S2-3,7,B3",
		"R1,C3,S,B2,N@5aH": "R1,C3,S,B2,N@5AH", "R2,C1,S1,B,N#": "R2,C0,S1,B,N#",
		"b51-100%/s50%": "B51-100%/S50%", "B20-30%/S/4": "/20-30%/4", "brians brain": "/2/3",
	} {
		rule := parse(t, text)
		if got := rule.Definition().String(); got != want || parse(t, got) != rule {
			t.Errorf("%s is written %s, want %s", text, got, want)
		}
	}
}

func TestRefusalsSayWhy(t *testing.T) {
	for text, want := range map[string]string{
		"B3/S5-2":           "write a rule as B3/S23, B2-a/S12",
		"Codd":              "no name or notation",
		"B3/S2000001,":      "a count may be at most 2000000",
		"B3/S23:T9,9":       errBoardSuffix.Error(),
		"B2a/S34H":          "takes only counts",
		"B5/S3V":            "has 4 neighbours",
		"B2z/S":             "the count 2 has no letter z",
		"B2a/S9":            "has 8 neighbours",
		"MAPAQN6A":          "86, 22 or 6",
		"W31":               "an even number",
		"2/0/3":             "cannot have B0",
		"2/3/257":           "from 2 to 256 states",
		"B0/S2History":      "a rule with B0 must keep",
		"B50%/S23":          "both halves in percent",
		"B101%/S":           "at most 100%",
		"R501,C0,S1,B1":     "from 1 to 500",
		"R51,C0,S1,B1,NG":   "from 1 to 50",
		"R2,C0,S1,B1,NQ":    "NQ is no neighbourhood",
		"R2,C3,S1,B0":       "only a rule of two states",
		"R1,C0,S1,B30":      "counts to 8",
		"R1,C0,S1,B1,N@123": "takes 2 hexadecimal digits",
		"R1,C0,S5-3,B1":     "from the lower to the higher",
	} {
		if _, err := Parse(text); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q: got %v, want %s", text, err, want)
		}
	}
}

func TestEveryShapeOfNeighboursHasOneLetter(t *testing.T) {
	if got := len(figures()); got != 256 {
		t.Errorf("%d of the 256 sets of neighbours have a figure", got)
	}
	// North and north-east touch; so, among six live ones, do those two dead.
	touching := placeOf(image.Pt(0, -1)) | placeOf(image.Pt(1, -1))
	if figures()[touching] != (figure{2, 'a'}) || figures()[moore^touching] != (figure{6, 'a'}) {
		t.Errorf("got %v and %v", figures()[touching], figures()[moore^touching])
	}
}

func TestOnlyExactSharesAreNoneHalfAndAll(t *testing.T) {
	for part, want := range map[int]int{0: 0, 1: 1, 333: 33, 499: 49, 500: 50, 501: 51, 999: 99, 1000: 100} {
		if got := percent(part, 1000); got != want {
			t.Errorf("%d of 1000 is %d%%, want %d%%", part, got, want)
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
