package session

import (
	"cellwire/engine"
	"cellwire/model/internal/document"
	"cellwire/model/internal/gridedit"
	"cellwire/model/internal/job"
	"cellwire/model/internal/load"
	"cellwire/model/internal/runner"
)

// Compile floats the circuit that formulas, or a file of them or of BLIF, make.
// The gun that nobody asked for gives way to a blank board, if it is untouched.
func (s *Session) Compile(source string) {
	endsWelcome := s.origin.isWelcome && !s.Frame.Unsaved && s.Frame.File.Path == ""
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
				s.Inform("%s. Stamp it, and {check} plays its rows", summary)
				s.float(part, circuit.Notes)
				s.editor.Fit()
			}
		})
	})
}

func (s *Session) adoptBlankCircuit(t *runner.Task) job.Reply {
	loader := load.Blank(engine.WireWorld)
	blank, err := loader.In(t.Run)
	if err != nil {
		return s.Outcome(err, nil)
	}
	return s.adopt(t, blank, loader, false)
}
