package network

import (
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
}

func newList(s *source.Source) *list {
	return &list{Draft: draft.New(s), splitter: newSplitter(s, separatorOf(s))}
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
	for row := range rowsOf(l.Source, nil) {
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
	for row := range rowsOf(l.Source, l.Comment) {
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
