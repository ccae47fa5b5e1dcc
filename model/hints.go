package model

import (
	"slices"

	"github.com/charmbracelet/bubbles/help"
	"github.com/charmbracelet/bubbles/key"
	"github.com/charmbracelet/x/ansi"

	"cellwire/model/internal/canvas"
)

// hint is a key worth showing now. Those of the highest rank go first when the line is too short.
type hint struct {
	key, label string
	rank       int
}

func (m *model) hintLine() string {
	var hints []hint
	switch {
	case m.frame.Doing != "":
		hints = []hint{hintFor("cancel", "cancel", 0)}
	case m.dialog != nil:
		hints = m.dialog.hints()
	default:
		hints = m.surface.hints()
	}
	for i, h := range hints {
		// In ASCII the arrows would pass for the keys < and >.
		if m.theme.ASCII && h.key == "←↓↑→" {
			hints[i].key = "arrows"
		}
	}
	return fitWidth(" "+m.renderHints(hints, m.size.X-1), m.size.X)
}

func (m *model) renderHints(hints []hint, width int) string {
	const gap = "  "
	used := -len(gap)
	cost := func(h hint) int { return ansi.StringWidth(h.key) + 1 + ansi.StringWidth(h.label) + len(gap) }
	ranked := slices.SortedStableFunc(slices.Values(hints), func(a, b hint) int { return a.rank - b.rank })
	fitting := 0
	for fitting < len(ranked) && used+cost(ranked[fitting]) <= width {
		used += cost(ranked[fitting])
		fitting++
	}
	var bindings []key.Binding
	for _, h := range hints {
		if slices.Contains(ranked[:fitting], h) {
			bindings = append(bindings, key.NewBinding(key.WithKeys(h.key), key.WithHelp(h.key, h.label)))
		}
	}
	line := help.Model{ShortSeparator: gap}
	line.Styles.ShortKey = m.theme.Style(canvas.Accent).Bold(true)
	line.Styles.ShortDesc = m.theme.Style(canvas.Muted)
	line.Styles.ShortSeparator = m.theme.Style(canvas.Plain)
	return line.ShortHelpView(bindings)
}

// drawingHints are those of any board, outside a mode of its own.
func (m *model) drawingHints() []hint {
	if m.pen.down() {
		hints := []hint{{"←↓↑→", "draw", 0}, hintFor("pen", "pen up", 0)}
		if m.wireWorld() {
			hints = append(hints, hintFor("wire", "wire", 1), hintFor("head", "head", 1), hintFor("tail", "tail", 1))
		}
		return append(hints, hintFor("erase", "erase", 2), hintFor("undo", "undo", 1), hintFor("help", "help", 0))
	}
	play := "play"
	if m.frame.Playing {
		play = "pause"
	}
	hints := []hint{hintFor("play", play, 1), hintFor("step", "step", 5), hintFor("back", "back", 9), {"+ -", "speed", 8}, {"←↓↑→", "move", 7}}
	if m.wireWorld() {
		hints = append(hints, hintFor("wire", "wire", 1), hintFor("head", "head", 2), hintFor("tail", "tail", 4), hintFor("erase", "erase", 6),
			hintFor("pen", "pen", 6), hintFor("switch", "Life", 2))
	} else {
		hints = append(hints, hintFor("toggle", "draw", 1), hintFor("pen", "pen", 7), hintFor("switch", "WireWorld", 2))
	}
	return append(hints, hintFor("undo", "undo", 6), hint{"[ ]", "zoom", 9}, hintFor("open", "open", 10), hintFor("library", "patterns", 3),
		hintFor("identify", "identify", 8), hintFor("chart", "chart", 9), hintFor("select", "select", 7), hintFor("commands", "commands", 9),
		hintFor("save", "save", 2), hintFor("help", "help", 0), hintFor("quit", "quit", 1))
}
