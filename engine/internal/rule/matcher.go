package rule

import (
	"errors"
	"iter"
	"math/bits"
	"slices"

	"cellwire/engine/internal/kernel"
)

// ErrTooLarge means that a table's transitions, written out, would not fit in memory.
var ErrTooLarge = errors.New("with its bound variables and symmetries written out, the table does not fit in memory")

// matcher is a @TABLE, with a case for each binding and arrangement of each transition.
type matcher struct {
	states int
	ring   ring
	// accepts has, for each 64 cases, then for the centre and each neighbour, and then for each state,
	// a bit for each case that accepts that state there.
	accepts    []uint64
	results    []uint8
	symmetries []string
}

// stateMask has a bit for each state.
type stateMask [MaxStates / 64]uint64

// A binding is a transition whose bound variables have their values.
type binding struct {
	// masks holds the states that the centre and each neighbour accept.
	masks [9]stateMask
	// neighbours numbers their masks, alike ones alike.
	neighbours arrangement
	result     uint8
}

// bindings yields those of a row in the order in which they are tried.
func (r row) bindings() iter.Seq[*binding] {
	return func(yield func(*binding) bool) {
		var b binding
		cells, result := r.items[:len(r.items)-1], r.items[len(r.items)-1]
		for i, cell := range cells {
			for _, state := range cell.values {
				b.masks[i][state/64] |= 1 << (state % 64)
			}
		}
		b.result = result.values[0]
		chosen := make([]int, len(r.bound))
		for {
			for i, cell := range cells {
				if cell.isBound {
					state := cell.values[chosen[cell.bound]]
					b.masks[i] = stateMask{}
					b.masks[i][state/64] = 1 << (state % 64)
				}
			}
			if result.isBound {
				b.result = result.values[chosen[result.bound]]
			}
			for i := range cells[1:] {
				b.neighbours[i] = uint8(slices.Index(b.masks[1:], b.masks[1+i]))
			}
			if !yield(&b) || !r.chooseNext(chosen) {
				return
			}
		}
	}
}

// chooseNext counts on by one, the first variable fastest. It is false after the last binding.
func (r row) chooseNext(chosen []int) bool {
	for i := range chosen {
		chosen[i]++
		if chosen[i] < len(r.bound[i]) {
			return true
		}
		chosen[i] = 0
	}
	return false
}

// arranger remembers arrangements, of which a table has few kinds but may ask for millions.
type arranger struct {
	ring  ring
	known map[arrangementKind][]arrangement
}

type arrangementKind struct {
	symmetry string
	items    arrangement
}

func (a arranger) of(symmetry string, items arrangement) []arrangement {
	kind := arrangementKind{symmetry: symmetry, items: items}
	if a.known[kind] == nil {
		a.known[kind] = a.ring.arrangements(symmetry, items)
	}
	return a.known[kind]
}

// stride is the words of accepts for 64 cases.
func (m *matcher) stride() int { return (1 + len(m.ring.offsets)) * m.states }

// mostCases bounds the time of a match, which may go through all of them.
const mostCases = 1 << 23

// fill counts the cases before it makes any, so that a refusal is quick.
func (m *matcher) fill(rows []row, memory int64) error {
	// A quarter of the memory leaves room for the pattern.
	room := int(min(mostCases, memory/4/int64(m.stride()/8+2)))
	arrange := arranger{ring: m.ring, known: map[arrangementKind][]arrangement{}}
	cases := 0
	for _, r := range rows {
		bindings := 1.0
		for _, values := range r.bound {
			bindings *= float64(len(values))
		}
		for b := range r.bindings() {
			cases += len(arrange.of(r.symmetry, b.neighbours))
			if cases > room || bindings > float64(room) {
				return r.line.errorf("%w", ErrTooLarge)
			}
		}
	}
	m.accepts = make([]uint64, (cases+63)/64*m.stride())
	for _, r := range rows {
		if !slices.Contains(m.symmetries, r.symmetry) {
			m.symmetries = append(m.symmetries, r.symmetry)
		}
		for b := range r.bindings() {
			for _, arranged := range arrange.of(r.symmetry, b.neighbours) {
				m.add(b, arranged)
			}
		}
	}
	return nil
}

func (m *matcher) add(b *binding, arranged arrangement) {
	number := len(m.results)
	m.results = append(m.results, b.result)
	accept := func(position int, mask *stateMask) {
		words := m.accepts[number/64*m.stride()+position*m.states:]
		for i, states := range mask {
			for ; states != 0; states &= states - 1 {
				words[64*i+bits.TrailingZeros64(states)] |= 1 << (number % 64)
			}
		}
	}
	accept(0, &b.masks[0])
	for i := range m.ring.offsets {
		accept(1+i, &b.masks[1+arranged[i]])
	}
}

func (m *matcher) stateCount() int { return m.states }

func (m *matcher) neighbours() (set places) {
	for _, offset := range m.ring.offsets {
		set |= placeOf(offset)
	}
	return set
}

func (m *matcher) next(cell *kernel.Cell) uint8 {
	var buffer [8]int
	neighbours := buffer[:len(m.ring.offsets)]
	for i, offset := range m.ring.offsets {
		neighbours[i] = (1+i)*m.states + int(cell[indexOf(offset)])
	}
	state, stride := cell[kernel.Middle], m.stride()
	for first := 0; first < len(m.results); first += 64 {
		words := m.accepts[first/64*stride:]
		matches := words[state]
		for i := 0; matches != 0 && i < len(neighbours); i++ {
			matches &= words[neighbours[i]]
		}
		if matches != 0 {
			return m.results[first+bits.TrailingZeros64(matches)]
		}
	}
	return state
}

func (m *matcher) keeps(s Symmetry) bool {
	return !slices.ContainsFunc(m.symmetries, func(symmetry string) bool { return !m.ring.allows(symmetry, s) })
}
