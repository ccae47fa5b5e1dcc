package session

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"cellwire/engine/analysis"
	"cellwire/model/internal/dialog"
	"cellwire/model/internal/document"
	"cellwire/model/internal/job"
	"cellwire/model/internal/runner"
)

// Check shows the truth table and the streams of a circuit's design.
func (s *Session) Check() { s.check(false) }

// CheckFastest also finds the fastest clock at which the streams hold.
func (s *Session) CheckFastest() { s.check(true) }

func (s *Session) check(fastest bool) {
	var table analysis.TruthTable
	s.Attempt("Checking", func(t *runner.Task, _ document.Work) error {
		t.Play(false)
		circuit, err := t.Design().Circuit()
		if err != nil {
			return err
		}
		options := analysis.Options{Engine: t.Options(), Progress: t.Report, Fastest: fastest, Formulas: true}
		table, err = analysis.Check(t.Context, circuit, options)
		return err
	}, func() {
		s.noteVerdict(table.OK)
		isPlaying := func(row analysis.Row) bool {
			return s.Frame.Tests.Row != nil && maps.Equal(row.Inputs, s.Frame.Tests.Row)
		}
		dialog.Table{
			Table:      table,
			Expects:    len(s.Frame.Tests.Expectations) > 0,
			First:      slices.IndexFunc(table.Rows, isPlaying),
			Cover:      s.cover,
			PlayRow:    func(row analysis.Row) { s.playRow(table, row) },
			PlayStream: s.playStream,
		}.Open(s)
	})
}

// cover is makeRoom, and keeps the whole board in view.
func (s *Session) cover(rows int) {
	wasCovered := s.covered > 0
	s.makeRoom(rows)
	if rows > 0 && !wasCovered {
		s.editor.Fit()
	}
}

// playRow plays until a little after the last probe of any row has fired.
func (s *Session) playRow(table analysis.TruthTable, row analysis.Row) {
	const shortest, afterwards = 30, 8
	last := int64(0)
	for _, other := range table.Rows {
		for _, first := range other.Probes {
			if first != nil {
				last = max(last, *first)
			}
		}
	}
	var wants []string
	for _, signal := range s.Signals() {
		last = max(last, signal.Last)
		if want, isWrong := row.Expected[signal.Name]; isWrong {
			wants = append(wants, fmt.Sprintf("%s should be %d", signal.Name, want))
		}
	}
	if last == 0 {
		last = int64(2 * max(s.Frame.Bounds.Dx(), s.Frame.Bounds.Dy()))
	}
	s.replay(row.Inputs, max(shortest, last+afterwards), strings.Join(wants, ", "))
}

func (s *Session) playStream(stream analysis.Stream) {
	note := ""
	if !stream.OK {
		note = fmt.Sprintf("%s should be %.24s from %d", stream.Probe, stream.Want, stream.From)
	}
	s.replay(nil, stream.From+int64(len(stream.Want))*s.Frame.Tests.Stimulus.Period(), note)
}

// replay runs a row, or for nil the sends, for some generations and with the waveforms.
func (s *Session) replay(row map[string]int, length int64, note string) {
	const longestSeconds = 10
	speed := s.Frame.Speed
	for speed != runner.FullSpeed && length/int64(speed) > longestSeconds {
		speed = speed.Shifted(1)
	}
	if !s.Charting {
		s.ToggleChart()
	}
	s.waves.ZoomToFit(length, s.size.X, s.Frame.Tests.Stimulus.Period())
	s.Send(func(t *runner.Task) job.Reply {
		t.Restart(row)
		t.SetSpeed(speed)
		t.PlayUntil(t.Generation() + length)
		if note == "" {
			return nil
		}
		return func() { s.Warn("%s", note) }
	})
}
