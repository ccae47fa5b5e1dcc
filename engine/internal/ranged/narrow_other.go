//go:build purego || !amd64

package ranged

func slideRow(counts, values []uint8, entering, leaving []int) {
	slideByWords(counts, values, entering, leaving)
}

func (p *Program) decideRow(next, states, counts []uint8, sets *countSets) {
	p.decideByCells(next, states, counts, sets)
}
