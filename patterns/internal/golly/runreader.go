package golly

import (
	"bytes"
	"image"
	"math"

	"cellwire/engine"
	"cellwire/patterns/internal/source"
)

const (
	stripWidth = 64
	// lastInStrip also masks a shift, which spares the compiler's check that it is below 64.
	lastInStrip = stripWidth - 1
)

// runReader reads the run-length code that RLE and MCell share.
type runReader struct {
	source  *source.Source
	world   world
	builder *engine.Builder
	// strip gathers short runs, so that the builder gets 64 cells at a time.
	strip engine.Strip
	// at counts from origin, which is the first cell.
	origin, at image.Point
	count      int
	// capitals is set for two-state runs that were typed as B and O.
	capitals    bool
	ruleGuessed bool
	// hasHeader is set where the text is surely RLE, so that an odd letter is a cell and no sign of prose.
	hasHeader bool
	// firstPrefix is the letter that adds 24 to a state.
	firstPrefix byte
	ended       bool
	// afterEnd is the offset that follows the final !, once the runs have ended.
	afterEnd int
}

func newRunReader(s *source.Source, w world, origin image.Point) *runReader {
	r := &runReader{source: s, world: w, builder: s.NewBuilder(), origin: origin, firstPrefix: rlePrefix}
	r.strip.At = origin
	return r
}

// read reads the runs between two offsets.
func (r *runReader) read(offset, end int) error {
	for offset < end && !r.ended {
		// Where b may be a prefix, the fast path would take it for a dead cell.
		if r.firstPrefix == rlePrefix {
			offset = r.readPlainRuns(offset, min(end, offset+source.Stride))
		}
		if err := r.source.Proceed(offset); err != nil {
			return err
		}
		if offset == end {
			break
		}
		if r.startsComment(offset) {
			comment := r.source.RestOfLine(offset)
			keepComment(r.source, comment)
			offset = comment.End()
			continue
		}
		if err := r.readSymbol(offset); err != nil {
			return err
		}
		if err := r.builder.Err(); err != nil {
			return r.source.ErrorAt(offset, "the cells here: %w", err)
		}
		if r.hasPrefix(offset) {
			offset++
		}
		offset++
	}
	return nil
}

func (r *runReader) startsComment(offset int) bool {
	s := r.source
	return s.Text[offset] == '#' && len(bytes.TrimSpace(s.Text[s.StartOfLine(offset):offset])) == 0
}

// plainSymbol says in numbers what a symbol does, so that the fast path need not branch on it.
type plainSymbol struct {
	// reach is how far into the strip the symbol may go. It is negative for one that the fast path does not read.
	reach int
	// runMask has every bit set for a symbol that makes a run.
	runMask int
	// The count becomes count*scale + digit.
	scale, digit int
	// aliveMask has every bit set for a run of live cells.
	aliveMask uint64
}

var plainSymbols = func() (table [256]plainSymbol) {
	for symbol := range table {
		table[symbol].reach = -1
	}
	for digit := range 10 {
		table['0'+digit] = plainSymbol{reach: lastInStrip, scale: 10, digit: digit}
	}
	table['\n'] = plainSymbol{reach: lastInStrip, scale: 1}
	table['b'] = plainSymbol{reach: lastInStrip, runMask: ^0}
	table['.'] = table['b']
	table['o'] = plainSymbol{reach: lastInStrip, runMask: ^0, aliveMask: math.MaxUint64}
	return table
}()

// readPlainRuns is the fast path: counts, b and o that stay inside a strip. It returns the offset that it stops at.
// It has no branch on the symbol, since a soup's symbols cannot be predicted.
func (r *runReader) readPlainRuns(offset, end int) int {
	text := r.source.Text[:end]
	stripStart := r.strip.At.X - r.origin.X
	x := r.at.X - stripStart
	count := r.count
	cells := r.strip.Low
	for offset < len(text) && count < stripWidth {
		symbol := &plainSymbols[text[offset]]
		length := max(count, 1) & symbol.runMask
		next := x + length
		if next > symbol.reach {
			if symbol.reach < 0 || x == 0 || r.at.X > engine.Limit {
				break
			}
			// The strip is full: start another, and read the symbol again.
			r.strip.Low = cells
			r.builder.Add(r.strip)
			r.strip.At.X += x
			stripStart += x
			x, cells = 0, 0
			continue
		}
		run := uint64(1)<<(next&lastInStrip) - uint64(1)<<(x&lastInStrip)
		cells |= run & symbol.aliveMask
		x = next
		count = count*symbol.scale + symbol.digit
		offset++
	}
	r.at.X = stripStart + x
	r.count = count
	r.strip.Low = cells
	return offset
}

// readSymbol reads any symbol.
func (r *runReader) readSymbol(offset int) error {
	s := r.source
	symbol := s.Text[offset]
	switch {
	case symbol == ' ' || symbol == '\t' || symbol == '\n':
		return nil
	case source.IsDigit(symbol):
		if r.count > 2*engine.Limit/10 {
			return s.ErrorAt(offset, "this count is %w", engine.ErrRange)
		}
		r.count = r.count*10 + int(symbol-'0')
		return nil
	case symbol == '!':
		r.ended = true
		r.afterEnd = offset + 1
		r.count = 0
		return nil
	case symbol == '$':
		return r.moveTo(offset, image.Pt(0, r.at.Y+max(r.count, 1)))
	}
	number, isState := r.stateNumber(offset)
	if !isState {
		return s.ErrorAt(offset, "%q has no meaning in a run-length pattern, "+
			"which is made of counts, b, o, $ and a final !", s.SymbolAt(offset))
	}
	return r.addRun(offset, number)
}

// stateLetters is the number of letters, A to X, that stand for the states from 1.
// A prefix, one of ten letters, stands for one to ten times as many more.
const (
	stateLetters           = 24
	prefixes               = 10
	rlePrefix, mcellPrefix = 'p', 'a'
)

// hasPrefix reports whether the symbol at an offset is the first of a state's two.
func (r *runReader) hasPrefix(offset int) bool {
	text := r.source.Text
	return text[offset]-r.firstPrefix < prefixes && offset+1 < len(text) && isStateLetter(text[offset+1])
}

func isStateLetter(symbol byte) bool { return 'A' <= symbol && symbol < 'A'+stateLetters }

// stateNumber reads the letters of a state.
func (r *runReader) stateNumber(offset int) (number int, isState bool) {
	text := r.source.Text
	symbol := text[offset]
	switch {
	case r.hasPrefix(offset):
		return (1+int(symbol-r.firstPrefix))*stateLetters + 1 + int(text[offset+1]-'A'), true
	case symbol == 'b' || symbol == '.' || symbol == 'B' && r.capitals:
		return 0, true
	case symbol == 'o' || symbol == 'O' && r.capitals:
		return 1, true
	case isStateLetter(symbol):
		return 1 + int(symbol-'A'), true
	case symbol == 'x' || symbol == 'y':
		return 1, true
	case 'p' <= symbol && symbol < 'x' && r.firstPrefix == rlePrefix && r.hasHeader:
		r.source.Notice("%q is read as a live cell, as in Golly", symbol)
		return 1, true
	}
	return 0, false
}

func (r *runReader) addRun(offset, number int) error {
	state, exists := r.world.state(r.source, number)
	if !exists {
		return r.missingState(offset, number)
	}
	length := max(r.count, 1)
	r.builder.Run(r.at.Add(r.origin), length, state)
	return r.moveTo(offset, r.at.Add(image.Pt(length, 0)))
}

func (r *runReader) missingState(offset, number int) error {
	s := r.source
	symbol := s.SymbolAt(offset)
	if r.ruleGuessed && number >= engine.WireWorld.States() {
		remedy := source.Remedy{Option: source.RuleOption, Value: "RULE", Effect: "gives it one"}
		return s.Place(offset, remedy.Errorf("%q is state %d, but no rule is stated", symbol, number))
	}
	if r.ruleGuessed {
		remedy := source.Remedy{Option: source.RuleOption, Value: "wireworld", Effect: "reads it as a circuit"}
		return s.Place(offset, remedy.Errorf("%q is state %d, but no rule is stated", symbol, number))
	}
	return s.ErrorAt(offset, "%q is state %d, which the rule %v does not have", symbol, number, r.world.rule)
}

// moveTo ends the strip in hand and the count, and starts a strip at a cell.
func (r *runReader) moveTo(offset int, to image.Point) error {
	if max(to.X, to.Y) > 2*engine.Limit+1 {
		return r.source.ErrorAt(offset, "this run ends %w", engine.ErrRange)
	}
	r.builder.Add(r.strip)
	r.strip = engine.Strip{At: to.Add(r.origin)}
	r.at = to
	r.count = 0
	return nil
}

func (r *runReader) finish() (engine.Grid, error) {
	if r.count != 0 {
		last := len(bytes.TrimRight(r.source.Text, " \t\n")) - 1
		return engine.Grid{}, r.source.ErrorAt(last, "the pattern ends in the middle of a count, so it is cut short")
	}
	r.builder.Add(r.strip)
	return r.builder.Grid(r.world.rule)
}
