package dialog

import (
	"strings"

	"github.com/charmbracelet/bubbles/cursor"
	"github.com/charmbracelet/bubbles/textinput"
	tea "github.com/charmbracelet/bubbletea"
	"github.com/charmbracelet/x/ansi"

	"cellwire/model/internal/ui"
	"cellwire/patterns"
)

// field is a line that the user types in.
type field struct {
	input textinput.Model
	keys  ui.Keymap
	// offer is shown faintly after the text.
	offer string
}

func newField(keys ui.Keymap, text, placeholder string) field {
	input := textinput.New()
	input.Placeholder = placeholder
	input.KeyMap.Paste.SetEnabled(false) // It would run a program of the system's.
	input.Cursor.SetMode(cursor.CursorStatic)
	input.Focus()
	f := field{input: input, keys: keys}
	f.set(text)
	return f
}

func (f *field) text() string { return f.input.Value() }

func (f *field) set(text string) {
	f.input.SetValue(text)
	f.input.CursorEnd()
}

func (f *field) isAtEnd() bool { return f.input.Position() == len([]rune(f.text())) }

// press edits the text, and reports whether that changed it.
func (f *field) press(pressed tea.KeyMsg) (changed bool) {
	before := f.text()
	if f.keys.Is(pressed, clearField) {
		f.set("")
	} else {
		f.input, _ = f.input.Update(pressed)
	}
	return f.text() != before
}

// paste takes the first line that is not blank.
func (f *field) paste(pasted ui.Paste) {
	const longest = 4096
	line := strings.TrimSpace(string(pasted[:min(len(pasted), longest)]))
	if end := strings.IndexAny(line, "\r\n"); end >= 0 {
		line = line[:end]
	}
	f.press(tea.KeyMsg{Type: tea.KeyRunes, Runes: []rune(line), Paste: true})
}

// halves is the text on each side of the caret.
func (f *field) halves() (before, after string) {
	text := []rune(f.text())
	return string(text[:f.input.Position()]), string(text[f.input.Position():])
}

func (f *field) withCaret(theme *ui.Theme) string {
	before, after := f.halves()
	return patterns.Printable(before) + theme.Styled(ui.Accent, "▌") + patterns.Printable(after)
}

// view draws its own caret, since the widget's needs reverse video.
func (f *field) view(theme *ui.Theme, width int) string {
	const marks = 4 // The prompt, the caret, and a column after it.
	before, after := f.halves()
	before, after = patterns.Printable(before), patterns.Printable(after)
	if f.text() == "" {
		after = theme.Styled(ui.Muted, patterns.Printable(f.input.Placeholder))
	}
	after += theme.Styled(ui.Muted, f.offer)
	if excess := ansi.StringWidth(before) + marks - width; excess > 0 {
		before = ansi.TruncateLeft(before, excess+1, "…")
	}
	return theme.Bold(ui.Accent, "› ") + before + theme.Styled(ui.Accent, "▌") + after
}
