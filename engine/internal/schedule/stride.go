package schedule

import "math/bits"

// Work is counted in squares, of which HashLife does some millions a second.
const (
	// A jump of fewer than briskSquares is always followed by a longer one.
	briskSquares = 1 << 16
	// So is one in which more than one square in wasteParts was curbed.
	wasteParts = 8
	// A jump is given up once it has taken stalledSquares, and stalledRise times as many as the one before.
	stalledSquares = 1 << 21
	stalledRise    = 8
)

// stride sizes the jumps of play. Nothing shows until a jump is done, so it should be short.
//
// A short jump works out the same small squares as a long one. All that it wastes is the work on the large
// squares, whose futures it curbs. So the stride is the shortest that keeps those to a small part of the whole.
type stride struct {
	// step is that of the jump in hand, as a power of two.
	step int
	// squares is its work so far, with the curbed ones among them.
	squares, curbed int
	// lastSquares is the work of the last whole jump, or 0 before the first.
	lastSquares int
}

// plan gives the step of a jump of no more than so many generations. One that is under way carries on.
func (s *stride) plan(left int64) int {
	if s.stalled() {
		s.begin(s.step / 2)
	}
	if longest := bits.Len64(uint64(left)) - 1; longest < s.step {
		s.begin(longest)
	}
	return s.step
}

// stalled holds where a pattern has come to life in the middle of a long jump. Its finished squares are not lost.
func (s *stride) stalled() bool {
	return s.lastSquares > 0 && s.squares > max(stalledSquares, stalledRise*s.lastSquares)
}

func (s *stride) begin(step int) {
	s.step = max(0, step)
	s.squares, s.curbed = 0, 0
}

func (s *stride) add(squares, curbed int) {
	s.squares += squares
	s.curbed += curbed
}

func (s *stride) jumped() {
	s.lastSquares = max(1, s.squares)
	switch waste := wasteParts * s.curbed; {
	case s.squares < briskSquares || waste > s.squares:
		s.begin(s.step + 1)
	case s.squares > 4*briskSquares && 4*waste < s.squares:
		s.begin(s.step - 1)
	default:
		s.begin(s.step)
	}
}
