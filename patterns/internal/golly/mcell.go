package golly

import (
	"bytes"
	"cmp"
	"image"
	"slices"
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

// These are MCell's rule tables for the rules that we know. That of LifeHistory may go on.
const (
	wireWorldTable = "1,0,0,0,0,0,0,0,0,0,0,0,0,2,2,2,2,2,2,2,2,2,0,3,3,3,3,3,3,3,3,3,0,3,1,1,3,3,3,3,3,3"
	lifeTable      = "1,0,0,0,0,0,1,0,0,0,0,0,0,0,0,1,1"
	historyTable   = "1,0,1,0,0,0,1,0,0,0,0,0,0,2,2,1,1,2,2,2,2,2,0,2,2,2,1,2,2,2,2,2"
)

// mcellGames are those whose rules are written as Golly's are.
var mcellGames = []string{"", "life", "generations", "larger than life", "special rules"}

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
	if w.rule.States() > stateLetters+1 {
		runs.firstPrefix = mcellPrefix
	}
	for l := range s.FilledLines() {
		if tag, value := cutTag(l); tag == "#L" {
			if err := runs.read(value.Offset, value.End()); err != nil {
				return engine.Grid{}, err
			}
		}
	}
	cells, err := runs.finish()
	if err != nil || w.shape.Topology() == engine.Infinite {
		return cells, err
	}
	// Blank rows and columns before the cells do not count in centring, and still move them.
	shift := sizeOf(w.shape).Add(image.Pt(1, 1)).Sub(cells.Bounds().Size()).Div(2)
	if shift.X <= 0 && shift.Y <= 0 {
		shift = image.Point{}
	}
	return cells.Translate(shift.Sub(originOf(w.shape)))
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

func (h mcellHead) table() string {
	return strings.Trim(strings.ReplaceAll(h.value("#RULE"), " ", ""), ",")
}

// ruleName gives the rule as Golly would spell it.
func (h mcellHead) ruleName(s *source.Source) (source.Line, error) {
	name := h["#RULE"]
	game := h.value("#GAME")
	table := h.table()
	isTable := strings.EqualFold(game, "Rules table")
	switch {
	case h.value("#GOLLY") != "":
		name = h["#GOLLY"]
	case isTable && table == wireWorldTable:
		name.Text = []byte(engine.WireWorld.String())
	case isTable && table == lifeTable:
		name.Text = []byte(engine.Life.String())
	case isTable && strings.HasPrefix(table, historyTable):
		name.Text = []byte("LifeHistory")
	case !slices.Contains(mcellGames, strings.ToLower(game)):
		return name, s.ErrorAt(h["#GAME"].Offset, "the rule %.80q of MCell's game %.40q is not supported: "+
			"cellwire runs its Life, Generations and Larger than Life, and the tables of WireWorld and LifeHistory",
			table, game)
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
	w, err := parseWorld(s, string(name.Text))
	if err != nil {
		return w, s.Place(name.Offset, err)
	}
	w.renumber = h.renumbering(w)
	if h.value("#BOARD") == "" || w.shape.Topology() != engine.Infinite {
		return w, nil
	}
	return w, s.Place(h["#BOARD"].Offset, h.setBoard(&w))
}

// renumbering makes a state that the rule lacks 1, since MCell may number a live cell by its age.
// WireWorld has no such state, so there it stays a fault.
func (h mcellHead) renumbering(w world) func(int) int {
	states := w.rule.States()
	if w.history {
		states = historyBoundary + 1
	}
	var swaps map[int]int
	if strings.HasPrefix(h.table(), historyTable+",") {
		swaps = map[int]int{3: 5, 5: 3, 8: 4}
	}
	return func(number int) int {
		number = cmp.Or(swaps[number], number)
		if number >= states && !w.rule.IsWireWorld() {
			return 1
		}
		return number
	}
}

func (h mcellHead) setBoard(w *world) error {
	size, err := source.ParseSize(h.value("#BOARD"))
	if err != nil {
		return err
	}
	topology := engine.Bounded
	if h.value("#WRAP") == "1" {
		topology = engine.Torus
	}
	board, err := engine.Grid{}.WithTopology(topology, image.Rectangle{Max: size})
	if err != nil {
		return err
	}
	w.shape = board.Shape()
	return w.fit()
}
