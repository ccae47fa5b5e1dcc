package model

import (
	"image"

	"cellwire/engine"
	"cellwire/model/internal/dialog"
	"cellwire/model/internal/edit"
	"cellwire/model/internal/graphedit"
	"cellwire/model/internal/gridedit"
	"cellwire/model/internal/session"
	"cellwire/model/internal/ui"
)

// action is one thing that the user can do. The keymap, the help screen,
// the command menu and docs/keys.md all come from the table of them.
type action struct {
	group, name string
	// keys are the default ones, as ui.Binding holds them.
	keys string
	// help names keys as ui.Keymap.Expand takes them.
	help string
	run  handler
}

// handler is what an action does, unless the tool in hand has a use of its own for it.
type handler func(*session.Session, edit.Input)

func (a action) perform(s *session.Session, count int) {
	in := edit.Input{Action: a.name, Count: count}
	if handled := s.Editor().Handle(in); !handled {
		a.run(s, in)
	}
}

const (
	moveGroup = "Move"
	timeGroup = "Time"
	drawGroup = "Draw"
	// viewGroup's actions change no board, so they need not wait for long work.
	viewGroup = "View"
)

func defaultActions() []action {
	needsSelection := onGrid((*gridedit.Editor).AskForSelection)
	return []action{
		{moveGroup, "left", "left h", "left", move(-1, 0, 1)},
		{moveGroup, "down", "down j", "down", move(0, 1, 1)},
		{moveGroup, "up", "up k", "up", move(0, -1, 1)},
		{moveGroup, "right", "right l", "right", move(1, 0, 1)},
		{moveGroup, "far-left", "H shift+left", "left by 8", move(-1, 0, 8)},
		{moveGroup, "far-down", "J shift+down", "down by 8", move(0, 1, 8)},
		{moveGroup, "far-up", "K shift+up", "up by 8", move(0, -1, 8)},
		{moveGroup, "far-right", "L shift+right", "right by 8", move(1, 0, 8)},

		{timeGroup, "play", "space", "play or pause", once((*session.Session).TogglePlay)},
		{timeGroup, "step", "n .", "step one generation", times((*session.Session).Step)},
		{timeGroup, "back", "b ,", "step back", timesBack((*session.Session).Step)},
		{timeGroup, "generation", "g", "go to a generation", once((*session.Session).AskGeneration)},
		{timeGroup, "faster", "+ =", "faster", times((*session.Session).ShiftSpeed)},
		{timeGroup, "slower", "-", "slower", timesBack((*session.Session).ShiftSpeed)},
		{timeGroup, "settle", "", "play until it settles", once((*session.Session).PlayUntilSettled)},
		{timeGroup, "reset", "r", "back to the last edit", once((*session.Session).Reset)},

		{drawGroup, "toggle", "enter", "toggle or cycle a cell", once((*session.Session).Toggle)},
		{drawGroup, "erase", "x delete", "erase", once((*session.Session).Erase)},
		{drawGroup, "pen", "i", "pen down or up", once((*session.Session).PutPenDown)},
		{drawGroup, "previous-state", "(", "draw the state before", timesBack((*session.Session).ShiftInk)},
		{drawGroup, "next-state", ")", "draw the next state", times((*session.Session).ShiftInk)},
		{drawGroup, "wire", "w", "wire", paint(engine.Wire)},
		{drawGroup, "head", "e", "electron head", paint(engine.Head)},
		{drawGroup, "tail", "t", "electron tail", paint(engine.Tail)},
		{drawGroup, "discharge", "E", "all electrons to wire", once((*session.Session).Discharge)},
		{drawGroup, "undo", "u", "undo", times((*session.Session).Undo)},
		{drawGroup, "redo", "U ctrl+r", "redo", times((*session.Session).Redo)},

		{"Files", "save", "s ctrl+s", "save", once((*session.Session).Save)},
		{"Files", "save-as", "S", "save as", once((*session.Session).SaveAs)},
		{"Files", "open", "o", "open a file", once((*session.Session).BrowseFiles)},
		{"Files", "library", "/", "the pattern library", once((*session.Session).BrowseLibrary)},
		{"Files", "comments", "C", "name, author, comments", once((*session.Session).EditComments)},
		{"Files", "label", `"`, "write a label here", onGrid((*gridedit.Editor).AskLabel)},
		{"Files", "new", "ctrl+n", "clear: a blank board", once((*session.Session).NewBoard)},

		{"Rule", "switch", "tab", "to WireWorld and back", once((*session.Session).SwitchFamily)},
		{"Rule", "next-board", "B", "bounded, torus, infinite", onGrid((*gridedit.Editor).NextTopology)},

		{viewGroup, "zoom-out", "[", "zoom out", times((*session.Session).Zoom)},
		{viewGroup, "zoom-in", "]", "zoom in", timesBack((*session.Session).Zoom)},
		{viewGroup, "fit", "f", "fit it on the screen", once((*session.Session).Fit)},
		{viewGroup, "follow", "F", "keep fitting as it plays", once((*session.Session).ToggleFollowing)},
		{viewGroup, "overview", "z", "the overview map", onGrid((*gridedit.Editor).ToggleOverview)},
		{viewGroup, "trail", "", "shade what just died", onGrid((*gridedit.Editor).ToggleTrail)},
		{viewGroup, "age", "", "colour by age", once((*session.Session).ToggleAge)},
		{viewGroup, "heat", "", "heat map of activity", once((*session.Session).ToggleHeat)},

		{"Select", "select", "v", "select from here", onGrid((*gridedit.Editor).Select)},
		{"Select", "select-all", "a", "select all", onGrid((*gridedit.Editor).SelectAll)},
		{"Select", "select-object", "V", "select a wire or object", onGrid((*gridedit.Editor).SelectObject)},
		{"Select", "copy", "y", "copy", needsSelection},
		{"Select", "copy-comments", "ctrl+y", "copy with the comments", onGrid((*gridedit.Editor).CopyWithComments)},
		{"Select", "cut", "d", "cut", needsSelection},
		{"Select", "paste", "p", "paste; {toggle} stamps", onGrid((*gridedit.Editor).Paste)},
		{"Select", "paste-mode", "M", "paste as or, copy, xor", onGrid((*gridedit.Editor).NextPasteMode)},
		{"Select", "rotate", ">", "rotate clockwise", needsSelection},
		{"Select", "rotate-back", "<", "rotate anticlockwise", needsSelection},
		{"Select", "flip-x", "X", "flip left to right", needsSelection},
		{"Select", "flip-y", "Y", "flip top to bottom", needsSelection},
		{"Select", "line", `\`, "straight line", onGrid((*gridedit.Editor).StartLine)},
		{"Select", "random", "R", "random fill; 20{random} is 20%", scatter},
		{"Select", "crop", "", "keep only the selection", needsSelection},
		{"Select", "save-part", "", "save the selection", once((*session.Session).SaveSelection)},

		{"Look", "identify", "I", "identify the pattern", once((*session.Session).Identify)},
		{"Look", "look-ahead", "Z", "ghost of the future", countedOnGrid((*gridedit.Editor).LookAhead)},
		{"Look", "sweep", "", "try the paste all around", countedOnGrid((*gridedit.Editor).Sweep)},
		{"Look", "chart", "G", "chart or waveforms", once((*session.Session).ToggleChart)},

		{"Go", "page-up", "pgup", "up a screen", page(0, -1)},
		{"Go", "page-down", "pgdown", "down a screen", page(0, 1)},
		{"Go", "page-left", "ctrl+left", "left a screen", page(-1, 0)},
		{"Go", "page-right", "ctrl+right", "right a screen", page(1, 0)},
		{"Go", "home", "home", "the pattern's top left", onGrid((*gridedit.Editor).GoHome)},
		{"Go", "bookmark", "m", "set a bookmark: {bookmark}a", onGrid((*gridedit.Editor).AskBookmark)},
		{"Go", "to-bookmark", "'", "go to one: {to-bookmark}a", onGrid((*gridedit.Editor).AskWhichBookmark)},
		{"Go", "last-view", "", "view before a jump: {to-bookmark}{to-bookmark}", onGrid((*gridedit.Editor).JumpBack)},

		{"Boards", "new-tab", "ctrl+t", "another board, in a tab", once((*session.Session).NewTab)},
		{"Boards", "close-tab", "ctrl+w", "close this one", once((*session.Session).CloseTab)},
		{"Boards", "previous-tab", "{", "the one before", timesBack((*session.Session).ShiftTab)},
		{"Boards", "next-tab", "}", "the next", times((*session.Session).ShiftTab)},

		{"Circuit", "route", "W", "route a wire from here", onGrid((*gridedit.Editor).StartRoute)},
		{"Circuit", "input", "N", "make a wire an input", once((*session.Session).MarkInput)},
		{"Circuit", "probe", "P", "put a probe on a wire", once((*session.Session).MarkProbe)},
		{"Circuit", "next-signal", ";", "go to the next signal", times((*session.Session).NextSignal)},
		{"Circuit", "pulse", "!", "pulse the input", once((*session.Session).PulseHere)},
		{"Circuit", "ruler", "T", "time an electron's way", onGrid((*gridedit.Editor).StartRuler)},
		{"Circuit", "waves", "O", "browse the waveforms", once((*session.Session).BrowseWaves)},
		{"Circuit", "expect", "&", "say what it should do", once((*session.Session).AskExpectation)},
		{"Circuit", "check", "#", "test it: the truth table", once((*session.Session).Check)},
		{"Circuit", "fastest", "", "find the fastest clock", once((*session.Session).CheckFastest)},

		{"Graph", "graph", "", "make this board a graph", once((*session.Session).ToGraph)},
		{"Graph", "connect", "c", "connect or cut two nodes", onGraph((*graphedit.Editor).StartConnecting)},
		{"Graph", "add-node", "A", "add a node", onGraph((*graphedit.Editor).AddNode)},
		{"Graph", "delete-node", "D", "delete the node", onGraph((*graphedit.Editor).DeleteNode)},
		{"Graph", "undirected", "", "count edges both ways", once((*session.Session).Undirect)},

		{"Program", "commands", ":", "commands, by name", requests(ui.Menu{})},
		{"Program", "help", "?", "help", opens(showHelp)},
		{"Program", "tutorial", "", "a five-minute lesson", once((*session.Session).ToggleTutorial)},
		{"Program", "settings", "", "your keys and colours", requests(ui.ShowSettings{})},
		{"Program", "cancel", "esc", "cancel", once((*session.Session).StopFollowing)},
		{"Program", "suspend", "ctrl+z", "suspend", requests(ui.Suspend{})},
		{"Program", "quit", "q ctrl+c", "quit", once((*session.Session).Quit)},
	}
}

func bindingsOf(actions []action) []ui.Binding {
	bindings := make([]ui.Binding, len(actions))
	for i, a := range actions {
		bindings[i] = ui.Binding{Action: a.name, Keys: a.keys}
	}
	return bindings
}

// defaultKeys binds the actions, and the dialogs, as they ask.
func defaultKeys(actions []action) ui.Keymap {
	return ui.NewKeymap(bindingsOf(actions), dialog.Bindings())
}

func once(do func(*session.Session)) handler {
	return func(s *session.Session, _ edit.Input) { do(s) }
}

func opens(open func(ui.Host)) handler {
	return func(s *session.Session, _ edit.Input) { open(s) }
}

func requests(request ui.Request) handler {
	return func(s *session.Session, _ edit.Input) { s.Request(request) }
}

func times(do func(*session.Session, int)) handler {
	return func(s *session.Session, in edit.Input) { do(s, in.Times()) }
}

func timesBack(do func(*session.Session, int)) handler {
	return func(s *session.Session, in edit.Input) { do(s, -in.Times()) }
}

func onGrid(do func(*gridedit.Editor)) handler {
	return func(s *session.Session, _ edit.Input) { s.OnGrid(do) }
}

// countedOnGrid passes on 0 without a count.
func countedOnGrid(do func(*gridedit.Editor, int)) handler {
	return func(s *session.Session, in edit.Input) { s.OnGrid(func(e *gridedit.Editor) { do(e, in.Count) }) }
}

func onGraph(do func(*graphedit.Editor)) handler {
	return func(s *session.Session, _ edit.Input) { s.OnGraph(do) }
}

func move(dx, dy, cells int) handler {
	return func(s *session.Session, in edit.Input) { s.Move(image.Pt(dx, dy), cells*in.Times()) }
}

func page(dx, dy int) handler {
	return countedOnGrid(func(e *gridedit.Editor, count int) { e.Page(image.Pt(dx, dy).Mul(max(1, count))) })
}

func paint(state engine.State) handler {
	return func(s *session.Session, _ edit.Input) { s.PaintCircuit(state) }
}

func scatter(s *session.Session, in edit.Input) { s.Editor().Scatter(in.Density()) }
