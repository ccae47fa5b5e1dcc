package dialog

import (
	"image"
	"slices"
	"strconv"

	tea "github.com/charmbracelet/bubbletea"
	"github.com/charmbracelet/x/ansi"

	"cellwire/engine"
	"cellwire/model/internal/load"
	"cellwire/model/internal/ui"
	"cellwire/patterns"
)

// Legend lets the user give states to the symbols of a home-made file, beside a preview that plays.
type Legend struct {
	Name string
	// Symbols holds their states at first, under Rule.
	Symbols []patterns.Symbol
	Rule    engine.Rule
	// Loader reads the file, and Accept takes it with the states that were settled.
	Loader load.Loader
	Accept func(load.Loader)
}

// Open shows the dialog.
func (l Legend) Open(host ui.Host) {
	l.Symbols = slices.Clone(l.Symbols)
	if l.Rule.States() == 2 {
		l.Rule = engine.Life
	}
	d := &legendDialog{Legend: l, host: host}
	host.Open(d)
	d.restartPreview()
}

type legendDialog struct {
	Legend
	host   ui.Host
	layout ui.Layout
	scroller
	preview *preview
	// circuit holds the symbols as they were under WireWorld, while the rule is Life.
	circuit []patterns.Symbol
}

// The list has a box's edge and a heading above it.
const rowsAboveSymbols = 2

func (d *legendDialog) loader() load.Loader {
	legend := make(patterns.Legend, d.Rule.States())
	for _, symbol := range d.Symbols {
		legend[symbol.State] = append(legend[symbol.State], symbol.Text)
	}
	return d.Loader.With(legend)
}

func (d *legendDialog) restartPreview() {
	d.Close()
	d.preview = startPreview(d.host, d.loader())
}

// Close implements ui.Closer.
func (d *legendDialog) Close() {
	if d.preview != nil {
		d.preview.stop()
	}
}

func (d *legendDialog) Update(msg tea.Msg) ui.Dialog {
	switch msg := msg.(type) {
	case ui.Layout:
		d.layout = msg
		d.fit(len(d.Symbols), msg.Size.Y-rowsAboveSymbols-1)
	case ui.Pointer:
		d.point(msg)
	case tea.KeyMsg:
		return d.press(msg)
	}
	return d
}

// point selects with one click, and changes the state with each further one.
func (d *legendDialog) point(pointer ui.Pointer) {
	if pointer.Clicked() && pointer.At.X >= d.listWidth() {
		return
	}
	if isAgain := d.follow(pointer, rowsAboveSymbols); isAgain {
		d.shiftState(1)
	}
}

func (d *legendDialog) press(pressed tea.KeyMsg) ui.Dialog {
	keys := d.host.Keys()
	switch {
	case keys.Is(pressed, dismiss):
		d.host.Say(ui.Message{Text: patterns.Printable(d.Name) + " is not opened", Ink: ui.Accent, Fleeting: true})
		return nil
	case keys.Is(pressed, accept):
		d.Accept(d.loader())
		return nil
	case keys.Is(pressed, next), keys.Is(pressed, scrollDown):
		d.pick(d.selected + 1)
	case keys.Is(pressed, previous), keys.Is(pressed, scrollUp):
		d.pick(d.selected - 1)
	case keys.Is(pressed, nextState):
		d.shiftState(1)
	case keys.Is(pressed, previousState):
		d.shiftState(-1)
	case keys.Is(pressed, swapElectrons) && d.Rule == engine.WireWorld:
		d.swapElectrons()
	case keys.Is(pressed, otherRule) && d.maySwitch():
		d.switchRule()
	}
	return d
}

func (d *legendDialog) shiftState(by int) {
	symbol, states := &d.Symbols[d.selected], d.Rule.States()
	symbol.State = engine.State((int(symbol.State) + by + states) % states)
	d.restartPreview()
}

func (d *legendDialog) swapElectrons() {
	swapped := [...]engine.State{engine.Head: engine.Tail, engine.Tail: engine.Head, engine.Wire: engine.Wire}
	for i := range d.Symbols {
		d.Symbols[i].State = swapped[d.Symbols[i].State]
	}
	d.restartPreview()
}

func (d *legendDialog) maySwitch() bool { return d.Rule == engine.Life || d.Rule == engine.WireWorld }

func (d *legendDialog) switchRule() {
	ink := engine.Wire
	if d.Rule == engine.WireWorld {
		d.circuit = slices.Clone(d.Symbols)
		d.Rule, ink = engine.Life, engine.Alive
	} else {
		d.Rule = engine.WireWorld
	}
	for i := range d.Symbols {
		if symbol := &d.Symbols[i]; symbol.State != engine.Empty {
			symbol.State = ink
			if d.Rule == engine.WireWorld && d.circuit != nil && d.circuit[i].State != engine.Empty {
				symbol.State = d.circuit[i].State
			}
		}
	}
	d.restartPreview()
}

func (d *legendDialog) Hints() []ui.Hint {
	hints := []ui.Hint{
		ui.HintFor(next+" "+previous, "symbol", 1),
		ui.HintFor(previousState+" "+nextState, "state", 0),
	}
	if d.Rule == engine.WireWorld {
		hints = append(hints, ui.HintFor(swapElectrons, "swap", 2))
	}
	if d.maySwitch() {
		other := "Life"
		if d.Rule == engine.Life {
			other = "WireWorld"
		}
		hints = append(hints, ui.HintFor(otherRule, other, 1))
	}
	return append(hints, ui.HintFor(accept, "open", 0), ui.HintFor(dismiss, "cancel", 0))
}

// listWidth leaves no room for the preview on a narrow screen.
func (d *legendDialog) listWidth() int {
	const roomForBoth, width = 58, 36
	if d.layout.Size.X < roomForBoth {
		return d.layout.Size.X
	}
	return width
}

func (d *legendDialog) View() ui.Panel {
	theme, height := d.layout.Theme, max(1, d.layout.Size.Y-2)
	lines := theme.Box("Symbols", d.listLines(d.listWidth()-ui.BoxPadding, height), d.listWidth(), ui.Accent)
	if width := d.layout.Size.X - d.listWidth(); width > 0 {
		inside := d.preview.lines(theme, image.Pt(width-ui.BoxPadding, height), "")
		for y, line := range theme.Box(patterns.Printable(d.Name), inside, width, ui.Muted) {
			lines[y] += line
		}
	}
	return ui.Panel{Lines: lines, AtTop: true}
}

// listLines gives exactly height lines.
func (d *legendDialog) listLines(width, height int) []string {
	const advice = "Give each symbol its state. " +
		"If signals run backwards in the preview, {symbols.swap} swaps head and tail."
	const lifeAdvice = "Give each symbol its state. The preview shows what comes of that."
	const stateWidth = 10
	theme := d.layout.Theme
	columns := func(symbol, count, state string) string {
		return ui.Spread(symbol, count, width-stateWidth) + "  " + state
	}
	lines := []string{theme.Styled(ui.Muted, columns("  symbol", "cells", "state"))}
	for i := d.top; i < d.end(); i++ {
		symbol := d.Symbols[i]
		label := listLabel(theme, ansi.Truncate(symbolLabel(symbol.Text), stateWidth, "…"), i == d.selected)
		if isColour := len(symbol.Text) == len("#rrggbb") && symbol.Text[0] == '#'; isColour {
			label += " " + theme.Swatch(symbol.Text)
		}
		cells := theme.Styled(ui.Muted, ui.WithCommas(strconv.Itoa(symbol.Count)))
		lines = append(lines, ui.Fit(columns(label, cells, d.stateLabel(symbol.State)), width))
	}
	text := lifeAdvice
	if d.Rule == engine.WireWorld {
		text = d.host.Keys().Expand(advice)
	}
	lines = append(append(lines, ""), theme.Paragraph(ui.Muted, text, width)...)
	return append(lines, make([]string, height)...)[:height]
}

func symbolLabel(text string) string {
	if text == " " {
		return "space"
	}
	return patterns.Printable(text)
}

func (d *legendDialog) stateLabel(state engine.State) string {
	ink := ui.StateInk(d.Rule, state)
	if state == engine.Empty {
		ink = ui.Muted
	}
	return d.layout.Theme.Bold(ink, patterns.Printable(d.Rule.StateName(state)))
}
