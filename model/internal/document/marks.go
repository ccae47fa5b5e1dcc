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

// withMarks adds some, in place of the labels on their cells.
func withMarks(marks, added []patterns.Mark) []patterns.Mark {
	taken := map[image.Point]bool{}
	for _, mark := range added {
		taken[mark.At] = true
	}
	return append(withoutMarks(marks, func(at image.Point) bool { return taken[at] }), added...)
}
