// Package network reads the files that graph libraries and spreadsheets write:
// GraphML, node-link JSON, edge lists, adjacency lists and matrices.
package network

import (
	"bytes"
	"fmt"

	"cellwire/patterns/internal/source"
)

var gmlOpening = source.Regexp(`(?m)^graph\s*\[\s*(node|directed|multigraph|name|id|label|comment)\s`)

// RefuseForeign names the format of an input that the reader of another has failed on.
// It returns nil unless that is a graph format which people may bring and cellwire does not read.
func RefuseForeign(s *source.Source, tried string) error {
	const enough = 4096
	first := s.FirstLine()
	head := source.Head(s.Text, enough)
	var name string
	switch {
	case first.StartsWith("<") && bytes.Contains(head, []byte("<gexf")):
		name = "GEXF"
	case gmlOpening().Match(head):
		name = "GML"
	case first.StartsWith("*vertices ") || first.StartsWith("*network "):
		name = "Pajek"
	case first.StartsWith("{") && bytes.Contains(head, []byte(`":`)) && tried != NodeLink.Name:
		name = `JSON without a list of "nodes"`
	default:
		return nil
	}
	return fmt.Errorf("cellwire does not read %s; export the graph as DOT, GraphML, node-link JSON or an edge list",
		name)
}
