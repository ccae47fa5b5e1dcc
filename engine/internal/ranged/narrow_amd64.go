//go:build !purego

package ranged

import "golang.org/x/sys/cpu"

//go:noescape
func slideAVX2(counts, values *uint8, lots int, entering, leaving *int, pairs int)

//go:noescape
func decideAVX2(next, states, counts *uint8, lots int, sets *countSets, stateCount int)

func slideRow(counts, values []uint8, entering, leaving []int) {
	if !cpu.X86.HasAVX2 || len(entering) == 0 {
		slideByWords(counts, values, entering, leaving)
		return
	}
	slideAVX2(&counts[0], &values[0], len(counts)/lot, &entering[0], &leaving[0], len(entering))
}

func (p *Program) decideRow(next, states, counts []uint8, sets *countSets) {
	done := 0
	if cpu.X86.HasAVX2 && len(next) >= lot {
		decideAVX2(&next[0], &states[0], &counts[0], len(next)/lot, sets, p.states)
		done = len(next) / lot * lot
	}
	p.decideByCells(next[done:], states[done:], counts[done:], sets)
}
