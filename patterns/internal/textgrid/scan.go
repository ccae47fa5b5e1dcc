package textgrid

import (
	"bytes"
	"errors"
	"iter"

	"cellwire/engine"
	"cellwire/patterns/internal/source"
)

// The keys of the comments that are directives.
const (
	ruleKey  = "rule"
	boardKey = "board"
)

// gridFile is a text taken apart into directives, comments and rows.
type gridFile struct {
	*source.Source
	// asCells is set if the file is taken for a .cells file.
	asCells bool

	// rule and topology are what the directives state, or nil.
	rule      *engine.Rule
	topology  *engine.Topology
	commented bool

	// The rows lie between these offsets, perhaps with comments among them.
	start, end int
	indent     int
	size       sizeLines
	// separator is what parts the cells of a table, if the grid is one.
	separator string
	// blankIsDead is set for a table that leaves its dead cells blank, so that its empty rows and fields count.
	blankIsDead bool
	// isTabbed is set where tabs part such a table, so that those around a row are no indent or padding.
	isTabbed bool
	// titles and footers hold the comments that were plain words above and below the grid.
	titles, footers []string
}

// scan reads the comments, and finds the rows and their common indent.
func (f *gridFile) scan() error {
	f.isTabbed = f.hasBlankCellsBetweenTabs()
	f.blankIsDead = f.isTabbed || f.hasBlankCells()
	footer := f.findFooter()
	for raw := range f.Lines() {
		l := f.unquoted(raw)
		words := l.Trimmed()
		aboveRows := f.end == 0
		isBlankRow := f.isTabbed && len(l.Text) > 0
		switch {
		case len(words.Text) == 0 && !isBlankRow || words.StartsWith("```"):
		case words.StartsWith("!"):
			if err := f.readComment(string(words.Text[1:])); err != nil {
				return f.Place(words.Offset, err)
			}
		case aboveRows && words.StartsWith("sep="): // Excel's note of the separator.
		case (aboveRows || raw.Offset >= footer) && isCaption(words.Text):
			if err := f.NeedCopies(words.Text); err != nil {
				return err
			}
			f.keepCaption(words, aboveRows)
		default:
			if aboveRows {
				f.start = raw.Offset
			}
			f.end = raw.End()
		}
	}
	f.findIndent()
	f.takeOneWordTitle()
	return f.Stopped()
}

// findIndent finds the one that all the rows share.
func (f *gridFile) findIndent() {
	f.indent = 0
	if f.isTabbed {
		return
	}
	var indent []byte
	for l := range f.rows() {
		words := l.Trimmed()
		if len(words.Text) == 0 || words.StartsWith("```") {
			continue
		}
		if indent == nil {
			indent = l.Text[:words.Offset-l.Offset]
		}
		indent = commonPrefix(indent, l.Text)
		if len(indent) == 0 {
			break
		}
	}
	f.indent = len(indent)
}

func commonPrefix(prefix, text []byte) []byte {
	for !bytes.HasPrefix(text, prefix) {
		prefix = prefix[:len(prefix)-1]
	}
	return prefix
}

func (f *gridFile) readComment(comment string) error {
	f.commented = true
	switch key, value := source.Directive(comment); key {
	case ruleKey:
		return f.stateRule(value)
	case boardKey:
		return f.stateTopology(value)
	}
	f.Comment(comment)
	return nil
}

var errContradiction = errors.New("this directive contradicts an earlier one; keep one of them")

func (f *gridFile) stateRule(text string) error {
	rule, err := engine.ParseRule(text)
	if err != nil {
		return err
	}
	if _, err := engine.NewGrid(rule); err != nil {
		return err
	}
	if f.rule != nil && *f.rule != rule {
		return errContradiction
	}
	f.rule = &rule
	return nil
}

func (f *gridFile) stateTopology(text string) error {
	topology, err := engine.ParseTopology(text)
	if err != nil {
		return err
	}
	if f.topology != nil && *f.topology != topology {
		return errContradiction
	}
	f.topology = &topology
	return nil
}

// rows yields each row as the file has it, less the indent.
func (f *gridFile) rows() iter.Seq[source.Line] {
	return func(yield func(source.Line) bool) {
		for l := range f.LinesIn(f.start, f.end) {
			l = f.unquoted(l)
			if l.Trimmed().StartsWith("!") {
				continue
			}
			if !yield(l.From(min(f.indent, len(l.Text)))) {
				return
			}
		}
	}
}

// uses reports whether the rows have any of some symbols.
func (f *gridFile) uses(anyOf string) bool {
	for l := range f.rows() {
		if source.ContainsAny(l.Text, anyOf) {
			return true
		}
	}
	return false
}

// firstUse is the offset of the first of any of some symbols in the rows.
func (f *gridFile) firstUse(anyOf string) int {
	for l := range f.rows() {
		if f.size.isRow && l.Offset == f.start+f.indent {
			l = l.From(len(f.size.text) - 1)
		}
		if i := bytes.IndexAny(l.Text, anyOf); i >= 0 {
			return l.Offset + i
		}
	}
	return f.start
}
