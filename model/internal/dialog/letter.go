package dialog

import (
	"regexp"

	tea "github.com/charmbracelet/bubbletea"

	"cellwire/model/internal/ui"
)

// Letter waits for one, from a to z in either case. Any other key closes it.
type Letter struct {
	Title string
	// Choices tells of the letters that mean something already.
	Choices []string
	Take    func(letter string)
	// Again is what the key of the action Opener does if it is pressed once more. It may be nil.
	Again              func()
	Opener, AgainLabel string
}

// Open shows the choices above the status.
func (l Letter) Open(host ui.Host) { host.Open(&letterPrompt{Letter: l, keys: host.Keys()}) }

type letterPrompt struct {
	Letter
	keys   ui.Keymap
	layout ui.Layout
}

var oneLetter = regexp.MustCompile(`^[a-zA-Z]$`)

func (p *letterPrompt) Update(msg tea.Msg) ui.Dialog {
	pressed, isKey := msg.(tea.KeyMsg)
	if layout, isLayout := msg.(ui.Layout); isLayout {
		p.layout = layout
	}
	switch {
	case !isKey:
		return p
	case p.Again != nil && p.keys.Is(pressed, p.Opener):
		p.Again()
	case oneLetter.MatchString(pressed.String()):
		p.Take(pressed.String())
	}
	return nil
}

func (p *letterPrompt) Hints() []ui.Hint {
	hints := []ui.Hint{ui.HintFor(dismiss, "cancel", 0)}
	if p.Again != nil {
		return append([]ui.Hint{ui.HintFor(p.Opener, p.AgainLabel, 0)}, hints...)
	}
	return hints
}

func (p *letterPrompt) View() ui.Panel {
	lines := flow(p.Choices, p.layout.Size.X-len(identityIndent))
	for i, line := range lines {
		lines[i] = identityIndent + line
	}
	return underBoard(p.layout, p.Title, ui.Accent, lines)
}
