package dialog

import (
	tea "github.com/charmbracelet/bubbletea"

	"cellwire/model/internal/ui"
	"cellwire/patterns"
)

// Choose offers some names, and calls then with the one that is taken.
func Choose(host ui.Host, title string, names []string, then func(name string)) {
	host.Open(&chooser{host: host, title: title, names: names, then: then})
}

const boxEdges = 2

type chooser struct {
	host   ui.Host
	layout ui.Layout
	title  string
	names  []string
	then   func(string)
	scroller
}

func (c *chooser) Update(msg tea.Msg) ui.Dialog {
	switch msg := msg.(type) {
	case ui.Layout:
		c.layout = msg
		c.fit(len(c.names), msg.Size.Y-boxEdges)
	case ui.Pointer:
		if line := c.top + msg.At.Y - 1; msg.Clicked() && line >= c.top && line < c.end() {
			c.then(c.names[line])
			return nil
		}
		c.pick(c.selected + msg.Wheel())
	case tea.KeyMsg:
		return c.press(msg)
	}
	return c
}

func (c *chooser) press(pressed tea.KeyMsg) ui.Dialog {
	keys := c.host.Keys()
	switch {
	case keys.Is(pressed, dismiss):
		return nil
	case keys.Is(pressed, accept):
		c.then(c.names[c.selected])
		return nil
	}
	c.scroll(keys, pressed)
	return c
}

func (c *chooser) View() ui.Panel {
	theme := c.layout.Theme
	width := min(c.layout.Size.X, menuWidth)
	var lines []string
	for i := c.top; i < c.end(); i++ {
		line := listLabel(theme, patterns.Printable(c.names[i]), i == c.selected)
		lines = append(lines, ui.Fit(line, width-ui.BoxPadding))
	}
	return ui.Panel{Lines: theme.Box(patterns.Printable(c.title), lines, width, ui.Accent)}
}

func (c *chooser) Hints() []ui.Hint {
	return []ui.Hint{
		ui.HintFor(scrollDown+" "+scrollUp, "choose", 1),
		ui.HintFor(accept, "open", 0),
		ui.HintFor(dismiss, "close", 0),
	}
}
