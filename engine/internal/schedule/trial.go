package schedule

import "math/bits"

// The rough seconds that one tile takes. Only the first is measured later.
const (
	stepSeconds = 30e-9
	loadSeconds = 0.5e-6
	// switchSeconds hands it from one stepper to the other, and warmingSeconds warms HashLife up on it.
	switchSeconds  = 1.5e-6
	warmingSeconds = 40e-6
)

const (
	// trialShare of a run's time may be lost on trials of HashLife.
	trialShare = 0.15
	// leastTrial is the seconds of the shortest trial.
	leastTrial = 300e-6
	// switchesPerTrial is how many times the cost of handing over a trial must be granted.
	switchesPerTrial = 3
	// longestLoad is the seconds of loading tiles beyond which HashLife goes first.
	longestLoad = 1
	// longestOpeningStep bounds the first jump of a trial, as a power of two.
	longestOpeningStep = 12
	// recountEvery times the time of a count passes before the next.
	recountEvery = 20
	// safeLead is how many times faster HashLife must be for the tiles' exact cost not to matter.
	safeLead = 100
)

// account is HashLife's, in seconds.
type account struct {
	onTrial bool
	// granted is the credit that the last trial began with.
	granted, credit float64
	// pending is what the jump in hand will earn.
	pending float64
	// earned is the sum of all jumps, and lost that of all failed trials.
	earned, lost float64
}

func (r *Referee) judge(s Situation) Stepper {
	if !s.OnTiles && r.worthRecounting() {
		r.recount(s.CountOccupied)
	}
	if r.account.onTrial {
		r.reviewTrial()
	} else {
		r.considerTrial(s)
	}
	if r.account.onTrial {
		return HashLife
	}
	return Tiles
}

func (r *Referee) worthRecounting() bool {
	farAhead := r.account.onTrial && r.account.earned > safeLead*r.spent
	return r.spent >= r.recountAt && !farAhead
}

// recount improves the guess at what the tiles would cost.
func (r *Referee) recount(countOccupied func() float64) {
	began := r.clock()
	occupied := countOccupied()
	took := r.clock() - began
	if r.spent == 0 {
		r.awake = occupied
	} else if r.occupied > 0 {
		r.awake *= occupied / r.occupied
	}
	r.occupied = occupied
	r.recountAt = r.spent + recountEvery*took.Seconds()
}

// reviewTrial ends a trial that is out of credit. A jump that was only interrupted may yet earn what it has cost.
func (r *Referee) reviewTrial() {
	a := &r.account
	if a.credit+a.pending <= 0 {
		a.onTrial = false
		a.lost = a.lost + a.granted - a.credit
	}
}

// considerTrial begins a trial if the run can afford one that is long enough to tell.
func (r *Referee) considerTrial(s Situation) {
	grant := r.affordable(s.Left)
	least := r.shortestTrial(s)
	loading := r.occupied * loadSeconds
	if !s.OnTiles && r.spent == 0 && loading > longestLoad {
		// So many tiles can only come from a tree that repeats itself.
		grant = max(grant, loading)
		least = 0
	}
	// Each jump walks the whole pattern, so short ones are dear: the tiles first leave a round number.
	firstJump := r.stretch(grant / 2)
	ready := s.Left%firstJump == 0 || loading > grant/2
	if grant < least || !ready || s.Loading {
		return
	}
	r.account.onTrial = true
	r.account.granted = grant
	r.account.credit = grant
	r.step = max(firstStep, min(bits.TrailingZeros64(uint64(firstJump)), longestOpeningStep))
}

// affordable is what is left of the trials' share of the whole run.
func (r *Referee) affordable(left int64) float64 {
	ahead := r.onTiles(left)
	if r.account.lost > 0 {
		ahead /= 2 // Chaos, which is what HashLife loses on, tends to calm down.
	}
	return trialShare*(r.spent+ahead) - r.account.lost
}

// shortestTrial is never shorter than the last, since a short one may never warm up.
func (r *Referee) shortestTrial(s Situation) float64 {
	switching := switchesPerTrial * switchSeconds * float64(s.Tiles)
	return max(leastTrial, r.account.granted, warmingSeconds*r.awake, switching)
}

// settleJump ends a turn of HashLife that did some generations, or left them unfinished.
func (r *Referee) settleJump(done, unfinished int64) {
	took := r.endTurn()
	a := &r.account
	a.pending = r.onTiles(unfinished)
	a.earned += r.onTiles(done)
	// Old winnings are capped, so that a pattern that turns chaotic is soon handed back.
	a.credit = min(a.credit+r.onTiles(done)-took, max(a.granted, r.spent))
}
