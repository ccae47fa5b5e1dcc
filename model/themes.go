package model

import (
	"cmp"
	"slices"

	"cellwire/model/internal/dialog"
	"cellwire/model/internal/session"
	"cellwire/model/internal/settings"
	"cellwire/model/internal/ui"
	"cellwire/patterns/palette"
)

var themeRemarks = map[string]string{
	settings.AutoTheme: "suit the terminal's own background",
	"dark":             "bright cells on near black",
	"light":            "as on paper",
	"colour-blind":     "white, blue and orange, which stay apart",
	"golly":            "Golly's colours",
}

func nameOfTheme(theme *palette.Theme) string {
	if theme == nil {
		return settings.AutoTheme
	}
	return theme.Name
}

// themeChoice is the menu's command for themes.
type themeChoice struct {
	host   ui.Host
	own    []palette.Theme
	chosen *palette.Theme
}

// suggestions puts the one in force first, so that the preview begins with no change.
func (c themeChoice) suggestions() (suggestions []dialog.Suggestion) {
	chosen := nameOfTheme(c.chosen)
	names := []string{settings.AutoTheme}
	for _, theme := range append(palette.Themes(), c.own...) {
		names = append(names, theme.Name)
	}
	if at := slices.Index(names, chosen); at > 0 {
		names = slices.Concat(names[at:], names[:at])
	}
	for _, name := range names {
		suggestions = append(suggestions, dialog.Suggestion{Text: name, Remark: cmp.Or(themeRemarks[name], "your own")})
	}
	return suggestions
}

func (c themeChoice) choose(s *session.Session, name string) error {
	theme, err := settings.ParseTheme(name, c.own)
	if err == nil {
		s.Request(ui.Recolour{Theme: theme})
		s.Inform("To keep it, put theme = %q in the file that {settings} names", nameOfTheme(theme))
	}
	return err
}

func (c themeChoice) preview(name string) {
	if theme, err := settings.ParseTheme(name, c.own); err == nil {
		c.host.Request(ui.Recolour{Theme: theme, IsPreview: true})
	} else {
		c.host.Request(ui.EndPreview{})
	}
}

func (m *model) recolour(request ui.Recolour) {
	if !request.IsPreview {
		m.looks.chosen = request.Theme
	}
	m.looks.shown = request.Theme
	m.recolourTerminal()
	m.lay()
}

func (m *model) recolourTerminal() {
	if theme := m.looks.shown; theme != nil && !m.theme().Colourless() {
		m.terminal.Recolour(theme.Background, theme.Text)
	} else {
		m.terminal.Recolour(nil, nil)
	}
}
