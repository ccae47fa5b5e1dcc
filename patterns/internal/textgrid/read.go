package textgrid

import (
	"image"
	"iter"
	"unicode/utf8"

	"cellwire/engine"
	"cellwire/patterns/internal/codec"
	"cellwire/patterns/internal/source"
)

func read(f *gridFile) (codec.Reading, error) {
	if err := f.scan(); err != nil {
		return codec.Reading{}, err
	}
	// A board may be empty, if something else shows that the file is one.
	declared := f.rule != nil || f.topology != nil || f.asCells && f.commented
	if f.start == f.end && !declared {
		return codec.Reading{}, f.ErrorAt(f.FirstLine().Offset, "not a pattern: there is text, but no row of cells")
	}
	rows, err := f.cellRows()
	if err != nil {
		return codec.Reading{}, err
	}
	found := surveyRows(rows)
	d, err := f.chooseDialect(found)
	if err != nil {
		return codec.Reading{}, err
	}
	grid, err := f.board(rows, found.size, d)
	reading := codec.Reading{Board: grid, Origin: &image.Point{}, Style: f.style(d)}
	if d != cellsDialect {
		reading.Format = textName
	}
	return reading, err
}

// board makes the grid, as the directives state it or else as the dialect implies it.
func (f *gridFile) board(rows iter.Seq[[]byte], size image.Point, d dialect) (engine.Grid, error) {
	rule, topology := d.rule, d.topology
	if f.rule != nil {
		rule = *f.rule
	}
	if f.topology != nil {
		topology = *f.topology
	}
	empty, err := engine.Grid{}.WithTopology(topology, image.Rectangle{Max: size})
	if err != nil {
		return engine.Grid{}, f.Place(f.start, err)
	}
	cells, err := f.cells(rows, newStateTable(d), rule)
	if err != nil {
		return engine.Grid{}, err
	}
	// A circuit never grows, so only Life misses the room.
	boundedByDefault := topology == engine.Bounded && f.topology == nil && !f.Options.BoardGiven
	if boundedByDefault && codec.TwoStates(rule) && !cells.Bounds().In(empty.Area().Inset(1)) {
		remedy := source.Remedy{Option: source.BoardOption, Value: "infinite", Effect: "removes the edge"}
		f.Advise(remedy, "live cells touch the edge of this bounded board")
	}
	return cells.WithTopology(topology, empty.Area())
}

func (f *gridFile) cells(rows iter.Seq[[]byte], states *stateTable, rule engine.Rule) (engine.Grid, error) {
	builder := f.NewBuilder()
	y, done := 0, 0
	for row := range rows {
		done += len(row) + 1
		if err := f.Proceed(min(done, len(f.Text))); err != nil {
			return engine.Grid{}, err
		}
		if builder.Err() != nil {
			break
		}
		states.addRow(builder, row, y)
		y++
	}
	return builder.Grid(rule)
}

// stateTable is a dialect that answers at once for ASCII.
type stateTable struct {
	dialect dialect
	ascii   [utf8.RuneSelf]engine.State
}

func newStateTable(d dialect) *stateTable {
	t := &stateTable{dialect: d}
	for symbol := range t.ascii {
		t.ascii[symbol] = d.state(rune(symbol))
	}
	return t
}

func (t *stateTable) addRow(builder *engine.Builder, row []byte, y int) {
	const stripWidth = 64
	for x := 0; len(row) > 0; x += stripWidth {
		strip := engine.Strip{At: image.Pt(x, y)}
		for i := 0; i < stripWidth && len(row) > 0; i++ {
			var state engine.State
			if first := row[0]; first < utf8.RuneSelf {
				state = t.ascii[first]
				row = row[1:]
			} else {
				symbol, width := utf8.DecodeRune(row)
				state = t.dialect.state(symbol)
				row = row[width:]
			}
			strip.Low |= uint64(state&1) << i
			strip.High |= uint64(state>>1) << i
		}
		builder.Add(strip)
	}
}
