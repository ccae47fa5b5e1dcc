package gridedit

import (
	"cmp"
	"image"
	"slices"
	"strings"

	"github.com/charmbracelet/x/ansi"

	"cellwire/model/internal/dialog"
	"cellwire/model/internal/document"
	"cellwire/model/internal/edit"
	"cellwire/patterns"
)

func (e *Editor) changeMarks(label string, change func([]patterns.Mark) []patterns.Mark, then func()) {
	apply := func(_ document.Work, p *patterns.Pattern) error {
		p.Marks = change(p.Marks)
		return nil
	}
	e.fitted = false
	e.board.Edit(edit.Change{Label: label, Apply: apply, Then: then})
}

// AskLabel writes, changes or removes the one at the cursor.
func (e *Editor) AskLabel() {
	prompt := dialog.Prompt{
		Title:  "Label at " + e.Place(),
		Verb:   "write",
		Text:   document.LabelAt(e.board.Frame.Marks, e.cursor),
		Note:   "It is saved with the pattern, and moves with this cell.",
		Accept: e.SetLabel,
	}
	if prompt.Text != "" {
		prompt.Note = "An empty one is removed."
	}
	prompt.Open(e.board)
}

// SetLabel writes one at the cursor or, for "", removes it.
func (e *Editor) SetLabel(text string) error {
	at, text := e.cursor, patterns.Printable(text)
	write := func(marks []patterns.Mark) []patterns.Mark { return document.WithLabel(marks, at, text) }
	e.changeMarks("label", write, nil)
	return nil
}

// bookmarkTexts has each letter with its place.
func (e *Editor) bookmarkTexts() (texts []string) {
	const longestLabel = 20
	marks := e.board.Frame.Marks
	for _, mark := range marks {
		if mark.Kind == patterns.Bookmark {
			label := ansi.Truncate(document.LabelAt(marks, mark.At), longestLabel, "…")
			texts = append(texts, mark.Text+" "+cmp.Or(label, e.placeOf(mark.At)))
		}
	}
	slices.Sort(texts)
	return texts
}

// AskBookmark sets one at the cursor.
func (e *Editor) AskBookmark() {
	title := "Press a letter to bookmark " + e.Place()
	dialog.Letter{Title: title, Choices: e.bookmarkTexts(), Take: e.setBookmark}.Open(e.board)
}

func (e *Editor) setBookmark(letter string) {
	at := e.cursor
	toggle := func(marks []patterns.Mark) []patterns.Mark { return document.WithBookmark(marks, at, letter) }
	e.changeMarks("bookmark", toggle, func() {
		if document.FindMark(e.board.Frame.Marks, patterns.Bookmark, letter) < 0 {
			e.board.Inform("The bookmark %s is removed", letter)
		} else {
			e.board.Inform("{to-bookmark}%s comes back here", letter)
		}
	})
}

// AskWhichBookmark goes to one, or back to the view before the last jump.
func (e *Editor) AskWhichBookmark() {
	ask := dialog.Letter{
		Title:      "Press the letter of a bookmark",
		Choices:    e.bookmarkTexts(),
		Take:       e.goToBookmark,
		Again:      e.JumpBack,
		Opener:     "to-bookmark",
		AgainLabel: "back to the last view",
	}
	if ask.Choices == nil {
		ask.Title = e.board.Keys().Expand("There is no bookmark yet: {bookmark} sets one")
	}
	ask.Open(e.board)
}

func (e *Editor) goToBookmark(letter string) {
	marks := e.board.Frame.Marks
	if i := document.FindMark(marks, patterns.Bookmark, letter); i >= 0 {
		e.GoToSpot(edit.Spot{At: marks[i].At})
	} else {
		e.board.Warn("There is no bookmark %s; {bookmark}%s sets it", letter, letter)
	}
}

// markNamed takes a bookmark's letter, a label or, failing those, a part of a label in either case.
func (e *Editor) markNamed(name string) (_ image.Point, found bool) {
	marks := e.board.Frame.Marks
	isPart := func(m patterns.Mark) bool {
		return m.Kind == patterns.Label && strings.Contains(strings.ToLower(m.Text), strings.ToLower(name))
	}
	for _, i := range []int{
		document.FindMark(marks, patterns.Bookmark, strings.TrimPrefix(name, "'")),
		document.FindMark(marks, patterns.Label, name),
		slices.IndexFunc(marks, isPart),
	} {
		if i >= 0 && name != "" {
			return marks[i].At, true
		}
	}
	return image.Point{}, false
}
