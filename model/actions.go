package model

import (
	"image"
	"strings"

	"github.com/charmbracelet/bubbles/key"

	"cellwire/engine"
	"cellwire/engine/analysis"
	"cellwire/model/internal/document"
)

// action is one thing that the user can do. Key dispatch, the hints, the help
// screen and docs/keys.md all come from the table of them.
type action struct {
	group, name string
	// keys holds Bubble Tea's names for them, parted by spaces.
	keys string
	help string
	run  func(*model)
}

const viewGroup = "View"

// actions is set in init, since the help screen is both in it and made from it.
var actions []action

func init() {
	move := func(dx, dy, cells int) func(*model) {
		return func(m *model) { m.move(image.Pt(dx, dy), cells*m.times()) }
	}
	paint := func(state engine.State) func(*model) { return func(m *model) { m.paintCircuit(state) } }
	turn := func(turn document.Turn, times int) func(*model) {
		return onGrid(func(g *gridSurface) { g.turn(turn, times*g.m.times()) })
	}

	actions = []action{
		{"Move", "left", "left h", "left", move(-1, 0, 1)},
		{"Move", "down", "down j", "down", move(0, 1, 1)},
		{"Move", "up", "up k", "up", move(0, -1, 1)},
		{"Move", "right", "right l", "right", move(1, 0, 1)},
		{"Move", "far-left", "H shift+left", "left by 8", move(-1, 0, 8)},
		{"Move", "far-down", "J shift+down", "down by 8", move(0, 1, 8)},
		{"Move", "far-up", "K shift+up", "up by 8", move(0, -1, 8)},
		{"Move", "far-right", "L shift+right", "right by 8", move(1, 0, 8)},

		{"Time", "play", "space", "play or pause", (*model).togglePlay},
		{"Time", "step", "n .", "step one generation", (*model).step},
		{"Time", "back", "b ,", "step back", (*model).stepBack},
		{"Time", "generation", "g", "go to a generation", (*model).askGeneration},
		{"Time", "faster", "+ =", "faster", func(m *model) { m.shiftSpeed(m.times()) }},
		{"Time", "slower", "-", "slower", func(m *model) { m.shiftSpeed(-m.times()) }},
		{"Time", "reset", "r", "back to the last edit", (*model).reset},

		{"Draw", "toggle", "enter", "toggle or cycle a cell", func(m *model) { m.surface.toggle() }},
		{"Draw", "erase", "x delete", "erase", func(m *model) { m.surface.erase() }},
		{"Draw", "pen", "i", "pen down or up", (*model).togglePen},
		{"Draw", "wire", "w", "wire", paint(engine.Wire)},
		{"Draw", "head", "e", "electron head", paint(engine.Head)},
		{"Draw", "tail", "t", "electron tail", paint(engine.Tail)},
		{"Draw", "discharge", "E", "all electrons to wire", (*model).discharge},
		{"Draw", "undo", "u", "undo", (*model).undo},
		{"Draw", "redo", "U ctrl+r", "redo", (*model).redo},

		{"Files", "save", "s ctrl+s", "save", func(m *model) { m.save(nil) }},
		{"Files", "save-as", "S", "save as", func(m *model) { saving{m: m}.askWhere() }},
		{"Files", "open", "o", "open a file", (*model).browseFiles},
		{"Files", "library", "/", "the pattern library", (*model).browseLibrary},
		{"Files", "comments", "C", "read the comments", (*model).showComments},
		{"Files", "new", "ctrl+n", "new blank board", (*model).newBoard},

		{"Rule", "switch", "tab", "Life or WireWorld", (*model).switchFamily},
		{"Rule", "next-board", "B", "bounded, torus, infinite", onGrid((*gridSurface).cycleTopology)},

		{viewGroup, "zoom-out", "[", "zoom out", func(m *model) { m.zoom(m.times()) }},
		{viewGroup, "zoom-in", "]", "zoom in", func(m *model) { m.zoom(-m.times()) }},
		{viewGroup, "fit", "f", "fit the pattern", func(m *model) { m.surface.fit() }},
		{viewGroup, "follow", "F", "keep fitting as it plays", (*model).toggleFitting},
		{viewGroup, "trail", "", "shade what just died", onGrid((*gridSurface).toggleTrail)},

		{"Select", "select", "v", "select from here", onGrid((*gridSurface).toggleSelection)},
		{"Select", "select-all", "a", "select all", onGrid((*gridSurface).selectAll)},
		{"Select", "copy", "y", "copy", onSelection(func(g *gridSurface, area image.Rectangle) { g.copySelection(area, false) })},
		{"Select", "cut", "d", "cut", onSelection(func(g *gridSurface, area image.Rectangle) { g.copySelection(area, true) })},
		{"Select", "paste", "p", "paste; enter stamps", onGrid((*gridSurface).paste)},
		{"Select", "paste-mode", "M", "paste as or, copy, xor", onGrid((*gridSurface).cyclePasteMode)},
		{"Select", "rotate", ">", "rotate clockwise", turn(document.Clockwise, 1)},
		{"Select", "rotate-back", "<", "rotate anticlockwise", turn(document.Clockwise, 3)},
		{"Select", "flip-x", "X", "flip left to right", turn(document.FlipX, 1)},
		{"Select", "flip-y", "Y", "flip top to bottom", turn(document.FlipY, 1)},
		{"Select", "line", `\`, "straight line", onGrid((*gridSurface).line)},
		{"Select", "random", "R", "random fill; 20R is 20%", func(m *model) { m.surface.scatter() }},
		{"Select", "crop", "", "keep only the selection", onSelection((*gridSurface).crop)},
		{"Select", "save-part", "", "save the selection", onSelection((*gridSurface).saveSelection)},

		{"Look", "identify", "I", "identify the pattern", (*model).identify},
		{"Look", "chart", "G", "chart or waveforms", (*model).toggleChart},
		{"Look", "probe", "P", "put a probe on a wire", onCircuit(func(g *gridSurface) { g.markSignal(analysis.Probe) })},
		{"Look", "input", "N", "make a wire an input", onCircuit(func(g *gridSurface) { g.markSignal(analysis.Input) })},
		{"Look", "pulse", "!", "pulse the input", onCircuit((*gridSurface).pulse)},
		{"Look", "ruler", "T", "time an electron's way", onCircuit((*gridSurface).measure)},
		{"Look", "check", "", "a circuit's truth table", (*model).check},

		{"Graph", "graph", "", "make this board a graph", onGrid((*gridSurface).toGraph)},
		{"Graph", "connect", "c", "connect or cut two nodes", onGraph((*graphSurface).connect)},
		{"Graph", "add-node", "A", "add a node", onGraph((*graphSurface).addNode)},
		{"Graph", "delete-node", "D", "delete the node", onGraph((*graphSurface).deleteNode)},

		{"Program", "commands", ":", "commands, by name", (*model).openPalette},
		{"Program", "help", "?", "help", (*model).showHelp},
		{"Program", "cancel", "esc", "cancel", (*model).cancelMode},
		{"Program", "suspend", "ctrl+z", "suspend", func(m *model) { m.later(m.terminal.Suspend()) }},
		{"Program", "quit", "q ctrl+c", "quit", (*model).quit},
	}
}

func actionNamed(name string) *action {
	for i := range actions {
		if actions[i].name == name {
			return &actions[i]
		}
	}
	return nil
}

func (a action) binding() key.Binding {
	keys := strings.Fields(a.keys)
	if a.keys == "space" {
		keys = []string{" "}
	}
	return key.NewBinding(key.WithKeys(keys...), key.WithHelp(a.shownKeys(), a.help))
}

var arrows = strings.NewReplacer("left", "←", "down", "↓", "up", "↑", "right", "→")

func (a action) shownKeys() string { return arrows.Replace(a.keys) }

// hintFor shows the first key of an action, with a label that suits the moment.
func hintFor(name, label string, rank int) hint {
	first, _, _ := strings.Cut(actionNamed(name).shownKeys(), " ")
	return hint{first, label, rank}
}

// onGrid adapts an action that needs rows and columns.
func onGrid(run func(*gridSurface)) func(*model) {
	return func(m *model) {
		if grid, ok := m.surface.(*gridSurface); ok {
			run(grid)
		} else {
			m.warn("That needs a grid, and this board is a graph")
		}
	}
}
