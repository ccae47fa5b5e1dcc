package patterns

import (
	"bytes"
	"errors"

	"cellwire/engine/graph"
)

func looksLikeAdjacencyList(s *source) bool { return extension(s.name) == ".adjlist" }

// readAdjacencyList reads a node and then its neighbours on each line.
func readAdjacencyList(s *source) error {
	r := &listReader{draft: newDraft(s), separator: listSeparator(s)}
	if bytes.Count(s.text, []byte{r.separator})+bytes.Count(s.text, []byte("\n")) >= graph.MaxNodes &&
		r.namesTooMany(func(fields [][]byte) [][]byte { return fields }) {
		return graph.ErrTooLarge
	}
	return r.readRows(func(_ line, fields [][]byte) error {
		if len(fields) == 0 || len(fields[0]) == 0 {
			return errors.New("a row must start with the name of a node")
		}
		if fields[len(fields)-1][0] == '{' {
			return errors.New("this is a multiline adjacency list, which cellwire does not read; write it with write_adjlist or write_graphml")
		}
		from := r.named(fields[0])
		for _, field := range fields[1:] {
			if len(field) > 0 {
				r.edge(from, r.named(field), false, nil)
			}
		}
		return nil
	})
}
