package golly

import (
	"image"

	"cellwire/engine"
	"cellwire/patterns/internal/codec"
	"cellwire/patterns/internal/source"
)

// DBLife is David Bell's format: a line a row, with counts before . and O, under comments that start with !.
var DBLife = codec.Codec{Name: "dblife", Detect: looksLikeDBLife, Read: readDBLife}

const dblifeSymbols = "0123456789.O"

var (
	countedCell = source.Regexp(`[1-9][0-9]*[.O]`)
	// dblifeMove puts the cursor where the pattern starts. Golly passes over it.
	dblifeMove = source.Regexp(`^(\d*[hjkl])*@!?$`)
)

func isDBLifeMove(l source.Line) bool {
	const longest = 100
	return len(l.Text) <= longest && dblifeMove().Match(l.Text)
}

// looksLikeDBLife wants a count. In rows that are all of one length, a digit is a stray in a plain grid.
func looksLikeDBLife(s *source.Source) bool {
	if !source.ContainsAny(s.Text, "O") || !source.ContainsAny(s.Text, "123456789") {
		return false
	}
	counted, rows, uneven, width := 0, 0, false, 0
	for l := range s.FilledLines() {
		if l.Text[0] == '!' || isDBLifeMove(l) {
			continue
		}
		if !source.Only(l.Text, dblifeSymbols) {
			return false
		}
		if source.ContainsAny(l.Text, "123456789") && countedCell().Match(l.Text) {
			counted++
		}
		uneven = uneven || rows > 0 && len(l.Text) != width
		width = len(l.Text)
		rows++
	}
	return counted > 0 && (uneven || 2*counted >= rows)
}

func readDBLife(s *source.Source) (codec.Reading, error) {
	builder := s.NewBuilder()
	y := 0
	for l := range s.LinesIn(s.FirstLine().Offset, len(s.Text)) {
		l = l.Trimmed()
		if l.StartsWith("!") {
			s.Comment(string(l.Text[1:]))
			continue
		}
		if !isDBLifeMove(l) {
			if err := readDBLifeRow(s, builder, l, y); err != nil {
				return codec.Reading{}, err
			}
		}
		if err := s.Proceed(l.Offset); err != nil {
			return codec.Reading{}, err
		}
		y++
	}
	if s.Ending == ".cells" || !s.FirstLine().StartsWith("!") {
		s.Notice("read as dblife, in which a number repeats the . or O after it")
	}
	grid, err := builder.Grid(engine.Life)
	return codec.Reading{Board: grid}, err
}

func readDBLifeRow(s *source.Source, builder *engine.Builder, row source.Line, y int) error {
	x, count := 0, 0
	for i, symbol := range row.Text {
		offset := row.Offset + i
		switch {
		case source.IsDigit(symbol) && count <= engine.Limit/10:
			count = 10*count + int(symbol-'0')
			continue
		case source.IsDigit(symbol) || x+count > engine.Limit:
			return s.ErrorAt(offset, "this count is %w", engine.ErrRange)
		case symbol == 'O':
			builder.Run(image.Pt(x, y), max(count, 1), engine.Alive)
		case symbol != '.':
			return s.ErrorAt(offset, "%q is no cell; a dblife row is made of counts, . and O", s.SymbolAt(offset))
		}
		x += max(count, 1)
		count = 0
	}
	if count > 0 {
		return s.ErrorAt(row.End()-1, "the row ends in the middle of a count, so it is cut short")
	}
	return s.Place(row.Offset, builder.Err())
}
