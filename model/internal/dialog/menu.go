package dialog

import (
	"cmp"
	"strings"

	tea "github.com/charmbracelet/bubbletea"

	"cellwire/model/internal/ui"
	"cellwire/patterns"
)

const (
	menuRows       = 8
	menuWidth      = 74
	menuLabelWidth = 19
	// rowsAboveList are a box's top edge and its field.
	rowsAboveList = 2
)

// Menu offers commands by their names. One that is chosen already just runs, or waits for its argument.
func Menu(host ui.Host, offered []Command, chosen string) {
	m := &menu{host: host, commands: offered, field: newField(host.Keys(), "", "type a command")}
	command, isChosen := m.commands.named(chosen)
	if isChosen {
		m.field.set(chosen + " ")
	}
	m.search()
	if isChosen && !command.needsArgument() {
		if next := m.run(chosen); next == nil {
			return
		}
	}
	host.Open(m)
}

type menu struct {
	host     ui.Host
	layout   ui.Layout
	commands commands
	field    field
	choices  []choice
	scroller
	// picked is set once the user has moved in the list, so that accepting takes the choice and not the text.
	picked bool
	fault  string
	// previewed is the line whose effect shows, or "".
	previewed string
}

func (m *menu) Update(msg tea.Msg) ui.Dialog {
	next := m.update(msg)
	if next != nil {
		m.preview()
	}
	return next
}

// Close implements ui.Closer.
func (m *menu) Close() { m.setPreview("") }

func (m *menu) preview() {
	line := ""
	if len(m.choices) > 0 && m.choices[m.selected].isSuggestion {
		line = m.choices[m.selected].text
	}
	m.setPreview(line)
}

func (m *menu) setPreview(line string) {
	if line == m.previewed {
		return
	}
	oldName, _, _ := splitLine(m.previewed)
	name, argument, _ := splitLine(line)
	m.previewed = line
	if command, _ := m.commands.named(cmp.Or(name, oldName)); command.Preview != nil {
		command.Preview(argument)
	}
}

func (m *menu) update(msg tea.Msg) ui.Dialog {
	switch msg := msg.(type) {
	case ui.Layout:
		m.layout = msg
		m.fitChoices()
	case ui.Paste:
		m.field.paste(msg)
		m.search()
	case ui.Pointer:
		return m.point(msg)
	case tea.KeyMsg:
		return m.press(msg)
	}
	return m
}

func (m *menu) press(pressed tea.KeyMsg) ui.Dialog {
	keys := m.host.Keys()
	switch {
	case keys.Is(pressed, dismiss):
		return nil
	case keys.Is(pressed, accept):
		return m.submit()
	case keys.Is(pressed, next):
		m.choose(m.selected + 1)
	case keys.Is(pressed, previous):
		m.choose(m.selected - 1)
	case keys.Is(pressed, complete):
		m.complete()
	default:
		if changed := m.field.press(pressed); changed {
			m.search()
		}
	}
	return m
}

func (m *menu) point(pointer ui.Pointer) ui.Dialog {
	line := m.top + pointer.At.Y - rowsAboveList
	if pointer.Clicked() && line >= m.top && line < m.end() {
		m.choose(line)
		return m.submit()
	}
	if pointer.Wheel() != 0 {
		m.choose(m.selected + pointer.Wheel())
	}
	return m
}

func (m *menu) search() {
	m.choices = m.commands.choicesFor(m.field.text())
	m.selected = 0
	m.fitChoices()
	m.picked = false
	m.fault = ""
}

func (m *menu) fitChoices() { m.fit(len(m.choices), min(menuRows, m.layout.Size.Y-rowsAboveList-1)) }

func (m *menu) choose(line int) {
	m.pick(line)
	m.picked = true
}

func (m *menu) complete() {
	name, argument, hasArgument := splitLine(m.field.text())
	command, _ := m.commands.named(name)
	if hasArgument && command.takesPath() {
		completePath(m.host, argument, func(path string, names []string) { m.completed(name+" "+path, names) })
	} else if len(m.choices) > 0 {
		m.completed(m.choices[m.selected].text, nil)
	}
}

func (m *menu) completed(text string, waysOn []string) {
	m.field.set(text)
	m.search()
	if len(waysOn) > 0 {
		m.choices = []choice{{text: text, help: strings.Join(waysOn, "  ")}}
		m.fitChoices()
	}
}

// submit runs the text as it was typed if that makes sense, and else the selected choice.
func (m *menu) submit() ui.Dialog {
	typed := m.field.text()
	if !m.picked && strings.TrimSpace(typed) == "" {
		return nil
	}
	if len(m.choices) == 0 || m.choices[m.selected].text == typed {
		return m.run(typed)
	}
	chosen := m.choices[m.selected].text
	// An argument that only resembles a suggestion may be a slip, and the suggestion something else entirely.
	_, argument, _ := splitLine(typed)
	if !m.picked && !startsAWord(m.choices[m.selected].label, strings.TrimSpace(argument)) {
		return m.run(typed)
	}
	if !m.picked {
		if err := m.commands.run(typed); err == nil {
			return nil
		}
	}
	if strings.HasSuffix(chosen, " ") {
		m.complete()
		return m
	}
	return m.run(chosen)
}

func (m *menu) run(line string) ui.Dialog {
	if err := m.commands.run(line); err != nil {
		m.fault = m.host.Explain(err)
		return m
	}
	return nil
}

func (m *menu) Hints() []ui.Hint {
	return []ui.Hint{
		ui.HintFor(next+" "+previous, "choose", 2),
		ui.HintFor(complete, "complete", 1),
		ui.HintFor(accept, "run", 0),
		ui.HintFor(dismiss, "close", 0),
	}
}

func (m *menu) View() ui.Panel {
	theme := m.layout.Theme
	width := min(m.layout.Size.X, menuWidth)
	inner := width - ui.BoxPadding
	lines := []string{m.field.view(theme, inner)}
	for i := m.top; i < m.end(); i++ {
		c := m.choices[i]
		label := listLabel(theme, ui.Fit(c.label, menuLabelWidth), i == m.selected)
		help := theme.Styled(ui.Muted, patterns.Printable(c.help))
		lines = append(lines, ui.Spread(label+help, theme.Styled(ui.Accent, " "+c.keys), inner))
	}
	if m.fault != "" {
		lines = append(lines, theme.Paragraph(ui.Danger, m.fault, inner)...)
	}
	return ui.Panel{Lines: theme.Box("Commands", lines, width, ui.Accent), AtTop: true}
}

// listLabel marks the selected line of a list, and indents the others.
func listLabel(theme *ui.Theme, label string, selected bool) string {
	if selected {
		return theme.Bold(ui.Accent, "▸ "+label)
	}
	return "  " + label
}
