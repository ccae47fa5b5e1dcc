package document

import (
	"context"
	"io"

	"cellwire/engine"
	"cellwire/engine/graph"
	"cellwire/patterns"
)

// CompactFormat holds all of a pattern in little room.
// It prefers RLE, which takes no memory to write, unless a tree is far smaller.
func CompactFormat(p patterns.Pattern) patterns.Format {
	grid, isGrid := p.Board.(engine.Grid)
	switch {
	case !isGrid:
		return patterns.DOT
	case grid.IsRepetitive() || p.Check(patterns.RLE) != nil:
		return patterns.Macrocell
	}
	return patterns.RLE
}

// IsTooLargeToSave reports whether even a compact file would pass the limit. It tries only where that may be so.
func IsTooLargeToSave(ctx context.Context, p patterns.Pattern) bool {
	if !isHuge(p.Board) {
		return false
	}
	err := patterns.Write(ctx, io.Discard, p, CompactFormat(p))
	return err != nil && ctx.Err() == nil
}

// isHuge holds for a board whose file may take 200 MB or more.
func isHuge(board engine.Board) bool {
	const hugeBytes, bytesPerCell = 200_000_000, 4
	if g, isGraph := board.(graph.Graph); isGraph {
		return mostBytes(g.Structure()) > hugeBytes
	}
	grid := board.(engine.Grid)
	population := grid.Census().Population
	manyCells := !population.IsInt64() || population.Int64() > hugeBytes/bytesPerCell
	return manyCells && !grid.IsRepetitive()
}

// mostBytes is a generous guess at the size of a graph's file.
func mostBytes(s *graph.Structure) (total int) {
	const aroundNode, aroundEdge, corner = 60, 12, 30
	longestName := 0
	for _, node := range s.Nodes {
		longestName = max(longestName, len(node.Name))
		total += aroundNode + len(node.Name) + attrBytes(node.Attrs)
		if node.Place != nil {
			total += corner * len(node.Place.Outline)
		}
	}
	for _, edge := range s.Edges {
		total += aroundEdge + 2*longestName + attrBytes(edge.Attrs)
	}
	return total
}

func attrBytes(attrs []graph.Attr) (total int) {
	const aroundAttr = 8
	for _, attr := range attrs {
		total += aroundAttr + len(attr.Key) + len(attr.Value)
	}
	return total
}
