package picture

import (
	"bytes"
	"errors"
	"fmt"
	"image"
	"image/color"
	"slices"
	"unicode/utf8"

	"cellwire/patterns/internal/codec"
	"cellwire/patterns/internal/legend"
	"cellwire/patterns/internal/source"
)

func isPNG(s *source.Source) bool { return bytes.HasPrefix(s.Picture, []byte(source.PNGSignature)) }

func isGIF(s *source.Source) bool { return s.Picture != nil && !isPNG(s) }

// unreadable holds why, for each note that says so.
var unreadable = map[string]error{
	graphNote: errors.New("it is a picture of a graph, which cannot be read back; open the graph's file"),
	viewNote: errors.New("it is a picture from afar, or of age or heat, and does not show the state of each cell; " +
		"open the pattern's file"),
}

func read(s *source.Source) (codec.Reading, error) {
	if s.Picture == nil {
		return codec.Reading{}, errors.New("it is neither a PNG nor a GIF")
	}
	text := findNote(s.Picture)
	if err := unreadable[text]; err != nil {
		return codec.Reading{}, err
	}
	p, err := decode(s)
	if err != nil {
		return codec.Reading{}, err
	}
	if isGIF(s) && bytes.Contains(s.Picture, []byte("NETSCAPE2.0")) {
		s.Notice("only the first frame of the animation is opened")
	}
	if n, isNoted := parseNote(text); isNoted && s.Options.Symbols == nil {
		if grid, fits, err := n.board(s, p); fits || err != nil {
			return codec.Reading{Board: grid}, err
		}
	}
	return readColours(s, p)
}

// pixels is a picture with a number for each colour.
type pixels struct {
	size image.Point
	// numbers holds the rows one after another.
	numbers []uint8
	colours []color.NRGBA
}

func (p *pixels) row(y int) []uint8 { return p.numbers[y*p.size.X:][:p.size.X] }

func damaged(err error) error {
	return fmt.Errorf("the picture is damaged or cut short (%w); fetch it again", err)
}

// decode checks the size first, since a small file may stand for a huge picture.
func decode(s *source.Source) (*pixels, error) {
	config, _, err := image.DecodeConfig(bytes.NewReader(s.Picture))
	if err != nil {
		return nil, damaged(err)
	}
	// The margin of our own pictures does not count towards the limit.
	const margins = 2
	width, height := config.Width, config.Height
	if max(1, width-margins)*max(1, height-margins) > codec.MaxCells {
		return nil, fmt.Errorf("the picture is %d×%d, past the limit of 100 million pixels", width, height)
	}
	// A decoder also holds two rows, of up to eight bytes a pixel.
	const bytesPerColumn = 16
	count := width * height
	if err := s.Need(count*decodingBytes(config.ColorModel) + bytesPerColumn*width); err != nil {
		return nil, err
	}
	decoded, _, err := image.Decode(s.Reader(s.Picture))
	if err != nil {
		return nil, damaged(err)
	}
	s.Spend(count)
	if decoded.Bounds().Empty() {
		return nil, errors.New("not a pattern: the picture has no pixels")
	}
	return numbered(s, decoded)
}

// decodingBytes is the most that a pixel takes: an interlaced picture is held twice, and then gets its numbers.
func decodingBytes(model color.Model) int {
	switch model {
	case color.RGBA64Model, color.NRGBA64Model, color.Gray16Model:
		return 17
	case color.RGBAModel, color.NRGBAModel, color.GrayModel:
		return 9
	}
	return 2
}

// numbered gives colours that look alike one number, whatever palette the file has.
func numbered(s *source.Source, decoded image.Image) (*pixels, error) {
	bounds := decoded.Bounds()
	p := &pixels{size: bounds.Size()}
	if paletted, isPaletted := decoded.(*image.Paletted); isPaletted && paletted.Stride == p.size.X {
		p.numbers = paletted.Pix
		for _, c := range paletted.Palette {
			p.colours = append(p.colours, color.NRGBAModel.Convert(c).(color.NRGBA))
		}
		return p, nil
	}
	p.numbers = make([]uint8, 0, p.size.X*p.size.Y)
	known := map[color.RGBA64]uint8{}
	// Every kind of picture that the two decoders give has this method, which allocates nothing.
	quick := decoded.(image.RGBA64Image)
	for y := bounds.Min.Y; y < bounds.Max.Y; y++ {
		var last color.RGBA64
		var number uint8
		for x := bounds.Min.X; x < bounds.Max.X; x++ {
			if c := quick.RGBA64At(x, y); c != last || x == bounds.Min.X {
				var isKnown bool
				if number, isKnown = known[c]; !isKnown {
					if len(known) == legend.MaxSymbols {
						return nil, errManyColours
					}
					number = uint8(len(known))
					known[c] = number
					p.colours = append(p.colours, color.NRGBAModel.Convert(c).(color.NRGBA))
				}
				last = c
			}
			p.numbers = append(p.numbers, number)
		}
		if err := s.Poll(); err != nil {
			return nil, err
		}
	}
	return p, nil
}

var errManyColours = errors.New("not a pattern: the picture has over 256 colours, where a grid has a few; " +
	"it may be a photograph, or have been smoothed")

// readColours reads a picture that says nothing of itself.
func readColours(s *source.Source, p *pixels) (codec.Reading, error) {
	sheet := &legend.Sheet{Source: s, Kind: legend.Picture, Names: map[rune]string{}}
	symbolOf := p.unite(sheet.Names)
	l := findLattice(p)
	if l.scale > 1 {
		s.Notice("the picture is read at %d pixels a cell", l.scale)
	} else {
		s.Notice("the picture is read at one pixel a cell, since no larger whole scale fits it")
	}
	cells := l.cells(p)
	s.Spend(cells.X * cells.Y)
	rows := make([][]byte, cells.Y)
	for y := range rows {
		rows[y] = make([]byte, 0, cells.X)
		for x := range cells.X {
			rows[y] = utf8.AppendRune(rows[y], symbolOf[l.sample(p, x, y)])
		}
		if err := s.Poll(); err != nil {
			return codec.Reading{}, err
		}
	}
	sheet.Rows = slices.Values(rows)
	key, err := sheet.Decide()
	if err != nil {
		return codec.Reading{}, err
	}
	grid, err := key.Board()
	return codec.Reading{Board: grid, Symbols: key.Uses()}, err
}

// unite gives colours of one name one number, and each number a symbol that is no letter and no blank.
func (p *pixels) unite(names map[rune]string) (symbolOf [legend.MaxSymbols]rune) {
	const quickSymbols, firstPrivateUse = "456789+-*/<=>?", 0xe000
	var firstOf [legend.MaxSymbols]uint8
	byName := map[string]uint8{}
	for number, c := range p.colours {
		name := legend.Colour(c)
		if _, isKnown := byName[name]; !isKnown {
			byName[name] = uint8(number)
			symbolOf[number] = firstPrivateUse + rune(number)
			if number < len(quickSymbols) {
				symbolOf[number] = rune(quickSymbols[number])
			}
			names[symbolOf[number]] = name
		}
		firstOf[number] = byName[name]
	}
	for i, number := range p.numbers {
		p.numbers[i] = firstOf[number]
	}
	return symbolOf
}
