package session

import (
	"image"

	"cellwire/engine"
	"cellwire/model/internal/canvas"
	"cellwire/model/internal/document"
	"cellwire/model/internal/runner"
	"cellwire/model/internal/ui"
)

// ToggleChart shows or hides the panel under the board.
func (s *Session) ToggleChart() {
	on := !s.Charting
	s.Charting = on
	s.editor.Resize(s.boardSize())
	s.Set(func(t *runner.Task) { t.SetChart(on) })
}

// chartHeight is the rows that the panel takes from the board: never more than half.
func (s *Session) chartHeight() int {
	const leastRoom, leastForLevels = 8, 7
	room := s.size.Y
	signals := len(document.Traced(s.Frame.Pattern))
	switch {
	case !s.Charting || room < leastRoom:
		return 0
	case signals > 0:
		return min(signals+canvas.ChartMargin, room/2)
	}
	return min(max(leastForLevels, room/4), room/2)
}

func (s *Session) chartRows(theme *ui.Theme) []string {
	if s.chartHeight() == 0 {
		return nil
	}
	screen := canvas.NewScreen(theme, image.Pt(s.size.X, s.chartHeight()))
	f := s.Frame
	signals := document.Traced(f.Pattern)
	switch {
	case len(signals) > 0 && f.Breakpoint != "":
		screen.DrawWaves("Signals · play stops when "+f.Breakpoint+" fires", signals, f.Samples)
	case len(signals) > 0:
		screen.DrawWaves("Signals by generation", signals, f.Samples)
	case s.Rule().IsWireWorld():
		title := s.Keys().Expand("Electrons · {probe} puts a probe on a wire, for its waveform")
		screen.DrawLevels(title, f.Samples, ui.StateInk(s.Rule(), engine.Head))
	default:
		screen.DrawLevels("Population", f.Samples, ui.StateInk(s.Rule(), s.Rule().Ink()))
	}
	return screen.Rows()
}
