package picture_test

import (
	"bytes"
	"encoding/binary"
	"errors"
	"hash/crc32"
	"image"
	"image/color"
	"image/draw"
	"image/gif"
	"image/png"
	"strings"
	"testing"

	"cellwire/engine"
	"cellwire/patterns"
	"cellwire/patterns/internal/testkit"
)

var inks = map[rune]color.NRGBA{
	'.': {255, 255, 255, 255}, 'o': {0, 0, 0, 255}, ' ': {}, 'g': {0, 160, 0, 255},
	'h': {0, 0, 255, 255}, 't': {220, 20, 20, 255}, '*': {255, 215, 0, 255},
}

// painted draws rows of inks at a scale, with grey lines of some width around every cell.
func painted(rows string, scale, line int) *image.NRGBA {
	cells := strings.Split(rows, "/")
	picture := image.NewNRGBA(image.Rect(0, 0, len(cells[0])*scale+line, len(cells)*scale+line))
	draw.Draw(picture, picture.Rect, image.NewUniform(color.Gray{Y: 200}), image.Point{}, draw.Src)
	for y, row := range cells {
		for x, ink := range row {
			cell := image.Rect(line, line, scale, scale).Add(image.Pt(x, y).Mul(scale))
			draw.Draw(picture, cell, image.NewUniform(inks[ink]), image.Point{}, draw.Src)
		}
	}
	return picture
}

func asPNG(picture image.Image) string {
	var file strings.Builder
	testkit.Must(0, png.Encode(&file, picture))
	return file.String()
}

func TestAPictureAtAnyWholeScaleIsScaledBack(t *testing.T) {
	const glider = "B3/S23 infinite (1,1) .o./..o/ooo"
	for rows, want := range map[string]string{
		"...../..o../...o./.ooo./.....":             glider,
		"ooooo/oo.oo/ooo.o/o...o/ooooo":             glider,
		"     /  g  /   g / ggg /     ":             glider,
		"....../....../..oo../..oo../....../......": "B3/S23 infinite (2,2) oo/oo",
		"oth***/*oooo*/o*****":                      "WireWorld infinite (0,0) .th***/*....*/.*****",
	} {
		for _, look := range []struct{ scale, line int }{{1, 0}, {2, 0}, {3, 0}, {10, 0}, {8, 1}, {16, 2}} {
			p := testkit.Read(t, asPNG(painted(rows, look.scale, look.line)))
			if got := testkit.Sketch(p.Board); got != want || p.Format != patterns.PNG {
				t.Errorf("%s at %v: got %s", rows, look, got)
			}
		}
	}
}

func TestEvenlySpacedBlocksAreNoLinesBetweenCells(t *testing.T) {
	band := strings.Repeat(strings.Repeat("oo......", 4)+"/", 2) + strings.Repeat(strings.Repeat(".", 32)+"/", 6)
	rows := strings.TrimSuffix(strings.Repeat(band, 4), "/")
	if got := testkit.Read(t, asPNG(painted(rows, 1, 0))).Board.Census().Population.Int64(); got != 64 {
		t.Errorf("got %d cells", got)
	}
}

func TestAMarginOrACropDoesNotHideTheScale(t *testing.T) {
	for _, line := range []int{0, 1} {
		cells := painted("...../..o../...o./.ooo./.....", 10, line)
		for _, frame := range []image.Rectangle{cells.Rect.Inset(-3), image.Rect(2, 1, 47, 48)} {
			picture := image.NewNRGBA(frame)
			draw.Draw(picture, frame, image.White, image.Point{}, draw.Src)
			draw.Draw(picture, cells.Rect, cells, image.Point{}, draw.Src)
			got := testkit.Sketch(testkit.Tight(testkit.Read(t, asPNG(picture)).Board))
			if got != testkit.InfiniteGlider {
				t.Errorf("lines of %d in %v: got %.60s", line, frame, got)
			}
		}
	}
}

func TestAGIFOpensAtItsFirstFrame(t *testing.T) {
	frame := func(rows string) *image.Paletted {
		colours := painted(rows, 4, 0)
		paletted := image.NewPaletted(colours.Rect, color.Palette{inks['o'], inks['.'], inks['.']})
		draw.Draw(paletted, paletted.Rect, colours, image.Point{}, draw.Src)
		return paletted
	}
	var file strings.Builder
	film := &gif.GIF{Image: []*image.Paletted{frame(".../ooo/..."), frame(".o./.o./.o.")}, Delay: []int{1, 1}}
	testkit.Must(0, gif.EncodeAll(&file, film))
	p := testkit.Read(t, file.String())
	got := testkit.Sketch(p.Board)
	if got != "B3/S23 infinite (0,1) ooo" || !strings.Contains(p.Notices[0], "first frame") {
		t.Errorf("got %s with %q", got, p.Notices)
	}
}

func TestOtherColoursAreAskedAbout(t *testing.T) {
	file := asPNG(painted("o.hggg/oooooo", 1, 0))
	_, err := testkit.Try(t, "f", file)
	_, isUnclear := errors.AsType[*patterns.SymbolsError](err)
	if !isUnclear || !strings.Contains(err.Error(), "#00a000 (3)") {
		t.Fatalf("got %v", err)
	}
	options := patterns.Options{Symbols: testkit.Must(patterns.ParseLegend("#000000,#0000FF,#ffffff,#00a000"))}
	p := testkit.Must(patterns.Read(t.Context(), "f", strings.NewReader(file), options))
	if got := testkit.Sketch(p.Board); got != "WireWorld infinite (1,0) th***" {
		t.Errorf("got %s", got)
	}
}

func TestOurPicturesComeBackAsTheBoardTheyShow(t *testing.T) {
	for _, text := range []string{
		"#CXRLE Pos=-7,900 Gen=12\nx = 2, y = 2\n2o$2o!",
		"x = 3, y = 2, rule = B2/S34H\nobo$3o!",
		"x = 3, y = 1, rule = B2/S/C200:K10*,8\nAvAB!",
		"x = 3, y = 1, rule = LifeHistory:T0,7\nABD!",
		"x = 2, y = 2, rule = B3/S23:P2,2\n2o$2o!",
		testkit.Written(t, testkit.Open(t, "langtons-ant"), patterns.RLE),
		"x = 0, y = 0, rule = WireWorld\n!",
		"x = 1500, y = 2\no1498bo$o!",
	} {
		options := patterns.Options{KeepHistory: true}
		p := testkit.Must(patterns.Read(t.Context(), "f", strings.NewReader(text), options))
		p.Comments = nil // A picture keeps none.
		for _, format := range []patterns.Format{patterns.PNG, patterns.GIF} {
			back := testkit.Read(t, testkit.Written(t, p, format))
			got, want := testkit.Written(t, back, back.FormatFor("")), testkit.Written(t, p, patterns.RLE)
			if got != want {
				t.Errorf("through %s: got\n%swant\n%s", format, got, want)
			}
		}
	}
}

// Version 1 wrote no note, and most programs drop it.
func TestOurPicturesComeBackWithoutTheirNote(t *testing.T) {
	for _, text := range []string{
		"2o$2o!", "1o!", "bo$2bo$3o!", "ooo\no.o\n", "**.\n..*\n", "th*\n", "oo\n", "o300bo$2o!",
	} {
		p := testkit.Read(t, text)
		bare := asPNG(testkit.Must(png.Decode(strings.NewReader(testkit.Written(t, p, patterns.PNG)))))
		back := testkit.Read(t, bare)
		if back.Board.Rule() != p.Board.Rule() || !testkit.Tight(back.Board).SameCells(testkit.Tight(p.Board)) {
			t.Errorf("%q: got %s", text, testkit.Sketch(back.Board))
		}
	}
}

// claiming is a small PNG whose header states another size.
func claiming(width, height uint32) string {
	file := []byte(asPNG(painted("o.", 1, 0)))
	binary.BigEndian.PutUint32(file[16:], width)
	binary.BigEndian.PutUint32(file[20:], height)
	binary.BigEndian.PutUint32(file[29:], crc32.ChecksumIEEE(file[12:29]))
	return string(file)
}

func TestPicturesThatHoldNoGridAreRefused(t *testing.T) {
	gradient := image.NewGray(image.Rect(0, 0, 100, 3))
	for i := range gradient.Pix {
		gradient.Pix[i] = uint8(i % 100)
	}
	whole := asPNG(painted("o./.o", 9, 0))
	testkit.Refused(t, map[string]string{
		claiming(20_000, 20_000):   "20000×20000, past the limit of 100 million pixels",
		claiming(500_000_000, 1):   "past the limit",
		asPNG(gradient):            "100 colours",
		whole[:len(whole)-20]:      "damaged or cut short",
		"\xff\xd8\xff\xe0\x00JFIF": "JPEG",

		testkit.Written(t, testkit.Open(t, "grid:3x3"), patterns.PNG): "picture of a graph",
	})
	options := patterns.Options{Memory: 64 << 20}
	_, err := patterns.Read(t.Context(), "f", strings.NewReader(claiming(9000, 9000)), options)
	if !errors.Is(err, engine.ErrMemory) {
		t.Errorf("got %v", err)
	}
}

func fuzz(f *testing.F, format patterns.Format) {
	var foreign bytes.Buffer
	if format == patterns.GIF {
		testkit.Must(0, gif.Encode(&foreign, painted(".o./..o/ooo", 4, 1), nil))
	} else {
		foreign.WriteString(asPNG(painted(".o./..o/ooo", 4, 1)))
	}
	testkit.Fuzz(f, format, foreign.String(), testkit.Written(f, testkit.Read(f, "th*\n"), format))
}

func FuzzPNG(f *testing.F) { fuzz(f, patterns.PNG) }
func FuzzGIF(f *testing.F) { fuzz(f, patterns.GIF) }
