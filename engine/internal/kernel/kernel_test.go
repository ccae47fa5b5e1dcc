package kernel

import (
	"math/rand/v2"
	"slices"
	"testing"
)

// randomPlane ranges from empty through a few cells on the rim to dense.
func randomPlane(random *rand.Rand) *Plane {
	p, thinning := new(Plane), random.IntN(14)
	for slot := range p {
		p[slot] = random.Uint64()
		for range thinning {
			p[slot] &= random.Uint64()
		}
		if thinning == 13 {
			p[slot] = random.Uint64() | random.Uint64() | random.Uint64()
		}
	}
	return p
}

func randomRule(random *rand.Rand) Rule {
	return []Rule{{WireWorld: true}, {Birth: 8, Survival: 12}, {Birth: uint16(random.IntN(256)) << 1, Survival: uint16(random.IntN(512))}}[random.IntN(3)]
}

// The engine's tests hold plain Go to the reference rules; these hold the others to plain Go.
func TestEveryInstructionSetAgreesWithPlainGo(t *testing.T) {
	for _, set := range instructionSets() {
		t.Run(set.name, func(t *testing.T) {
			random := rand.New(rand.NewPCG(1, 2))
			for range 300 {
				rule := randomRule(random)
				checkStep(t, random, set.prepare(rule), plain.prepare(rule))
				checkLeap(t, random, set.prepare(rule), plain.prepare(rule))
			}
		})
	}
}

func checkStep(t *testing.T, random *rand.Rand, fast, twin *Kernel) {
	var present, got, want Table
	var masks Masks
	awake := TileSet(random.Uint64() & random.Uint64() & random.Uint64())
	for i := range present {
		present[i], got[i] = randomPlane(random), randomPlane(random)
		want[i] = new(*got[i])
	}
	for tile := range masks {
		if fast.WireWorld || random.IntN(2) == 0 {
			masks[tile] = present[tile]
		}
	}
	var gotChanges, wantChanges ChangeSets
	fast.Step(&present, &got, &masks, awake, &gotChanges)
	twin.Step(&present, &want, &masks, awake, &wantChanges)
	if gotChanges != wantChanges || !slices.EqualFunc(got[:], want[:], func(a, b *Plane) bool { return *a == *b }) {
		t.Fatalf("%+v: the step differs, with changes %x and %x", fast.Rule, gotChanges, wantChanges)
	}
}

func checkLeap(t *testing.T, random *rand.Rand, fast, twin *Kernel) {
	got, want := NewLeaper(fast), NewLeaper(twin)
	for i := range 8 {
		leaf := new(Leaf)
		for y := range leaf {
			leaf[y] = random.Uint32() | random.Uint32()*uint32(i/4)
		}
		got.Leaves[i/4][i%4], want.Leaves[i/4][i%4] = leaf, leaf
	}
	generations := 1 + random.IntN(MaxLeap)
	got.Leap(generations)
	if want.Leap(generations); got.Centre != want.Centre {
		t.Fatalf("%+v: the leap of %d differs", fast.Rule, generations)
	}
}

func BenchmarkKernels(b *testing.B) {
	random := rand.New(rand.NewPCG(1, 2))
	for _, set := range instructionSets() {
		for name, rule := range map[string]Rule{"Life": {Birth: 8, Survival: 12}, "WireWorld": {WireWorld: true}, "other": {Birth: 72, Survival: 12}} {
			l := NewLeaper(set.prepare(rule))
			l.planes[0] = *randomPlane(random)
			for i := range 8 {
				l.Leaves[i/4][i%4] = new(Leaf)
			}
			b.Run(set.name+"/"+name+"/step", func(b *testing.B) {
				for b.Loop() {
					l.kernel.Step(&l.tables[0], &l.tables[1], &l.masks, 1, &l.changes)
				}
			})
			b.Run(set.name+"/"+name+"/leap", func(b *testing.B) {
				for b.Loop() {
					l.Leap(MaxLeap)
				}
			})
		}
	}
}
