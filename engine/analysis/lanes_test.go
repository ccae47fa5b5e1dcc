package analysis

import (
	"image"
	"maps"
	"math/rand/v2"
	"reflect"
	"testing"

	"cellwire/engine"
)

func TestRowsInLanesAgreeWithRowsOneByOne(t *testing.T) {
	const width, height, end = 24, 9, 40
	for seed := range uint64(60) {
		random := rand.New(rand.NewPCG(seed, 1))
		c := Circuit{Grid: must(engine.NewGrid(engine.WireWorld))}
		for i, name := range []string{"A", "B", "C"} {
			y := 4 * i
			c.Grid = c.Grid.Fill(image.Rect(0, y, width, y+1), engine.Wire)
			first := random.Int64N(end)
			c.Signals = append(c.Signals,
				Signal{Role: Input, Name: name, At: image.Pt(0, y)},
				probe("out"+name, width-1, y).within(first, first+random.Int64N(end-first)))
		}
		for range random.IntN(30) {
			c.Grid = c.Grid.Set(image.Pt(random.IntN(width), random.IntN(height)), engine.Wire)
		}
		together := must(Check(t.Context(), c, Options{}))
		oneByOne := must(Check(t.Context(), c, Options{Limit: end}))
		if !reflect.DeepEqual(together.Lines(), oneByOne.Lines()) {
			t.Fatalf("seed %d: got\n%v\nnot\n%v", seed, together, oneByOne)
		}
	}
}

func TestCheckFindsAFormulaForEachProbe(t *testing.T) {
	signals := []Signal{input("A"), {Role: Input, Name: "B", At: image.Pt(0, 6)}, probe("out", 5, 4), probe("a", 1, 0)}
	c := circuit("**.... ..*... .***.. .*..*. .***** ..*.*. **....", signals...)
	table := must(Check(t.Context(), c, Options{Formulas: true}))
	if want := map[string]string{"out": "A & !B", "a": "A"}; !maps.Equal(table.Formulas, want) {
		t.Errorf("got %q", table.Formulas)
	}
}
