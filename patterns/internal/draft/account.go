package draft

import (
	"slices"
	"unsafe"

	"cellwire/engine/graph"
	"cellwire/patterns/internal/source"
)

// Lists of attributes can make a graph many times larger than its file: defaults are shared until a node or an edge
// sets anything, and then it has a copy of them all. So a reader makes each list through the draft, which counts it.

const attrBytes = int(unsafe.Sizeof(graph.Attr{}))

func listBytes(attrs []graph.Attr) int { return cap(attrs) * attrBytes }

func textBytes(a graph.Attr) int { return source.StringBytes(a.Key) + source.StringBytes(a.Value) }

// GatheringBytes is what an attribute takes while its list grows and is merged with another.
func GatheringBytes(a graph.Attr) int { return 4*attrBytes + textBytes(a) }

// SpendText counts the keys and values of attributes, once for all the lists that they go into.
func (d *Draft) SpendText(attrs []graph.Attr) {
	for _, a := range attrs {
		d.Spend(textBytes(a))
	}
}

// Keep counts a new list with its text, and returns it.
func (d *Draft) Keep(attrs []graph.Attr) []graph.Attr {
	d.SpendText(attrs)
	d.Spend(listBytes(attrs))
	return attrs
}

// Over is With for a list that others go on using. Once reading has stopped it sets nothing.
func (d *Draft) Over(shared, set []graph.Attr) []graph.Attr {
	if len(set) == 0 || d.Stopped() != nil {
		return shared
	}
	all := With(shared, set)
	d.Spend(listBytes(all))
	return all
}

// Amend is Over for a list that nothing else uses.
func (d *Draft) Amend(own, set []graph.Attr) []graph.Attr {
	const long = 64
	switch {
	case len(set) == 0 || d.Stopped() != nil:
		return own
	case len(own) > long:
		return d.amendLong(own, set)
	}
	d.Spend(-listBytes(own))
	return d.Over(own, set)
}

// amendLong works in place and keeps an index, since a copy or a search for each setting would take quadratic time.
func (d *Draft) amendLong(own, set []graph.Attr) []graph.Attr {
	places, indexed := d.indexes[&own[0]]
	if !indexed {
		places = indexOf(own)
		d.Spend(len(own) * nameBytes)
	}
	delete(d.indexes, &own[0])
	length, bytes := len(own), listBytes(own)
	own = setIndexed(own, places, set)
	d.Spend((len(own)-length)*nameBytes + listBytes(own) - bytes)
	d.indexes[&own[0]] = places
	return own
}

// Inherit sets attributes of a node that others have too.
func (d *Draft) Inherit(node int32, defaults []graph.Attr) {
	if len(d.Nodes[node].Attrs) > 0 {
		d.Describe(node, defaults)
		return
	}
	d.Nodes[node].Attrs = defaults
}

// Describe sets attributes of a node.
func (d *Draft) Describe(node int32, attrs []graph.Attr) {
	if len(attrs) == 0 || d.Stopped() != nil {
		return
	}
	list := &d.Nodes[node].Attrs
	if d.ownsAttrs[node] {
		*list = d.Amend(*list, attrs)
	} else {
		*list = d.Over(*list, attrs)
	}
	d.ownsAttrs[node] = true
}

// remove takes an attribute from a node, if it has it.
func (d *Draft) remove(node int, key string) {
	list := &d.Nodes[node].Attrs
	place := placeOf(*list, key)
	if place < 0 {
		return
	}
	if !d.ownsAttrs[node] {
		*list = slices.Clone(*list)
		d.Spend(listBytes(*list))
		d.ownsAttrs[node] = true
	}
	*list = slices.Delete(*list, place, place+1)
	if len(*list) == 0 {
		d.Spend(-listBytes(*list))
		*list = nil
	}
}
