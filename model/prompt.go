package model

import (
	"strings"

	"github.com/charmbracelet/bubbles/cursor"
	"github.com/charmbracelet/bubbles/textinput"
	tea "github.com/charmbracelet/bubbletea"
	"github.com/charmbracelet/x/ansi"

	"cellwire/model/internal/canvas"
	"cellwire/patterns"
)

// field is a line that the user types in.
type field struct{ textinput.Model }

func newField(text, placeholder string) field {
	input := textinput.New()
	input.Placeholder = placeholder
	input.KeyMap.Paste.SetEnabled(false) // It would run a program of the system's.
	input.Cursor.SetMode(cursor.CursorStatic)
	input.Focus()
	f := field{input}
	f.set(text)
	return f
}

func (f *field) set(text string) {
	f.SetValue(text)
	f.CursorEnd()
}

// key edits the text, and reports whether that changed it.
func (f *field) key(pressed tea.KeyMsg) bool {
	before := f.Value()
	if pressed.Type == tea.KeyCtrlU {
		f.set("")
	} else {
		f.Model, _ = f.Update(pressed)
	}
	return f.Value() != before
}

func (f *field) insert(text string) {
	f.key(tea.KeyMsg{Type: tea.KeyRunes, Runes: []rune(text), Paste: true})
}

// view draws its own caret, since the widget's needs reverse video.
func (f *field) view(m *model, width int) string {
	text := []rune(f.Value())
	before, after := patterns.Printable(string(text[:f.Position()])), patterns.Printable(string(text[f.Position():]))
	if len(text) == 0 {
		after = m.styled(canvas.Muted, patterns.Printable(f.Placeholder))
	}
	if excess := ansi.StringWidth(before) - (width - 4); excess > 0 {
		before = ansi.TruncateLeft(before, excess+1, "…")
	}
	return m.bold(canvas.Accent, "› ") + before + m.styled(canvas.Accent, "▌") + after
}

// prompt asks for a line of text.
type prompt struct {
	m           *model
	title, verb string
	field
	// note stands under the field: advice, completions or a fault.
	note   string
	faulty bool
	// accept takes the text, or the placeholder if there is none. An error keeps the prompt open.
	accept func(text string) error
	// paths makes tab complete file names.
	paths bool
}

func (p *prompt) key(pressed tea.KeyMsg) {
	switch pressed.Type {
	case tea.KeyEscape:
		p.m.dialog = nil
	case tea.KeyEnter:
		text := strings.TrimSpace(p.Value())
		if text == "" {
			text = p.Placeholder
		}
		p.m.dialog = nil
		if err := p.accept(text); err != nil {
			p.m.dialog, p.note, p.faulty = p, describe(err), true
		}
	case tea.KeyTab:
		if p.paths {
			p.m.completePath(p.Value(), func(completed string, choices []string) {
				p.set(completed)
				p.note, p.faulty = strings.Join(choices, "  "), false
			})
		}
	default:
		p.field.key(pressed)
	}
}

func (p *prompt) hints() []hint {
	hints := []hint{{"enter", p.verb, 0}}
	if p.paths {
		hints = append(hints, hint{"tab", "complete", 1})
	}
	return append(hints, hint{"ctrl+u", "clear", 2}, hint{"esc", "cancel", 0})
}

func (p *prompt) draw(rows []string) {
	width := min(p.m.size.X-2, 64)
	lines := []string{p.view(p.m, width-4)}
	ink := canvas.Muted
	if p.faulty {
		ink = canvas.Danger
	}
	if p.note != "" {
		var note []string
		for paragraph := range strings.SplitSeq(p.note, "\n") {
			note = append(note, wrap(patterns.Printable(paragraph), width-4)...)
		}
		for _, line := range note[:min(len(note), 5)] {
			lines = append(lines, p.m.styled(ink, line))
		}
	}
	p.m.overlayCentred(rows, p.m.box(p.title, lines, width, canvas.Accent))
}
