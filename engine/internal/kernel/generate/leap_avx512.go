package main

import (
	. "github.com/mmcloughlin/avo/build"
	. "github.com/mmcloughlin/avo/operand"
	. "github.com/mmcloughlin/avo/reg"
)

const leapSignature = "func(leaves, centre *byte, generations int, rule *byte)"

// leapAVX512 writes the base case of HashLife: 64×64 cells stay in registers for up
// to 16 generations. What wraps around the edges never reaches the centre.
func leapAVX512(rule logic) {
	TEXT("leap"+string(rule)+"AVX512", NOSPLIT, leapSignature)
	leaves := Load(Param("leaves"), GP64())
	count := Load(Param("generations"), GP64())
	l := registerLeaper{rule: rule}
	l.unpack(leaves)

	Label("generation")
	l.generation()
	DECQ(count)
	JNZ(LabelRef("generation"))

	l.pack(Load(Param("centre"), GP64()))
	VZEROUPPER()
	RET()
}

type registerLeaper struct {
	avx512
	rule     logic
	outcomes outcomes
	// Under WireWorld, cells holds the heads.
	cells, tails [planeVectors]vector
	conductor    Mem
}

func (l *registerLeaper) wire(v int) Mem { return l.conductor.Offset(vectorBytes * v) }

func (l *registerLeaper) unpack(leaves Register) {
	if l.rule == anyRule {
		l.outcomes = newOutcomes(l.avx512)
	}
	if l.rule != wireWorld {
		l.cells = loadPlane(leaves, lowLeaves)
		return
	}
	l.conductor = AllocLocal(planeBytes)
	high := loadPlane(leaves, highLeaves)
	low := loadPlane(leaves, lowLeaves)
	for v := range planeVectors {
		conductor := ZMM()
		VPORQ(low[v], high[v], conductor)
		VMOVDQU64(conductor, l.wire(v))
		VPXORQ(conductor, high[v], high[v])
		VPXORQ(conductor, low[v], low[v])
	}
	// Within the conductor, heads are not high and tails not low.
	l.cells, l.tails = high, low
}

func (l *registerLeaper) pack(centre Register) {
	if l.rule != wireWorld {
		storeCentre(l.cells, centre, 0)
		return
	}
	for v := range planeVectors {
		VPXORQ(l.wire(v), l.cells[v], l.cells[v])
		VPXORQ(l.wire(v), l.tails[v], l.tails[v])
	}
	storeCentre(l.cells, centre, leafWords)
	storeCentre(l.tails, centre, 0)
}

func (l *registerLeaper) row(v int) sum {
	left, right := ZMM(), ZMM()
	VPADDQ(l.cells[v], l.cells[v], left)
	VPSRLQ(U8(1), l.cells[v], right)
	return addInPlace(left, right, l.cells[v])
}

// turned rotates a sum by some lanes.
func turned(s sum, skip uint8) sum {
	return sum{ones: aligned(skip, s.ones, s.ones), twos: aligned(skip, s.twos, s.twos)}
}

func (l *registerLeaper) generation() {
	// The last vector lies above the first, and the first below the last, each a lane aside.
	last := l.row(lastVector)
	middle := l.row(0)
	upper := turned(last, lastLane)
	beyond := turned(middle, 1)
	for v := range planeVectors {
		var lower sum
		switch v {
		case lastVector:
			lower = beyond
		case lastVector - 1:
			lower = last
		default:
			lower = l.row(v + 1)
		}
		t, u := down(l.avx512, upper, middle, lower)
		l.update(v, t, u)
		upper, middle = middle, lower
	}
}

// update puts the next generation of a vector in its own registers.
func (l *registerLeaper) update(v int, t, u sum) {
	switch l.rule {
	case life:
		ternary(lives, l.cells[v], t.ones, doomed(t, u))
	case anyRule:
		VMOVDQA64(l.anyRule(t, u, l.outcomes.given(l.cells[v])), l.cells[v])
	case wireWorld:
		excited := oneOrTwo(t, u)
		barred := ternary(a|b|c, u.twos, l.cells[v], l.tails[v])
		fired := ternary(a&^b&c, excited, barred, l.wire(v))
		VMOVDQA64(l.cells[v], l.tails[v])
		VMOVDQA64(fired, l.cells[v])
	}
}
