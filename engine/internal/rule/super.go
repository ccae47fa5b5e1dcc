package rule

import "math/bits"

// The states of History, which are the first of Super. The odd ones are alive.
const (
	envelope uint8 = 2 + iota
	markedAlive
	markedDead
	started
	boundary
	taggedAlive
	taggedDead
	firstTrail
	// lastTrail is the last live state that leaves one. Labels follow, which leave nothing.
	lastTrail  uint8 = 11
	firstLabel uint8 = 13
)

const superLive stateSet = 0b10_1010_1010_1010_1010_1010_1010

var superLooks = []Look{
	{Name: "dead", Colour: background},
	{Name: "alive", Colour: rgb(0x00ff00)},
	{Name: "history", Colour: rgb(0x000080), Trace: true},
	{Name: "marked on", Colour: rgb(0xd8ffd8)},
	{Name: "marked off", Colour: rgb(0xff0000), Trace: true},
	{Name: "start", Colour: rgb(0xffff00)},
	{Name: "boundary", Colour: rgb(0x606060), Trace: true},
	{Name: "tagged on", Colour: rgb(0xff69b4)},
	{Name: "tagged off", Colour: rgb(0x800080), Trace: true},
	{Name: "blue alive", Colour: rgb(0x00bfff)},
	{Name: "blue trail", Colour: rgb(0x004080), Trace: true},
	{Name: "teal alive", Colour: rgb(0x40e0d0)},
	{Name: "teal trail", Colour: rgb(0x008040), Trace: true},
	{Name: "no trail", Colour: rgb(0xffffff)},
	{Name: "brief label", Colour: rgb(0xff6347), Trace: true},
	{Name: "salmon alive", Colour: rgb(0xfa8072)},
	{Name: "fading label", Colour: rgb(0xdb7093), Trace: true},
	{Name: "orange alive", Colour: rgb(0xffa500)},
	{Name: "cycling label 1", Colour: rgb(0xf5deb3), Trace: true},
	{Name: "cyan alive", Colour: rgb(0x00ffff)},
	{Name: "cycling label 2", Colour: rgb(0xc0c0c0), Trace: true},
	{Name: "lime alive", Colour: rgb(0xc0ff80)},
	{Name: "cycling label 3", Colour: rgb(0xffb6c1), Trace: true},
	{Name: "mint alive", Colour: rgb(0x00ff7f)},
	{Name: "hidden label", Colour: rgb(0x010101), Trace: true},
	{Name: "rose alive", Colour: rgb(0xff007f)},
}

// superNext takes the states of the neighbours, and what the base rule makes of the live cells.
func superNext(state uint8, near stateSet, lives bool) uint8 {
	isLive := superLive.has(state)
	switch {
	case near.has(boundary) && (state == taggedAlive || state == taggedDead || state >= firstLabel):
		return dead
	case isLive && lives && !near.has(boundary):
		return state
	case isLive:
		return superDeath(state)
	case lives:
		return superBirth(state, near&superLive)
	}
	return labelNext(state, near)
}

func superDeath(state uint8) uint8 {
	switch {
	case state == started:
		return markedDead
	case state <= lastTrail:
		return state + 1
	}
	return dead
}

func superBirth(state uint8, parents stateSet) uint8 {
	switch state {
	case markedDead, taggedDead:
		return state - 1
	case boundary:
		return state
	}
	highest := uint8(max(0, bits.Len32(uint32(parents))-1))
	others := parents &^ setOf(highest)
	labels := ^stateSet(1<<firstLabel - 1)
	switch {
	case highest >= firstTrail && others == 0,
		highest >= firstLabel && others == setOf(markedAlive),
		highest >= firstTrail && highest <= lastTrail && others == setOf(taggedAlive):
		return highest
	case parents != 0 && parents&^(labels|setOf(taggedAlive)) == 0:
		return firstLabel
	}
	return alive
}

// labelNext is for a dead cell that stays so. Some labels change when life, or the change itself, comes by.
func labelNext(state uint8, near stateSet) uint8 {
	const brief, fading, hidden = 14, 16, 24
	const first, second, third = 18, 20, 22
	switch {
	case state == brief:
		return dead
	case state == fading && near&(superLive|setOf(brief)) != 0:
		return brief
	case state == hidden && near&(superLive|setOf(brief, first)) != 0, state == second && near.has(first):
		return first
	case state == first && near.has(third):
		return third
	case state == third && near.has(second):
		return second
	}
	return state
}
