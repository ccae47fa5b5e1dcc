package analysis

import (
	"fmt"
	"image"
	"testing"

	"cellwire/engine"
)

var (
	// Paul Callahan's ten cells become Charles Corderman's block-laying switch engine.
	switchEngine = life("......o. ....o.oo ....o.o. ....o... ..o..... o.o.....")
	// Robert Wainwright's puffer, whose blinkers touch each other and the engine.
	blinkerPuffer = life(`...o..... .o...o... o........ o....o... ooooo.... . . . .oo oo.ooo .oooo ..oo
		. .....oo.. ...o....o ..o...... ..o.....o ..oooooo.`)
	spaceRake = life(`...........oo.....oooo .........oo.oo...o...o .........oooo........o ..........oo.....o..o. .
		........o .......oo........oo ......o.........o..o .......ooooo....o..o ........oooo...oo.oo ...........o....oo
		. . . ..................oooo o..o.............o...o ....o................o o...o............o..o .oooo`)
)

func TestWhatGrowsTellsWhatItMakes(t *testing.T) {
	const blockLayer = "yl144_1_16_afb5f3db909e60548f086e22ee3353ac"
	for _, c := range []struct {
		grid engine.Grid
		want string
	}{
		{gosperGun, "gun 30 <nil> emits [1 xq4_153] leaves []"},
		{spaceRake, "rake 20 &{10 0} emits [1 xq4_153] leaves []"},
		{blinkerPuffer, "puffer 8 &{-4 0} emits [] leaves [1 xp2_7]"},
		{switchEngine, "puffer 288 &{-24 -24} emits [] leaves [8 xs4_33]"},
		{beside(blinkerPuffer, spaceRake, 300, 300), "puffer 40 <nil> emits [2 xq4_153] leaves [5 xp2_7]"},
	} {
		id := identify(t, c.grid, Options{})
		const form = "%s %d %v emits [%s] leaves [%s]"
		got := fmt.Sprintf(form, id.Kind, id.Period, id.Displacement, counted(id.Emits), counted(id.Leaves))
		if got != c.want {
			t.Errorf("\n got %s\nwant %s", got, c.want)
		}
		want := Tally{Apgcode: blockLayer, Name: "block-laying-switch-engine", Count: 1}
		if id.Period == 288 && (id.Name != "" || id.Census[0] != want) {
			t.Errorf("the switch engine is\n%v", id)
		}
	}
}

func TestAPufferThatWillCrashIsNone(t *testing.T) {
	for _, distance := range []int{1000, 1_000_000} {
		wall := life("")
		for y := -40; y < 40; y += 4 {
			wall = wall.Fill(image.Rect(-distance, y, 2-distance, y+2), engine.Alive)
		}
		if id := identify(t, blinkerPuffer.Overlay(wall), Options{Limit: 1024}); id.Kind != Unknown {
			t.Errorf("%d cells from a wall:\n%v", distance, id)
		}
	}
}

func BenchmarkIdentify(b *testing.B) {
	for name, grid := range map[string]engine.Grid{"space rake": spaceRake, "switch engine": switchEngine} {
		b.Run(name, func(b *testing.B) {
			for b.Loop() {
				must(Identify(b.Context(), grid, Options{}))
			}
		})
	}
}
