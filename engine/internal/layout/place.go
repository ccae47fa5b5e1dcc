package layout

import "math"

// clearance is the empty rows between two items, which lets wires slant side by side.
const clearance = 2

// pull is where an item would like its top, summed over some wires.
type pull struct{ sum, wires float64 }

func (p *pull) add(top int) {
	p.sum += float64(top)
	p.wires++
}

func (p pull) mean() float64 { return p.sum / p.wires }

func (c column) row(p pin) int { return c[p.item].top + p.row }

func (c column) leastHeight() (height int) {
	for _, it := range c {
		height += it.size.Y + clearance
	}
	return height
}

// place gives each item its row. Sweeps from both ends keep wires straight wherever there is room.
func place(columns []column) {
	const sweeps = 3
	height := 0
	for _, c := range columns {
		height = max(height, c.leastHeight())
	}
	height += height/8 + 2
	spare := (height - columns[0].leastHeight()) / 2
	for i := range columns[0] {
		columns[0][i].top = spare + i*(1+clearance)
	}
	for sweep := range sweeps {
		for i := len(columns) - 1; i > 0 && sweep > 0; i-- {
			columns[i-1].settle(pullsFromRight(columns[i-1], columns[i]), height)
		}
		for i := 1; i < len(columns); i++ {
			columns[i].settle(pullsFromLeft(columns[i-1], columns[i]), height)
		}
	}
}

func pullsFromLeft(left, right column) []pull {
	pulls := make([]pull, len(right))
	for i, it := range right {
		for input, from := range it.from {
			pulls[i].add(left.row(from) - it.inputs[input])
		}
	}
	return pulls
}

func pullsFromRight(left, right column) []pull {
	pulls := make([]pull, len(left))
	for _, it := range right {
		for input, from := range it.from {
			pulls[from.item].add(it.top + it.inputs[input] - from.row)
		}
	}
	return pulls
}

// settle brings the items as near to their pulls as their order allows: those that would overlap move as a block.
func (c column) settle(pulls []pull, height int) {
	type block struct {
		pull
		first, end int
	}
	var blocks []block
	offset := 0
	for i, it := range c {
		b := block{pull: pulls[i], first: i, end: i + 1}
		b.sum -= b.wires * float64(offset)
		c[i].top = offset
		offset += it.size.Y + clearance
		for len(blocks) > 0 {
			last := blocks[len(blocks)-1]
			if b.wires > 0 && last.wires > 0 && last.mean() <= b.mean() {
				break
			}
			b.sum, b.wires, b.first = b.sum+last.sum, b.wires+last.wires, last.first
			blocks = blocks[:len(blocks)-1]
		}
		blocks = append(blocks, b)
	}
	for _, b := range blocks {
		shift := int(math.Round(b.sum / max(b.wires, 1)))
		for i := b.first; i < b.end; i++ {
			c[i].top += min(max(shift, 0), height-offset)
		}
	}
}
