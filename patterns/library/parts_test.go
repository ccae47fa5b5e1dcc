package library_test

import (
	"fmt"
	"image"
	"iter"
	"regexp"
	"slices"
	"strings"
	"testing"

	"cellwire/engine"
	"cellwire/engine/analysis"
	"cellwire/patterns"
	"cellwire/patterns/internal/testkit"
	"cellwire/patterns/library"
)

func advanced(t *testing.T, grid engine.Grid, n int) engine.Grid {
	return after(t, patterns.Pattern{Board: grid}, n)
}

func turned(grid engine.Grid, symmetry engine.Symmetry) engine.Grid {
	var builder engine.Builder
	for at, state := range grid.Cells() {
		builder.Run(symmetry.Apply(at), 1, state)
	}
	return testkit.Must(builder.Grid(grid.Rule()))
}

var headings = map[string]image.Point{
	"upper left": {X: 1, Y: 1}, "upper right": {X: -1, Y: 1},
	"lower left": {X: 1, Y: -1}, "lower right": {X: -1, Y: -1},
}

// glidersAt yields one on each lane that crosses an area, well outside that, so many generations late.
func glidersAt(t *testing.T, area image.Rectangle, heading image.Point, delays int) iter.Seq[engine.Grid] {
	glider := testkit.Read(t, "bo$2bo$3o!").Board.(engine.Grid)
	if heading.X < 0 {
		glider = glider.FlipX()
	}
	if heading.Y < 0 {
		glider = glider.FlipY()
	}
	span := (area.Dx()+area.Dy())/2 + 4
	start := area.Min.Add(area.Size().Div(2)).Sub(heading.Mul(span + delays/4))
	return func(yield func(engine.Grid) bool) {
		for delay := range delays {
			phase := testkit.Must(advanced(t, glider, delay).WithGeneration(0))
			for lane := -span; lane <= span; lane++ {
				if !yield(testkit.Must(phase.Translate(start.Add(image.Pt(lane, 0))))) {
					return
				}
			}
		}
	}
}

// leftBeside is what a glider leaves beside a part that it has not harmed, or false if it has.
func leftBeside(t *testing.T, part, glider engine.Grid) (engine.Grid, bool) {
	const longEnough = 720 // A multiple of each part's period.
	later := advanced(t, part.Overlay(glider), longEnough)
	return later.Xor(part), later.Overlay(part).SameCells(later)
}

func reflects(t *testing.T, p patterns.Pattern, n []int) bool {
	description, part := strings.Join(p.Comments, " "), p.Board.(engine.Grid)
	period, _ := repeat(t, p)
	if period > 1 && !strings.Contains(description, fmt.Sprint("period ", period)) {
		return false
	}
	for corner, heading := range headings {
		if strings.Contains(description, "from the") && !strings.Contains(description, "from the "+corner) {
			continue
		}
		for glider := range glidersAt(t, part.Bounds(), heading, period) {
			left, isWhole := leftBeside(t, part, glider)
			if !isWhole || population(left) != 5 {
				continue
			}
			out := advanced(t, left, 4).Bounds().Min.Sub(left.Bounds().Min)
			isGlider := out.X*out.X+out.Y*out.Y == 2
			if angle := 90 - 45*(out.X*heading.X+out.Y*heading.Y); isGlider && angle == n[0] {
				return true
			}
		}
	}
	return false
}

func TestTheEatersEatAGlider(t *testing.T) {
	for name, least := range map[string]int{"eater": 1, "eater-2": 4, "eater-3": 1, "eater-5": 2} {
		eater, lanes := testkit.Open(t, name).Board.(engine.Grid), 0
		for _, heading := range headings {
			for glider := range glidersAt(t, eater.Bounds(), heading, 1) {
				if left, isWhole := leftBeside(t, eater, glider); isWhole && left.IsEmpty() {
					lanes++
				}
			}
		}
		if lanes < least {
			t.Errorf("%s eats on %d lanes", name, lanes)
		}
	}
}

// A Herschel is found with the symmetry that makes it of the library's.
type herschel struct {
	cells    engine.Grid
	symmetry engine.Symmetry
}

func herschelsIn(t *testing.T, grid engine.Grid) (found []herschel) {
	for _, symmetry := range engine.Life.Symmetries() {
		form := turned(testkit.Open(t, "herschel").Board.(engine.Grid), symmetry)
		var first image.Point
		for first = range form.Cells() {
			break
		}
		for at := range grid.Cells() {
			cells := testkit.Must(form.Translate(at.Sub(first)))
			if grid.Crop(cells.Bounds()).SameCells(cells) {
				found = append(found, herschel{cells: cells, symmetry: symmetry})
			}
		}
	}
	return found
}

// turnOf words the way from one Herschel to another, of which the first flies along its short side.
func turnOf(in, out herschel) string {
	ahead, aside := image.Pt(1, 0), image.Pt(0, 1)
	cross := func(a, b image.Point) int { return a.X*b.Y - a.Y*b.X }
	from, to := in.symmetry.Apply(ahead), out.symmetry.Apply(ahead)
	isMirrored := cross(from, in.symmetry.Apply(aside)) != cross(to, out.symmetry.Apply(aside))
	switch {
	case from == to && isMirrored:
		return "onward, mirrored"
	case isMirrored:
		return "some other way"
	case from == to:
		return "straight on"
	case cross(from, to) > 0:
		return "to the right"
	case cross(from, to) < 0:
		return "to the left"
	}
	return "half a turn"
}

// conducts holds if the conduit is whole again some time after its output has been taken away.
func conducts(t *testing.T, p patterns.Pattern, n []int) bool {
	start, later := p.Board.(engine.Grid), after(t, p, n[0])
	inputs := herschelsIn(t, start)
	// A glider is well on its way by then, and has not arrived.
	soon := advanced(t, start, 12)
	fixtures := start.Overlay(soon).Xor(start.Xor(soon))
	if len(inputs) > 0 {
		fixtures = start.Xor(inputs[0].cells)
	}
	return slices.ContainsFunc(herschelsIn(t, later), func(out herschel) bool {
		rest := advanced(t, later.Xor(out.cells), 400)
		isAsSaid := len(inputs) == 0 || strings.Contains(strings.Join(p.Comments, " "), turnOf(inputs[0], out))
		return isAsSaid && rest.Overlay(fixtures).SameCells(rest)
	})
}

func leavesItsObjects(t *testing.T, p patterns.Pattern, n []int) bool {
	found := testkit.Must(analysis.Identify(t.Context(), p.Board, analysis.Options{Known: commonObjects(t)}))
	said := regexp.MustCompile(`leave (.*) after`).FindStringSubmatch(strings.Join(p.Comments, " "))[1]
	terms := regexp.MustCompile(`, | and `).Split(said, -1)
	for _, tally := range found.Census {
		isIt := regexp.MustCompile(fmt.Sprintf(`^%d %ss$`, tally.Count, tally.Name))
		if tally.Count == 1 {
			isIt = regexp.MustCompile(`^an? ` + tally.Name + `$`)
		}
		if !slices.ContainsFunc(terms, isIt.MatchString) {
			return false
		}
	}
	return len(terms) == len(found.Census) && *found.Lifespan == int64(n[0])
}

func commonObjects(t *testing.T) (known []analysis.Known) {
	for name := range strings.FieldsSeq("block blinker beehive loaf boat tub pond ship eater glider") {
		known = append(known, analysis.Known{Name: name, Grid: testkit.Open(t, name).Board.(engine.Grid)})
	}
	return known
}

func TestTheLibraryHasEachOfThe71CollisionsOfTwoGliders(t *testing.T) {
	const beforeContact = 4
	seen := map[string]string{}
	for _, entry := range library.Entries() {
		if entry.Category != "collision" {
			continue
		}
		p := testkit.Must(patterns.OpenEntry(t.Context(), entry))
		for n := range beforeContact + 1 {
			if population(after(t, p, n)) != 10 {
				t.Errorf("%s is not two gliders at generation %d", entry.Name, n)
			}
		}
		var forms []string
		for _, symmetry := range engine.Life.Symmetries() {
			form := testkit.Tight(turned(after(t, p, beforeContact), symmetry))
			forms = append(forms, testkit.Written(t, patterns.Pattern{Board: form}, patterns.RLE))
		}
		seen[slices.Min(forms)] = entry.Name
	}
	if len(seen) != 71 {
		t.Errorf("there are %d", len(seen))
	}
}
