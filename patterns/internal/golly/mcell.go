package golly

import (
	"bytes"
	"image"
	"strings"

	"cellwire/engine"
	"cellwire/patterns/internal/codec"
	"cellwire/patterns/internal/source"
)

// MCell is the format of Mirek's Cellebration.
var MCell = codec.Codec{
	Name:    "mcell",
	Endings: []string{".mcl"},
	Detect:  func(s *source.Source) bool { return s.FirstLine().StartsWith("#MCell") },
	Read:    readMCell,
}

// wireWorldTable is MCell's rule table for WireWorld.
const wireWorldTable = "1,0,0,0,0,0,0,0,0,0,0,0,0,2,2,2,2,2,2,2,2,2,0,3,3,3,3,3,3,3,3,3,0,3,1,1,3,3,3,3,3,3"

func readMCell(s *source.Source) (codec.Reading, error) {
	head, err := readMCellHead(s)
	if err != nil {
		return codec.Reading{}, err
	}
	w, err := head.world(s)
	if err != nil {
		return codec.Reading{}, err
	}
	cells, err := readMCellRuns(s, w)
	if err != nil {
		return codec.Reading{}, err
	}
	grid, err := w.board(s, cells, 0)
	return codec.Reading{Board: grid}, err
}

// readMCellRuns gives the cells, centred if the board is finite.
func readMCellRuns(s *source.Source, w world) (engine.Grid, error) {
	runs := newRunReader(s, w, image.Point{})
	for l := range s.FilledLines() {
		if tag, value := cutTag(l); tag == "#L" {
			if err := runs.read(value.Offset, value.End()); err != nil {
				return engine.Grid{}, err
			}
		}
	}
	cells, err := runs.finish()
	if err != nil || w.topology == engine.Infinite {
		return cells, err
	}
	bounds := cells.Bounds()
	return cells.Translate(centredCorner(bounds.Size()).Sub(bounds.Min))
}

// mcellHead holds the value of each tag.
type mcellHead map[string]source.Line

func (h mcellHead) value(tag string) string { return string(h[tag].Text) }

func readMCellHead(s *source.Source) (mcellHead, error) {
	head := mcellHead{}
	for l := range s.FilledLines() {
		if l.Text[0] != '#' {
			return nil, s.ErrorAt(l.Offset, "every line of an MCell file starts with #; rows of cells start with #L")
		}
		switch tag, value := cutTag(l); tag {
		case "#D", "#N":
			keepComment(s, l)
		case "#RULE":
			head.continueRule(value)
		case "#GAME", "#GOLLY", "#BOARD", "#WRAP":
			head[tag] = value
		case "#DIV":
			s.LeaveOut("MCell's diversities (#DIV) are left out, so the pattern may run differently")
		}
	}
	return head, nil
}

// continueRule adds to the rule, since a long one takes several lines.
func (h mcellHead) continueRule(more source.Line) {
	rule := h["#RULE"]
	if rule.Text == nil {
		rule = source.Line{Text: bytes.Clone(more.Text), Offset: more.Offset}
	} else {
		rule.Text = append(rule.Text, more.Text...)
	}
	h["#RULE"] = rule
}

// ruleName gives the rule as Golly would spell it.
func (h mcellHead) ruleName(s *source.Source) (source.Line, error) {
	name := h["#RULE"]
	game := h.value("#GAME")
	table := strings.Trim(strings.ReplaceAll(h.value("#RULE"), " ", ""), ",")
	switch {
	case h.value("#GOLLY") != "":
		name = h["#GOLLY"]
	case strings.EqualFold(game, "Rules table") && table == wireWorldTable:
		name.Text = []byte(engine.WireWorld.String())
	case game != "" && !strings.EqualFold(game, "Life"):
		return name, s.ErrorAt(h["#GAME"].Offset, "the rule %.80q of MCell's game %.40q is not supported: "+
			"cellwire runs B/S rules and WireWorld", table, game)
	case table == "":
		name.Text = []byte(engine.Life.String())
	}
	return name, nil
}

func (h mcellHead) world(s *source.Source) (world, error) {
	name, err := h.ruleName(s)
	if err != nil {
		return world{}, err
	}
	w, err := parseWorld(string(name.Text))
	if err != nil {
		return w, s.Place(name.Offset, err)
	}
	// Under a two-state rule MCell may number a live cell by its age.
	w.aged = codec.TwoStates(w.rule)
	if h.value("#BOARD") == "" || w.topology != engine.Infinite {
		return w, nil
	}
	w.topology = engine.Bounded
	if h.value("#WRAP") == "1" {
		w.topology = engine.Torus
	}
	w.size, err = source.ParseSize(h.value("#BOARD"))
	return w, s.Place(h["#BOARD"].Offset, err)
}
