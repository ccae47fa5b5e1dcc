package canvas

import (
	"fmt"
	"image"
	"os"
	"testing"

	"cellwire/engine"
	"cellwire/engine/graph"
	"cellwire/model/internal/terminal/encoding"
	"cellwire/model/internal/ui"
	"cellwire/model/internal/uitest"
	"cellwire/patterns"
	"cellwire/patterns/palette"
)

// BenchmarkAFrame makes and encodes the picture of a fitted board, which is another in each frame.
func BenchmarkAFrame(b *testing.B) {
	const golly = "/usr/share/golly/Patterns/"
	char := image.Pt(10, 20)
	for _, pixels := range []image.Point{{X: 800, Y: 450}, {X: 1800, Y: 1000}} {
		size := image.Pt(pixels.X/char.X, (pixels.Y+char.Y-1)/char.Y)
		soupOf := func(size image.Point) patterns.Options { return patterns.Options{Size: size, Density: new(0.35)} }
		for _, c := range []struct {
			name, pattern string
			options       patterns.Options
			generation    int64
		}{
			{name: "gun", pattern: "gosper-glider-gun", generation: 400},
			{name: "soup", options: soupOf(pixels.Sub(image.Pt(12, 12))), generation: 10},
			{name: "soup-from-afar", options: soupOf(pixels.Mul(3)), generation: 10},
			{name: "primes", pattern: golly + "WireWorld/primes.mc"},
			{name: "galaxy", pattern: golly + "HashLife/metapixel-galaxy.mc.gz"},
			{name: "tiling", pattern: "penrose:7", options: patterns.Options{Density: new(0.35)}},
		} {
			for _, protocol := range []string{"kitty", "sixel"} {
				b.Run(fmt.Sprintf("%dx%d/%s/%s", pixels.X, pixels.Y, c.name, protocol), func(b *testing.B) {
					p, err := patterns.Open(b.Context(), c.pattern, c.options)
					if _, missing := os.Stat(golly); err != nil && missing != nil {
						b.Skip("Golly's patterns are not installed")
					}
					first := must(engine.Advance(b.Context(), must(p, err).Board, c.generation, engine.Options{}))
					second := must(engine.Advance(b.Context(), first, 1, engine.Options{}))
					timeFrames(b, [2]engine.Board{first, second}, size, char, protocol)
				})
			}
		}
	}
}

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func timeFrames(b *testing.B, boards [2]engine.Board, size, char image.Point, protocol string) {
	draw := fittedDrawer(b, boards[0], size, char)
	theme, painters := uitest.Theme(false).With(palette.Dark()), new(Painters)
	var kitty encoding.Kitty
	var sixel encoding.Sixel
	var sent []byte
	for frame := 0; b.Loop(); frame++ {
		screen := NewScreen(theme, size)
		screen.Keep(painters)
		draw(screen, boards[frame%2])
		screen.Rows()
		if picture := screen.Picture().Paint(); protocol == "kitty" {
			sent = kitty.Append(sent[:0], picture)
		} else {
			sent = sixel.Append(sent[:0], picture, 256)
		}
	}
	b.ReportMetric(float64(len(sent))/1000, "kB")
}

func fittedDrawer(t testing.TB, board engine.Board, size, char image.Point) func(*Screen, engine.Board) {
	if g, isGraph := board.(graph.Graph); isGraph {
		drawing := must(NewDrawing(t.Context(), graph.Budget{}, g))
		projection := drawing.Project(drawing.Fit(size, char))
		return func(s *Screen, board engine.Board) { s.DrawGraph(projection, NewGraphScene(board.(graph.Graph))) }
	}
	camera := Camera{Size: size, Char: char}
	camera.Fit(board.(engine.Grid), board.(engine.Grid).Bounds(), 0)
	return func(s *Screen, board engine.Board) {
		s.DrawScene(camera, Scene{Grid: board.(engine.Grid), Cursor: &Cursor{At: camera.Centre, Ink: ui.Accent}})
	}
}
