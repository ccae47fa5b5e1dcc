package session

import (
	"cellwire/model/internal/document"
	"cellwire/model/internal/gridedit"
	"cellwire/model/internal/job"
	"cellwire/model/internal/load"
)

// Compile floats the circuit that formulas, or a file of them or of BLIF, make.
func (s *Session) Compile(source string) {
	s.OnGrid(func(*gridedit.Editor) {
		s.Do(job.Job{Doing: "Compiling", Share: job.Reading}, func(run *job.Run) job.Reply {
			circuit, summary, err := load.Compiled(run, source)
			if err != nil {
				return s.Outcome(err, nil)
			}
			part, err := document.Part(circuit)
			return s.Outcome(err, func() {
				s.Inform("%s", summary)
				s.float(part, circuit.Notes)
				s.editor.Fit()
			})
		})
	})
}
