package golly

import (
	"math/bits"
	"strconv"

	"cellwire/engine"
	"cellwire/patterns/internal/codec"
)

// macrocellWriter writes a node a line. Its methods return the number of the node that they wrote.
type macrocellWriter struct {
	out   *codec.Output
	nodes int
	line  []byte
	// small holds the numbers of the nodes below patchLevel, by level.
	small [patchLevel]map[engine.DeepPatch]int
}

func writeMacrocell(out *codec.Output, content codec.Content) error {
	grid := content.Grid()
	out.Printf("%s (cellwire)\n#R %s\n", macrocellMark, worldOf(grid))
	if grid.Generation() != 0 {
		out.Printf("#G %d\n", grid.Generation())
	}
	writeComments(out, "#C", content.Comments)
	writeRuleText(out, ruleTag+" ", content.RuleText)
	centre := macrocellCentre.Add(originOf(grid.Shape()))
	w := &macrocellWriter{out: out, small: [patchLevel]map[engine.DeepPatch]int{1: {}, 2: {}}}
	// Golly takes rows of cells only under the rules of its first two algorithms.
	if grid.Rule().Family() == engine.TwoStateFamily {
		grid.Squares(centre, w.leaf, w.node)
	} else {
		grid.DeepSquares(centre, func(patch engine.DeepPatch) int { return w.smallNode(patchLevel, patch) }, w.node)
	}
	return nil
}

func (w *macrocellWriter) endLine() int {
	w.out.Put(append(w.line, '\n'))
	w.line = w.line[:0]
	w.nodes++
	return w.nodes
}

// leafSymbols is by state. Looking one up takes no branch that a soup would mispredict.
var leafSymbols = [2]byte{engine.Empty: '.', engine.Alive: '*'}

// leaf writes a patch of two states as rows.
func (w *macrocellWriter) leaf(patch engine.Patch) int {
	for rows := patch.Low; rows != 0; rows >>= patchSide {
		row := uint8(rows)
		for x := range bits.Len8(row) {
			state := row >> x & 1
			w.line = append(w.line, leafSymbols[state])
		}
		w.line = append(w.line, '$')
	}
	return w.endLine()
}

func (w *macrocellWriter) node(level int, quarters [4]int) int {
	w.line = strconv.AppendInt(w.line, int64(level), 10)
	for _, quarter := range quarters {
		w.line = append(w.line, ' ')
		w.line = strconv.AppendInt(w.line, int64(quarter), 10)
	}
	return w.endLine()
}

// quarterMasks holds, by level, the bits of a patch that a node's top left quarter covers.
var quarterMasks = [patchLevel + 1]uint64{1: 0x1, 2: 0x0303, 3: 0x0f0f0f0f}

// smallNode writes the top left of a patch of many states as a tree, down to single cells.
func (w *macrocellWriter) smallNode(level int, patch engine.DeepPatch) int {
	var quarters [4]int
	for i := range quarters {
		shift, mask := quarterShift(level, i), quarterMasks[level]
		var quarter engine.DeepPatch
		firstState := 0
		for plane, cells := range patch {
			quarter[plane] = cells >> shift & mask
			firstState |= int(quarter[plane]&1) << plane
		}
		switch {
		case level == 1:
			quarters[i] = firstState
		case quarter != engine.DeepPatch{}:
			quarters[i] = w.sharedNode(level-1, quarter)
		}
	}
	return w.node(level, quarters)
}

// sharedNode writes a small node unless it has been written.
func (w *macrocellWriter) sharedNode(level int, patch engine.DeepPatch) int {
	number, written := w.small[level][patch]
	if !written {
		number = w.smallNode(level, patch)
		w.small[level][patch] = number
	}
	return number
}
