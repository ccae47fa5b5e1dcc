// Package compile makes WireWorld circuits of formulas, or of BLIF as Yosys writes it, and proves them.
package compile

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"image"
	"slices"

	"cellwire/engine"
	"cellwire/engine/analysis"
	"cellwire/engine/internal/layout"
	"cellwire/engine/internal/netlist"
)

// Options limit the work and report on it.
type Options struct {
	// Memory is the limit in bytes, or 0 for the default.
	Memory int64
	// Progress hears now and then what part of the work is done, from 0 to 1.
	Progress func(float64)
}

// stage reports on a stretch of the work.
func (o Options) stage(from, to float64) func(float64) {
	return func(part float64) {
		if o.Progress != nil {
			o.Progress(from + part*(to-from))
		}
	}
}

// Result is a circuit that did what its source says.
type Result struct {
	Grid engine.Grid
	// Signals has the inputs and then the probes, each from the top down.
	Signals []analysis.Signal
	// Labels names the wires that have no signal.
	Labels []Label
	// Expectations holds lines such as "S = A ^ B".
	Expectations []string
	// Latency is the generations from a bit's inputs to its outputs, and Clock those from one bit to the next.
	Latency, Clock              int64
	Gates, Crossings, Registers int
	// Proof says what was tried.
	Proof string
	// Notices say what was read or done otherwise than the user may have meant.
	Notices []string
}

// Label is the name of the wire at a cell.
type Label struct {
	At   image.Point
	Text string
}

// SourceError is a fault in a line of the source.
type SourceError struct {
	// Line counts from 1.
	Line  int
	Cause error
}

func (e *SourceError) Error() string { return fmt.Sprintf("line %d: %v", e.Line, e.Cause) }
func (e *SourceError) Unwrap() error { return e.Cause }

// Compile gives the same cells for the same source.
func Compile(ctx context.Context, source string, options Options) (Result, error) {
	result, err := compile(ctx, source, options)
	if fault, hasLine := errors.AsType[*netlist.Error](err); hasLine {
		return Result{}, &SourceError{Line: fault.Line, Cause: fault.Cause}
	}
	return result, err
}

func compile(ctx context.Context, source string, options Options) (Result, error) {
	n, err := netlist.Parse(source)
	if err != nil {
		return Result{}, err
	}
	if err := checkPorts(n); err != nil {
		return Result{}, err
	}
	s, err := synthesize(ctx, n)
	if err != nil {
		return Result{}, err
	}
	const laidOut = 0.5
	drawing, err := layout.Draw(ctx, s.Circuit, layout.Options{
		Memory:   cmp.Or(options.Memory, engine.DefaultMemory()),
		Progress: options.stage(0, laidOut),
	})
	if err != nil {
		return Result{}, err
	}
	if drawing.Clock > maxClock {
		return Result{}, errors.New("its clock would be past the limit of 500,000 generations")
	}
	result := resultOf(n, s, drawing)
	result.Proof, err = prove(ctx, n, result, options.Memory, options.stage(laidOut, 1))
	if err != nil {
		return Result{}, err
	}
	result.expect(n)
	return result, nil
}

// Within these, a file holds the circuit and a check can run its streams.
const maxSignals, maxClock = 1000, 500_000

func checkPorts(n *netlist.Netlist) error {
	ports := slices.Concat(n.Inputs, n.Outputs)
	if len(ports) > maxSignals {
		return errors.New("it is past the limit of 1,000 inputs and outputs")
	}
	owners := map[string]string{}
	for _, port := range ports {
		err := analysis.CheckName(port.Signal)
		switch owner, isTaken := owners[port.Signal]; {
		case owner == port.Name:
			err = fmt.Errorf("%s is listed twice; an inout port is not supported", owner)
		case isTaken:
			err = fmt.Errorf("%s and %s would both be the signal %s", owner, port.Name, port.Signal)
		}
		if err != nil {
			return &netlist.Error{Line: port.Line, Cause: err}
		}
		owners[port.Signal] = port.Name
	}
	return nil
}

// leeway is how far a window reaches to each side of its head. The windows of two bits never meet.
const leeway = 2

func resultOf(n *netlist.Netlist, s synthesis, d layout.Drawing) Result {
	r := Result{
		Grid:      d.Grid,
		Labels:    s.labels(d),
		Latency:   int64(d.Latency),
		Clock:     int64(d.Clock),
		Gates:     d.Gates,
		Crossings: d.Crossings,
		Registers: len(n.Registers),
		Notices:   n.Notices,
	}
	loops := len(s.Registers)
	for i, port := range n.Inputs {
		r.Signals = append(r.Signals, analysis.Signal{Role: analysis.Input, Name: port.Signal, At: d.Inputs[loops+i]})
	}
	for i, port := range n.Outputs {
		probe := analysis.Signal{Role: analysis.Probe, Name: port.Signal, At: d.Outputs[loops+i]}
		probe.Windowed, probe.First, probe.Last = true, r.Latency-leeway, r.Latency+leeway
		r.Signals = append(r.Signals, probe)
	}
	return r
}
