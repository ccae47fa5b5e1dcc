package engine

import (
	"math"
	"time"

	"cellwire/engine/internal/tree"
)

const (
	// trialShare of a run's time may be lost on trials of HashLife.
	trialShare = 0.08
	// These seconds are first guesses. Only the cost of a step is measured later.
	stepSeconds, loadSeconds, switchSeconds = 30e-9, 0.5e-6, 1.5e-6
	leastTrial                              = 300e-6
)

// referee chooses between tiles and HashLife by the clock.
//
// The tiles' cost is steady and easy to foresee, but HashLife's can only be
// found by trying, and falls as it warms up. So HashLife runs on credit: a
// trial grants some, every second that it runs takes some, and every generation
// earns what the tiles would have needed. When none is left, the tiles take over.
// All times are in seconds.
type referee struct {
	// perTile is the time of one tile's step, and awake the share of tiles that step.
	perTile, awake float64
	tiles          float64
	tilesFull      bool

	onTrial bool
	// pending is what the jump in hand will earn.
	credit, pending    float64
	spent, lost, trial float64
	// recountAt is when, in spent, HashLife's tree is worth counting again.
	recountAt float64
}

func newReferee() referee { return referee{perTile: stepSeconds, awake: 1} }

// perGeneration is what the tiles need.
func (r *referee) perGeneration() float64 { return r.perTile * (1 + r.tiles*r.awake) }

func (r *referee) tilesIn(d time.Duration) int { return int(d.Seconds()/r.perTile) + 1 }

func (r *referee) wantsHashLife(s *gridSimulation, left int64) bool {
	if r.tilesFull {
		return true
	}
	if s.field == nil && r.spent >= r.recountAt {
		began := time.Now()
		r.tiles = s.grid.cells.Squares(tree.TileLevel)
		r.recountAt = r.spent + 20*time.Since(began).Seconds()
	}
	// A jump that was only interrupted may yet earn what it has cost.
	if r.onTrial && r.credit+r.pending > 0 {
		return true
	}
	if r.onTrial {
		r.onTrial, r.lost, s.step = false, r.lost+r.trial, firstStep
		return false
	}
	// Each trial is at least twice the last, since a short one may never warm up.
	least := max(leastTrial, 2*r.trial, 3*switchSeconds*r.tiles)
	grant := trialShare*(r.spent+float64(left)*r.perGeneration()) - r.lost
	if s.field == nil && r.spent == 0 && r.tiles*loadSeconds > 1 {
		// So many tiles can only come from a tree that repeats itself.
		grant, least = max(grant, r.tiles*loadSeconds), 0
	}
	if grant >= least && (s.field == nil || s.field.Loaded()) {
		r.onTrial, r.credit, r.trial = true, grant, grant
	}
	return r.onTrial
}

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
	// Old winnings are capped, so that a pattern that turns chaotic is soon handed back.
	r.credit = min(r.credit+float64(generations)*r.perGeneration()-took.Seconds(), max(r.trial, r.spent))
}

func (r *referee) stepped(generations int64, steps, tiles int, took time.Duration) {
	r.spent += took.Seconds()
	r.tiles, r.awake = float64(tiles), float64(steps)/max(1, float64(generations)*float64(tiles))
	if steps > 1000 {
		r.perTile = (r.perTile + took.Seconds()/float64(steps)) / 2
	}
}
