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
	// Old, unless empty, is a name that the key for completing puts back in the field.
	Old string
	// Note stands under the field.
	Note string
	// Path completes file names, and expands a leading ~.
	Path bool
	// Ending, if set, gives the one to offer for a typed path, or "", and what becomes of the path as it is.
	Ending func(path string) (ending, outcome string)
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
	// outcome stands above the note while an ending is on offer.
	outcome string
}

func (p *prompt) Update(msg tea.Msg) ui.Dialog {
	switch msg := msg.(type) {
	case ui.Layout:
		p.layout = msg
	case ui.Paste:
		p.field.paste(msg)
		p.offerEnding()
	case tea.KeyMsg:
		return p.press(msg)
	}
	return p
}

func (p *prompt) offerEnding() {
	p.field.offer, p.outcome = "", ""
	if text := strings.TrimSpace(p.field.text()); p.Ending != nil && text != "" && !isFolder(text) {
		p.field.offer, p.outcome = p.Ending(text)
	}
}

func (p *prompt) takeEnding() {
	p.field.set(strings.TrimSpace(p.field.text()) + p.field.offer)
	p.offerEnding()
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
	case keys.Is(pressed, complete) && p.Old != "":
		p.field.set(p.Old)
	case keys.Is(pressed, takeEnding) && p.field.offer != "" && p.field.isAtEnd():
		p.takeEnding()
	default:
		p.field.press(pressed)
		p.offerEnding()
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
		p.outcome = ""
		return p
	}
	return nil
}

func (p *prompt) completed(path string, choices []string) {
	if path == p.field.text() && choices == nil && p.field.offer != "" {
		p.takeEnding()
		return
	}
	p.field.set(path)
	p.offerEnding()
	p.Note = strings.Join(choices, "  ")
	p.noteInk = ui.Muted
	if choices != nil {
		p.outcome = ""
	}
}

func (p *prompt) Hints() []ui.Hint {
	hints := []ui.Hint{ui.HintFor(accept, p.Verb, 0)}
	if p.field.offer != "" {
		hints = append(hints, ui.HintFor(takeEnding, "add "+p.field.offer, 0))
	}
	if p.Old != "" {
		hints = append(hints, ui.HintFor(complete, "the old name", 0))
	}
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
	if p.outcome != "" {
		note = theme.Paragraph(ui.Accent, p.outcome, width-ui.BoxPadding)
	}
	for paragraph := range strings.Lines(p.Note) {
		note = append(note, theme.Paragraph(p.noteInk, strings.TrimSuffix(paragraph, "\n"), width-ui.BoxPadding)...)
	}
	lines := []string{p.field.view(theme, width-ui.BoxPadding)}
	lines = append(lines, note[:min(len(note), longestNote)]...)
	return ui.Panel{Lines: theme.Box(p.Title, lines, width, ui.Accent)}
}
