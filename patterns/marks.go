package patterns

import (
	"fmt"
	"image"

	"cellwire/patterns/internal/source"
)

// Mark is a note on a cell of a grid. It moves with the cells when they are copied, turned or saved.
type Mark struct {
	Kind MarkKind
	At   image.Point
	Text string
}

// MarkKind is what a Mark is for, and the key of its directive.
type MarkKind string

// Label is the kind whose text shows beside its cell.
const Label MarkKind = "label"

// maxMarks keeps it quick to draw them. Any more stay comments.
const maxMarks = 10_000

var labelLine = source.Regexp(`^(-?\d+)\s*,\s*(-?\d+)\s+(\S.*)$`)

// takeMarks turns the comments that are marks into those, with positions that count from an origin.
func (p *Pattern) takeMarks(origin image.Point) {
	remaining := p.Comments[:0]
	for _, comment := range p.Comments {
		mark, isMark := parseMark(comment)
		if !isMark || len(p.Marks) == maxMarks {
			remaining = append(remaining, comment)
			continue
		}
		mark.At = mark.At.Add(origin)
		p.Marks = append(p.Marks, mark)
	}
	p.Comments = remaining
}

func parseMark(comment string) (_ Mark, isMark bool) {
	const x, y, text = 1, 2, 3
	key, value := source.Directive(comment)
	if MarkKind(key) != Label {
		return Mark{}, false
	}
	parts := labelLine().FindStringSubmatch(value)
	if parts == nil {
		return Mark{}, false
	}
	at, err := source.ParsePoint(parts[x], parts[y])
	return Mark{Kind: Label, At: at, Text: parts[text]}, err == nil
}

func (p Pattern) markLines(origin image.Point) []string {
	lines := make([]string, len(p.Marks))
	for i, mark := range p.Marks {
		at := mark.At.Sub(origin)
		lines[i] = fmt.Sprintf(" %s: %d,%d %s", mark.Kind, at.X, at.Y, Printable(mark.Text))
	}
	return lines
}
