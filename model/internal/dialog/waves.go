package dialog

import (
	tea "github.com/charmbracelet/bubbletea"

	"cellwire/model/internal/ui"
	"cellwire/model/internal/waves"
)

// Waves gives the keys to the waveforms, which the session draws.
type Waves struct {
	View  *waves.View
	Chart func() waves.Chart
	// GoTo takes the board to a generation.
	GoTo func(generation int64)
}

// Open puts the cursor at the present, on the last row.
func (w Waves) Open(host ui.Host) {
	host.Open(&waveViewer{options: w, voice: ui.Voice{Host: host}})
	chart := w.Chart()
	w.View.Browsing = true
	w.View.Row = len(chart.Rows) - 1
	_, w.View.Cursor = chart.Span()
}

type waveViewer struct {
	options Waves
	voice   ui.Voice
}

func (w *waveViewer) Close()         { w.options.View.Browsing = false }
func (w *waveViewer) View() ui.Panel { return ui.Panel{} }

func (w *waveViewer) Update(msg tea.Msg) ui.Dialog {
	switch msg := msg.(type) {
	case ui.Pointer:
		w.options.View.Move(w.options.Chart(), int64(farColumns*msg.Wheel()))
	case tea.KeyMsg:
		return w.press(msg)
	}
	return w
}

const farColumns = 10

// IsReport implements ui.Report.
func (*waveViewer) IsReport() {}

func (w *waveViewer) press(pressed tea.KeyMsg) ui.Dialog {
	keys, view, chart := w.voice.Keys(), w.options.View, w.options.Chart()
	switch {
	case keys.Is(pressed, accept):
		w.options.GoTo(view.Cursor)
		return nil
	case keys.Is(pressed, closePager):
		return nil
	case keys.Is(pressed, earlier):
		view.Move(chart, -1)
	case keys.Is(pressed, later):
		view.Move(chart, 1)
	case keys.Is(pressed, farEarlier):
		view.Move(chart, -farColumns)
	case keys.Is(pressed, farLater):
		view.Move(chart, farColumns)
	case keys.Is(pressed, toTop):
		view.Cursor, _ = chart.Span()
	case keys.Is(pressed, toBottom):
		_, view.Cursor = chart.Span()
	case keys.Is(pressed, scrollUp):
		view.Row = max(0, view.Row-1)
	case keys.Is(pressed, scrollDown):
		view.Row = min(len(chart.Rows)-1, view.Row+1)
	case keys.Is(pressed, zoomWavesOut):
		view.Zoom(1, chart.Clock)
	case keys.Is(pressed, zoomWavesIn):
		view.Zoom(-1, chart.Clock)
	case keys.Is(pressed, zoomToClock):
		view.ToggleClock(chart.Clock)
	case keys.Is(pressed, nextPulse), keys.Is(pressed, previousPulse):
		if found := view.JumpToPulse(chart, keys.Is(pressed, nextPulse)); !found {
			w.voice.Inform("%s has no more pulses that way", chart.Rows[view.Row].Name)
		}
	}
	return w
}

func (w *waveViewer) Hints() []ui.Hint {
	return []ui.Hint{
		ui.HintFor(earlier+" "+later, "scroll", 1),
		ui.HintFor(scrollUp+" "+scrollDown, "row", 2),
		ui.HintFor(previousPulse+" "+nextPulse, "pulse", 1),
		ui.HintFor(zoomWavesOut+" "+zoomWavesIn, "zoom", 1),
		ui.HintFor(zoomToClock, "bits", 1),
		ui.HintFor(accept, "go there", 1),
		ui.HintFor(closePager, "done", 0),
	}
}
