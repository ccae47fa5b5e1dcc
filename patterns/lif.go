package patterns

import (
	"bytes"
	"errors"
	"image"
	"strconv"

	"cellwire/engine"
)

func looksLikeLife106(s *source) bool {
	first := s.firstLine()
	return first.startsWith("#Life") && bytes.Contains(first.text, []byte("1.06"))
}

var blockPosition = lazyRegexp(`(?m)^[ \t]*#P([ \t]+-?\d+[ \t]+-?\d+)?[ \t]*$`)

func looksLikeLife105(s *source) bool {
	if first := s.firstLine(); first.startsWith("#Life 1.") || first.startsWith("#Life") && len(first.text) == len("#Life") {
		return true
	}
	return bytes.Contains(s.text, []byte("#P")) && blockPosition().Match(s.text) && bytes.IndexByte(s.text, '$') < 0
}

// readLif reads what Life 1.05 and 1.06 share, and leaves the other lines to readLine.
func readLif(s *source, readLine func(line, *engine.Builder) error) error {
	rule, builder := gollyRule{rule: engine.Life}, s.builder()
	for l := range s.filledLines() {
		var err error
		switch tag, value := mcellTag(l); {
		case tag == "#LIFE":
		case tag == "#N" && len(value.text) == 0:
			rule = gollyRule{rule: engine.Life}
		case tag == "#R":
			if rule, err = parseGollyRule(string(value.text)); err == nil && rule.rule.IsWireWorld() {
				err = errors.New("this format has two states, and cannot hold WireWorld")
			}
		case tag != "#P" && l.text[0] == '#':
			s.hashComment(l)
		default:
			err = errors.Join(readLine(l, builder), builder.Err())
		}
		if placed, ok := errors.AsType[*Error](err); ok {
			return placed
		} else if err != nil {
			return s.errorAt(l.offset, "%w", err)
		}
		s.proceed(l.offset)
	}
	cells, err := builder.Grid(rule.rule)
	if err = errors.Join(err, s.err); err != nil {
		return err
	}
	return rule.finish(s, cells, 0)
}

func parsePair(text []byte) (image.Point, error) {
	parted := func(r rune) bool { return r == ' ' || r == '\t' || r == ',' || r == ';' || r == '"' }
	text = bytes.TrimFunc(text, parted)
	gap := bytes.IndexFunc(text, parted)
	if gap < 0 || bytes.ContainsFunc(bytes.TrimLeftFunc(text[gap:], parted), parted) {
		return image.Point{}, errors.New("a position is two whole numbers, x and y")
	}
	return parsePoint(string(text[:gap]), string(bytes.TrimLeftFunc(text[gap:], parted)))
}

func readLife105(s *source) error {
	var at image.Point
	return readLif(s, func(l line, builder *engine.Builder) (err error) {
		if l.startsWith("#P") {
			if at = (image.Point{}); len(l.text) > 2 {
				at, err = parsePair(l.text[2:])
			}
			return err
		}
		for x, symbol := range l.text {
			switch symbol {
			case '*', 'o', 'O':
				builder.Add(engine.Strip{At: at.Add(image.Pt(x, 0)), Low: 1})
			case '.':
			default:
				return s.errorAt(l.offset+x, "%q is no cell; a Life 1.05 row is made of . and *", s.symbolAt(l.offset+x))
			}
		}
		at.Y++
		return nil
	})
}

func readLife106(s *source) error {
	return readLif(s, func(l line, builder *engine.Builder) error {
		at, err := parsePair(l.text)
		if err == nil {
			builder.Add(engine.Strip{At: at, Low: 1})
		}
		return err
	})
}

func life106Holds(p Pattern) error {
	switch grid := p.Board.(engine.Grid); {
	case grid.Rule() != engine.Life:
		return errors.New("a Life 1.06 file holds only Conway's rule, not " + grid.Rule().String())
	case grid.Topology() != engine.Infinite:
		return Remedy{BoardOption, "infinite", "makes it fit"}.mends(errors.New("a Life 1.06 file holds only an infinite board, not a " + grid.Topology().String() + " one"))
	}
	return rleHolds(p)
}

func writeLife106(out *output, p Pattern) {
	out.printf("#Life 1.06\n")
	out.writeHashComments(p, "#D", false)
	var line []byte
	for at := range p.Board.(engine.Grid).Cells() {
		line = strconv.AppendInt(line[:0], int64(at.X), 10)
		line = append(strconv.AppendInt(append(line, ' '), int64(at.Y), 10), '\n')
		if out.put(line); out.failed() {
			return
		}
	}
}
