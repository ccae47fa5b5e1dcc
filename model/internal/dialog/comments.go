package dialog

import (
	"fmt"
	"slices"
	"strings"

	tea "github.com/charmbracelet/bubbletea"

	"cellwire/model/internal/document"
	"cellwire/model/internal/ui"
	"cellwire/patterns"
)

// Comments edits what a pattern says about itself.
type Comments struct {
	Title   string
	Pattern patterns.Pattern
	// Keep takes the comments if they have changed. There is no cancelling, since undo does that.
	Keep func(comments []string)
}

// The first lines of the form. The comments follow.
const (
	nameLine = iota
	authorLine
	firstComment
)

// Open shows the form.
func (c Comments) Open(host ui.Host) {
	others := document.WithLabelled(c.Pattern.Comments, document.NameLabel, "")
	others = document.WithLabelled(others, document.AuthorLabel, "")
	f := &commentsForm{options: c, keys: host.Keys()}
	f.lines = slices.Concat([]string{c.Pattern.Name(), c.Pattern.Author()}, others, []string{""})
	f.opened = slices.Clone(f.lines)
	f.enter(nameLine)
	host.Open(f)
}

type commentsForm struct {
	options Comments
	keys    ui.Keymap
	layout  ui.Layout
	// lines has each comment as the pattern does, so that one that is not touched stays as it is.
	lines, opened []string
	// field holds the line at, and top is the first in view.
	field   field
	at, top int
}

func shownComment(comment string) string { return strings.TrimPrefix(comment, " ") }

func (f *commentsForm) enter(line int) {
	f.at = max(0, min(line, len(f.lines)-1))
	f.field = newField(f.keys, shownComment(f.lines[f.at]), "")
}

func (f *commentsForm) write(line int, text string) {
	if line >= firstComment && text != "" {
		text = " " + text
	}
	f.lines[line] = patterns.Printable(text)
}

func (f *commentsForm) Update(msg tea.Msg) ui.Dialog {
	switch msg := msg.(type) {
	case ui.Layout:
		f.layout = msg
	case ui.Pointer:
		if notches := msg.Wheel(); notches != 0 {
			f.enter(f.at + notches)
		}
	case ui.Paste:
		f.paste(string(msg))
	case tea.KeyMsg:
		if f.keys.Is(msg, dismiss) {
			f.keep()
			return nil
		}
		f.press(msg)
	}
	f.scrollToField()
	return f
}

func (f *commentsForm) paste(text string) {
	const mostLines = 1000
	lines := strings.FieldsFunc(text, func(r rune) bool { return r == '\r' || r == '\n' })
	for i, line := range lines[:min(len(lines), mostLines)] {
		if i > 0 {
			f.breakLine()
		}
		f.field.paste(ui.Paste(line))
		f.write(f.at, f.field.text())
	}
}

func (f *commentsForm) press(pressed tea.KeyMsg) {
	switch {
	case f.keys.Is(pressed, next), f.keys.Is(pressed, complete):
		f.enter(f.at + 1)
	case f.keys.Is(pressed, previous), f.keys.Is(pressed, completeBack):
		f.enter(f.at - 1)
	case f.keys.Is(pressed, nextPage):
		f.enter(f.at + f.height())
	case f.keys.Is(pressed, previousPage):
		f.enter(f.at - f.height())
	case f.keys.Is(pressed, accept):
		f.breakLine()
	case f.keys.Is(pressed, joinLines) && f.field.input.Position() == 0 && f.at > firstComment:
		f.joinLines()
	default:
		if changed := f.field.press(pressed); changed {
			f.write(f.at, f.field.text())
		}
	}
}

// breakLine only moves on from the name and the author.
func (f *commentsForm) breakLine() {
	if f.at < firstComment {
		f.enter(f.at + 1)
		return
	}
	before, after := f.field.halves()
	f.lines = slices.Insert(f.lines, f.at+1, "")
	f.write(f.at, before)
	f.write(f.at+1, after)
	f.enter(f.at + 1)
	f.field.input.CursorStart()
}

func (f *commentsForm) joinLines() {
	above := shownComment(f.lines[f.at-1])
	f.write(f.at-1, above+f.field.text())
	f.lines = slices.Delete(f.lines, f.at, f.at+1)
	f.enter(f.at - 1)
	f.field.input.SetCursor(len([]rune(above)))
}

func (f *commentsForm) keep() {
	if slices.Equal(f.lines, f.opened) {
		return
	}
	comments := f.lines[firstComment:]
	for len(comments) > 0 && strings.TrimSpace(comments[len(comments)-1]) == "" {
		comments = comments[:len(comments)-1]
	}
	// A name that was typed among the comments counts, unless there is one above them.
	for line, label := range []string{nameLine: document.NameLabel, authorLine: document.AuthorLabel} {
		if value := strings.TrimSpace(f.lines[line]); value != "" {
			comments = document.WithLabelled(comments, label, value)
		}
	}
	f.options.Keep(comments)
}

func (f *commentsForm) Hints() []ui.Hint {
	enter := "new line"
	if f.at < firstComment {
		enter = "next"
	}
	return []ui.Hint{
		ui.HintFor(next+" "+previous, "line", 1),
		ui.HintFor(accept, enter, 1),
		ui.HintFor(clearField, "clear", 2),
		ui.HintFor(dismiss, "done", 0),
	}
}

const captionWidth = len("Comments ")

func (f *commentsForm) width() int {
	const widest = 110
	return min(f.layout.Size.X, widest)
}

// height is the most rows within the box.
func (f *commentsForm) height() int { return max(1, f.layout.Size.Y-2) }

// rowsOf wraps a line, beside its caption.
func (f *commentsForm) rowsOf(line int) []string {
	const longestShown = 5000
	theme, width := f.layout.Theme, f.width()-ui.BoxPadding-captionWidth
	text := shownComment(f.lines[line])
	text = patterns.Printable(text[:min(len(text), longestShown)])
	captionInk := ui.Muted
	if line == f.at {
		text, captionInk = f.field.withCaret(theme), ui.Accent
	}
	caption := ""
	if line <= firstComment {
		caption = []string{nameLine: "Name", authorLine: "Author", firstComment: "Comments"}[line]
	}
	rows := ui.Wrap(text, width)
	for i, row := range rows {
		rows[i] = theme.Styled(captionInk, ui.Fit(caption, captionWidth)) + row
		caption = ""
	}
	return rows
}

func (f *commentsForm) scrollToField() {
	first, rows := f.at, len(f.rowsOf(f.at))
	for first > f.top && rows+len(f.rowsOf(first-1)) <= f.height() {
		first--
		rows += len(f.rowsOf(first))
	}
	f.top = first
}

func (f *commentsForm) View() ui.Panel {
	var rows []string
	line := f.top
	for ; line < len(f.lines) && len(rows) < f.height(); line++ {
		rows = append(rows, f.rowsOf(line)...)
	}
	title := f.options.Title
	if f.top > 0 || line < len(f.lines) {
		title += fmt.Sprintf(" · line %s of %s", ui.Grouped(f.at+1), ui.Grouped(len(f.lines)))
	}
	return ui.Panel{Lines: f.layout.Theme.Box(title, rows[:min(len(rows), f.height())], f.width(), ui.Accent)}
}
