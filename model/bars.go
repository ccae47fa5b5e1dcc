package model

import (
	"cmp"
	"fmt"
	"math"
	"path/filepath"
	"strconv"
	"strings"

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

// status is the line under the board. It is false if the message did not fit in it.
func (m *model) status() (line string, messageShown bool) {
	if m.frame.Doing != "" {
		return m.progressLine(), m.message.text == ""
	}
	left := m.figures(withCommas)
	mode := " " + m.modeText() + " "
	if ansi.StringWidth(left+mode) > m.size.X {
		left = m.figures(rounded)
	}
	if ansi.StringWidth(left+mode) > m.size.X {
		mode = strings.Replace(mode, "selected ", "", 1)
	}
	right := m.styled(m.message.ink, m.message.text) + " "
	messageShown = m.message.text == "" || ansi.StringWidth(left+right)+2 <= m.size.X
	if m.message.text == "" || !messageShown {
		right = mode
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
