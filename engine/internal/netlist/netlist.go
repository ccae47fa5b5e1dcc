// Package netlist reads the source of a circuit, as formulas or as BLIF, and evaluates it.
package netlist

import (
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"cellwire/engine/internal/formula"
)

// Netlist is a source that makes sense: each name that is read has one value.
type Netlist struct {
	Inputs, Outputs []Port
	// Assignments each come after those that they read. None is left that no output needs.
	Assignments []Assignment
	Registers   []Register
	// Wires names those that are worth a label.
	Wires   []string
	IsBLIF  bool
	Notices []string
}

// Port is a name that gets a signal, perhaps under another name.
type Port struct {
	Name, Signal string
	Line         int
}

// Assignment gives names the bits of a formula, the high bit first.
type Assignment struct {
	Names   []string
	Formula *formula.Node
	// Text is the formula as it was written, if it was.
	Text string
	Line int
}

// Register has at each tick the value that Next had at the one before.
type Register struct {
	Name, Next string
	StartsSet  bool
	Line       int
}

// Error is a fault in a line, counted from 1.
type Error struct {
	Line  int
	Cause error
}

func (e *Error) Error() string { return fmt.Sprintf("line %d: %v", e.Line, e.Cause) }
func (e *Error) Unwrap() error { return e.Cause }

func faultAt(line int, format string, args ...any) error {
	return &Error{Line: line, Cause: fmt.Errorf(format, args...)}
}

var (
	blifKeyword = regexp.MustCompile(`(?m)^[ \t]*\.(model|inputs|names)(\s|$)`)
	verilogEnd  = regexp.MustCompile(`(?m)^[^#\n]*\bendmodule\b`)
)

// Parse reads BLIF if the text has a .model, and else formulas.
func Parse(text string) (*Netlist, error) {
	switch {
	case blifKeyword.MatchString(text):
		return parseBLIF(text)
	case verilogEnd.MatchString(text):
		return nil, errors.New("this is Verilog; have Yosys make BLIF of it: " + yosysCommand)
	}
	return parseFormulas(text)
}

const yosysCommand = "yosys -p 'synth -flatten; dffunmap; abc -g AND,OR,XOR; opt_clean; write_blif out.blif' in.v"

// definitions holds the line that gives each name its value.
type definitions map[string]int

func (d definitions) add(name string, line int) error {
	switch first, isTaken := d[name]; {
	case isTaken && first == line:
		return faultAt(line, "%.40s is assigned twice", name)
	case isTaken:
		return faultAt(line, "%.40s is assigned twice; line %d has it already", name, first)
	}
	d[name] = line
	return nil
}

// sorter walks back from the outputs.
type sorter struct {
	assignments map[string]*Assignment
	registers   map[string]Register
	inputs      map[string]bool
	done        map[*Assignment]bool
	// path holds the names whose assignments are being walked.
	path    []string
	sorted  []Assignment
	reached map[string]bool
	pending []Register
}

func (n *Netlist) newSorter() *sorter {
	s := &sorter{
		assignments: map[string]*Assignment{},
		registers:   map[string]Register{},
		inputs:      map[string]bool{},
		done:        map[*Assignment]bool{},
		reached:     map[string]bool{},
	}
	for i, a := range n.Assignments {
		for _, name := range a.Names {
			s.assignments[name] = &n.Assignments[i]
		}
	}
	for _, r := range n.Registers {
		s.registers[r.Name] = r
	}
	for _, input := range n.Inputs {
		s.inputs[input.Name] = true
	}
	return s
}

// sort orders the assignments, drops what no output needs, and gives the names that are needed.
func (n *Netlist) sort() (needed map[string]bool, err error) {
	s := n.newSorter()
	for _, output := range n.Outputs {
		if err := s.visit(output.Name, output.Line); err != nil {
			return nil, err
		}
	}
	for i := 0; i < len(s.pending); i++ {
		if err := s.visit(s.pending[i].Next, s.pending[i].Line); err != nil {
			return nil, err
		}
	}
	n.Assignments = s.sorted
	n.Registers = slices.DeleteFunc(n.Registers, func(r Register) bool { return !s.reached[r.Name] })
	return s.reached, nil
}

func (s *sorter) visit(name string, line int) error {
	isNew := !s.reached[name]
	s.reached[name] = true
	a := s.assignments[name]
	register, isRegister := s.registers[name]
	isDone, isStarted := s.done[a]
	switch {
	case isRegister && isNew:
		s.pending = append(s.pending, register)
		return nil
	case isRegister, s.inputs[name], isDone:
		return nil
	case a == nil:
		return faultAt(line, "%.40s is read, and nothing assigns it", name)
	case isStarted:
		return s.loopAt(name)
	}
	s.done[a] = false
	s.path = append(s.path, name)
	for _, operand := range a.Formula.Names() {
		if err := s.visit(operand, a.Line); err != nil {
			return err
		}
	}
	s.path = s.path[:len(s.path)-1]
	s.done[a] = true
	s.sorted = append(s.sorted, *a)
	return nil
}

func (s *sorter) loopAt(name string) error {
	a := s.assignments[name]
	start := slices.IndexFunc(s.path, func(other string) bool { return s.assignments[other] == a })
	loop := strings.Join(append(s.path[start:], name), " needs ")
	return faultAt(a.Line, "a loop without a register: %.120s", loop)
}
