package patterns

import (
	"image"
	"regexp"
	"strconv"
	"strings"
	"testing"

	"cellwire/engine"
	"cellwire/engine/analysis"
	"cellwire/patterns/library"
)

type claim struct {
	wording *regexp.Regexp
	// holds gets the numbers of the wording; one that is left out is 1.
	holds func(t *testing.T, p Pattern, numbers []int) bool
}

func after(t *testing.T, p Pattern, n int) engine.Grid {
	return must(engine.Advance(t.Context(), p.Board.(engine.Grid), int64(n), engine.Options{}))
}

func population(grid engine.Grid) int { return int(grid.Census().Population.Int64()) }

// repeat is the first generation with the first shape, and how far that has moved.
func repeat(t *testing.T, p Pattern) (period, distance int) {
	for period = 1; period <= 50; period++ {
		if later := after(t, p, period); tight(later).SameCells(tight(p.Board)) {
			moved := later.Bounds().Min.Sub(p.Board.(engine.Grid).Bounds().Min)
			return period, max(moved.X, -moved.X, moved.Y, -moved.Y)
		}
	}
	return 0, 0
}

// gain is the cells gained in each period once the start is past, or 0 if that varies.
func gain(t *testing.T, p Pattern, period int) int {
	var gains [3]int
	for i := range gains {
		gains[i] = population(after(t, p, 3000+7*i+period)) - population(after(t, p, 3000+7*i))
	}
	if gains[0] != gains[1] || gains[1] != gains[2] {
		return 0
	}
	return gains[0]
}

// claims holds what a description may state. The first that matches is run.
var claims = []claim{
	{regexp.MustCompile(`busy for ([\d,]+)`), func(t *testing.T, p Pattern, n []int) bool {
		seen := map[string]bool{}
		for range n[0] {
			seen[written(t, p, DOT)] = true
			p.Board = must(engine.Advance(t.Context(), p.Board, 1, engine.Options{}))
		}
		return len(seen) == n[0]
	}},
	{regexp.MustCompile(`period (\d+)`), func(t *testing.T, p Pattern, n []int) bool {
		period, distance := repeat(t, p)
		return period == n[0] && distance == 0
	}},
	{regexp.MustCompile(`speed (\d*)c/?(\d*)`), func(t *testing.T, p Pattern, n []int) bool {
		period, distance := repeat(t, p)
		return period > 0 && distance*n[1] == period*n[0]
	}},
	{regexp.MustCompile(`glider every (\d+)`), func(t *testing.T, p Pattern, n []int) bool { return gain(t, p, n[0]) == 5 }},
	{regexp.MustCompile(`blinker every (\d+)`), func(t *testing.T, p Pattern, n []int) bool { return gain(t, p, n[0]) == 3 }},
	{regexp.MustCompile(`(\d+) blocks every (\d+)`), func(t *testing.T, p Pattern, n []int) bool { return gain(t, p, n[1]) == 4*n[0] }},
	{regexp.MustCompile(`debris every (\d+)`), func(t *testing.T, p Pattern, n []int) bool { return gain(t, p, n[0]) > 0 }},
	{regexp.MustCompile(`vanish.* after (\d+)`), func(t *testing.T, p Pattern, n []int) bool {
		return !after(t, p, n[0]-1).IsEmpty() && after(t, p, n[0]).IsEmpty()
	}},
	{regexp.MustCompile(`([\d,]+) generations to settle`), func(t *testing.T, p Pattern, n []int) bool {
		found := identify(t, p.Board, 0)
		return found.Kind == analysis.Settles && *found.Lifespan == int64(n[0])
	}},
	{regexp.MustCompile(`(\d+) copies .* in (\d+)`), func(t *testing.T, p Pattern, n []int) bool {
		later, one := after(t, p, n[1]), p.Board.(engine.Grid)
		copies := 0
		for i := range 21 * 21 {
			if moved := must(one.Translate(image.Pt(i%21-10, i/21-10))); later.Overlay(moved).SameCells(later) {
				copies++
			}
		}
		return copies == n[0] && population(later) == n[0]*population(one)
	}},
	{regexp.MustCompile(`: a pulse every (\d+)`), func(t *testing.T, p Pattern, n []int) bool {
		end, pulses := p.Signals[0].At, 0
		for i := range 10 * n[0] {
			if after(t, p, 30+i).At(end) == engine.Head {
				pulses++
			}
		}
		return pulses == 10 && after(t, p, 30).SameCells(after(t, p, 30+n[0]))
	}},
}

// truthTables gives each probe for the rows of a check, from all inputs 0 to all 1.
var truthTables = map[string]map[string]string{
	"wire": {"out": "01"}, "splitter": {"top": "01", "bottom": "01"}, "diode": {"forward": "0011", "backward": "0000"},
	"or-gate": {"out": "0111"}, "xor-gate": {"out": "0110"}, "and-gate": {"out": "0001"}, "and-not-gate": {"out": "0010"},
	"not-gate": {"out": "10"}, "crossing": {"top": "0101", "bottom": "0011"}, "flip-flop": {"out": "0010"},
	"half-adder": {"sum": "0110", "carry": "0001"},
}

func truthTable(t *testing.T, p Pattern, probe string) (column string) {
	for _, row := range check(t, p).Rows {
		column += map[bool]string{false: "0", true: "1"}[row.Probes[probe] != nil]
	}
	return column
}

func TestEveryLibraryEntryDoesWhatItSays(t *testing.T) {
	for _, entry := range library.Entries() {
		t.Run(entry.Name, func(t *testing.T) {
			p := must(OpenEntry(t.Context(), entry))
			if entry.Category == "still-life" {
				entry.Description = "period 1"
			}
			for name, want := range truthTables[entry.Name] {
				if got := truthTable(t, p, name); got != want {
					t.Errorf("%s is %s, want %s", name, got, want)
				}
			}
			for _, c := range claims {
				if found := c.wording.FindStringSubmatch(entry.Description); found != nil {
					var numbers []int
					for _, text := range found[1:] {
						number, _ := strconv.Atoi(strings.ReplaceAll(text, ",", ""))
						numbers = append(numbers, max(1, number))
					}
					if !c.holds(t, p, numbers) {
						t.Errorf("untrue: %s", found[0])
					}
					return
				}
			}
			if truthTables[entry.Name] == nil {
				t.Error("nothing tests its description")
			}
		})
	}
}

func TestTheEatersEatAGlider(t *testing.T) {
	glider := must(Open(t.Context(), "glider", Options{})).Board.(engine.Grid)
	for name, eaten := range map[string]int{"eater": 1, "eater-2": 2} {
		p := must(Open(t.Context(), name, Options{}))
		eater, lanes := p.Board.(engine.Grid), 0
		for _, way := range []engine.Grid{glider, must(Read(t.Context(), "x", strings.NewReader("bo$o$3o!"), Options{})).Board.(engine.Grid)} {
			for x := -20; x < 25; x++ {
				if p.Board = eater.Overlay(must(way.Translate(image.Pt(x, -10)))); after(t, p, 100).SameCells(eater) {
					lanes++
				}
			}
		}
		if lanes < eaten {
			t.Errorf("%s eats on %d lanes", name, lanes)
		}
	}
}

func TestTheLibraryIsLargeAndSearchable(t *testing.T) {
	if all, circuits := len(library.Entries()), len(library.Search("wireworld")); all < 60 || circuits < 15 {
		t.Errorf("%d entries, %d of them circuits", all, circuits)
	}
	for word, want := range map[string]string{"Eater": "eater", "gosper glider": "gosper-glider-gun", "hlfadd": "half-adder", "eppstein": "weekender", "acron": "acorn"} {
		if found := library.Search(word); len(found) == 0 || found[0].Name != want {
			t.Errorf("%q does not find %s first", word, want)
		}
	}
}
