package patterns

import (
	"bytes"
	"errors"
	"image"
	"strconv"
	"strings"
	"unicode"

	"cellwire/engine"
)

var apgcodeStart = lazyRegexp(`^(?i)x([spq])(\d+)_`)

func isApgcode(text []byte) bool {
	return apgcodeStart().Match(text[:min(len(text), 40)]) && !bytes.ContainsAny(text, " \t\n./")
}

func looksLikeApgcode(s *source) bool { return isApgcode(bytes.TrimSpace(s.text)) }

// readApgcode reads Catagolue's name for an object: strips five rows high, a symbol a column.
func readApgcode(s *source) error {
	const digits = "0123456789abcdefghijklmnopqrstuvwxyz"
	code := s.firstLine()
	prefix := apgcodeStart().FindSubmatch(code.text)
	if prefix == nil {
		return s.errorAt(code.offset, "an apgcode starts like xs4_, xp2_ or xq4_")
	}
	builder := s.builder()
	var at image.Point
	gapFollows := false
	for i := len(prefix[0]); i < len(code.text) && s.proceed(i); i++ {
		switch value := strings.IndexRune(digits, unicode.ToLower(rune(code.text[i]))); {
		case value < 0:
			return s.errorAt(code.offset+i, "%q has no meaning in an apgcode", s.symbolAt(code.offset+i))
		case gapFollows:
			at.X, gapFollows = at.X+4+value, false
		case digits[value] == 'w' || digits[value] == 'x':
			at.X += 2 + int(digits[value]-'w')
		case digits[value] == 'y':
			gapFollows = true
		case digits[value] == 'z':
			at = image.Pt(0, at.Y+5)
		default:
			for row := range 5 {
				builder.Add(engine.Strip{At: at.Add(image.Pt(0, row)), Low: uint64(value >> row & 1)})
			}
			at.X++
		}
	}
	grid, err := builder.Grid(engine.Life)
	if err = errors.Join(err, s.err); err != nil {
		return err
	}
	if stated, _ := strconv.ParseInt(string(prefix[2]), 10, 64); gapFollows || grid.IsEmpty() && stated != 0 {
		return s.errorAt(code.offset+len(code.text), "the apgcode is cut short")
	} else if found := grid.Census().Population.Int64(); bytes.EqualFold(prefix[1], []byte("s")) && found != stated {
		s.notice("the apgcode names %d cells but holds %d; check it for a typo", stated, found)
	}
	s.pattern.Board = grid
	return nil
}
