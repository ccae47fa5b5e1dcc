package picture_test

import (
	"bytes"
	"encoding/xml"
	"errors"
	"image"
	"image/color"
	"image/gif"
	"image/png"
	"io"
	"slices"
	"strings"
	"testing"

	"cellwire/engine"
	"cellwire/patterns"
	"cellwire/patterns/internal/testkit"
	"cellwire/patterns/paint"
	"cellwire/patterns/palette"
)

const labelled = "! input: A 0,0\n! probe: out 7,0\n! label: 3,1 here\n! mark: a 5,2\n! clock: 4\n! send: A 101\n" +
	"********\n..*.....\n...th*..\n"

func decoded(t *testing.T, p patterns.Pattern) image.Image {
	return testkit.Must(png.Decode(strings.NewReader(testkit.Written(t, p, patterns.PNG))))
}

func pixelsIn(picture image.Image, colour color.RGBA) (count int) {
	for y := range picture.Bounds().Dy() {
		for x := range picture.Bounds().Dx() {
			if color.RGBAModel.Convert(picture.At(x, y)) == colour {
				count++
			}
		}
	}
	return count
}

func TestAScaleAndAThemeSetTheSizeAndTheColours(t *testing.T) {
	light := palette.Light()
	picture := decoded(t, testkit.Open(t, "glider").Drawn(patterns.Look{Theme: &light, Scale: 3}))
	alive, background := pixelsIn(picture, light.Alive), pixelsIn(picture, light.Background)
	if picture.Bounds().Size() != image.Pt(15, 15) || alive != 5*9 || background != 20*9 {
		t.Errorf("%v has %d live pixels and %d others", picture.Bounds(), alive, background)
	}
}

func TestNamesAndLabelsShowAndLeaveTheCellsToBeReadBack(t *testing.T) {
	p := testkit.Read(t, labelled)
	// Only its note can tell a picture in this theme from one with heads and tails the other way round.
	own := palette.Light()
	own.Name, own.Head, own.Tail = "own", own.Tail, own.Head
	for _, theme := range append(palette.Themes(), own) {
		for _, scale := range []float64{0, 1, 2, 7, 40} {
			look := patterns.Look{Theme: &theme, Scale: scale}
			drawn := testkit.Must(p.Drawn(look).Traced(t.Context(), 20, engine.Options{}))
			picture := decoded(t, drawn)
			for _, ink := range []color.RGBA{theme.Alive, theme.Floating, theme.Accent, theme.Warning} {
				if pixelsIn(picture, ink) == 0 {
					t.Errorf("%s at %v has no %v", theme.Name, scale, ink)
				}
			}
			for _, format := range []patterns.Format{patterns.PNG, patterns.GIF} {
				back := testkit.Read(t, testkit.Written(t, drawn, format))
				if got, want := testkit.Sketch(back.Board), testkit.Sketch(p.Board); got != want {
					t.Errorf("%s at %v in %s: got %s, want %s", theme.Name, scale, format, got, want)
				}
			}
		}
	}
}

func TestWhatHidesTheStatesIsNotReadBack(t *testing.T) {
	giant := testkit.Read(t, "o20000$20000bo!")
	remedy := patterns.RemedyFor(giant.Check(patterns.PNG))
	afar := giant.Drawn(patterns.Look{Scale: testkit.Must(patterns.ParseScale(remedy.Value))})
	if size := decoded(t, afar).Bounds().Size(); size.X < 1500 || size.X > 2000 {
		t.Errorf("%s gives %v", remedy.Value, size)
	}
	aged := testkit.Open(t, "glider").Drawn(patterns.Look{Colouring: paint.ByAge})
	testkit.Refused(t, map[string]string{
		testkit.Written(t, giant.Drawn(patterns.Look{Shrinks: true}), patterns.PNG): "from afar",
		testkit.Written(t, aged, patterns.GIF):                                      "of age or heat",
		testkit.Written(t, aged, patterns.SVG):                                      "SVG drawing",
	})
}

func TestScalesAreWholeOrAFraction(t *testing.T) {
	for text, want := range map[string]float64{"1": 1, "256": 256, "1:4": 0.25, "1/8": 0.125, "0.5": 0.5} {
		if got, err := patterns.ParseScale(text); got != want || err != nil {
			t.Errorf("%s gives %v, %v", text, got, err)
		}
	}
	for text := range strings.FieldsSeq("0 -1 1.5 257 NaN Inf 1:0 1e-300 x") {
		if _, err := patterns.ParseScale(text); err == nil {
			t.Errorf("%s is taken", text)
		}
	}
	huge := testkit.Read(t, "o2000$2000bo!").Drawn(patterns.Look{Scale: 200})
	if err := patterns.Write(t.Context(), io.Discard, huge, patterns.PNG); err == nil {
		t.Error("160,000 million pixels are drawn")
	}
}

func filmOf(t *testing.T, p patterns.Pattern, generations int64) *gif.GIF {
	film := testkit.Must(p.Filmed(t.Context(), generations, engine.Options{}))
	return testkit.Must(gif.DecodeAll(strings.NewReader(testkit.Written(t, film, patterns.GIF))))
}

func TestOscillatorsAndSpaceshipsLoopExactly(t *testing.T) {
	for name, period := range map[string]int64{"block": 1, "pulsar": 3, "glider": 4, "loafer": 7, "koks-galaxy": 8} {
		p := testkit.Open(t, name)
		if length := testkit.Must(p.FilmLength(t.Context(), engine.Options{})); length != period-1 {
			t.Errorf("%s is filmed for %d generations", name, length)
		}
		// With one more frame, the last is the first, and the two share its time.
		once, more := filmOf(t, p, period-1), filmOf(t, p, period)
		loops := bytes.Equal(more.Image[0].Pix, more.Image[period].Pix)
		if !loops || more.Delay[0]+more.Delay[period] != once.Delay[0] {
			t.Errorf("%s does not come back, in %v", name, more.Delay)
		}
		for i, frame := range once.Image {
			if !bytes.Equal(frame.Pix, more.Image[i].Pix) {
				t.Errorf("%s: frame %d is not on the way there", name, i)
			}
		}
	}
}

func TestAFilmOfACircuitLastsUntilItsSendsAreThrough(t *testing.T) {
	p := testkit.Read(t, "! input: A 0,0\n! clock: 50\n! send: A 0001\n**********\n")
	frames := filmOf(t, p, testkit.Must(p.FilmLength(t.Context(), engine.Options{}))).Image
	hasHead := func(frame *image.Paletted) bool { return pixelsIn(frame, palette.Dark().Head) > 0 }
	if first := slices.IndexFunc(frames, hasHead); first != 150 || hasHead(frames[len(frames)-1]) {
		t.Errorf("the first head is in frame %d of %d", first, len(frames))
	}
}

// svg is what the tests look for in one.
type svg struct {
	Texts []string `xml:"text"`
	Group struct {
		Paths []struct {
			Stroke string `xml:"stroke,attr"`
			Way    string `xml:"d,attr"`
		} `xml:"path"`
		Polygons []struct{} `xml:"polygon"`
		Titles   []string   `xml:"circle>title"`
	} `xml:"g"`
	Lines []struct {
		Points string `xml:"points,attr"`
	} `xml:"polyline"`
}

func svgOf(t *testing.T, p patterns.Pattern) (drawing svg) {
	testkit.Must(0, xml.Unmarshal([]byte(testkit.Written(t, p, patterns.SVG)), &drawing))
	return drawing
}

func TestAnSVGHasEachRunOfCells(t *testing.T) {
	paths := svgOf(t, testkit.Open(t, "glider").Drawn(patterns.Look{Scale: 10})).Group.Paths
	if len(paths) != 1 || paths[0].Stroke != palette.Alive || paths[0].Way != "M20 14.5h9M30 24.5h9M10 34.5h29" {
		t.Errorf("got %+v", paths)
	}
}

func TestNamesInAnSVGStayText(t *testing.T) {
	const hostile = `</text><script>&"]]>`
	grid := svgOf(t, testkit.Read(t, "! label: 0,1 "+hostile+"\x1b\uffff\n"+labelled))
	if want := []string{"A", "out", hostile + "\\x1b\ufffd", "here", "'a"}; !slices.Equal(grid.Texts, want) {
		t.Errorf("got %q, want %q", grid.Texts, want)
	}
	network := svgOf(t, testkit.Read(t, `digraph { "<b>" -> c -> d; d [label="x & y"] }`))
	want := []string{"<b>", "c", "x & y"}
	hasNames := slices.Equal(network.Texts, want) && slices.Equal(network.Group.Titles, want)
	if !hasNames || len(network.Group.Polygons) != 2 {
		t.Errorf("got %+v", network)
	}
}

func TestWaveformsHaveAPulseForEachHead(t *testing.T) {
	p := testkit.Read(t, "! input: A 0,0\n! probe: out 4,0\n! clock: 4\n! send: A 1011\n*****\n")
	lines := svgOf(t, testkit.Must(p.Traced(t.Context(), 14, engine.Options{}))).Lines
	// A line has two ends, and four corners a pulse.
	for signal, pulses := range []int{3, 2} {
		if corners := len(strings.Fields(lines[signal].Points)); corners != 2+4*pulses {
			t.Errorf("signal %d has %d corners", signal, corners)
		}
	}
	_, err := testkit.Open(t, "glider").Traced(t.Context(), 1, engine.Options{})
	if !errors.Is(err, patterns.ErrNoSignals) {
		t.Errorf("got %v", err)
	}
}
