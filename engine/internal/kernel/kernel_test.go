package kernel

import (
	"math/rand/v2"
	"slices"
	"testing"
)

// randomPlane ranges from empty through a few cells on the rim to dense.
func randomPlane(random *rand.Rand) *Plane {
	const dense = 13
	p := new(Plane)
	thinning := random.IntN(dense + 1)
	for slot := range p {
		p[slot] = random.Uint64()
		for range thinning {
			p[slot] &= random.Uint64()
		}
		if thinning == dense {
			p[slot] = random.Uint64() | random.Uint64() | random.Uint64()
		}
	}
	return p
}

func randomRule(random *rand.Rand) Rule {
	other := Rule{Birth: uint16(random.IntN(256)) << 1, Survival: uint16(random.IntN(512))}
	rules := []Rule{{WireWorld: true}, conwaysRule, other}
	return rules[random.IntN(len(rules))]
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
	want.Leap(generations)
	if got.Centre != want.Centre {
		t.Fatalf("%+v: the leap of %d differs", fast.Rule, generations)
	}
}

func TestATileGivesBackItsCells(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for range 30 {
		k := New(randomRule(random))
		want := Cells{*randomPlane(random)}
		tile := Tile{Present: new(Plane), Past: new(Plane)}
		if !k.TwoState() {
			want[1] = *randomPlane(random)
		}
		if k.FixedFootprint() {
			tile.Mask = new(Plane)
		}
		var got Cells
		k.Encode(&want, tile)
		k.Decode(tile, &got)
		if got != want {
			t.Fatalf("%+v: the cells differ", k.Rule)
		}
		for y := range Side {
			x := random.IntN(Side)
			state := uint8(want[0][y]>>x&1 + 2*(want[1][y]>>x&1))
			if k.At(tile, x, y) != state {
				t.Fatalf("%+v: %d,%d is %d, want %d", k.Rule, x, y, k.At(tile, x, y), state)
			}
		}
	}
}

func BenchmarkKernels(b *testing.B) {
	random := rand.New(rand.NewPCG(1, 2))
	highLife := Rule{Birth: 1<<3 | 1<<6, Survival: 1<<2 | 1<<3}
	rules := map[string]Rule{"Life": conwaysRule, "WireWorld": {WireWorld: true}, "other": highLife}
	for _, set := range instructionSets() {
		for name, rule := range rules {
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
