package patterns

import (
	"fmt"
	"image"
	"regexp"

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

// The text of a Label shows beside its cell. That of a Bookmark is one letter, from a to z in either case.
const (
	Label    MarkKind = "label"
	Bookmark MarkKind = "mark"
)

// maxMarks keeps it quick to draw them. Any more stay comments.
const maxMarks = 10_000

const placeText = `(?P<x>-?\d+)\s*,\s*(?P<y>-?\d+)`

var markSyntax = map[MarkKind]func() *regexp.Regexp{
	Label:    source.Regexp(`^` + placeText + `\s+(?P<text>\S.*)$`),
	Bookmark: source.Regexp(`^(?P<text>[a-zA-Z])\s+` + placeText + `$`),
}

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
	key, value := source.Directive(comment)
	syntax, isMark := markSyntax[MarkKind(key)]
	if !isMark {
		return Mark{}, false
	}
	parts := syntax().FindStringSubmatch(value)
	if parts == nil {
		return Mark{}, false
	}
	part := func(name string) string { return parts[syntax().SubexpIndex(name)] }
	at, err := source.ParsePoint(part("x"), part("y"))
	return Mark{Kind: MarkKind(key), At: at, Text: part("text")}, err == nil
}

func (p Pattern) markLines(origin image.Point) []string {
	lines := make([]string, len(p.Marks))
	for i, mark := range p.Marks {
		at := mark.At.Sub(origin)
		first, second := fmt.Sprintf("%d,%d", at.X, at.Y), Printable(mark.Text)
		if mark.Kind == Bookmark {
			first, second = second, first
		}
		lines[i] = fmt.Sprintf(" %s: %s %s", mark.Kind, first, second)
	}
	return lines
}
