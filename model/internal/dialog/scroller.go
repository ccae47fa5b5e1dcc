package dialog

import (
	tea "github.com/charmbracelet/bubbletea"
	"github.com/charmbracelet/x/ansi"

	"cellwire/model/internal/ui"
)

// scroller is the selected line of a list, and the part of the list that is in view.
type scroller struct {
	// count is the lines, and shown those that there is room for.
	count, shown  int
	selected, top int
}

func (s *scroller) pick(line int) {
	s.selected = max(0, min(line, s.count-1))
	s.top = max(0, min(s.top, s.selected, s.count-s.shown), s.selected-s.shown+1)
}

// fit takes the length of the list, and the room for it.
func (s *scroller) fit(count, room int) {
	s.count, s.shown = count, max(1, room)
	s.pick(s.selected)
}

// end is the line after the last one in view.
func (s *scroller) end() int { return min(s.count, s.top+s.shown) }

// scroll is for a list without a field. It is false for a key that does not move the selection.
func (s *scroller) scroll(keys ui.Keymap, pressed tea.KeyMsg) bool {
	switch {
	case keys.Is(pressed, scrollDown):
		s.pick(s.selected + 1)
	case keys.Is(pressed, scrollUp):
		s.pick(s.selected - 1)
	case keys.Is(pressed, pageDown):
		s.pick(s.selected + s.shown)
	case keys.Is(pressed, pageUp):
		s.pick(s.selected - s.shown)
	case keys.Is(pressed, toTop):
		s.pick(0)
	case keys.Is(pressed, toBottom):
		s.pick(s.count)
	default:
		return false
	}
	return true
}

// follow takes the mouse, for a list that begins in a row. It is true for a click on the line that is selected already.
func (s *scroller) follow(pointer ui.Pointer, firstRow int) (isChosen bool) {
	row := pointer.At.Y - firstRow
	switch {
	case pointer.Wheel() != 0:
		s.pick(s.selected + pointer.Wheel())
	case !pointer.Clicked() || row < 0 || row >= s.shown || s.top+row >= s.count:
	case s.top+row == s.selected:
		return true
	default:
		s.pick(s.top + row)
	}
	return false
}

// underBoard is a panel of the whole width, with its title in a rule above the lines.
func underBoard(layout ui.Layout, title string, titleInk ui.Ink, lines []string) ui.Panel {
	theme, width := layout.Theme, layout.Size.X
	lines = append([]string{theme.Heading(title, titleInk, "", width)}, lines...)
	for i, line := range lines {
		lines[i] = ui.Fit(ansi.Truncate(line, width, ""), width)
	}
	return ui.Panel{Lines: lines, AtBottom: true}
}
