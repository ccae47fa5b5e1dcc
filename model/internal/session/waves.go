package session

import (
	"errors"
	"fmt"
	"strings"

	"cellwire/engine/analysis"
	"cellwire/model/internal/dialog"
	"cellwire/model/internal/job"
	"cellwire/model/internal/runner"
	"cellwire/model/internal/ui"
	"cellwire/model/internal/waves"
)

func (s *Session) waveChart() waves.Chart {
	chart := waves.New(s.Signals(), s.Frame.Tests, s.Frame.Samples, s.numbers)
	if s.waves.PerColumn() == chart.Clock && chart.Clock > 1 {
		return chart.Aligned()
	}
	return chart
}

// BrowseWaves pauses, and gives the keys to the waveforms.
func (s *Session) BrowseWaves() {
	if len(s.Signals()) == 0 {
		s.Warn("Waveforms are those of a circuit's signals: {probe} puts a probe on a wire")
		return
	}
	if !s.Charting {
		s.ToggleChart()
	}
	goTo := func(generation int64) {
		s.Work(running, func(t *runner.Task) job.Reply { return s.travel(t, generation) })
	}
	s.Pause(func() { dialog.Waves{View: &s.waves, Chart: s.waveChart, GoTo: goTo}.Open(s) })
}

// ReadAsNumber gives some signals, the high bit first, a row of the waveforms. With none, it takes such rows away.
func (s *Session) ReadAsNumber(text string) error {
	names := strings.Fields(strings.ReplaceAll(text, ",", " "))
	for _, name := range names {
		if analysis.FindSignal(s.Signals(), name) < 0 {
			return fmt.Errorf("there is no signal named %.40q", name)
		}
	}
	switch {
	case len(names) == 0:
		s.numbers = nil
	case len(names) == 1 || len(names) > 64:
		return errors.New("a number has from 2 to 64 bits, the high one first, as in S2,S1,S0")
	default:
		s.numbers = append(s.numbers, names)
	}
	if !s.Charting {
		s.ToggleChart()
	}
	s.editor.Resize(s.boardSize())
	return nil
}

func (s *Session) wavesTitle() string {
	f, chart := s.Frame, s.waveChart()
	parts := []string{"Signals by generation"}
	switch per := s.waves.PerColumn(); {
	case per == chart.Clock && per > 1:
		parts[0] = fmt.Sprintf("Bits by clock of %d", per)
	case per > 1:
		parts[0] = fmt.Sprintf("Signals by %d generations", per)
	}
	if s.waves.Browsing {
		parts = append(parts, s.cursorText(chart))
	}
	if f.Tests.Row != nil {
		parts = append(parts, "row "+s.rowText())
	}
	if f.Breakpoint != "" {
		parts = append(parts, "play stops when "+f.Breakpoint+" fires")
	}
	return strings.Join(parts, " · ")
}

func (s *Session) cursorText(chart waves.Chart) string {
	row, view := chart.Rows[s.waves.Row], s.waves
	at := chart.ValueAt(row, view.Column(view.Cursor)*view.PerColumn(), view.PerColumn())
	return fmt.Sprintf("%s is %d at %s", row.Name, at.Value, ui.Grouped(at.Generation+row.Shift))
}

func (s *Session) rowText() string {
	var settings []string
	for _, signal := range s.Signals() {
		if value, isInput := s.Frame.Tests.Row[signal.Name]; isInput {
			settings = append(settings, fmt.Sprintf("%s=%d", signal.Name, value))
		}
	}
	return strings.Join(settings, ",")
}
