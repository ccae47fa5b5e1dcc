package draft

import (
	"slices"

	"cellwire/engine/graph"
	"cellwire/patterns/internal/source"
)

// MixedEdge is Edge for a format in which each edge says whether it has a direction. SettleDirections must follow.
func (d *Draft) MixedEdge(from, to int32, hasArrow bool, attrs []graph.Attr) {
	d.Edge(from, to, true, attrs)
	if len(d.arrows) < len(d.Edges) {
		d.arrows = append(d.arrows, hasArrow)
	}
}

// SettleDirections makes the graph directed if any edge is, and then has the others go both ways.
func (d *Draft) SettleDirections(isDirected bool) {
	d.Directed = isDirected || slices.Contains(d.arrows, true)
	for i, e := range d.Edges {
		if d.Directed && !d.arrows[i] && e.From != e.To {
			d.Edge(e.To, e.From, true, e.Attrs)
		}
	}
}

const labelKey = "label"

// NameByLabels is for a format that only numbers its nodes. Labels become the names, unless two would be alike.
func (d *Draft) NameByLabels() {
	if err := d.Need(len(d.Nodes) * nameBytes); err != nil {
		return
	}
	nameOf := func(node *graph.Node) string {
		if label, _ := Value(node.Attrs, labelKey); label != "" {
			return label
		}
		return node.Name
	}
	taken := make(map[string]bool, len(d.Nodes))
	for _, node := range d.EachNode() {
		name := nameOf(node)
		if taken[name] {
			d.Notice("two nodes have the label %.40q, so all are named by their numbers", name)
			return
		}
		taken[name] = true
	}
	for i, node := range d.EachNode() {
		d.Spend(-source.StringBytes(node.Name))
		node.Name = nameOf(node)
		d.remove(i, labelKey)
	}
}
