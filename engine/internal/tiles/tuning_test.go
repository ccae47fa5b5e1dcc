package tiles

import (
	"math"
	"slices"
	"testing"
	"time"

	"cellwire/engine/internal/kernel"
)

// blocksOf makes a block for each count, with so many tiles awake.
func blocksOf(counts ...int) (blocks []*block, tiles int) {
	for _, count := range counts {
		blocks = append(blocks, &block{awake: kernel.TileSet(1)<<count - 1})
		tiles += count
	}
	return blocks, tiles
}

func TestSharesFollowThePortionsAndLeaveNoBlockOut(t *testing.T) {
	for _, c := range []struct {
		portions     portions
		counts, want []int
	}{
		{portions: equalPortions(2), counts: []int{10, 10, 10, 10}, want: []int{20, 20}},
		{portions: portions{0.75, 0.25}, counts: []int{10, 10, 10, 10}, want: []int{30, 10}},
		{portions: equalPortions(2), counts: []int{60, 2, 2}, want: []int{60, 4}},
		{portions: equalPortions(3), counts: []int{1, 64, 1}, want: []int{1, 64, 1}},
	} {
		blocks, tiles := blocksOf(c.counts...)
		shares := c.portions.divide(blocks, tiles)
		var got []int
		var dealt []*block
		for i := range shares {
			got = append(got, shares[i].tiles)
			dealt = append(dealt, shares[i].blocks...)
		}
		if !slices.Equal(got, c.want) || !slices.Equal(dealt, blocks) {
			t.Errorf("%v of %v: got %v, want %v", c.portions, c.counts, got, c.want)
		}
	}
}

func TestASlowThreadSlowlyGetsLess(t *testing.T) {
	p := equalPortions(2)
	blocks, tiles := blocksOf(slices.Repeat([]int{10}, 100)...)
	for round := range 1000 {
		shares := p.divide(blocks, tiles)
		shares[0].took = time.Duration(shares[0].tiles) * 10
		shares[1].took = time.Duration(shares[1].tiles) * 30
		p.follow(shares)
		if round == 0 && p[0] > 0.51 {
			t.Errorf("one round moved the portions to %v", p)
		}
	}
	if math.Abs(p[0]-0.75) > 0.01 || math.Abs(p[0]+p[1]-1) > 1e-9 {
		t.Errorf("a thread three times as fast got %v", p)
	}
}

// aloneCost is the time of a tile on one thread.
const aloneCost = 30 * time.Nanosecond

// play runs one cycle of turns, at another cost on several threads, and counts the turns on those.
func (t *threadTrial) play(togetherCost time.Duration) (turnsTogether int) {
	for range trialEvery {
		way := t.next()
		cost := aloneCost
		if way == together {
			cost = togetherCost
			turnsTogether++
		}
		t.record(way, leastTimed, cost*leastTimed)
	}
	return turnsTogether
}

func TestThreadsAreUsedWhileTheyPay(t *testing.T) {
	var trial threadTrial
	if got := trial.play(20); got != trialEvery-trialTurns {
		t.Errorf("threads that pay got %d turns", got)
	}
	trial.play(60)
	if got := trial.play(60); got != trialTurns {
		t.Errorf("threads that do not pay got %d turns", got)
	}
	trial.play(15)
	if got := trial.play(15); got != trialEvery-trialTurns {
		t.Errorf("threads that pay again got %d turns", got)
	}
}

func TestOneStalledTurnDoesNotEndThreading(t *testing.T) {
	var trial threadTrial
	trial.play(16)
	trial.record(together, leastTimed, time.Second)
	if trial.next() != together {
		t.Errorf("the costs are %v", trial.perTile)
	}
}
