package model

import (
	"github.com/charmbracelet/x/ansi"

	tea "github.com/charmbracelet/bubbletea"

	"cellwire/model/internal/canvas"
	"cellwire/patterns"
)

// question waits for one of its answers. n and esc always cancel, since n is also the step key.
type question struct {
	m           *model
	title, text string
	answers     []answer
}

type answer struct {
	key, label string
	run        func()
}

func (m *model) ask(title, text string, answers ...answer) {
	if answers[len(answers)-1].key != "n" {
		answers = append(answers, answer{"n", "cancel", func() {}})
	}
	m.dialog = &question{m, title, patterns.Printable(text), answers}
}

func (q *question) key(pressed tea.KeyMsg) {
	for _, a := range q.answers {
		if a.key == pressed.String() || a.key == "n" && pressed.Type == tea.KeyEscape {
			q.m.dialog = nil
			a.run()
		}
	}
}

func (q *question) hints() (hints []hint) {
	for _, a := range q.answers {
		hints = append(hints, hint{a.key, patterns.Printable(a.label), 0})
	}
	return hints
}

func (q *question) draw(rows []string) {
	width := max(44, min(64, ansi.StringWidth(q.text)+4))
	for _, h := range q.hints() {
		width = max(width, ansi.StringWidth(h.label)+9)
	}
	width = min(width, q.m.size.X-2)
	lines := append(wrap(q.text, width-4), "")
	for _, h := range q.hints() {
		lines = append(lines, "  "+q.m.bold(canvas.Accent, h.key)+"  "+h.label)
	}
	q.m.overlayCentred(rows, q.m.box(q.title, lines, width, canvas.Warning))
}
