package model

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"cellwire/engine"
	"cellwire/model/internal/dialog"
	"cellwire/model/internal/gridedit"
	"cellwire/model/internal/load"
	"cellwire/model/internal/runner"
	"cellwire/model/internal/session"
	"cellwire/model/internal/ui"
	"cellwire/patterns"
)

// command is something for the menu that takes an argument.
type command struct {
	// name, argument and help are as dialog.Command holds them.
	name, argument, help string
	run                  commandHandler
	suggestions          []dialog.Suggestion
}

type commandHandler func(s *session.Session, argument string) error

// commands takes the suggestions that only a running editor knows.
func commands(rules []dialog.Suggestion, themes themeChoice) []command {
	return []command{
		{"rule", "RULE", "set the rule, by name or as B36/S23", setRule, rules},
		{"board", "KIND", "set the kind of board", setBoard, []dialog.Suggestion{
			{Text: engine.Infinite.String(), Remark: "no edge"},
			{Text: engine.Bounded.String(), Remark: "all is dead outside"},
			{Text: engine.Torus.String(), Remark: "opposite edges meet"},
			{Text: engine.Klein.String(), Remark: "the sides meet with a twist; or write K40*,30"},
			{Text: engine.CrossSurface.String(), Remark: "both pairs of edges meet with a twist"},
			{Text: engine.Sphere.String(), Remark: "top meets left, and bottom meets right"},
			{Text: engine.ShiftedTorus.String(), Remark: "edges meet out of line; or write T40+5,30"},
			{Text: engine.Tube.String(), Remark: "top meets bottom, and no end to the sides"},
			{Text: engine.Ribbon.String(), Remark: "dead above and below, and no end to the sides"},
		}},
		{"size", "WxH", "resize the board", setSize, nil},
		{"goto", "X,Y", "move the cursor there, or to a label, signal or node", (*session.Session).GoTo, nil},
		{"speed", "N", "generations a second, or max", setSpeed, nil},
		{"stride", "N", "generations a step and a frame", setStride, nil},
		{"name", "TEXT", "name the pattern", (*session.Session).SetName, nil},
		{"author", "TEXT", "say who made it", (*session.Session).SetAuthor, nil},
		{"comment", "TEXT", "add a line to its comments", (*session.Session).AddComment, nil},
		{"export", "[FILE]", "write a picture: .png, .gif or .svg", (*session.Session).Export, nil},
		{"graphics", "KIND", "draw in pixels, or in glyphs alone", setGraphics, graphicsSuggestions},
		{"theme", "NAME", "choose the colours, with a preview", themes.choose, themes.suggestions()},
		{"part", "FILE", "float a library pattern or a file as a part", takePart, nil},
		{"compile", "S=A^B|FILE", "float the circuit of formulas, or of BLIF", compileSource, nil},
		{"search", "[SETTINGS]", "search soups; takes a root, symmetry or count", (*session.Session).Search, nil},
		{"send", "INPUT 1011", "give an input bits to send, one a clock", (*session.Session).SetSend, nil},
		{"clock", "N", "the generations that a bit takes", (*session.Session).SetClock, nil},
		{"number", "[S1,S0]", "read signals as a number in the waveforms", (*session.Session).ReadAsNumber, nil},
		{"break", "[PROBE]", "stop play when a probe fires", (*session.Session).BreakAt, nil},
		{"w", "[FILE]", "save", saveTo, nil},
		{"wq", "[FILE]", "save and quit", saveAndQuit, nil},
		{"e", "FILE", "open a file or a library pattern", openNamed, nil},
		{"symbols", "", "give the file's symbols other states", bare((*session.Session).ChangeSymbols), nil},
		{"from", "FORMAT", "open the file again, in another format", (*session.Session).ReadAs, formatSuggestions},
		{"q", "", "quit", bare((*session.Session).Quit), nil},
		{"q!", "", "quit, and discard this board's edits", bare((*session.Session).QuitDiscarding), nil},
	}
}

// commandsGroup holds the actions that stand for commands. They have no key until the user gives them one.
const commandsGroup = "Commands; one that needs an argument opens the menu"

// bindableActions is the table of actions, and one for each command but those that vi lends to others.
func bindableActions() []action {
	actions := defaultActions()
	for _, c := range commands(nil, themeChoice{}) {
		if !slices.Contains([]string{"w", "wq", "e", "q", "q!"}, c.name) {
			actions = append(actions, action{commandsGroup, c.name, "", c.help, requests(ui.Menu{Command: c.name})})
		}
	}
	return actions
}

// formatSuggestions holds those that detection may take for one another.
var formatSuggestions = []dialog.Suggestion{
	{Text: "points", Remark: "x and y a line, and perhaps a state"},
	{Text: "text", Remark: "a grid of symbols"},
	{Text: "edgelist", Remark: "a graph, with two nodes a line"},
	{Text: "adjlist", Remark: "a graph, with a node and its neighbours a line"},
	{Text: "matrix", Remark: "a graph, as an adjacency matrix"},
}

// withArgument holds what an action does when more than its name is typed. For any other, that is a count.
var withArgument = map[string]commandHandler{
	"save":       saveTo,
	"save-as":    saveTo,
	"open":       openNamed,
	"library":    openNamed,
	"new-tab":    openInNewTab,
	"generation": (*session.Session).GoToGeneration,
	"expect":     (*session.Session).Expect,
	"route":      routeTo,
	"label":      setLabel,
}

// argumentHints holds those that the menu shows.
var argumentHints = map[string]string{
	"expect": "[OUT = A]", "route": "[X,Y DELAY]", "sweep": "[CELLS]", "look-ahead": "[N]", "label": "[TEXT]",
	"new-tab": "[FILE]",
}

func (m *model) openMenu(chosen string) {
	s, keys := m.session, m.desk.Keys()
	themes := themeChoice{host: m.desk, own: m.settings.OwnThemes, chosen: m.looks.chosen}
	previews := map[string]func(argument string){"theme": themes.preview}
	var offered []dialog.Command
	for _, c := range commands(ruleSuggestions(s.RuleFiles()), themes) {
		offered = append(offered, dialog.Command{
			Name:        c.name,
			Argument:    c.argument,
			Help:        keys.Expand(c.help),
			Keys:        strings.Join(keys.All(c.name), " "),
			Suggestions: c.suggestions,
			Run:         func(argument string) error { return c.run(s, argument) },
			Preview:     previews[c.name],
		})
	}
	for _, a := range defaultActions() {
		offered = append(offered, dialog.Command{
			Name:     a.name,
			Argument: argumentHints[a.name],
			Help:     keys.Expand(a.help),
			Keys:     strings.Join(keys.All(a.name), " "),
			Run:      func(argument string) error { return a.performWith(s, argument) },
		})
	}
	dialog.Menu(s, offered, chosen)
}

func (a action) performWith(s *session.Session, argument string) error {
	if argument == "" {
		a.perform(s, 0)
		return nil
	}
	if run, ok := withArgument[a.name]; ok {
		return run(s, argument)
	}
	count, err := patterns.ParseCount(argument)
	if err != nil || count > maxCount {
		return fmt.Errorf("%s takes at most a count after it", a.name)
	}
	a.perform(s, int(count))
	return nil
}

func ruleSuggestions(files []string) (suggestions []dialog.Suggestion) {
	for _, named := range engine.NamedRules() {
		remark := named.Rule.String() + " " + named.Remark
		suggestions = append(suggestions, dialog.Suggestion{Text: named.Name, Remark: remark})
	}
	for _, name := range files {
		if _, err := engine.ParseRule(name); err != nil {
			suggestions = append(suggestions, dialog.Suggestion{Text: patterns.Printable(name), Remark: "a rule file"})
		}
	}
	return suggestions
}

func setRule(s *session.Session, text string) error {
	rule, err := engine.ParseRule(text)
	if err == nil {
		s.SetRule(rule)
		return nil
	}
	// An error makes the menu take the suggestion that the text begins.
	mayBeFile := errors.Is(err, engine.ErrUnknownRule) && !dialog.Completes(ruleSuggestions(s.RuleFiles()), text)
	if mayBeFile || strings.Contains(text, ":") || slices.Contains(s.RuleFiles(), text) {
		s.FindRule(text)
		return nil
	}
	return err
}

func setBoard(s *session.Session, text string) error {
	topology, shape, err := patterns.ParseBoard(text)
	switch {
	case err != nil:
	case shape != nil:
		s.OnGrid(func(e *gridedit.Editor) { e.SetShape(*shape) })
	default:
		s.OnGrid(func(e *gridedit.Editor) { e.SetTopology(*topology) })
	}
	return err
}

func setSize(s *session.Session, text string) error {
	size, err := patterns.ParseSize(text)
	if err == nil {
		s.OnGrid(func(e *gridedit.Editor) { e.SetSize(size) })
	}
	return err
}

func setSpeed(s *session.Session, text string) error {
	speed, err := runner.ParseSpeed(text)
	if err == nil {
		s.SetSpeed(speed)
	}
	return err
}

func routeTo(s *session.Session, text string) (err error) {
	s.OnGrid(func(e *gridedit.Editor) { err = e.RouteTo(text) })
	return err
}

func setLabel(s *session.Session, text string) (err error) {
	s.OnGrid(func(e *gridedit.Editor) { err = e.SetLabel(text) })
	return err
}

func setStride(s *session.Session, text string) error {
	stride, err := runner.ParseStride(text)
	if err == nil {
		s.SetStride(stride)
	}
	return err
}

func takePart(s *session.Session, name string) error {
	s.TakePart(load.Typed(name))
	return nil
}

func compileSource(s *session.Session, source string) error {
	s.Compile(source)
	return nil
}

func saveTo(s *session.Session, path string) error {
	s.SaveTo(path)
	return nil
}

func saveAndQuit(s *session.Session, path string) error {
	s.SaveAndQuit(path)
	return nil
}

func openNamed(s *session.Session, name string) error {
	s.Load(load.Typed(name))
	return nil
}

func openInNewTab(s *session.Session, name string) error {
	s.OpenInNewTab(load.Typed(name))
	return nil
}

// bare makes a command that has no argument.
func bare(run func(*session.Session)) commandHandler {
	return func(s *session.Session, argument string) error {
		if argument != "" {
			return errors.New("that command takes nothing after it")
		}
		run(s)
		return nil
	}
}
