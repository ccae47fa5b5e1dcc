package engine

import (
	"math"
	"math/bits"
	"time"

	"cellwire/engine/internal/tree"
)

const (
	// trialShare of a run's time may be lost on trials of HashLife.
	trialShare = 0.15
	// The rough seconds a tile to step it, load it, hand it over, and warm HashLife up on it. Only the first is measured later.
	stepSeconds, loadSeconds, switchSeconds, warmingSeconds = 30e-9, 0.5e-6, 1.5e-6, 40e-6
	leastTrial                                              = 300e-6
)

// referee chooses between tiles and HashLife by the clock.
//
// The tiles' cost is steady and easy to foresee, but HashLife's can only be
// found by trying, and falls as it warms up. So HashLife runs on credit: a
// trial grants some, every second that it runs takes some, and every generation
// earns what the tiles would have needed. When none is left, the tiles take over.
// All times are in seconds.
type referee struct {
	// perTile is the time of one tile's step, and awake the tiles that step in a generation.
	perTile, awake float64
	// occupied counts the tiles of HashLife's tree. While it runs, awake is taken to grow in proportion.
	occupied  float64
	tilesFull bool

	onTrial bool
	// pending is what the jump in hand will earn.
	credit, pending            float64
	spent, lost, trial, earned float64
	// recountAt is when, in spent, HashLife's tree is worth counting again.
	recountAt float64
}

func newReferee() referee { return referee{perTile: stepSeconds} }

// perGeneration is what the tiles need.
func (r *referee) perGeneration() float64 { return r.perTile * (1 + r.awake) }

func (r *referee) tilesIn(d time.Duration) int { return int(d.Seconds()/r.perTile) + 1 }

func (r *referee) wantsHashLife(s *gridSimulation, left int64) bool {
	if r.tilesFull {
		return true
	}
	if s.field == nil && r.spent >= r.recountAt && !r.hopeless() {
		began := time.Now()
		occupied := s.grid.cells.Squares(tree.TileLevel)
		if r.spent == 0 {
			r.awake = occupied
		} else if r.occupied > 0 {
			r.awake *= occupied / r.occupied
		}
		r.occupied = occupied
		r.recountAt = r.spent + 20*time.Since(began).Seconds()
	}
	// A jump that was only interrupted may yet earn what it has cost.
	if r.onTrial && r.credit+r.pending > 0 {
		return true
	}
	if r.onTrial {
		r.onTrial, r.lost = false, r.lost+r.trial-r.credit
		return false
	}
	// No trial is shorter than the last, since a short one may never warm up.
	least := max(leastTrial, r.trial, warmingSeconds*r.awake)
	if s.field != nil {
		least = max(least, 3*switchSeconds*float64(s.field.Tiles()))
	}
	ahead := float64(left) * r.perGeneration()
	if r.lost > 0 {
		ahead /= 2 // Chaos, which is what HashLife loses on, tends to calm down.
	}
	grant := trialShare*(r.spent+ahead) - r.lost
	if s.field == nil && r.spent == 0 && r.occupied*loadSeconds > 1 {
		// So many tiles can only come from a tree that repeats itself.
		grant, least = max(grant, r.occupied*loadSeconds), 0
	}
	// Each jump walks the whole pattern, so short ones are dear: the tiles first leave a round number.
	round := left%r.stretch(grant/2) == 0 || r.occupied*loadSeconds > grant/2
	if grant >= least && round && (s.field == nil || s.field.Loaded()) {
		r.onTrial, r.credit, r.trial = true, grant, grant
		s.step = max(firstStep, min(bits.Len64(uint64(r.stretch(grant/2)))-1, 12))
	}
	return r.onTrial
}

// stretch is a power of two of generations that the tiles run in about so many seconds, or in a slice if that is less.
func (r *referee) stretch(seconds float64) int64 {
	return 1 << bits.Len64(uint64(max(0, min(seconds, tileSlice.Seconds()))/r.perGeneration()/2))
}

// hopeless reports whether HashLife is so far ahead that a better guess at the tiles' cost is not worth a walk of the tree.
func (r *referee) hopeless() bool { return r.onTrial && r.earned > 100*r.spent }

// patience is how long a jump may take before it has lost.
func (r *referee) patience(generations int64) time.Duration {
	if r.tilesFull {
		return math.MaxInt64
	}
	return time.Duration(min(r.credit+float64(generations)*r.perGeneration(), 1e9) * float64(time.Second))
}

func (r *referee) jumped(generations, tried int64, took time.Duration) {
	r.pending = float64(tried-generations) * r.perGeneration()
	r.spent += took.Seconds()
	r.earned += float64(generations) * r.perGeneration()
	// Old winnings are capped, so that a pattern that turns chaotic is soon handed back.
	r.credit = min(r.credit+float64(generations)*r.perGeneration()-took.Seconds(), max(r.trial, r.spent))
}

func (r *referee) stepped(generations int64, steps int, took time.Duration) {
	r.spent += took.Seconds()
	r.awake, r.occupied, r.recountAt = float64(steps)/float64(max(1, generations)), 0, 0
	if steps > 1000 {
		// One slice that the system held up must not move the estimate far.
		r.perTile = min((r.perTile+took.Seconds()/float64(steps))/2, 1.1*r.perTile)
	}
}
