package legend

import (
	"image"
	"unicode/utf8"

	"cellwire/engine"
	"cellwire/patterns/internal/source"
)

// Board makes the grid, on the board that the file states or else on the one that its symbols imply.
func (k Key) Board() (engine.Grid, error) {
	s, topology := k.sheet, k.dialect.topology
	if s.Topology != nil {
		topology = *s.Topology
	}
	empty, err := engine.Grid{}.WithTopology(topology, image.Rectangle{Max: k.found.size})
	if err != nil {
		return engine.Grid{}, err
	}
	cells, err := k.cells()
	if err != nil {
		return engine.Grid{}, err
	}
	// A circuit never grows, so only Life misses the room.
	boundedByDefault := topology == engine.Bounded && s.Topology == nil && !s.Options.BoardGiven
	if boundedByDefault && k.Rule().States() == 2 && !cells.Bounds().In(empty.Area().Inset(1)) {
		remedy := source.Remedy{Option: source.BoardOption, Value: "infinite", Effect: "removes the edge"}
		s.Advise(remedy, "live cells touch the edge of this bounded board")
	}
	return cells.WithTopology(topology, empty.Area())
}

func (k Key) cells() (engine.Grid, error) {
	s := k.sheet
	states := k.stateTable()
	builder := s.NewBuilder()
	y := 0
	for row := range s.Rows {
		if err := s.Proceed(len(s.Text) * y / k.found.size.Y); err != nil {
			return engine.Grid{}, err
		}
		if builder.Err() != nil {
			break
		}
		states.addRow(builder, row, y)
		y++
	}
	return builder.Grid(k.Rule())
}

// stateTable is a dialect that answers at once.
type stateTable struct {
	ascii  [utf8.RuneSelf]engine.State
	beyond map[rune]engine.State
}

func (k Key) stateTable() *stateTable {
	t := &stateTable{beyond: map[rune]engine.State{}}
	for symbol := range k.found.counts {
		if symbol < utf8.RuneSelf {
			t.ascii[symbol] = k.State(symbol)
		} else {
			t.beyond[symbol] = k.State(symbol)
		}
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
				state = t.beyond[symbol]
				row = row[width:]
			}
			if state > engine.Wire { // A strip has two bits a cell.
				builder.Run(image.Pt(x+i, y), 1, state)
				continue
			}
			strip.Low |= uint64(state&1) << i
			strip.High |= uint64(state>>1) << i
		}
		builder.Add(strip)
	}
}
