package settings

import (
	"fmt"
	"image/color"
	"regexp"
	"slices"
	"strings"

	"github.com/lucasb-eyer/go-colorful"

	"cellwire/patterns/palette"
)

// AutoTheme names the colours that suit the terminal.
const AutoTheme = "auto"

// baseOfTheme names the theme that gives the colours which one of the user's leaves out.
const baseOfTheme = "base"

// ParseTheme finds a theme among the built-in ones and the user's own. It is nil for AutoTheme.
func ParseTheme(name string, own []palette.Theme) (*palette.Theme, error) {
	if strings.EqualFold(name, AutoTheme) {
		return nil, nil
	}
	theme, err := palette.Named(name, own...)
	if err != nil {
		return nil, fmt.Errorf("%w, or %s", err, AutoTheme)
	}
	return &theme, nil
}

// A purpose is one of a theme's colours, by its name in the file.
type purpose struct {
	name, remark string
	colour       *color.RGBA
}

func purposes(t *palette.Theme) []purpose {
	return []purpose{
		{"background", "", &t.Background},
		{"text", "", &t.Text},
		{"alive", "cells of Life", &t.Alive},
		{"head", "cells of WireWorld", &t.Head},
		{"tail", "", &t.Tail},
		{"wire", "", &t.Wire},
		{"grid", "empty cells", &t.Grid},
		{"faint", "lines", &t.Faint},
		{"muted", "remarks", &t.Muted},
		{"accent", "keys, the cursor and the selection", &t.Accent},
		{"floating", "a paste", &t.Floating},
		{"shade", "behind a selection", &t.Shade},
		{"spot", "behind the cursor", &t.Spot},
		{"warning", "", &t.Warning},
		{"danger", "", &t.Danger},
	}
}

func isOfTheme(name string) bool {
	isNamed := func(p purpose) bool { return p.name == name }
	return name == baseOfTheme || slices.ContainsFunc(purposes(new(palette.Theme)), isNamed)
}

func (r *reader) takeColour(e entry) error {
	text, err := e.single()
	if err != nil {
		return fmt.Errorf("%.40s: %w", e.name(), err)
	}
	theme, err := r.ownTheme(e.path[1])
	if err != nil {
		return err
	}
	if e.name() == baseOfTheme {
		return rebase(theme, text)
	}
	var names []string
	for _, p := range purposes(theme) {
		if p.name == e.name() {
			return p.set(text)
		}
		names = append(names, p.name)
	}
	return fmt.Errorf("a theme has no colour %.40q; it has %s, %s", e.name(), baseOfTheme, strings.Join(names, ", "))
}

func (p purpose) set(text string) error {
	parsed, err := colorful.Hex(text)
	if err != nil || !hexColour.MatchString(text) {
		return fmt.Errorf(`%s: %.40q is no colour; write it as "#6ee7a0"`, p.name, text)
	}
	p.colour.R, p.colour.G, p.colour.B = parsed.RGB255()
	return nil
}

var (
	hexColour = regexp.MustCompile(`^#([0-9a-fA-F]{3}){1,2}$`)
	themeName = regexp.MustCompile(`^[\pL\pN-]+$`)
)

// ownTheme starts it as the dark one, if it is new.
func (r *reader) ownTheme(name string) (*palette.Theme, error) {
	if i := slices.IndexFunc(r.OwnThemes, func(t palette.Theme) bool { return t.Name == name }); i >= 0 {
		return &r.OwnThemes[i], nil
	}
	if _, err := ParseTheme(name, r.OwnThemes); err == nil {
		return nil, fmt.Errorf("the name %s is taken; give your theme another", name)
	}
	if !themeName.MatchString(name) {
		return nil, fmt.Errorf("%.40q is no name for a theme; use letters, digits and dashes", name)
	}
	theme := palette.Dark()
	theme.Name = name
	r.OwnThemes = append(r.OwnThemes, theme)
	return &r.OwnThemes[len(r.OwnThemes)-1], nil
}

func rebase(theme *palette.Theme, name string) error {
	base, err := palette.Named(name)
	if err != nil {
		return fmt.Errorf("%s: %w", baseOfTheme, err)
	}
	base.Name = theme.Name
	*theme = base
	return nil
}
