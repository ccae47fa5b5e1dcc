package encoding_test

import (
	"flag"
	"image"
	"image/color"
	"math/rand/v2"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"cellwire/model/internal/terminal/encoding"
	"cellwire/model/internal/terminal/encoding/encodingtest"
)

func TestMain(m *testing.M) {
	if err := flag.Set("rapid.seed", "1"); err != nil {
		panic(err)
	}
	m.Run()
}

// anyPicture has runs and noise, and perhaps a transparent colour.
func anyPicture(t *rapid.T) *image.Paletted {
	random := rand.New(rand.NewPCG(rapid.Uint64().Draw(t, "seed"), 0))
	var colours color.Palette
	for range rapid.SampledFrom([]int{1, 2, 3, 4, 5, 16, 17, 255}).Draw(t, "colours") {
		rgb := random.Uint32()
		colours = append(colours, color.RGBA{R: uint8(rgb), G: uint8(rgb >> 8), B: uint8(rgb >> 16), A: 0xff})
	}
	if rapid.Bool().Draw(t, "holes") {
		colours = append(colours, color.NRGBA{})
	}
	width, bands := rapid.IntRange(1, 150).Draw(t, "width"), rapid.IntRange(1, 8).Draw(t, "bands")
	picture := image.NewPaletted(image.Rect(0, 0, width, bands*encoding.BandHeight), colours)
	run, number := rapid.SampledFrom([]int{1, 5, 400}).Draw(t, "run"), uint8(0)
	for i := range picture.Pix {
		if random.IntN(run) == 0 {
			number = uint8(random.IntN(len(colours)) * random.IntN(2))
		}
		picture.Pix[i] = number
	}
	return picture
}

func TestBothProtocolsDecodeToThePicture(t *testing.T) {
	var kitty encoding.Kitty
	var sixel encoding.Sixel
	rapid.Check(t, func(r *rapid.T) {
		picture := anyPicture(r)
		sent := string(sixel.Append(kitty.Append(nil, picture), picture, 256))
		decoded := encodingtest.Last(t, sent, 2)
		if len(decoded) != 2 {
			r.Fatalf("%d pictures were sent", len(decoded))
		}
		for protocol, got := range decoded {
			for i := range picture.Pix {
				x, y := i%picture.Stride, i/picture.Stride
				if got.Bounds() != picture.Rect || !encodingtest.Alike(got.At(x, y), picture.At(x, y)) {
					r.Fatalf("protocol %d: %d,%d is %v, want %v", protocol, x, y, got.At(x, y), picture.At(x, y))
				}
			}
		}
	})
}

func TestWithFewRegistersARareColourThatStandsOutKeepsItsOwn(t *testing.T) {
	cursor := color.RGBA{B: 0xff, A: 0xff}
	var colours color.Palette
	for green := range 40 {
		colours = append(colours, color.RGBA{G: uint8(6 * green), A: 0xff})
	}
	picture := image.NewPaletted(image.Rect(0, 0, 41, 6), append(colours, cursor))
	for i := range picture.Pix {
		picture.Pix[i] = uint8(i % 40)
	}
	picture.Pix[0] = 40
	sent := string(new(encoding.Sixel).Append(nil, picture, 16))
	got := encodingtest.Last(t, sent, 1)[0].At(0, 0)
	if strings.Contains(sent, "#16") || !encodingtest.Alike(got, cursor) {
		t.Errorf("the cursor is %v in %q", got, sent)
	}
}
