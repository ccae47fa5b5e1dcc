package picture_test

import (
	"bytes"
	"fmt"
	"image"
	"image/gif"
	"image/png"
	"strings"
	"testing"

	"cellwire/engine"
	"cellwire/patterns"
	"cellwire/patterns/internal/testkit"
)

// coloursOf gives those of the cells of a small grid's first row.
func coloursOf(t *testing.T, text string) (colours string) {
	file := testkit.Written(t, testkit.Read(t, text), patterns.PNG)
	picture := testkit.Must(png.Decode(strings.NewReader(file)))
	for x := 4; x < picture.Bounds().Dx(); x += 16 {
		r, g, b, _ := picture.At(x, 4).RGBA()
		colours += fmt.Sprintf("%02x%02x%02x ", r>>8, g>>8, b>>8)
	}
	return colours
}

func TestPicturesShowTheBoardInTheEditorsColours(t *testing.T) {
	for text, want := range map[string]string{"th*.\n": "ff5f5f 4da3ff f2c230 14161b ", "o.\n": "6ee7a0 14161b "} {
		if got := coloursOf(t, text); got != want {
			t.Errorf("%q: got %s", text, got)
		}
	}
}

func framesOf(t *testing.T, name string, generations int64) []*image.Paletted {
	film := testkit.Must(testkit.Open(t, name).Filmed(t.Context(), generations, engine.Options{}))
	file := testkit.Written(t, film, patterns.GIF)
	return testkit.Must(gif.DecodeAll(strings.NewReader(file))).Image
}

func TestAFilmHasAFrameAGeneration(t *testing.T) {
	for _, name := range []string{"glider", "hex-soup", "grid-soup"} {
		if frames := framesOf(t, name, 5); len(frames) != 6 || bytes.Equal(frames[0].Pix, frames[5].Pix) {
			t.Errorf("%s: %d frames", name, len(frames))
		}
	}
}

func TestALongFilmSkipsGenerations(t *testing.T) {
	if frames := framesOf(t, "blinker", 1500); len(frames) != 501 {
		t.Errorf("got %d frames", len(frames))
	}
}

func TestTooLargeAPictureIsRefused(t *testing.T) {
	if err := testkit.Read(t, "o20000$20000bo!").Check(patterns.PNG); err == nil {
		t.Error("400 million cells fit in a picture")
	}
	_, err := testkit.Read(t, "2o$2o5000$5000b2o$5000b2o!").Filmed(t.Context(), 10, engine.Options{})
	if err == nil || !strings.Contains(err.Error(), "counting every frame") {
		t.Errorf("got %v", err)
	}
}
