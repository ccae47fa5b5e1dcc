package patterns

import (
	"bytes"
	"fmt"
	"image"

	"cellwire/engine"
)

// runReader reads the run-length code that RLE and MCell share.
type runReader struct {
	source  *source
	rule    gollyRule
	builder *engine.Builder
	// strip gathers short runs, so that the builder gets 64 cells at a time.
	strip engine.Strip
	// at counts from origin, which is the first cell.
	origin, at image.Point
	count      int
	// capitals is set for two-state runs that were typed as B and O.
	capitals, ruleStated, ended bool
}

func newRunReader(s *source, rule gollyRule, ruleStated bool, offset int) *runReader {
	r := &runReader{source: s, rule: rule, builder: s.builder(), ruleStated: ruleStated}
	runs, _, _ := bytes.Cut(s.text[offset:], []byte("!"))
	has := func(letter byte) bool { return bytes.IndexByte(runs, letter) >= 0 }
	if hint := s.options.Rule; !ruleStated && hint != nil && hint.IsWireWorld() && (has('B') || has('C')) {
		r.rule.rule = engine.WireWorld
	}
	r.capitals = r.rule.rule.Ink() == engine.Alive && !rule.history && has('O') && !has('o') && !has('A') && !has('#')
	return r
}

// startAt places the first cell.
func (r *runReader) startAt(origin image.Point) { r.origin, r.strip.At = origin, origin }

func (r *runReader) read(offset, end int) error {
	s := r.source
	for ; offset < end && !r.ended; offset++ {
		offset = r.readPlainRuns(offset, min(end, offset+1<<16))
		if !s.proceed(offset) {
			return s.err
		}
		if offset == end {
			break
		}
		var err error
		if offset, err = r.readSymbol(offset); err != nil {
			return err
		}
		if err := r.builder.Err(); err != nil {
			return s.errorAt(offset, "the cells here: %w", err)
		}
	}
	return nil
}

// readPlainRuns is the fast path: counts, b and o that stay inside the strip.
// It has no branch on the symbol, since a soup's symbols cannot be predicted.
func (r *runReader) readPlainRuns(offset, end int) int {
	start := r.strip.At.X - r.origin.X
	x, count, word := r.at.X-start, r.count, r.strip.Low
	for text := r.source.text[:end]; offset < len(text) && count < 64; offset++ {
		class := &runClasses[text[offset]]
		next := x + max(count, 1)&class.run
		if next > class.limit {
			if class.limit < 0 || x == 0 || r.at.X > engine.Limit {
				break
			}
			// The strip is full: start another, and read the symbol again.
			r.strip.Low = word
			r.builder.Add(r.strip)
			r.strip.At.X += x
			start, x, word, offset = start+x, 0, 0, offset-1
			continue
		}
		word |= (1<<(next&63) - 1<<(x&63)) & class.alive
		x, count = next, count*class.scale+class.digit
	}
	r.at.X, r.count, r.strip.Low = start+x, count, word
	return offset
}

type runClass struct {
	// limit is how far into the strip the symbol may reach: -1 leaves the fast path.
	limit, run, scale, digit int
	alive                    uint64
}

var runClasses = func() (classes [256]runClass) {
	for symbol := range classes {
		classes[symbol].limit = -1
	}
	for digit := range 10 {
		classes['0'+digit] = runClass{limit: 63, scale: 10, digit: digit}
	}
	classes['\n'] = runClass{limit: 63, scale: 1}
	classes['b'] = runClass{limit: 63, run: -1}
	classes['.'] = classes['b']
	classes['o'] = runClass{limit: 63, run: -1, alive: 1<<64 - 1}
	return classes
}()

// readSymbol reads any symbol, and returns the offset of its last byte.
func (r *runReader) readSymbol(offset int) (int, error) {
	s := r.source
	symbol, number := s.text[offset], 0
	if r.capitals && (symbol == 'B' || symbol == 'O') {
		symbol += 'a' - 'A'
	}
	switch {
	case symbol == ' ' || symbol == '\t' || symbol == '\n':
		return offset, nil
	case '0' <= symbol && symbol <= '9':
		if r.count > 2*engine.Limit/10 {
			return offset, s.errorAt(offset, "this count is %w", engine.ErrRange)
		}
		r.count = r.count*10 + int(symbol-'0')
		return offset, nil
	case symbol == '!':
		r.ended, r.count = true, 0
		return offset, nil
	case symbol == '#' && len(bytes.TrimSpace(s.text[s.lineStart(offset):offset])) == 0:
		end := s.lineEndAt(offset)
		s.hashComment(line{s.text[offset:end], offset})
		return end - 1, nil
	case symbol == '$':
		return offset, r.moveTo(offset, image.Pt(0, r.at.Y+max(r.count, 1)))
	case symbol == 'b' || symbol == '.':
	case 'A' <= symbol && symbol <= 'X':
		number = int(symbol-'A') + 1
	case 'p' <= symbol && symbol <= 'y' && offset+1 < len(s.text) && 'A' <= s.text[offset+1] && s.text[offset+1] <= 'X':
		number = int(symbol-'o')*24 + int(s.text[offset+1]-'A') + 1
	case symbol == 'o' || symbol == 'x' || symbol == 'y':
		number = 1
	default:
		return offset, s.errorAt(offset, "%q has no meaning in a run-length pattern, which is made of counts, b, o, $ and a final !", s.symbolAt(offset))
	}
	return offset, r.addRun(offset, number)
}

func (r *runReader) addRun(offset, number int) error {
	state, ok := r.rule.state(r.source, number)
	if !ok && r.ruleStated {
		return r.source.errorAt(offset, "%q is state %d, which the rule %v does not have", r.source.symbolAt(offset), number, r.rule.rule)
	} else if !ok {
		return r.source.errorAt(offset, "%w", Remedy{RuleOption, "wireworld", "reads it as a circuit"}.mends(fmt.Errorf("%q is state %d, but no rule is stated", r.source.symbolAt(offset), number)))
	}
	length := max(r.count, 1)
	r.builder.Run(r.at.Add(r.origin), length, state)
	return r.moveTo(offset, r.at.Add(image.Pt(length, 0)))
}

func (r *runReader) moveTo(offset int, to image.Point) error {
	if max(to.X, to.Y) > 2*engine.Limit+1 {
		return r.source.errorAt(offset, "this run ends %w", engine.ErrRange)
	}
	r.builder.Add(r.strip)
	r.strip, r.at, r.count = engine.Strip{At: to.Add(r.origin)}, to, 0
	return nil
}

func (r *runReader) finish() (engine.Grid, error) {
	if r.count != 0 {
		return engine.Grid{}, r.source.errorAt(len(bytes.TrimRight(r.source.text, " \t\n"))-1, "the pattern ends in the middle of a count, so it is cut short")
	}
	r.builder.Add(r.strip)
	return r.builder.Grid(r.rule.rule)
}
