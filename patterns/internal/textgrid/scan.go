package textgrid

import (
	"bytes"
	"cmp"
	"errors"
	"iter"
	"strings"

	"cellwire/engine"
	"cellwire/patterns/internal/source"
	"cellwire/patterns/internal/symbols"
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
		switch {
		case len(words.Text) == 0 && !(f.isTabbed && len(l.Text) > 0) || words.StartsWith("```"):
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

func (f *gridFile) keepCaption(words source.Line, isAbove bool) {
	// Any more are saved as comments, which keeps looking them up quick.
	const mostCaptions = 100
	count := len(f.Comments)
	f.Comment(" " + strings.TrimRight(string(words.Text), ",;"))
	if count >= mostCaptions {
		return
	}
	if isAbove {
		f.titles = append(f.titles, f.Comments[count:]...)
	} else {
		f.footers = append(f.footers, f.Comments[count:]...)
	}
}

// takeOneWordTitle tells a name such as Glider from a row by its letters, which the rows below do not have.
func (f *gridFile) takeOneWordTitle() {
	first := f.RestOfLine(f.start).Trimmed()
	letters, isName := symbols.LettersOfName(first.Text)
	if !isName || f.start == f.end {
		return
	}
	if below := f.below(first.End()); below.start < below.end && !below.uses(letters) {
		*f = below
		f.keepCaption(first, true)
	}
}

// hasBlankCellsBetweenTabs finds what a spreadsheet writes: as many tabs on each line, of which some end one.
func (f *gridFile) hasBlankCellsBetweenTabs() (found bool) {
	tabs := 0
	for l := range f.Lines() {
		text := bytes.Trim(l.Text, " ")
		if len(text) == 0 || text[0] == '!' {
			continue
		}
		count := bytes.Count(text, []byte("\t"))
		tabs = cmp.Or(tabs, count)
		isSingle := len(text)-count <= count+1 && !source.ContainsAny(text, symbols.Dead+",; ")
		if count != tabs || count < 2 || !isSingle {
			return false
		}
		found = found || text[len(text)-1] == '\t'
	}
	return found
}

func isCaption(line []byte) bool { return symbols.IsTitle(line) && !symbols.MayBeSize(line) }

// findFooter is the offset of the words that follow the grid, or else that of the end.
func (f *gridFile) findFooter() int {
	footer := len(f.Text)
	for footer > 0 {
		l := f.RestOfLine(f.StartOfLine(footer - 1))
		if words := l.Trimmed().Text; len(words) > 0 && words[0] != '!' && !symbols.IsTitle(words) {
			break
		}
		footer = l.Offset
	}
	return footer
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

// hasBlankCells finds a table with no symbol for a dead cell.
func (f *gridFile) hasBlankCells() (found bool) {
	const separators = ",;"
	for l := range f.FilledLines() {
		if l.Text[0] == '!' || symbols.IsTitle(l.Text) {
			continue
		}
		if !source.ContainsAny(l.Text, separators) || source.ContainsAny(l.Text, symbols.Dead) {
			return false
		}
		// Several symbols in one field are a row of a grid that a spreadsheet has padded.
		filled := bytes.Trim(l.Text, separators)
		if len(filled) > 1 && !source.ContainsAny(filled, separators) {
			return false
		}
		found = true
	}
	return found
}

// unquoted spares a row of blank cells, which looks like a spreadsheet's padding.
func (f *gridFile) unquoted(l source.Line) source.Line {
	if f.isTabbed {
		return source.Line{Text: bytes.TrimRight(l.Text, " "), Offset: l.Offset}
	}
	if f.blankIsDead && source.Only(l.Text, " \t,;") {
		return source.Line{Text: bytes.TrimRight(l.Text, " \t"), Offset: l.Offset}
	}
	return l.Unquoted()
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
