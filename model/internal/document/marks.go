package document

import (
	"image"
	"slices"

	"cellwire/patterns"
)

// Lists of marks are shared with history, so each of these makes a new one.

func withoutMarks(marks []patterns.Mark, drop func(image.Point) bool) []patterns.Mark {
	return slices.DeleteFunc(slices.Clone(marks), func(m patterns.Mark) bool { return drop(m.At) })
}

func movedMarks(marks []patterns.Mark, to func(image.Point) image.Point) []patterns.Mark {
	marks = slices.Clone(marks)
	for i := range marks {
		marks[i].At = to(marks[i].At)
	}
	return marks
}

// withMarks adds some, in place of the labels on their cells. A bookmark whose letter is taken stays behind,
// so that one moves with a cut, and not with a copy.
func withMarks(marks, added []patterns.Mark) []patterns.Mark {
	labelled := map[image.Point]bool{}
	added = slices.DeleteFunc(slices.Clone(added), func(m patterns.Mark) bool {
		labelled[m.At] = labelled[m.At] || m.Kind == patterns.Label
		return m.Kind == patterns.Bookmark && FindMark(marks, m.Kind, m.Text) >= 0
	})
	isReplaced := func(m patterns.Mark) bool { return m.Kind == patterns.Label && labelled[m.At] }
	return append(slices.DeleteFunc(slices.Clone(marks), isReplaced), added...)
}

// FindMark is the index of the first of a kind that has a text, or -1.
func FindMark(marks []patterns.Mark, kind patterns.MarkKind, text string) int {
	return slices.IndexFunc(marks, func(m patterns.Mark) bool { return m.Kind == kind && m.Text == text })
}

// LabelAt is the text of the one on a cell, or "".
func LabelAt(marks []patterns.Mark, at image.Point) string {
	for _, mark := range marks {
		if mark.Kind == patterns.Label && mark.At == at {
			return mark.Text
		}
	}
	return ""
}

// WithLabel writes one on a cell or, for "", removes it.
func WithLabel(marks []patterns.Mark, at image.Point, text string) []patterns.Mark {
	marks = withMarks(marks, []patterns.Mark{{Kind: patterns.Label, At: at, Text: text}})
	if text == "" {
		return marks[:len(marks)-1]
	}
	return marks
}

// WithBookmark puts one on a cell or, if it is there already, removes it.
func WithBookmark(marks []patterns.Mark, at image.Point, letter string) []patterns.Mark {
	bookmark := patterns.Mark{Kind: patterns.Bookmark, At: at, Text: letter}
	others := slices.DeleteFunc(slices.Clone(marks), func(m patterns.Mark) bool {
		return m.Kind == patterns.Bookmark && m.Text == letter
	})
	if slices.Contains(marks, bookmark) {
		return others
	}
	return append(others, bookmark)
}
