package model

import (
	"fmt"
	"slices"
	"strings"

	tea "github.com/charmbracelet/bubbletea"
	"github.com/sahilm/fuzzy"

	"cellwire/model/internal/canvas"
	"cellwire/patterns"
)

const paletteRows = 8

// palette runs any command or action by its name.
type palette struct {
	m *model
	field
	choices  []choice
	selected int
	// picked is set once the user has moved in the list, so that enter takes the choice and not the text.
	picked bool
	fault  string
}

// choice is a way to complete the palette's text.
type choice struct {
	// text ends in a space if an argument must follow.
	text, label, help, keys string
}

func (m *model) openPalette() {
	p := &palette{m: m, field: newField("", "type a command")}
	m.dialog = p
	p.search()
}

func commandNamed(name string) (command, bool) {
	for _, c := range commands() {
		if c.name == name {
			return c, true
		}
	}
	return command{}, false
}

func (p *palette) search() {
	p.selected, p.picked, p.fault = 0, false, ""
	word, argument, hasArgument := strings.Cut(strings.TrimLeft(p.Value(), " :"), " ")
	var all []choice
	if _, known := commandNamed(word); hasArgument && !known {
		if p.choices = nil; actionNamed(word) != nil {
			p.choices = []choice{{text: p.Value(), label: word, help: actionNamed(word).help}}
		}
		return
	}
	if c, known := commandNamed(word); known && hasArgument {
		for _, suggestion := range c.suggestions {
			all = append(all, choice{text: c.name + " " + suggestion[0], label: suggestion[0], help: suggestion[1]})
		}
		if p.choices = matching(strings.TrimSpace(argument), all); len(p.choices) == 0 {
			p.choices = []choice{{text: p.Value(), label: c.name + " " + c.argument, help: c.help}}
		}
		return
	}
	for _, c := range commands() {
		text := c.name
		if c.argument != "" && c.argument[0] != '[' {
			text += " "
		}
		all = append(all, choice{text: text, label: c.name + " " + c.argument, help: c.help})
	}
	for _, a := range actions {
		all = append(all, choice{a.name, a.name, a.help, a.shownKeys()})
	}
	p.choices = matching(word, all)
}

// matching puts an exact name first, then those that the word starts or abbreviates, then those whose help has it.
func matching(word string, all []choice) (found []choice) {
	names := make([]string, len(all))
	for i, c := range all {
		if names[i] = c.label; strings.TrimSpace(c.text) == word || strings.EqualFold(c.label, word) {
			found = append(found, c)
		}
	}
	add := func(c choice) {
		if !slices.Contains(found, c) {
			found = append(found, c)
		}
	}
	for _, c := range all {
		if strings.HasPrefix(c.label, word) {
			add(c)
		}
	}
	for _, match := range fuzzy.Find(word, names) {
		add(all[match.Index])
	}
	for _, c := range all {
		if strings.Contains(strings.ToLower(c.help), strings.ToLower(word)) {
			add(c)
		}
	}
	return found
}

func (p *palette) insert(text string) {
	p.field.insert(text)
	p.search()
}

func (p *palette) moveBy(lines int) {
	p.selected, p.picked = max(0, min(p.selected+lines, len(p.choices)-1)), true
}

func (p *palette) key(pressed tea.KeyMsg) {
	switch pressed.Type {
	case tea.KeyEscape:
		p.m.dialog = nil
	case tea.KeyDown:
		p.moveBy(1)
	case tea.KeyUp:
		p.moveBy(-1)
	case tea.KeyTab:
		p.complete()
	case tea.KeyEnter:
		p.accept()
	default:
		if p.field.key(pressed) {
			p.search()
		}
	}
}

func (p *palette) complete() {
	word, argument, hasArgument := strings.Cut(p.Value(), " ")
	if c, _ := commandNamed(word); hasArgument && c.takesPath() {
		p.m.completePath(argument, func(completed string, names []string) {
			p.set(word + " " + completed)
			if p.search(); len(names) > 0 {
				p.choices = []choice{{text: p.Value(), help: strings.Join(names, "  ")}}
			}
		})
	} else if len(p.choices) > 0 {
		p.set(p.choices[p.selected].text)
		p.search()
	}
}

// accept runs the text as it was typed if that makes sense, and else the selected choice.
func (p *palette) accept() {
	if !p.picked && strings.TrimSpace(p.Value()) == "" {
		p.m.dialog = nil
		return
	}
	choice := p.Value()
	if len(p.choices) > 0 {
		choice = p.choices[p.selected].text
	}
	switch {
	case !p.picked && choice != p.Value() && p.run(p.Value()) == nil:
	case choice != p.Value() && strings.HasSuffix(choice, " "):
		p.complete()
	default:
		if err := p.run(choice); err != nil {
			p.fault = describe(err)
		}
	}
}

// withArgument holds the command that an action becomes when a name follows it.
var withArgument = map[string]string{"save": "w", "save-as": "w", "open": "e", "library": "e"}

// run closes the palette, unless the line is faulty.
func (p *palette) run(line string) (err error) {
	name, argument, _ := strings.Cut(strings.Trim(line, " :"), " ")
	argument = strings.TrimSpace(argument)
	c, isCommand := commandNamed(name)
	if other, ok := withArgument[name]; ok && argument != "" {
		c, isCommand = commandNamed(other)
	}
	a := actionNamed(name)
	count, notACount := patterns.ParseCount(argument)
	p.m.dialog = nil
	switch {
	case isCommand && argument == "" && c.argument != "" && c.argument[0] != '[':
		err = fmt.Errorf("write it as %s %s", c.name, c.argument)
	case isCommand && argument != "" && c.argument == "":
		err = fmt.Errorf("%s takes nothing after it", c.name)
	case isCommand:
		err = c.run(p.m, argument)
	case name == "generation" && argument != "":
		err = p.m.goToGeneration(argument)
	case a != nil && (argument == "" || notACount == nil && count <= maxCount):
		p.m.count = int(count)
		a.run(p.m)
		p.m.count = 0
	case a != nil:
		err = fmt.Errorf("%s takes at most a count after it", name)
	default:
		err = fmt.Errorf("there is no command %.40q", strings.TrimSpace(line))
	}
	if err != nil {
		p.m.dialog = p
	}
	return err
}

func (p *palette) hints() []hint {
	return []hint{{"↓ ↑", "choose", 2}, {"tab", "complete", 1}, {"enter", "run", 0}, {"esc", "close", 0}}
}

// shown is the choices on screen, which stand below the box's edge and the field.
func (p *palette) shown() (first, count int) {
	count = max(0, min(len(p.choices), paletteRows, p.m.bodySize().Y-3))
	return max(0, p.selected-count+1), count
}

func (p *palette) mouse(at pointer) {
	first, count := p.shown()
	if row := at.at.Y - 2; at.clicked() && row >= 0 && row < count {
		p.moveBy(first + row - p.selected)
		p.accept()
	} else if at.wheel() != 0 {
		p.moveBy(at.wheel())
	}
}

func (p *palette) draw(rows []string) {
	m, width := p.m, min(p.m.size.X, 74)
	lines := []string{p.view(m, width-4)}
	first, count := p.shown()
	for i := first; i < first+count; i++ {
		c := p.choices[i]
		label := "  " + fitWidth(c.label, 19)
		if i == p.selected {
			label = m.bold(canvas.Accent, "▸ "+fitWidth(c.label, 19))
		}
		lines = append(lines, spread(label+m.styled(canvas.Muted, patterns.Printable(c.help)), m.styled(canvas.Accent, " "+c.keys), width-4))
	}
	if p.fault != "" {
		for _, line := range wrap(patterns.Printable(p.fault), width-4) {
			lines = append(lines, m.styled(canvas.Danger, line))
		}
	}
	m.overlay(rows, m.box("Commands", lines, width, canvas.Accent), 0)
}
