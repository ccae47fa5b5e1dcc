package golly

import (
	"bytes"
	"errors"
	"fmt"
	"image"
	"strconv"

	"cellwire/engine"
	"cellwire/patterns/internal/codec"
	"cellwire/patterns/internal/source"
)

// Life105 is blocks of rows, each block at a position.
var Life105 = codec.Codec{Name: "life105", Detect: looksLikeLife105, Read: readLif}

// Life106 is a live cell's position a line.
var Life106 = codec.Codec{
	Name:    "life106",
	Endings: []string{".lif", ".life"},
	Detect:  looksLikeLife106,
	Read:    readLif,
	Holds:   codec.Grids(checkPlainLife, checkListable),
	Write:   writeLife106,
}

const (
	lifMark  = "#Life"
	blockTag = "#P"
)

var blockStart = source.Regexp(`(?m)^[ \t]*#P([ \t]*-?\d+[ \t]+-?\d+)?[ \t]*$`)

func looksLikeLife105(s *source.Source) bool {
	first := s.FirstLine()
	if first.StartsWith(lifMark+" 1.") || bytes.EqualFold(first.Text, []byte(lifMark)) {
		return true
	}
	return bytes.Contains(s.Text, []byte(blockTag)) && blockStart().Match(s.Text) && !source.ContainsAny(s.Text, "$")
}

func looksLikeLife106(s *source.Source) bool {
	first := s.FirstLine()
	return first.StartsWith(lifMark) && bytes.Contains(first.Text, []byte("1.06"))
}

// lifReader reads what the two versions share.
type lifReader struct {
	*source.Source
	world   world
	builder *engine.Builder
	// row is where the next row of a block starts.
	row image.Point
	// listsCells is set for version 1.06.
	listsCells bool
}

// readLif takes the lines of either version in a file of either, as Golly does.
func readLif(s *source.Source) (codec.Reading, error) {
	r := &lifReader{Source: s, world: conway(), builder: s.NewBuilder(), listsCells: looksLikeLife106(s)}
	for l := range s.FilledLines() {
		if err := r.readLine(l); err != nil {
			return codec.Reading{}, err
		}
		if err := r.builder.Err(); err != nil {
			return codec.Reading{}, s.Place(l.Offset, err)
		}
		if err := s.Proceed(l.Offset); err != nil {
			return codec.Reading{}, err
		}
	}
	cells, err := r.builder.Grid(r.world.rule)
	if err != nil {
		return codec.Reading{}, err
	}
	grid, err := r.world.board(s, cells, 0)
	return codec.Reading{Board: grid}, err
}

func (r *lifReader) readLine(l source.Line) error {
	switch first := l.Text[0]; {
	case isLifTag(l):
		return r.readTag(l)
	case source.IsDigit(first) || first == '-' || first == '+' || first == '"':
		return r.readCell(l)
	case r.listsCells && !source.ContainsAny(l.Text[:1], "#.*"):
		return r.Place(l.Offset, errNoPair)
	}
	return r.readBlockLine(l)
}

func isLifTag(l source.Line) bool {
	if l.Text[0] != '#' {
		return false
	}
	tag, _ := cutTag(l)
	_, startsBlock := numberAfter(blockTag, l)
	return tag != blockTag && !startsBlock
}

func (r *lifReader) readTag(l source.Line) error {
	tag, value := cutTag(l)
	rule, isRule := ruleAfter(r.Source, "#R", l)
	switch {
	case tag == "#LIFE":
	case tag == "#N" && len(value.Text) == 0: // N is for the normal rule.
		r.world = conway()
	case isRule:
		return r.Place(l.Offset, r.setRule(rule))
	case tag == "#R":
		return r.Place(l.Offset, r.setRule(string(value.Text)))
	default:
		keepComment(r.Source, l)
	}
	return nil
}

func (r *lifReader) setRule(text string) (err error) {
	r.world, err = parseWorld(r.Source, text)
	if err == nil && !codec.TwoStates(r.world.rule) && r.world.rule.Base() == r.world.rule {
		return fmt.Errorf("this format has two states, and cannot hold %v", r.world.rule)
	}
	return err
}

func (r *lifReader) readBlockLine(l source.Line) error {
	if l.StartsWith(blockTag) {
		return r.Place(l.Offset, r.startBlock(l.Text[len(blockTag):]))
	}
	for x, symbol := range l.Text {
		switch symbol {
		case '*', 'o', 'O':
			r.builder.Add(engine.Strip{At: r.row.Add(image.Pt(x, 0)), Low: 1})
		case '.':
		default:
			return r.ErrorAt(l.Offset+x, "%q is no cell; a Life 1.05 row is made of . and *", r.SymbolAt(l.Offset+x))
		}
	}
	r.row.Y++
	return nil
}

func (r *lifReader) startBlock(position []byte) (err error) {
	r.row = image.Point{}
	if len(position) > 0 {
		r.row, err = parsePair(position)
	}
	return err
}

func (r *lifReader) readCell(l source.Line) error {
	at, err := parsePair(l.Text)
	if err != nil {
		return r.Place(l.Offset, err)
	}
	r.builder.Add(engine.Strip{At: at, Low: 1})
	return nil
}

var errNoPair = errors.New("a position is two whole numbers, x and y")

func parsePair(text []byte) (image.Point, error) {
	isGap := func(r rune) bool { return r == ' ' || r == '\t' || r == ',' || r == ';' || r == '"' }
	text = bytes.TrimFunc(text, isGap)
	gap := bytes.IndexFunc(text, isGap)
	if gap < 0 {
		return image.Point{}, errNoPair
	}
	x, y := text[:gap], bytes.TrimLeftFunc(text[gap:], isGap)
	if bytes.ContainsFunc(y, isGap) {
		return image.Point{}, errNoPair
	}
	return source.ParsePoint(string(x), string(y))
}

func checkPlainLife(grid engine.Grid) error {
	switch {
	case grid.Rule() != engine.Life:
		return fmt.Errorf("a Life 1.06 file holds only Conway's rule, not %v", grid.Rule())
	case grid.Topology() != engine.Infinite:
		remedy := source.Remedy{Option: source.BoardOption, Value: "infinite", Effect: "makes it fit"}
		return remedy.Errorf("a Life 1.06 file holds only an infinite board, not a %v one", grid.Topology())
	}
	return nil
}

func writeLife106(out *codec.Output, content codec.Content) error {
	out.Printf("%s 1.06\n", lifMark)
	writeComments(out, "#D", content.Comments)
	var line []byte
	box := content.Grid().Bounds()
	for at := range content.Grid().Cells() {
		out.Reached(codec.PartAbove(box, at.Y))
		line = strconv.AppendInt(line[:0], int64(at.X), 10)
		line = append(line, ' ')
		line = strconv.AppendInt(line, int64(at.Y), 10)
		line = append(line, '\n')
		out.Put(line)
		if out.Err() != nil {
			break
		}
	}
	return out.Err()
}
