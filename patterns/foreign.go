package patterns

import (
	"bytes"
	"fmt"
)

// foreignFormat names a format that people may bring and cellwire does not read, or is "".
func foreignFormat(s *source) string {
	first, head := s.firstLine(), s.text[:min(len(s.text), 4096)]
	switch {
	case first.startsWith("<") && bytes.Contains(head, []byte("<gexf")):
		return "GEXF"
	case gmlOpening().Match(head):
		return "GML"
	case first.startsWith("*vertices ") || first.startsWith("*network "):
		return "Pajek"
	case first.startsWith("{") && bytes.Contains(head, []byte(`":`)) && s.pattern.Format != "json":
		return `JSON without a list of "nodes"`
	}
	return ""
}

var gmlOpening = lazyRegexp(`(?m)^graph\s*\[\s*(node|directed|multigraph|name|id|label|comment)\s`)

// explainForeign replaces a failure's cause, if the input is in a format that has no reader.
func explainForeign(s *source, err error) error {
	if name := foreignFormat(s); name != "" {
		return fmt.Errorf("cellwire does not read %s; export the graph as DOT, GraphML, node-link JSON or an edge list", name)
	}
	return err
}
