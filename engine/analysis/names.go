package analysis

import (
	"maps"

	"cellwire/engine"
)

// Known is a pattern that has a name.
type Known struct {
	Name string
	Grid engine.Grid
}

// commonAsh names the frequent objects of Conway's rule that a caller's list may lack.
var commonAsh = map[string]string{
	"xs6_25a4":          "barge",
	"xs6_39c":           "aircraft-carrier",
	"xs7_25ac":          "long-boat",
	"xs8_25ak8":         "long-barge",
	"xs8_35ac":          "long-ship",
	"xs8_3pm":           "shillelagh",
	"xs8_69ic":          "mango",
	"xs9_31ego":         "integral-sign",
	"xs9_4aar":          "hat",
	"xs10_g8o652z01":    "boat-tie",
	"xs12_g8o653z11":    "ship-tie",
	"xs14_69bqic":       "paperclip",
	"xs14_g88m952z121":  "half-bakery",
	"xs16_g88m996z1221": "bipond",
}

const (
	// namedPhases is how far a known pattern that never repeats is followed.
	namedPhases = 128
	// maxNamed is the most cells that are compared with the known patterns.
	maxNamed = 5000
)

// namesByCode gives the known still lifes, oscillators and spaceships of a rule.
func (e *evolver) namesByCode(known []Known, rule engine.Rule) map[string]string {
	names := map[string]string{}
	if rule == engine.Life {
		maps.Copy(names, commonAsh)
	}
	for _, k := range known {
		if k.Grid.Rule() == rule {
			if o, found := e.findOrbit(k.Grid, maxShipPeriod); found {
				names[e.codeOf(o)] = k.Name
			}
		}
	}
	return names
}

func (e *evolver) codeOf(o orbit) string {
	phases := e.phases(o)
	// The last is the first again, unless an error has cut them short.
	phases = phases[:max(1, len(phases)-1)]
	// Where odd generations are kept inverted, an even one stands in for each.
	if o.start.Rule().Alternates() && len(phases)%2 == 0 {
		for i := int(o.start.Generation()&1) ^ 1; i < len(phases); i += 2 {
			phases[i] = phases[i^1]
		}
	}
	return apgcode(phases, o.moves(), e.symmetries)
}

// nameByShape finds a known pattern that looks like a grid in some phase and
// orientation. Of a circuit only the wiring counts. Earlier phases win.
func (e *evolver) nameByShape(known []Known, grid engine.Grid) (name string) {
	population := grid.Census().Population
	if !population.IsInt64() || population.Int64() > maxNamed || grid.IsEmpty() {
		return ""
	}
	want := e.lookOf(grid)
	if want == "" {
		return ""
	}
	matches := func(other engine.Grid) bool {
		return other.Census().Population.Cmp(population) == 0 && e.lookOf(other) == want
	}
	latestPhase := int64(namedPhases)
	for _, k := range known {
		if k.Grid.Rule() != grid.Rule() {
			continue
		}
		if matches(k.Grid) {
			return k.Name
		}
		// The last sparks of a pattern that fades are not that pattern.
		if !isFree(grid.Rule()) || population.Cmp(k.Grid.Census().Population) < 0 {
			continue
		}
		eachGeneration(e, k.Grid, latestPhase, func(n int64, later engine.Grid) bool {
			if matches(later) {
				name = k.Name
				latestPhase = n - 1
			}
			return n < latestPhase && !later.SameCells(k.Grid)
		})
	}
	return name
}

func (e *evolver) lookOf(grid engine.Grid) string {
	cells := e.shapeOf(grid)
	if !isFree(grid.Rule()) {
		for i := range cells {
			cells[i].state = engine.Alive
		}
	}
	return canonical(e.symmetries, cells)
}

// gunCode is the same for a gun in any phase and orientation, however much it has fired.
func (f *shipFinder) gunCode(gun engine.Grid, period int64) string {
	var phases []shape
	eachGeneration(f.evolver, gun, period, func(_ int64, later engine.Grid) bool {
		_, body := f.sortOutShips(later, touchingGap(f.rule))
		phases = append(phases, body)
		return true
	})
	return canonical(f.symmetries, phases...)
}

func (f *shipFinder) nameOfGun(known []Known, gun engine.Grid, period int64) string {
	if period > namedPhases || gun.Census().Population.Int64() > maxNamed {
		return ""
	}
	want := f.gunCode(gun, period)
	for _, k := range known {
		if k.Grid.Rule() != f.rule {
			continue
		}
		// A gun of this period holds all its cells again a period later, and more.
		running := after(f.evolver, k.Grid, 2*period)
		later := after(f.evolver, running, period)
		grows := !later.SameCells(running) && later.Overlay(running).SameCells(later)
		if grows && f.gunCode(running, period) == want {
			return k.Name
		}
	}
	return ""
}
