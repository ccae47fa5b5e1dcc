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

type chooser struct {
	host     ui.Host
	layout   ui.Layout
	title    string
	names    []string
	selected int
	then     func(string)
}

func (c *chooser) Update(msg tea.Msg) ui.Dialog {
	switch msg := msg.(type) {
	case ui.Layout:
		c.layout = msg
	case ui.Pointer:
		first, count := c.shown()
		if row := msg.At.Y - 1; msg.Clicked() && row >= 0 && row < count {
			c.then(c.names[first+row])
			return nil
		}
		c.move(msg.Wheel())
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
	case keys.Is(pressed, next), keys.Is(pressed, "down"):
		c.move(1)
	case keys.Is(pressed, previous), keys.Is(pressed, "up"):
		c.move(-1)
	}
	return c
}

func (c *chooser) move(by int) { c.selected = max(0, min(c.selected+by, len(c.names)-1)) }

// shown is the names on screen, within the box's two edges.
func (c *chooser) shown() (first, count int) {
	count = max(0, min(len(c.names), c.layout.Size.Y-2))
	return max(0, c.selected-count+1), count
}

func (c *chooser) View() ui.Panel {
	theme := c.layout.Theme
	width := min(c.layout.Size.X, menuWidth)
	var lines []string
	first, count := c.shown()
	for i := first; i < first+count; i++ {
		line := listLabel(theme, patterns.Printable(c.names[i]), i == c.selected)
		lines = append(lines, ui.Fit(line, width-ui.BoxPadding))
	}
	return ui.Panel{Lines: theme.Box(patterns.Printable(c.title), lines, width, ui.Accent)}
}

func (c *chooser) Hints() []ui.Hint {
	return []ui.Hint{
		ui.HintFor(next+" "+previous, "choose", 1),
		ui.HintFor(accept, "open", 0),
		ui.HintFor(dismiss, "close", 0),
	}
}
