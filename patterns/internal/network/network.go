// Package network reads the files that graph libraries and spreadsheets write:
// GraphML, GEXF, GML, Pajek, node-link JSON, edge lists, adjacency lists and matrices.
package network

import (
	"bytes"

	"cellwire/engine/graph"
	"cellwire/patterns/internal/source"
)

func containsText(s *source.Source, text string) bool { return bytes.Contains(s.Text, []byte(text)) }

// countAhead makes a refusal quick. It takes the texts that a node and an edge start with.
func countAhead(s *source.Source, node, edge string) error {
	if bytes.Count(s.Text, []byte(node)) > graph.MaxNodes || bytes.Count(s.Text, []byte(edge)) > graph.MaxEdges {
		return graph.ErrTooLarge
	}
	return nil
}
