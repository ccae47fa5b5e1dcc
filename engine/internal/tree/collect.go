package tree

// collection copies what a HashLife still needs into a new arena. It can stop and carry on.
type collection struct {
	from, to *Arena
	// moved holds the new ID of each node and of each leaf that has one, by index.
	moved [2][]ID
	// forgetful is set once the copy is too large to take more futures along.
	forgetful bool
}

func (h *HashLife) collect() error {
	if h.collection == nil {
		h.collection = &collection{from: h.arena, to: new(Arena)}
	}
	c := h.collection
	h.arena.writer.Lock()
	defer c.from.writer.Unlock()
	for kind, count := range [2]ID{c.from.nodeCount, c.from.planeCount} {
		c.moved[kind] = append(c.moved[kind], make([]ID, int(count)-len(c.moved[kind]))...)
	}
	h.aborting = false
	root := h.move(h.cells.root)
	for _, id := range h.underway {
		if !c.forgetful {
			h.move(id)
		}
	}
	if h.aborting && h.copyShare() > 1 {
		h.collection = nil
		return ErrFull
	} else if h.aborting {
		return ErrStopped
	}
	h.cells.arena, h.cells.view, h.cells.root = c.to, c.to.view, root
	h.arena, h.collection, h.underway = c.to, nil, nil
	return nil
}

// copyShare is how much of its room the copy has taken.
func (h *HashLife) copyShare() float64 {
	return float64(h.collection.to.Bytes()) / ((1 - arenaShare) * float64(h.maxBytes))
}

// move copies a square and, while there is room, its future.
func (h *HashLife) move(id ID) ID {
	c := h.collection
	if id == 0 {
		return 0
	}
	moved := &c.moved[id&isLeaf][id>>flagBits]
	if *moved != 0 || h.aborting {
		return *moved
	}
	if h.lookIn--; h.lookIn < 0 {
		c.forgetful = c.forgetful || h.copyShare() > 0.5
		h.lookIn, h.aborting = lookEvery, h.copyShare() > 1 || h.stop()
	}
	if id&isLeaf != 0 {
		leaf := c.from.leaf(id)
		*moved = c.to.internAs(&leaf, id&stateFlags)
		return *moved
	}
	old := c.from.node(id)
	quad := Quad{h.move(old.quad[0]), h.move(old.quad[1]), h.move(old.quad[2]), h.move(old.quad[3])}
	future, tag := ID(0), uint8(0)
	if !c.forgetful {
		future, tag = h.move(old.future), old.futureTag
	}
	if h.aborting {
		return 0
	}
	*moved = c.to.joinQuad(quad)
	n := c.to.node(*moved)
	n.future, n.futureTag = future, tag
	return *moved
}
