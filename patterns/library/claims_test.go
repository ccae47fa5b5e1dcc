package library_test

import (
	"image"
	"regexp"
	"strconv"
	"strings"
	"testing"

	"cellwire/engine"
	"cellwire/engine/analysis"
	"cellwire/patterns"
	"cellwire/patterns/internal/testkit"
	"cellwire/patterns/library"
)

func after(t *testing.T, p patterns.Pattern, n int) engine.Grid {
	return testkit.Must(engine.Advance(t.Context(), p.Board.(engine.Grid), int64(n), engine.Options{}))
}

func population(grid engine.Grid) int { return int(grid.Census().Population.Int64()) }

// repeat is the first generation with the first shape, and how far that has moved.
func repeat(t *testing.T, p patterns.Pattern) (period, distance int) {
	for period = 1; period <= 50; period++ {
		if later := after(t, p, period); testkit.Tight(later).SameCells(testkit.Tight(p.Board)) {
			moved := later.Bounds().Min.Sub(p.Board.(engine.Grid).Bounds().Min)
			return period, max(moved.X, -moved.X, moved.Y, -moved.Y)
		}
	}
	return 0, 0
}

// gain is the cells gained in each period once the start is past, or 0 if that varies.
func gain(t *testing.T, p patterns.Pattern, period int) int {
	var gains [3]int
	for i := range gains {
		gains[i] = population(after(t, p, 3000+7*i+period)) - population(after(t, p, 3000+7*i))
	}
	if gains[0] != gains[1] || gains[1] != gains[2] {
		return 0
	}
	return gains[0]
}

// A claim checks a statement in a description. It gets the statement's numbers; one that is left out is 1.
type claim func(t *testing.T, p patterns.Pattern, n []int) bool

// claims holds what a description may state. The first that matches is run.
var claims = []struct {
	wording string
	holds   claim
}{
	{wording: `busy for ([\d,]+)`, holds: staysBusy},
	{wording: `glider.* by (\d+)°`, holds: reflects},
	{wording: `Herschel .* in (\d+) generations`, holds: conducts},
	{wording: `Two gliders meet .* leave .* after (\d+)`, holds: leavesItsObjects},
	{wording: `period (\d+)`, holds: oscillates},
	{wording: `speed (\d*)c/?(\d*)`, holds: travels},
	{wording: `(\d+) gliders every (\d+)`, holds: firesGliders},
	{wording: `glider every (\d+)`, holds: gains(5)},
	{wording: `blinker every (\d+)`, holds: gains(3)},
	{wording: `(\d+) blocks every (\d+)`, holds: laysBlocks},
	{wording: `debris every (\d+)`, holds: leavesDebris},
	{wording: `vanish.* after (\d+)`, holds: vanishes},
	{wording: `([\d,]+) generations to settle`, holds: settles},
	{wording: `(\d+) copies .* in (\d+)`, holds: replicates},
	{wording: `has ([\d,]+) cells after ([\d,]+)`, holds: comesTo},
	{wording: `has (\d+) live cells after (\d+)`, holds: comesToLive},
	{wording: `(\d+) more cells every (\d+)`, holds: buildsARoad},
	{wording: `: a pulse every (\d+)`, holds: pulses},
}

func staysBusy(t *testing.T, p patterns.Pattern, n []int) bool {
	seen := map[string]bool{}
	for range n[0] {
		seen[testkit.Written(t, p, patterns.DOT)] = true
		p.Board = testkit.Must(engine.Advance(t.Context(), p.Board, 1, engine.Options{}))
	}
	return len(seen) == n[0]
}

func oscillates(t *testing.T, p patterns.Pattern, n []int) bool {
	period, distance := repeat(t, p)
	return period == n[0] && distance == 0
}

func travels(t *testing.T, p patterns.Pattern, n []int) bool {
	period, distance := repeat(t, p)
	return period > 0 && distance*n[1] == period*n[0]
}

func gains(cells int) claim {
	return func(t *testing.T, p patterns.Pattern, n []int) bool { return gain(t, p, n[0]) == cells }
}

func firesGliders(t *testing.T, p patterns.Pattern, n []int) bool { return gain(t, p, n[1]) == 5*n[0] }

func laysBlocks(t *testing.T, p patterns.Pattern, n []int) bool { return gain(t, p, n[1]) == 4*n[0] }

func leavesDebris(t *testing.T, p patterns.Pattern, n []int) bool { return gain(t, p, n[0]) > 0 }

func vanishes(t *testing.T, p patterns.Pattern, n []int) bool {
	return !after(t, p, n[0]-1).IsEmpty() && after(t, p, n[0]).IsEmpty()
}

func settles(t *testing.T, p patterns.Pattern, n []int) bool {
	found := testkit.Identify(t, p.Board, 0)
	return found.Kind == analysis.Settles && *found.Lifespan == int64(n[0])
}

func replicates(t *testing.T, p patterns.Pattern, n []int) bool {
	one := p.Board.(engine.Grid)
	later := after(t, p, n[1])
	copies := 0
	for y := -10; y <= 10; y++ {
		for x := -10; x <= 10; x++ {
			moved := testkit.Must(one.Translate(image.Pt(x, y)))
			if later.Overlay(moved).SameCells(later) {
				copies++
			}
		}
	}
	return copies == n[0] && population(later) == n[0]*population(one)
}

func comesTo(t *testing.T, p patterns.Pattern, n []int) bool {
	return population(after(t, p, n[1])) == n[0]
}

func comesToLive(t *testing.T, p patterns.Pattern, n []int) bool {
	return population(testkit.Must(engine.WithRule(after(t, p, n[1]), engine.Life))) == n[0]
}

func buildsARoad(t *testing.T, p patterns.Pattern, n []int) bool {
	const wandering = 12_000
	return population(after(t, p, wandering+n[1]))-population(after(t, p, wandering)) == n[0]
}

func pulses(t *testing.T, p patterns.Pattern, n []int) bool {
	heads := 0
	for i := range 10 * n[0] {
		if after(t, p, 30+i).At(p.Signals[0].At) == engine.Head {
			heads++
		}
	}
	return heads == 10 && after(t, p, 30).SameCells(after(t, p, 30+n[0]))
}

// truthTables gives each probe for the rows of a check, from all inputs 0 to all 1.
var truthTables = map[string]map[string]string{
	"wire":          {"out": "01"},
	"splitter":      {"top": "01", "bottom": "01"},
	"diode":         {"forward": "0011", "backward": "0000"},
	"or-gate":       {"out": "0111"},
	"xor-gate":      {"out": "0110"},
	"and-gate":      {"out": "0001"},
	"and-not-gate":  {"out": "0010"},
	"not-gate":      {"out": "10"},
	"crossing":      {"top": "0101", "bottom": "0011"},
	"flip-flop":     {"out": "0010"},
	"full-adder":    {"S": "01101001", "Cout": "00010111"},
	"seven-segment": {"a.lit": strings.Repeat("0", 64) + strings.Repeat("1", 64), "g.lit": strings.Repeat("01", 64)},
	"half-adder":    {"sum": "0110", "carry": "0001"},
}

func truthTable(t *testing.T, p patterns.Pattern, probe string) (column string) {
	for _, row := range testkit.Check(t, p).Rows {
		if row.Probes[probe] != nil {
			column += "1"
		} else {
			column += "0"
		}
	}
	return column
}

// checkClaim is false if a description claims nothing.
func checkClaim(t *testing.T, p patterns.Pattern, description string) (claimed bool) {
	for _, c := range claims {
		found := regexp.MustCompile(c.wording).FindStringSubmatch(description)
		if found == nil {
			continue
		}
		var numbers []int
		for _, text := range found[1:] {
			number, _ := strconv.Atoi(strings.ReplaceAll(text, ",", ""))
			numbers = append(numbers, max(1, number))
		}
		if !c.holds(t, p, numbers) {
			t.Errorf("untrue: %s", found[0])
		}
		return true
	}
	return false
}

func TestEveryLibraryEntryDoesWhatItSays(t *testing.T) {
	for _, entry := range library.Entries() {
		t.Run(entry.Name, func(t *testing.T) {
			p := testkit.Must(patterns.OpenEntry(t.Context(), entry))
			if entry.Category == "still-life" {
				entry.Description = "period 1"
			}
			for name, want := range truthTables[entry.Name] {
				if got := truthTable(t, p, name); got != want {
					t.Errorf("%s is %s, want %s", name, got, want)
				}
			}
			claimed := checkClaim(t, p, entry.Description)
			if !claimed && truthTables[entry.Name] == nil && machines[entry.Name] == nil {
				t.Error("nothing tests its description")
			}
		})
	}
}

func TestEveryEntryThatIdentifyKnowsGetsItsOwnName(t *testing.T) {
	known := patterns.Known(t.Context())
	for _, k := range known {
		if k.Grid.Rule() != engine.Life || population(k.Grid) > 5 {
			continue
		}
		found := testkit.Must(analysis.Identify(t.Context(), k.Grid, analysis.Options{Known: known, Limit: 8}))
		if found.Name != k.Name {
			t.Errorf("%s is named %s", k.Name, found.Name)
		}
	}
}

func TestARandomCircuitOfTheLibraryKeepsItsReleasedCells(t *testing.T) {
	census := testkit.Open(t, "penrose-sparks").Board.Census()
	if census.Population.Int64() != 180 || census.Heads.Int64() != 1 {
		t.Errorf("got %+v", census)
	}
}

func TestCheckProvesEveryLibraryCircuit(t *testing.T) {
	for _, entry := range library.Entries() {
		if entry.Category != "wireworld" {
			continue
		}
		if table := testkit.Check(t, testkit.Must(patterns.OpenEntry(t.Context(), entry))); !table.OK {
			t.Errorf("%s:\n%v", entry.Name, table)
		}
	}
}
