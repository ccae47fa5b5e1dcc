package points

import (
	"image"
	"slices"
	"strings"

	"cellwire/patterns/internal/source"
	"cellwire/patterns/internal/symbols"
)

// What people call the parts of a point, in a header or as keys.
var (
	xNames     = []string{"x", "col", "column"}
	yNames     = []string{"y", "row"}
	stateNames = []string{"state", "value", "type", "kind", "status", "alive", "live", "active", "isalive", "is_alive"}
	// edgeNames show that x and y only describe the edges of a graph.
	edgeNames = []string{"source", "from", "target", "to"}
)

func isAmong(names []string, name string) bool { return slices.Contains(names, strings.ToLower(name)) }

// A layout is how a list's lines hold their points.
type layout struct {
	// x, y and state are places among the fields. The state's is -1 if there is none.
	x, y, state int
	// width is how many fields a line has, and 0 until that is known.
	width     int
	hasHeader bool
	// fields holds those of the latest line.
	fields []source.Line
}

type lineKind int

const (
	titleLine lineKind = iota
	headerLine
	pointLine
)

func (o *layout) isKnown() bool { return o.width > 0 }

// learn takes a line above which there is no point. A lone number there counts the points, and is a title.
func (o *layout) learn(l source.Line) lineKind {
	o.split(l, true)
	o.x, o.y, o.state = o.column(xNames), o.column(yNames), o.column(stateNames)
	if o.x >= 0 && o.y >= 0 && o.column(edgeNames) < 0 {
		o.width, o.hasHeader = len(o.fields), true
		return headerLine
	}
	o.split(l, false)
	if len(o.fields) < 2 || !source.IsNumber(o.fields[0].Text) && symbols.IsTitle(l.Text) {
		return titleLine
	}
	o.x, o.y, o.state, o.width = 0, 1, -1, len(o.fields)
	if o.width > 2 {
		o.state = 2
	}
	return pointLine
}

func (o *layout) column(names []string) int {
	return slices.IndexFunc(o.fields, func(field source.Line) bool {
		return len(field.Text) <= len("is_alive") && isAmong(names, string(field.Text))
	})
}

// unusedColumn is the name of one in the header that may hold the states, for all that we know, or "".
func (o *layout) unusedColumn() string {
	for i, field := range o.fields {
		if o.state < 0 && i != o.x && i != o.y && len(field.Text) > 0 {
			return string(field.Text)
		}
	}
	return ""
}

// split stops at a comment, and once there are too many fields. Blank ones count only in a table with a header.
func (o *layout) split(l source.Line, keepsBlanks bool) {
	const tooMany, separators = 20, ",;\t"
	fields := l.Words(gaps)
	if keepsBlanks && source.ContainsAny(l.Text, separators) {
		fields = l.Fields(separators)
	}
	o.fields = o.fields[:0]
	for field := range fields {
		if len(o.fields) == tooMany || len(o.fields) >= 2 && string(field.Text) == "#" {
			break
		}
		o.fields = append(o.fields, field)
	}
}

// read gives a line's point, and the field of its state if it has one.
func (o *layout) read(s *source.Source, l source.Line) (at image.Point, state source.Line, err error) {
	o.split(l, o.hasHeader)
	switch count := len(o.fields); {
	case count <= max(o.x, o.y) || count > 3 && !o.hasHeader:
		return at, state, s.ErrorAt(l.Offset, "a point is two whole numbers, x and y, and perhaps its state")
	case count <= o.state || count != o.width && (!o.hasHeader || o.width == 2):
		return at, state, s.ErrorAt(l.Offset, "this line has %d fields, and those above have %d", count, o.width)
	}
	if at.X, err = wholeNumber(o.fields[o.x].Text); err != nil {
		return at, state, s.Place(o.fields[o.x].Offset, err)
	}
	if at.Y, err = wholeNumber(o.fields[o.y].Text); err != nil {
		return at, state, s.Place(o.fields[o.y].Offset, err)
	}
	if o.state >= 0 {
		state = o.fields[o.state]
	}
	return at, state, nil
}
