package golly

import (
	"bytes"
	"image"
	"strconv"
	"strings"
	"unicode"

	"cellwire/engine"
	"cellwire/patterns/internal/codec"
	"cellwire/patterns/internal/source"
)

// Apgcode is Catagolue's name for an object: bands five rows high, a symbol a column.
var Apgcode = codec.Codec{
	Name:   "apgcode",
	Detect: func(s *source.Source) bool { return IsApgcode(bytes.TrimSpace(s.Text)) },
	Read:   readApgcode,
}

const (
	apgcodeDigits = "0123456789abcdefghijklmnopqrstuvwxyz"
	bandHeight    = 5
)

var apgcodeStart = source.Regexp(`^(?i)x([spq])(\d+)_`)

// IsApgcode tells an apgcode from the name of a file.
func IsApgcode(text []byte) bool {
	const longestStart = 40
	return apgcodeStart().Match(source.Head(text, longestStart)) && !bytes.ContainsAny(text, " \t\n./")
}

func readApgcode(s *source.Source) (codec.Reading, error) {
	code := s.FirstLine()
	start := apgcodeStart().FindSubmatch(code.Text)
	if start == nil {
		return codec.Reading{}, s.ErrorAt(code.Offset, "an apgcode starts like xs4_, xp2_ or xq4_")
	}
	grid, complete, err := readBands(s, code.From(len(start[0])))
	if err != nil {
		return codec.Reading{}, err
	}
	// A still life states its population, and anything else its period.
	stillLife := bytes.EqualFold(start[1], []byte("s"))
	stated, _ := strconv.ParseInt(string(start[2]), 10, 64) // Too large a number is only a wrong one.
	if !complete || grid.IsEmpty() && stated != 0 {
		return codec.Reading{}, s.ErrorAt(code.End(), "the apgcode is cut short")
	}
	if found := grid.Census().Population.Int64(); stillLife && found != stated {
		s.Notice("the apgcode names %d cells but holds %d; check it for a typo", stated, found)
	}
	return codec.Reading{Board: grid}, nil
}

// readBands reads the cells. They are not complete if they end in a gap that lacks its length.
func readBands(s *source.Source, bands source.Line) (grid engine.Grid, complete bool, err error) {
	const shortestLongGap = 4
	builder := s.NewBuilder()
	var at image.Point
	lengthFollows := false
	for i, b := range bands.Text {
		offset := bands.Offset + i
		if err := s.Proceed(offset); err != nil {
			return grid, false, err
		}
		symbol := unicode.ToLower(rune(b))
		value := strings.IndexRune(apgcodeDigits, symbol)
		switch {
		case value < 0:
			return grid, false, s.ErrorAt(offset, "%q has no meaning in an apgcode", s.SymbolAt(offset))
		case lengthFollows:
			at.X += shortestLongGap + value
			lengthFollows = false
		case symbol == 'w':
			at.X += 2
		case symbol == 'x':
			at.X += 3
		case symbol == 'y':
			lengthFollows = true
		case symbol == 'z':
			at = image.Pt(0, at.Y+bandHeight)
		default:
			for row := range bandHeight {
				alive := uint64(value >> row & 1)
				builder.Add(engine.Strip{At: at.Add(image.Pt(0, row)), Low: alive})
			}
			at.X++
		}
	}
	grid, err = builder.Grid(engine.Life)
	return grid, !lengthFollows, err
}
