package analysis

import (
	"cmp"
	"context"
	_ "embed"
	"slices"
	"strings"
	"sync"

	"cellwire/engine"
)

// Known is a pattern that has a name.
type Known struct {
	Name string
	Grid engine.Grid
}

//go:embed names.tsv
var nameTable string

// lifeNames holds the names of the common objects of Conway's rule, by their apgcodes.
var lifeNames = sync.OnceValue(func() map[string]string {
	names := map[string]string{}
	for line := range strings.Lines(nameTable) {
		if columns := strings.Fields(line); !strings.HasPrefix(line, "#") {
			names[columns[0]] = columns[1]
		}
	}
	return names
})

// Names knows objects of one rule by their apgcodes. The zero value knows none.
type Names struct {
	known, common map[string]string
	// life holds Life's names, under a rule whose objects can have the same cells.
	life *Names
}

// NamesUnder gives the names that Identify uses: those of the known patterns, and a few hundred more.
func NamesUnder(ctx context.Context, rule engine.Rule, known []Known) Names {
	e := evolver{ctx: ctx, symmetries: rule.Symmetries()}
	return e.namesUnder(rule, known)
}

// Of is empty for an object that has no name. As in Catagolue, one that looks like an object of Life is called so.
func (n Names) Of(apgcode string) string {
	if name := n.own(apgcode); name != "" || n.life == nil {
		return name
	}
	return n.life.own(apgcode)
}

func (n Names) own(apgcode string) string { return cmp.Or(n.known[apgcode], n.common[apgcode]) }

const (
	// namedPhases is how far a known pattern that never repeats is followed.
	namedPhases = 128
	// maxNamed is the most cells that are compared with the known patterns.
	maxNamed = 5000
)

func (e *evolver) namesUnder(rule engine.Rule, known []Known) Names {
	names := Names{known: map[string]string{}}
	if rule == engine.Life {
		names.common = lifeNames()
	} else if isLifeLike(rule) {
		names.life = new(e.namesUnder(engine.Life, known))
	}
	for _, k := range known {
		if k.Grid.Rule() != rule {
			continue
		}
		o, found := e.findOrbit(k.Grid, maxShipPeriod)
		if !found {
			continue
		}
		// Objects that are too large for a code all share one.
		if code := e.codeOf(o); !strings.HasPrefix(code, "ov_") {
			names.known[code] = k.Name
		}
	}
	return names
}

// isLifeLike is true of the rules whose apgcodes mean the same cells as under Life.
func isLifeLike(rule engine.Rule) bool {
	return rule.Family() == engine.TwoStateFamily && !rule.Alternates() &&
		slices.Equal(rule.Symmetries(), engine.Life.Symmetries())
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

// isBareGun reports whether a gun that has started holds no spaceship but those of its own stream.
func (f *shipFinder) isBareGun(gun engine.Grid, period int64) bool {
	// The slowest common spaceship takes so many generations for a cell.
	const slowest = 12
	_, body := f.sortOutShips(gun, touchingGap(f.rule))
	crossing := slowest * int64(distance(gun.Bounds().Size()))
	later := after(f.evolver, f.gridOf(body, gun), (crossing/period+1)*period)
	return f.same(later.Overlay(gun), later)
}

func (f *shipFinder) nameOfGun(known []Known, gun engine.Grid, period int64) string {
	const widest = 1 << 20
	if period > namedPhases || !isWithin(gun, maxNamed) || distance(gun.Bounds().Size()) > widest {
		return ""
	}
	want := f.gunCode(gun, period)
	if want == "" || !f.isBareGun(gun, period) {
		return ""
	}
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
