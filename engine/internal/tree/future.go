package tree

// future is the middle half of a square, 2^step generations on, or as many as its side allows.
func (h *HashLife) future(id ID, level, step int) ID {
	if id == 0 {
		return 0
	}
	n := h.arena.node(id)
	// The tag lets futures of different steps live side by side, so that a change of speed flushes nothing.
	ownStep := min(step, level-2)
	tag := uint8(ownStep + 1)
	if n.futureTag == tag {
		return n.future
	}
	h.lookIn--
	if h.lookIn < 0 && !h.aborting {
		h.lookIn = lookEvery
		h.aborting = h.full() || h.stop()
	}
	if h.aborting {
		return 0
	}
	var result ID
	if level == TileLevel {
		result = h.leap(&n.quad, 1<<ownStep)
	} else {
		result = h.combine(&n.quad, level, step)
		if h.aborting {
			h.underway = append(h.underway, id)
			return 0
		}
	}
	h.worked++
	if ownStep < level-2 {
		h.curbed++
	}
	n.future, n.futureTag = result, tag
	return result
}

// combine works through nine overlapping squares of half the side, and then four.
func (h *HashLife) combine(quad *Quad, level, step int) ID {
	a := h.arena
	nw, ne := a.quad(quad[northWest]), a.quad(quad[northEast])
	sw, se := a.quad(quad[southWest]), a.quad(quad[southEast])
	nine := [9]ID{
		quad[northWest],
		a.join(nw[northEast], ne[northWest], nw[southEast], ne[southWest]),
		quad[northEast],

		a.join(nw[southWest], nw[southEast], sw[northWest], sw[northEast]),
		a.join(nw[southEast], ne[southWest], sw[northEast], se[northWest]),
		a.join(ne[southWest], ne[southEast], se[northWest], se[northEast]),

		quad[southWest],
		a.join(sw[northEast], se[northWest], sw[southEast], se[southWest]),
		quad[southEast],
	}
	// At full speed the nine take half of the generations, and else the four take all.
	var middles [9]ID
	if step >= level-2 {
		for i, id := range &nine {
			middles[i] = h.future(id, level-1, step)
		}
	} else {
		for i, id := range &nine {
			middles[i] = a.middle(id, level-1)
		}
	}
	if h.aborting {
		h.underway = append(h.underway, nine[:]...)
		return 0
	}
	four := Quad{
		a.join(middles[0], middles[1], middles[3], middles[4]),
		a.join(middles[1], middles[2], middles[4], middles[5]),
		a.join(middles[3], middles[4], middles[6], middles[7]),
		a.join(middles[4], middles[5], middles[7], middles[8]),
	}
	var futures Quad
	for i, id := range &four {
		futures[i] = h.future(id, level-1, step)
	}
	if h.aborting {
		h.underway = append(h.underway, nine[:]...)
		h.underway = append(h.underway, four[:]...)
		return 0
	}
	return a.join(futures[northWest], futures[northEast], futures[southWest], futures[southEast])
}

// middle is the middle half of a square.
func (a *Arena) middle(id ID, level int) ID {
	if id == 0 {
		return 0
	}
	q := &a.node(id).quad
	if level > TileLevel {
		return a.join(
			a.quad(q[northWest])[southEast], a.quad(q[northEast])[southWest],
			a.quad(q[southWest])[northEast], a.quad(q[southEast])[northWest],
		)
	}
	var leaf Leaf
	middlePlane(&leaf[0], a.low(q[northWest]), a.low(q[northEast]), a.low(q[southWest]), a.low(q[southEast]))
	if id&twoPlanes == 0 {
		return a.internTwoState(&leaf)
	}
	middlePlane(&leaf[1], a.high(q[northWest]), a.high(q[northEast]), a.high(q[southWest]), a.high(q[southEast]))
	return a.intern(&leaf)
}

func middlePlane(to, nw, ne, sw, se *Plane) {
	const half = LeafSide / 2
	for y := range half {
		to[y] = nw[y+half]>>half | ne[y+half]<<half
		to[y+half] = sw[y]>>half | se[y]<<half
	}
}

// leap is the future of a tile, which the kernel finds.
func (h *HashLife) leap(leaves *Quad, generations int) ID {
	a, l := h.arena, h.leaper
	for i, id := range leaves {
		l.Leaves[0][i] = a.low(id)
	}
	if h.twoState {
		l.Leap(generations)
		return a.internTwoState((*Leaf)(&l.Centre))
	}
	for i, id := range leaves {
		l.Leaves[1][i] = a.high(id)
	}
	l.Leap(generations)
	return a.intern((*Leaf)(&l.Centre))
}
