package rule

import (
	"strconv"
	"strings"

	"cellwire/engine/internal/kernel"
)

// decisionTree is a @TREE.
type decisionTree struct {
	states int
	// order holds the places of a kernel.Cell as the tree asks for them.
	order []int
	// entries holds those of each node in turn: where the next node's begin, or at level 1 the new state.
	entries []int32
	levels  []int
}

var treeOrders = map[int][]int{4: {1, 3, 5, 7, 4}, 8: {0, 2, 6, 8, 1, 3, 5, 7, 4}}

func parseTree(body section) (*decisionTree, error) {
	settings := map[string]int{}
	t := new(decisionTree)
	for _, l := range body[1:] {
		if key, value, isSetting := strings.Cut(l.text, "="); isSetting && t.levels == nil {
			if numbers := leadingNumbers(value); len(numbers) > 0 {
				settings[strings.TrimSpace(key)] = numbers[0]
			}
			continue
		}
		t.states, t.order = settings["num_states"], treeOrders[settings["num_neighbors"]]
		if t.states < 2 || t.states > MaxStates {
			return nil, l.errorf("num_states, from 2 to %d, must come before the nodes", MaxStates)
		}
		if t.order == nil {
			return nil, l.errorf("num_neighbors, 4 or 8, must come before the nodes")
		}
		if err := t.addNode(l); err != nil {
			return nil, err
		}
	}
	last := body[len(body)-1]
	if nodes := settings["num_nodes"]; nodes != len(t.levels) || nodes == 0 {
		return nil, last.errorf("num_nodes is %d, but the tree has %d", nodes, len(t.levels))
	}
	if level := t.levels[len(t.levels)-1]; level != len(t.order) {
		return nil, last.errorf("the last node must be of level %d, not %d", len(t.order), level)
	}
	return t, nil
}

func (t *decisionTree) addNode(l line) error {
	items := itemsOf(l.text)
	if len(items) != 1+t.states {
		return l.errorf("a node is a level and %d entries, not %d", t.states, len(items)-1)
	}
	level, err := strconv.Atoi(items[0])
	if err != nil || level < 1 || level > len(t.order) {
		return l.errorf("the level %.20q must be from 1 to %d", items[0], len(t.order))
	}
	for _, item := range items[1:] {
		entry, err := strconv.Atoi(item)
		switch {
		case err != nil || entry < 0:
			return l.errorf("the entry %.20q is not a number", item)
		case level == 1 && entry >= t.states:
			return l.errorf("there is no state %d among %d", entry, t.states)
		case level > 1 && (entry >= len(t.levels) || t.levels[entry] != level-1):
			return l.errorf("node %d is not an earlier one of level %d", entry, level-1)
		case level > 1:
			entry *= t.states
		}
		t.entries = append(t.entries, int32(entry))
	}
	t.levels = append(t.levels, level)
	return nil
}

func (t *decisionTree) stateCount() int { return t.states }

func (t *decisionTree) neighbours() places {
	if len(t.order) == len(kernel.Cell{}) {
		return moore
	}
	return vonNeumann
}

func (t *decisionTree) next(cell *kernel.Cell) uint8 {
	at := int32(len(t.entries) - t.states)
	for _, place := range t.order {
		at = t.entries[at+int32(cell[place])]
	}
	return uint8(at)
}

// keeps is false, since a tree does not state its symmetry.
func (t *decisionTree) keeps(Symmetry) bool { return false }
