package session

import (
	"cellwire/engine"
	"cellwire/engine/analysis"
	"cellwire/model/internal/document"
	"cellwire/model/internal/gridedit"
	"cellwire/model/internal/job"
	"cellwire/model/internal/load"
	"cellwire/model/internal/runner"
	"cellwire/patterns"
)

// Compile floats the circuit that formulas, or a file of them or of BLIF, make.
// The gun that nobody asked for gives way to a blank board, if it is untouched.
func (s *Session) Compile(source string) {
	endsWelcome := s.isUntouchedWelcome()
	s.OnGrid(func(*gridedit.Editor) {
		s.Work(job.Job{Doing: "Compiling", Share: job.Reading}, func(t *runner.Task) job.Reply {
			circuit, summary, err := load.Compiled(t.Run, source)
			if err != nil {
				return s.Outcome(err, nil)
			}
			part, err := document.Part(circuit)
			if err != nil {
				return s.Outcome(err, nil)
			}
			cleared := func() {}
			if endsWelcome {
				cleared = s.adoptBlankCircuit(t)
			}
			return func() {
				cleared()
				s.introduce(&circuit, summary)
				s.float(part, circuit.Notes)
				s.editor.Fit()
			}
		})
	})
}

// introduce says what was made, and how to see it work. Only a circuit with registers has a clock of its own.
func (s *Session) introduce(circuit *patterns.Pattern, summary string) {
	clock := circuit.Playable().Stimulus.Period()
	isBlank := s.Frame.Board.(engine.Grid).IsEmpty()
	switch {
	case clock == (analysis.Stimulus{}).Period():
		s.Inform("%s. Stamp it, and {check} plays its rows", summary)
	case isBlank:
		s.Inform("%s. Stamp it, and {send} feeds its inputs", summary)
	default:
		text := s.Keys().Sprintf("%s. On this board it needs {clock} %d", summary, clock)
		circuit.Notes = append(circuit.Notes, patterns.Notice{Text: text})
	}
}

func (s *Session) adoptBlankCircuit(t *runner.Task) job.Reply {
	loader := load.Blank(engine.WireWorld)
	blank, err := loader.In(t.Run)
	if err != nil {
		return s.Outcome(err, nil)
	}
	return s.adopt(t, blank, loader, false)
}
