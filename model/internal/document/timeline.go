package document

import (
	"cmp"
	"math"
	"slices"
	"time"

	"cellwire/engine"
)

const (
	// checkpointInterval is the work between checkpoints, and so about the longest replay of a short step back.
	checkpointInterval = 15 * time.Millisecond
	// workPerCost keeps dear checkpoints to a tenth of the time.
	workPerCost    = 10
	maxCheckpoints = 48
)

// timeline holds boards that one run has passed, oldest first.
type timeline struct {
	run         int
	checkpoints []engine.Board
	// work is the time spent since the last checkpoint, and cost what that one took to make.
	work, cost time.Duration
}

// interval is the work after which the next checkpoint is due.
func (t *timeline) interval() time.Duration { return max(checkpointInterval, workPerCost*t.cost) }

func (t *timeline) search(generation int64) (index int, found bool) {
	return slices.BinarySearchFunc(t.checkpoints, generation, func(board engine.Board, generation int64) int {
		return cmp.Compare(board.Generation(), generation)
	})
}

func (t *timeline) has(generation int64) bool {
	_, found := t.search(generation)
	return found
}

func (t *timeline) latestUpTo(generation int64) (board engine.Board, found bool) {
	firstLater, _ := t.search(generation + 1)
	if firstLater == 0 {
		return nil, false
	}
	return t.checkpoints[firstLater-1], true
}

func (t *timeline) before(generation int64) []engine.Board {
	end, _ := t.search(generation)
	return slices.Clone(t.checkpoints[:end])
}

func (t *timeline) add(present engine.Board) {
	index, _ := t.search(present.Generation())
	t.checkpoints = slices.Insert(t.checkpoints, index, present)
	if len(t.checkpoints) > maxCheckpoints {
		t.dropOne(present.Generation())
	}
}

// dropOne keeps checkpoints dense near the present and sparse far from it: it
// drops the one that leaves the smallest gap for its distance.
func (t *timeline) dropOne(present int64) {
	least := 0
	leastWorth := math.Inf(1)
	for i := 1; i < len(t.checkpoints)-1; i++ {
		gap := t.checkpoints[i+1].Generation() - t.checkpoints[i-1].Generation()
		distance := math.Abs(float64(present - t.checkpoints[i].Generation()))
		if worth := float64(gap) / distance; worth < leastWorth {
			least = i
			leastWorth = worth
		}
	}
	t.checkpoints = slices.Delete(t.checkpoints, least, least+1)
}
