package session

import (
	"image"

	"cellwire/engine"
	"cellwire/model/internal/canvas"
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
	switch {
	case !s.Charting || room < leastRoom || s.covered > 0:
		return 0
	case len(s.Signals()) > 0:
		return min(len(s.waveChart().Rows)+canvas.ChartMargin, room/2)
	}
	return min(max(leastForLevels, room/4), room/2)
}

func (s *Session) chartRows(theme *ui.Theme) []string {
	if s.chartHeight() == 0 {
		return nil
	}
	screen := canvas.NewScreen(theme, image.Pt(s.size.X, s.chartHeight()))
	f := s.Frame
	switch {
	case len(s.Signals()) > 0:
		screen.DrawWaves(s.wavesTitle(), s.waveChart(), s.waves)
	case s.Rule().IsWireWorld():
		title := s.Keys().Expand("Electrons · {probe} puts a probe on a wire, for its waveform")
		screen.DrawLevels(title, f.Samples, ui.StateInk(s.Rule(), engine.Head))
	default:
		screen.DrawLevels("Population", f.Samples, ui.StateInk(s.Rule(), s.Rule().Ink()))
	}
	return screen.Rows()
}
