package analysis

import (
	"crypto/md5"
	"fmt"
	"math"
	"math/big"

	"cellwire/engine"
)

// linearGrowth is Catagolue's code for steady growth that has no better one.
const linearGrowth = "zz_LINEAR"

type sample struct{ age, population int64 }

// mayGrowEvenly takes three samples or more. It spares most patterns the dear search for a beat.
func mayGrowEvenly(course []sample) bool {
	// flicker is how many cells an engine may have more in one phase than in another.
	const flicker = 1000
	a, b, c := course[len(course)-3], course[len(course)-2], course[len(course)-1]
	gain := float64(c.population - b.population)
	expected := float64(b.population-a.population) / float64(b.age-a.age) * float64(c.age-b.age)
	return gain > 0 && math.Abs(gain-expected) <= flicker+gain/8
}

// A history is the populations of successive generations.
type history []int64

func populationOf(grid engine.Grid) int64 { return grid.Census().Population.Int64() }

// isWithin reports whether a grid has at most so many cells.
func isWithin(grid engine.Grid, cells int64) bool {
	return grid.Census().Population.Cmp(big.NewInt(cells)) <= 0
}

func (e *evolver) historyOf(grid engine.Grid, generations int64) history {
	h := history{populationOf(grid)}
	eachGeneration(e, grid, generations, func(_ int64, later engine.Grid) bool {
		h = append(h, populationOf(later))
		return true
	})
	return h
}

// gains is how much the population grows from each generation to so many later.
func (h history) gains(generations int) (gains history) {
	for t := generations; t < len(h); t++ {
		gains = append(gains, h[t]-h[t-generations])
	}
	return gains
}

// beat is the fewest generations in which the population gains as much as in the next so many, or 0.
func (h history) beat(longest int) int {
	isBeat := func(beat int) bool {
		for t := 2 * beat; t < len(h); t++ {
			if h[t]-h[t-beat] != h[t-beat]-h[t-2*beat] {
				return false
			}
		}
		return 2*beat < len(h)
	}
	for beat := 1; beat <= longest; beat++ {
		if isBeat(beat) {
			return beat
		}
	}
	return 0
}

// period takes a history that is known to repeat within its first half.
func (h history) period() int {
	for period := 1; ; period++ {
		repeats := true
		for t := period; t < len(h) && repeats; t++ {
			repeats = h[t] == h[t-period]
		}
		if repeats {
			return period
		}
	}
}

// growthCode is Catagolue's code for a grid whose beat is at most so long. It is empty unless the grid grows.
func (e *evolver) growthCode(grid engine.Grid, longestBeat int64) string {
	h := e.historyOf(grid, 3*longestBeat)
	beat := h.beat(int(longestBeat))
	if beat == 0 {
		return linearGrowth
	}
	ripple := h.gains(beat).period()
	var sum, squares, cubes int64
	for _, gain := range h.gains(ripple)[:beat] {
		sum += gain
		squares += gain * gain
		cubes += gain * gain * gain
	}
	if sum <= 0 {
		return ""
	}
	return fmt.Sprintf("yl%d_%d_%d_%x", beat, ripple, sum, md5.Sum(fmt.Appendf(nil, "%d#%d", squares, cubes)))
}
