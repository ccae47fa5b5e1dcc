package network

import (
	"bytes"
	"errors"

	"cellwire/engine/graph"
	"cellwire/patterns/internal/codec"
	"cellwire/patterns/internal/source"
)

// AdjacencyList has a node and then its neighbours on each line. Only its ending tells it from an edge list.
var AdjacencyList = codec.Codec{
	Name:    adjacencyListName,
	Endings: []string{adjacencyListEnding},
	Detect:  func(s *source.Source) bool { return s.Ending == adjacencyListEnding },
	Read:    readAdjacencyList,
}

const (
	adjacencyListName   = "adjlist"
	adjacencyListEnding = ".adjlist"
)

func readAdjacencyList(s *source.Source) (codec.Reading, error) {
	l := newList(s)
	mostNames := bytes.Count(s.Text, []byte{l.splitter.separator}) + bytes.Count(s.Text, []byte("\n"))
	allFields := func(fields [][]byte) [][]byte { return fields }
	if mostNames >= graph.MaxNodes && l.tooManyNames(allFields) {
		return codec.Reading{}, graph.ErrTooLarge
	}
	return l.readNames(l.readNeighbours)
}

func (l *list) readNeighbours(fields [][]byte) error {
	if len(fields) == 0 || len(fields[0]) == 0 {
		return errors.New("a row must start with the name of a node")
	}
	if last := fields[len(fields)-1]; last[0] == '{' {
		return errors.New("this is a multiline adjacency list, which cellwire does not read; " +
			"write it with write_adjlist or write_graphml")
	}
	from := l.named(fields[0])
	for _, field := range fields[1:] {
		if len(field) > 0 {
			l.Edge(from, l.named(field), false, nil)
		}
	}
	return nil
}
