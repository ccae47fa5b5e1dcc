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

var conwaysRule = Rule{Birth: 1 << 3, Survival: 1<<2 | 1<<3}

// randomLayers gives the first of a tile's.
func randomLayers(random *rand.Rand, count int) *Plane {
	layers := make([]Plane, count)
	for i := range layers {
		layers[i] = *randomPlane(random)
	}
	return &layers[0]
}

// randomCircuit has four states, and looks at random places of their bits and of one flagged state.
func randomCircuit(random *rand.Rand) *Circuit {
	w := NewWiring(uint8(1 + random.IntN(3)))
	bits := make([]Signal, 2)
	for bit := range bits {
		inputs := make([]Signal, 1+random.IntN(6))
		for i := range inputs {
			inputs[i] = w.Input(random.IntN(3), random.IntN(9))
		}
		bits[bit] = w.Function(inputs, func(int) bool { return random.IntN(2) == 0 })
	}
	return w.Finish(bits)
}

func randomRule(random *rand.Rand) Rule {
	other := Rule{Birth: uint16(random.IntN(256)) << 1, Survival: uint16(random.IntN(512))}
	wired := Rule{States: 4, Circuits: [2]*Circuit{randomCircuit(random)}}
	rules := []Rule{{WireWorld: true}, conwaysRule, other, wired}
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
	layers := fast.Layers()
	same := func(a, b *Plane) bool { return slices.Equal(a.Stack(layers), b.Stack(layers)) }
	awake := TileSet(random.Uint64() & random.Uint64() & random.Uint64())
	for i := range present {
		present[i], got[i] = randomLayers(random, layers), randomLayers(random, layers)
		want[i] = &slices.Clone(got[i].Stack(layers))[0]
	}
	for tile := range masks {
		if fast.WireWorld || random.IntN(2) == 0 {
			masks[tile] = present[tile]
		}
	}
	var gotChanges, wantChanges ChangeSets
	fast.Step(0, &present, &got, &masks, awake, &gotChanges)
	twin.Step(0, &present, &want, &masks, awake, &wantChanges)
	if gotChanges != wantChanges || !slices.EqualFunc(got[:], want[:], same) {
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
		want, got := make(Cells, k.Depth()), make(Cells, k.Depth())
		for plane := range want {
			want[plane] = *randomPlane(random)
		}
		tile := Tile{Present: randomLayers(random, k.Layers()), Past: randomLayers(random, k.Layers())}
		if k.FixedFootprint() {
			tile.Mask = new(Plane)
		}
		k.Encode(want, tile)
		k.Decode(tile, got)
		if !slices.Equal(got, want) {
			t.Fatalf("%+v: the cells differ", k.Rule)
		}
		for y := range Side {
			x := random.IntN(Side)
			var state uint8
			for plane := range want {
				state |= uint8(want[plane][y]>>x&1) << plane
			}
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
			l.planes[0][0] = *randomPlane(random)
			for i := range 8 {
				l.Leaves[i/4][i%4] = new(Leaf)
			}
			b.Run(set.name+"/"+name+"/step", func(b *testing.B) {
				for b.Loop() {
					l.kernel.Step(0, &l.tables[0], &l.tables[1], &l.masks, 1, &l.changes)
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
