package netlist

import (
	"cmp"
	"errors"
	"iter"
	"math/big"
	"slices"
	"strings"

	"cellwire/engine/internal/formula"
)

type blifReader struct {
	Netlist
	defined definitions
	// cover is the .names whose rows are being read, or nil.
	cover           *cover
	latches         []latch
	hasModel, ended bool
}

// cover is a sum of products. With rows that end in 0, it says where its output is not 1.
type cover struct {
	inputs []string
	output string
	line   int
	sum    *formula.Node
	value  string
}

// latch is what clocks a register.
type latch struct {
	edge, clock string
	line        int
}

func parseBLIF(text string) (*Netlist, error) {
	r := blifReader{Netlist: Netlist{IsBLIF: true}, defined: definitions{}}
	for line, words := range blifLines(text) {
		if err := r.read(words, line); err != nil {
			return nil, err
		}
	}
	r.closeCover()
	if len(r.Outputs) == 0 {
		return nil, errors.New("the model has no .outputs")
	}
	if !r.ended {
		r.Notices = append(r.Notices, "the model has no .end, so it may have been cut short")
	}
	clock, err := r.clock()
	if err != nil {
		return nil, err
	}
	needed, err := r.sort()
	if err != nil {
		return nil, err
	}
	if needed[clock] {
		return nil, faultAt(r.latches[0].line, "the clock %.40s is also read by gates or outputs", clock)
	}
	r.Inputs = slices.DeleteFunc(r.Inputs, func(p Port) bool { return p.Name == clock })
	return &r.Netlist, nil
}

// blifLines gives the words of each line and its number. A backslash at its end joins the next to it.
func blifLines(text string) iter.Seq2[int, []string] {
	return func(yield func(int, []string) bool) {
		var words []string
		number, first := 0, 0
		for line := range strings.Lines(text + "\n\n") {
			number++
			if len(words) == 0 {
				first = number
			}
			line, _, _ = strings.Cut(line, "#")
			line, goesOn := strings.CutSuffix(strings.TrimSpace(line), `\`)
			words = append(words, strings.Fields(line)...)
			if goesOn || len(words) == 0 {
				continue
			}
			if !yield(first, words) {
				return
			}
			words = nil
		}
	}
}

func (r *blifReader) read(words []string, line int) error {
	keyword, rest := words[0], words[1:]
	if !strings.HasPrefix(keyword, ".") && r.cover != nil {
		return r.cover.addRow(words, line)
	}
	r.closeCover()
	switch {
	case keyword == ".model" && r.hasModel:
		return faultAt(line, "a second .model is not supported; `synth -flatten -top NAME` makes one of all")
	case r.ended:
		return faultAt(line, "%.40s follows the .end", keyword)
	}
	switch keyword {
	case ".model":
		r.hasModel = true
	case ".end":
		r.ended = true
	case ".inputs":
		return r.addInputs(rest, line)
	case ".outputs":
		r.Outputs = append(r.Outputs, portsOf(rest, line)...)
	case ".names":
		return r.openCover(rest, line)
	case ".latch":
		return r.addLatch(rest, line)
	case ".subckt", ".gate":
		const advice = "a reset must wait for the clock, and Yosys needs `synth -flatten; dffunmap`"
		return faultAt(line, "%.50s is not supported; %s", strings.Join(words[:min(2, len(words))], " "), advice)
	default:
		return faultAt(line, "%.40s is not supported; only .model, .inputs, .outputs, .names and .latch are", keyword)
	}
	return nil
}

func portsOf(names []string, line int) (ports []Port) {
	for _, name := range names {
		ports = append(ports, Port{Name: name, Signal: Plain(name), Line: line})
	}
	return ports
}

// Plain gives a3 for a[3], and an underscore for any other letter that a signal's name cannot have.
func Plain(name string) string {
	return strings.Map(func(letter rune) rune {
		switch {
		case strings.ContainsRune(`[]()<>\`, letter):
			return -1
		case !formula.IsNameLetter(letter):
			return '_'
		}
		return letter
	}, name)
}

func (r *blifReader) addInputs(names []string, line int) error {
	for _, name := range names {
		if err := r.defined.add(name, line); err != nil {
			return err
		}
	}
	r.Inputs = append(r.Inputs, portsOf(names, line)...)
	return nil
}

// define notes a wire. Those that Yosys has named itself have a $.
func (r *blifReader) define(name string, line int) error {
	if !strings.Contains(name, "$") {
		r.Wires = append(r.Wires, name)
	}
	return r.defined.add(name, line)
}

func (r *blifReader) openCover(names []string, line int) error {
	if len(names) == 0 {
		return faultAt(line, ".names needs the name of its output")
	}
	last := len(names) - 1
	r.cover = &cover{inputs: names[:last], output: names[last], line: line}
	return r.define(names[last], line)
}

func (c *cover) addRow(words []string, line int) error {
	pattern, value := strings.Join(words[:len(words)-1], ""), words[len(words)-1]
	switch {
	case len(pattern) != len(c.inputs) || strings.Trim(pattern, "01-") != "" || value != "0" && value != "1":
		return faultAt(line, "a row of this .names is %d of 0, 1 and -, a space, and 0 or 1", len(c.inputs))
	case c.value != "" && c.value != value:
		return faultAt(line, "the rows of a .names must all end in 1, or all in 0")
	}
	var product *formula.Node
	for i, digit := range pattern {
		operand := &formula.Node{Op: formula.Name, Name: c.inputs[i]}
		switch digit {
		case '1':
			product = chained(formula.And, product, operand)
		case '0':
			product = chained(formula.And, product, negated(operand))
		}
	}
	c.sum, c.value = chained(formula.Or, c.sum, cmp.Or(product, constant(1))), value
	return nil
}

func chained(op formula.Op, chain, operand *formula.Node) *formula.Node {
	if chain == nil {
		return operand
	}
	return &formula.Node{Op: op, Operands: []*formula.Node{chain, operand}}
}

func negated(f *formula.Node) *formula.Node {
	return &formula.Node{Op: formula.Not, Operands: []*formula.Node{f}}
}

func constant(value int64) *formula.Node {
	return &formula.Node{Op: formula.Constant, Value: big.NewInt(value)}
}

func (r *blifReader) closeCover() {
	c := r.cover
	if c == nil {
		return
	}
	f := cmp.Or(c.sum, constant(0))
	if c.value == "0" {
		f = negated(f)
	}
	r.Assignments = append(r.Assignments, Assignment{Names: []string{c.output}, Formula: f, Line: c.line})
	r.cover = nil
}

const unknownStart = "a latch without a first value starts at 0, so a state machine may need its reset first"

// addLatch reads INPUT OUTPUT [EDGE CLOCK] [FIRST]. A first value of 2 or 3 is not known.
func (r *blifReader) addLatch(words []string, line int) error {
	const usage = "write it as .latch INPUT OUTPUT re CLOCK 0"
	first := "0"
	if len(words)%2 == 1 {
		first, words = words[len(words)-1], words[:len(words)-1]
	}
	switch {
	case len(words) != 2 && len(words) != 4, !slices.Contains([]string{"0", "1", "2", "3"}, first):
		return faultAt(line, usage)
	case len(words) == 4 && words[2] != "re" && words[2] != "fe":
		return faultAt(line, "a .latch of type %.10s is not supported; it must wait for a clock's edge", words[2])
	case len(words) == 4 && words[3] != "NIL":
		r.latches = append(r.latches, latch{edge: words[2], clock: words[3], line: line})
	}
	if first > "1" && !slices.Contains(r.Notices, unknownStart) {
		r.Notices = append(r.Notices, unknownStart)
	}
	r.Registers = append(r.Registers, Register{Name: words[1], Next: words[0], StartsSet: first == "1", Line: line})
	return r.define(words[1], line)
}

// clock gives the input that clocks all registers, or "".
func (r *blifReader) clock() (name string, err error) {
	s := r.newSorter()
	for _, l := range r.latches {
		source := s.throughBuffers(l.clock)
		switch {
		case !s.inputs[source]:
			return "", faultAt(l.line, "the clock %.40s of this .latch is no input; use an enable", l.clock)
		case name != "" && source != name:
			return "", faultAt(l.line, "this .latch has a second clock, %.40s, beside %.40s", source, name)
		case l.edge != r.latches[0].edge:
			return "", faultAt(l.line, "this .latch is on the clock's other edge, and only one is supported")
		}
		name = source
	}
	return name, nil
}

func (s *sorter) throughBuffers(name string) string {
	for range len(s.assignments) {
		a := s.assignments[name]
		if a == nil || a.Formula.Op != formula.Name {
			break
		}
		name = a.Formula.Name
	}
	return name
}
