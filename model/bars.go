package model

import (
	"cmp"
	"fmt"
	"math"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"github.com/charmbracelet/bubbles/help"
	"github.com/charmbracelet/bubbles/key"
	"github.com/charmbracelet/x/ansi"

	"cellwire/engine"
	"cellwire/model/internal/canvas"
	"cellwire/model/internal/runner"
	"cellwire/patterns"
)

// name is what the document is called.
func (m *model) name() string {
	if path := m.frame.File.Path; path != "" {
		return patterns.Printable(filepath.Base(path))
	}
	return patterns.Printable(cmp.Or(m.frame.File.Title, "untitled"))
}

func (m *model) titleBar() string {
	rule := m.frame.Board.Rule()
	ruleName, ink := rule.String(), canvas.Alive
	if rule == engine.Life {
		ruleName = "Life " + ruleName
	} else if rule.IsWireWorld() {
		ink = canvas.Wire
	}
	pace := m.styled(canvas.Muted, "paused "+speedText(m.frame.Speed))
	if m.frame.Playing {
		pace = m.bold(canvas.Accent, "▶ "+speedText(m.frame.Speed))
	}
	dot := m.styled(canvas.Faint, " · ")
	right := " " + m.bold(ink, ansi.Truncate(ruleName, 30, "…")) + dot + m.surface.kind() + dot + pace + " "
	// The name comes before a graph's counts and the rule's long form.
	if ansi.StringWidth(right)+min(24, ansi.StringWidth(m.name()))+3 > m.size.X {
		kind, _, _ := strings.Cut(m.surface.kind(), ",")
		right = " " + m.bold(ink, ansi.Truncate(rule.String(), 20, "…")) + dot + kind + dot + pace + " "
	}
	mark := ""
	if m.frame.Unsaved {
		mark = m.styled(canvas.Warning, " •")
	}
	name := ansi.Truncate(m.name(), max(8, m.size.X-ansi.StringWidth(right)-3), "…")
	left := " " + m.bold(canvas.Plain, name) + mark
	return spread(left, right, max(m.size.X, 0))
}

func speedText(speed runner.Speed) string {
	if speed == runner.FullSpeed {
		return "max"
	}
	return grouped(speed) + "/s"
}

// grouped writes an integer with commas.
func grouped[N ~int | ~int64](n N) string { return withCommas(strconv.FormatInt(int64(n), 10)) }

func withCommas(digits string) string {
	for i := len(digits) - 3; i > 0 && digits[i-1] != '-'; i -= 3 {
		digits = digits[:i] + "," + digits[i:]
	}
	return digits
}

// rounded writes a large figure in three digits, as 1.23e45.
func rounded(digits string) string {
	if len(digits) <= 7 {
		return withCommas(digits)
	}
	value, _ := strconv.ParseFloat(digits, 64)
	return strings.NewReplacer("e+0", "e", "e+", "e").Replace(strconv.FormatFloat(value, 'e', 2, 64))
}

// status is the line under the board. It is false if the message did not fit in it.
func (m *model) status() (line string, messageShown bool) {
	if m.frame.Doing != "" {
		return m.progressLine(), m.message.text == ""
	}
	left := m.figures(withCommas)
	if ansi.StringWidth(left) > m.size.X {
		left = m.figures(rounded)
	}
	right := m.styled(m.message.ink, m.message.text) + " "
	messageShown = m.message.text == "" || ansi.StringWidth(left+right)+2 <= m.size.X
	if m.message.text == "" || !messageShown {
		right = m.modeText() + " "
	}
	return fitWidth(spread(left, right, max(m.size.X, ansi.StringWidth(left+right))), m.size.X), messageShown
}

func (m *model) figures(write func(digits string) string) string {
	figure := func(label, value string) string { return m.styled(canvas.Muted, label+" ") + value }
	text := " " + figure("gen", write(strconv.FormatInt(m.frame.Board.Generation(), 10))) +
		"   " + figure("pop", write(m.frame.Census.Population.String())) + "   " + figure("at", m.surface.place())
	// The rate matters where it may differ from the speed.
	if f := m.frame; f.Playing && f.Rate > 0 && (f.Speed >= 1000 || f.Rate < 0.6*float64(f.Speed)) {
		text += "   " + rounded(strconv.FormatFloat(math.Ceil(f.Rate), 'f', 0, 64)) + m.styled(canvas.Muted, " gen/s")
	}
	return text
}

func (m *model) modeText() string {
	switch {
	case m.count > 0:
		return m.bold(canvas.Accent, strconv.Itoa(m.count))
	case m.surface.mode() != "":
		return m.bold(canvas.Accent, m.surface.mode())
	case m.pen.down() && m.wireWorld():
		return m.bold(canvas.Warning, "pen down: "+map[engine.State]string{engine.Head: "head", engine.Tail: "tail", engine.Wire: "wire"}[m.pen.ink])
	case m.pen.down():
		return m.bold(canvas.Warning, "pen down")
	case m.keepFitting:
		return m.styled(canvas.Muted, "following")
	}
	return ""
}

func (m *model) progressLine() string {
	part := min(m.frame.Progress, 1)
	if part < 0 || math.IsNaN(part) {
		return fitWidth(" "+m.frame.Doing+"…", m.size.X)
	}
	label := " " + m.frame.Doing + " "
	width := max(0, min(40, m.size.X-ansi.StringWidth(label)-6))
	done := int(part * float64(width))
	bar := m.styled(canvas.Accent, strings.Repeat("█", done)) + m.styled(canvas.Faint, strings.Repeat("░", width-done))
	return fitWidth(label+bar+fmt.Sprintf(" %2.0f%%", math.Floor(100*part)), m.size.X)
}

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
