package dialog

import (
	"slices"

	tea "github.com/charmbracelet/bubbletea"
	"github.com/charmbracelet/x/ansi"

	"cellwire/model/internal/ui"
	"cellwire/patterns"
)

// Answer is one way out of a question.
type Answer struct {
	// Action is Yes, No, or another of the keymap's answers.
	Action string
	Label  string
	// Then may be nil.
	Then func()
}

// Ask waits for one of the answers. Unless No is among them, that cancels.
func Ask(host ui.Host, title, text string, answers ...Answer) {
	if !slices.ContainsFunc(answers, func(a Answer) bool { return a.Action == No }) {
		answers = append(answers, Answer{Action: No, Label: "cancel"})
	}
	host.Open(&question{
		keys:    host.Keys(),
		title:   patterns.Printable(title),
		text:    patterns.Printable(text),
		answers: answers,
	})
}

type question struct {
	keys        ui.Keymap
	layout      ui.Layout
	title, text string
	answers     []Answer
}

func (q *question) Update(msg tea.Msg) ui.Dialog {
	switch msg := msg.(type) {
	case ui.Layout:
		q.layout = msg
	case tea.KeyMsg:
		return q.press(msg)
	}
	return q
}

func (q *question) press(pressed tea.KeyMsg) ui.Dialog {
	chosen := slices.IndexFunc(q.answers, func(a Answer) bool { return q.keys.Is(pressed, a.Action) })
	if chosen < 0 {
		return q
	}
	if then := q.answers[chosen].Then; then != nil {
		then()
	}
	return nil
}

func (q *question) Hints() []ui.Hint {
	hints := make([]ui.Hint, len(q.answers))
	for i, answer := range q.answers {
		hints[i] = ui.HintFor(answer.Action, patterns.Printable(answer.Label), 0)
	}
	return hints
}

func (q *question) View() ui.Panel {
	const narrowest, widestText = 44, 64
	theme := q.layout.Theme
	width := max(narrowest, min(widestText, ansi.StringWidth(q.text)+ui.BoxPadding))
	answers := []string{""}
	for _, answer := range q.answers {
		line := "  " + theme.Bold(ui.Accent, q.keys.Key(answer.Action)) + "  " + patterns.Printable(answer.Label)
		answers = append(answers, line)
		width = max(width, ansi.StringWidth(line)+ui.BoxPadding)
	}
	width = min(width, q.layout.Size.X-2)
	lines := append(ui.Wrap(q.text, width-ui.BoxPadding), answers...)
	return ui.Panel{Lines: theme.Box(q.title, lines, width, ui.Warning)}
}
