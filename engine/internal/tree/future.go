package tree

// future is the middle half of a square, 2^step generations on, or as many as its side allows.
func (h *HashLife) future(id ID, level, step int) ID {
	if id == 0 {
		return 0
	}
	n := h.arena.node(id)
	// The tag lets futures of different steps live side by side, so that a change of speed flushes nothing.
	ownStep := min(step, level-2)
	tag := uint8(ownStep+1) | h.phaseTag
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
		result = h.leap(&n.quad, ownStep)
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
	var nine [9]ID
	a.overlap(quad, &nine)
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
	four := a.regroup(&middles)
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

// overlap gives the nine squares of a quarter's size that lie in a square, half their side apart.
func (a *Arena) overlap(quad *Quad, nine *[9]ID) {
	nw, ne := a.quad(quad[northWest]), a.quad(quad[northEast])
	sw, se := a.quad(quad[southWest]), a.quad(quad[southEast])
	nine[0] = quad[northWest]
	nine[1] = a.join(nw[northEast], ne[northWest], nw[southEast], ne[southWest])
	nine[2] = quad[northEast]

	nine[3] = a.join(nw[southWest], nw[southEast], sw[northWest], sw[northEast])
	nine[4] = a.join(nw[southEast], ne[southWest], sw[northEast], se[northWest])
	nine[5] = a.join(ne[southWest], ne[southEast], se[northWest], se[northEast])

	nine[6] = quad[southWest]
	nine[7] = a.join(sw[northEast], se[northWest], sw[southEast], se[southWest])
	nine[8] = quad[southEast]
}

// regroup joins 3×3 squares into the four that overlap in the middle one.
func (a *Arena) regroup(nine *[9]ID) Quad {
	return Quad{
		a.join(nine[0], nine[1], nine[3], nine[4]),
		a.join(nine[1], nine[2], nine[4], nine[5]),
		a.join(nine[3], nine[4], nine[6], nine[7]),
		a.join(nine[4], nine[5], nine[7], nine[8]),
	}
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
	if id&twoPlanes == 0 {
		middlePlane(&a.scratch[0], a.low(q[0]), a.low(q[1]), a.low(q[2]), a.low(q[3]))
		return a.internPlane(a.scratch[:1])
	}
	leaf := a.scratch[:a.deepest(q)]
	for i := range leaf {
		middlePlane(&leaf[i], a.plane(q[0], i), a.plane(q[1], i), a.plane(q[2], i), a.plane(q[3], i))
	}
	return a.intern(leaf)
}

func middlePlane(to, nw, ne, sw, se *Plane) {
	const half = LeafSide / 2
	for y := range half {
		to[y] = nw[y+half]>>half | ne[y+half]<<half
		to[y+half] = sw[y]>>half | se[y]<<half
	}
}

// leap is the future of a tile, which the kernel finds.
func (h *HashLife) leap(leaves *Quad, step int) ID {
	a, l := h.arena, h.leaper
	if h.fine != nil {
		return h.fine.leap(leaves, step)
	}
	for i, id := range leaves {
		l.Leaves[0][i] = a.low(id)
	}
	if h.depth == 1 {
		l.Leap(1 << step)
		return a.internPlane(l.Centre[:1])
	}
	for i, id := range leaves {
		l.Leaves[1][i] = a.high(id)
		for plane := 2; plane < h.depth; plane++ {
			l.Leaves[plane][i] = a.plane(id, plane)
		}
	}
	l.Leap(1 << step)
	return a.intern(l.Centre[:h.depth])
}
