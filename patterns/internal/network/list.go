package network

import (
	"bytes"
	"errors"

	"golang.org/x/text/unicode/norm"

	"cellwire/patterns/internal/codec"
	"cellwire/patterns/internal/draft"
	"cellwire/patterns/internal/source"
)

// list is a graph being read from rows of fields.
type list struct {
	*draft.Draft
	splitter *splitter
	// start is the offset of the first row that is no title or header.
	start int
	// isCSV is set where RFC 4180 holds, so that from start on a row may begin with any symbol.
	isCSV bool
	// columns is how many a CSV's header names, or 0.
	columns int
}

func newList(s *source.Source) *list {
	separator := separatorOf(s)
	if separator == ' ' {
		s.KeepQuotedSpaces()
	} else {
		s.KeepInnerSpaces()
	}
	return &list{Draft: draft.New(s), splitter: newSplitter(s, separator)}
}

// isComment takes a marked line for one unless it is a row of a CSV. Without a header, such a row has a separator.
func (l *list) isComment(line source.Line) bool {
	if !isComment(line) || !l.isCSV || line.Offset < l.start {
		return isComment(line)
	}
	return l.columns == 0 && bytes.IndexByte(line.Text, l.splitter.separator) < 0
}

// named is the node of a field. An accent may be typed with its letter or after it.
func (l *list) named(field []byte) int32 {
	node, _ := l.Node(norm.NFC.Bytes(field))
	return node
}

// tooManyNames counts, ahead of reading, the names that pick finds in each row.
func (l *list) tooManyNames(pick func(fields [][]byte) [][]byte) bool {
	if !draft.CanTally(l.Source) {
		return false
	}
	tally := draft.NewTally()
	for row := range rowsOf(l.Source) {
		fields, _ := l.splitter.split(row.Text)
		for _, name := range pick(fields) {
			tally.Add(name)
		}
		if tally.TooMany() {
			return true
		}
	}
	return false
}

// eachRow keeps the comments, and places the errors of read.
func (l *list) eachRow(read func(fields [][]byte) error) error {
	for row := range rowsBut(l.Source, l.isComment, l.Comment) {
		fields, closed := l.splitter.split(row.Text)
		if !closed {
			return l.ErrorAt(row.Offset, "a quote or a bracket is left open on this line")
		}
		if row.Offset < l.start {
			continue
		}
		if err := read(fields); err != nil {
			return l.Place(row.Offset, err)
		}
		if err := l.Reached(row.Offset); err != nil {
			return err
		}
	}
	if len(l.Nodes) == 0 {
		return errors.New("not a pattern: the list has no nodes")
	}
	return nil
}

// readNames reads a list in which every field may name a new node.
func (l *list) readNames(read func(fields [][]byte) error) (codec.Reading, error) {
	if err := l.eachRow(read); err != nil {
		return codec.Reading{}, err
	}
	l.noteSlips()
	return l.Finish()
}
