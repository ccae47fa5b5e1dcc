package dialog

import (
	"cmp"
	"strings"

	tea "github.com/charmbracelet/bubbletea"

	"cellwire/model/internal/load"
	"cellwire/model/internal/ui"
)

// Prompt asks for a line of text.
type Prompt struct {
	Title string
	// Verb is what accepting does, as in "save".
	Verb string
	// Text stands in the field at first. Suggestion is accepted if the field is empty.
	Text, Suggestion string
	// Note stands under the field.
	Note string
	// Path completes file names, and expands a leading ~.
	Path bool
	// Accept takes the text. An error keeps the prompt open.
	Accept func(text string) error
}

// Open shows the prompt.
func (p Prompt) Open(host ui.Host) {
	host.Open(&prompt{Prompt: p, host: host, field: newField(host.Keys(), p.Text, p.Suggestion), noteInk: ui.Muted})
}

type prompt struct {
	Prompt
	host    ui.Host
	layout  ui.Layout
	field   field
	noteInk ui.Ink
}

func (p *prompt) Update(msg tea.Msg) ui.Dialog {
	switch msg := msg.(type) {
	case ui.Layout:
		p.layout = msg
	case ui.Paste:
		p.field.paste(msg)
	case tea.KeyMsg:
		return p.press(msg)
	}
	return p
}

func (p *prompt) press(pressed tea.KeyMsg) ui.Dialog {
	keys := p.host.Keys()
	switch {
	case keys.Is(pressed, dismiss):
		return nil
	case keys.Is(pressed, accept):
		return p.submit()
	case keys.Is(pressed, complete) && p.Path:
		completePath(p.host, p.field.text(), p.completed)
	default:
		p.field.press(pressed)
	}
	return p
}

func (p *prompt) submit() ui.Dialog {
	text := cmp.Or(strings.TrimSpace(p.field.text()), p.Suggestion)
	if p.Path {
		text = load.ExpandHome(text)
	}
	if err := p.Accept(text); err != nil {
		p.Note = p.host.Explain(err)
		p.noteInk = ui.Danger
		return p
	}
	return nil
}

func (p *prompt) completed(path string, choices []string) {
	p.field.set(path)
	p.Note = strings.Join(choices, "  ")
	p.noteInk = ui.Muted
}

func (p *prompt) Hints() []ui.Hint {
	hints := []ui.Hint{ui.HintFor(accept, p.Verb, 0)}
	if p.Path {
		hints = append(hints, ui.HintFor(complete, "complete", 1))
	}
	return append(hints, ui.HintFor(clearField, "clear", 2), ui.HintFor(dismiss, "cancel", 0))
}

func (p *prompt) View() ui.Panel {
	const widest, longestNote = 64, 5
	theme := p.layout.Theme
	width := min(p.layout.Size.X-2, widest)
	var note []string
	for paragraph := range strings.Lines(p.Note) {
		note = append(note, theme.Paragraph(p.noteInk, strings.TrimSuffix(paragraph, "\n"), width-ui.BoxPadding)...)
	}
	lines := []string{p.field.view(theme, width-ui.BoxPadding)}
	lines = append(lines, note[:min(len(note), longestNote)]...)
	return ui.Panel{Lines: theme.Box(p.Title, lines, width, ui.Accent)}
}
