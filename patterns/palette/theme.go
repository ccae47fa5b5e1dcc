package palette

import (
	"fmt"
	"image/color"
	"strings"

	"github.com/lucasb-eyer/go-colorful"

	"cellwire/engine"
)

// Theme gives a colour to each purpose.
type Theme struct {
	Name             string
	Background, Text color.RGBA
	// Grid is for empty cells, Faint for lines, and Muted for remarks.
	Grid, Faint, Muted color.RGBA
	// Accent is for the cursor and the selection, and Floating for a paste.
	Accent, Floating, Warning, Danger color.RGBA
	// Shade lies behind a selection, and Spot behind the cursor.
	Shade, Spot             color.RGBA
	Alive, Head, Tail, Wire color.RGBA
}

// Dark is the default of pictures.
func Dark() Theme {
	return Theme{
		Name: "dark", Background: rgb(Background), Text: rgb("#d8dee9"),
		Grid: rgb("#343a47"), Faint: rgb(Faint), Muted: rgb("#949cad"),
		Accent: rgb("#5fd7f0"), Floating: rgb("#d69cff"), Warning: rgb("#ffb454"), Danger: rgb("#ff6b6b"),
		Shade: rgb("#1f3345"), Spot: rgb("#1d6f85"),
		Alive: rgb(Alive), Head: rgb(Head), Tail: rgb(Tail), Wire: rgb(Wire),
	}
}

// Light is for paper.
func Light() Theme {
	return Theme{
		Name: "light", Background: rgb("#ffffff"), Text: rgb("#1c1f26"),
		Grid: rgb("#dcdfe5"), Faint: rgb("#b3b9c4"), Muted: rgb("#5f6673"),
		Accent: rgb("#08758f"), Floating: rgb("#8f2bd6"), Warning: rgb("#b35900"), Danger: rgb("#c81e1e"),
		Shade: rgb("#d9ecf7"), Spot: rgb("#8fd8ea"),
		Alive: rgb("#0b7a43"), Head: rgb("#1457e0"), Tail: rgb("#d61f1f"), Wire: rgb("#cf9700"),
	}
}

// colourBlind takes its hues from Okabe and Ito's set, and tells states apart by lightness too.
func colourBlind() Theme {
	t := Dark()
	t.Name = "colour-blind"
	t.Alive, t.Head, t.Tail, t.Wire = rgb("#f4f4f4"), rgb("#f4f4f4"), rgb("#3d9be9"), rgb("#c8640a")
	t.Accent, t.Floating = rgb("#56b4e9"), rgb("#f5d800")
	t.Warning, t.Danger = rgb("#f0e442"), rgb("#f57a1f")
	return t
}

// golly has that program's colours for Life and WireWorld, its green for a selection and its red for a paste.
func golly() Theme {
	return Theme{
		Name: "golly", Background: rgb("#303030"), Text: rgb("#f0f0f0"),
		Grid: rgb("#505050"), Faint: rgb("#6c6c6c"), Muted: rgb("#b2b2b2"),
		Accent: rgb("#7fd630"), Floating: rgb("#ff3838"), Warning: rgb("#ffd75f"), Danger: rgb("#ff8080"),
		Shade: rgb("#375418"), Spot: rgb("#418a0c"),
		Alive: rgb("#ffffff"), Head: rgb("#0080ff"), Tail: rgb("#ffffff"), Wire: rgb("#ff8000"),
	}
}

// Themes lists those that are built in.
func Themes() []Theme { return []Theme{Dark(), Light(), colourBlind(), golly()} }

var spellings = strings.NewReplacer("colour", "color", "-", "", "_", "")

// Named finds one of the Themes, or else of some more. It takes "colorblind" for "colour-blind".
func Named(name string, more ...Theme) (Theme, error) {
	spelling := func(name string) string { return spellings.Replace(strings.ToLower(name)) }
	var names []string
	for _, theme := range append(Themes(), more...) {
		if spelling(name) == spelling(theme.Name) {
			return theme, nil
		}
		names = append(names, theme.Name)
	}
	return Theme{}, fmt.Errorf("the theme %.40q is not one of %s", name, strings.Join(names, ", "))
}

func rgb(hex string) color.RGBA {
	parsed, _ := colorful.Hex(hex) // Each is a constant of this package.
	return opaque(parsed)
}

func opaque(c colorful.Color) color.RGBA {
	r, g, b := c.Clamped().RGB255()
	return color.RGBA{R: r, G: g, B: b, A: 0xff}
}

// IsDark tells a dark background from a light one.
func IsDark(background color.Color) bool {
	const midGrey = 0x8000
	return color.Gray16Model.Convert(background).(color.Gray16).Y < midGrey
}

// States gives the colour of each state of a rule, the background first.
func (t Theme) States(rule engine.Rule) []color.RGBA {
	switch {
	case rule.SharesStates(engine.Life):
		return []color.RGBA{t.Background, t.Alive}
	case rule.SharesStates(engine.WireWorld):
		return []color.RGBA{t.Background, t.Head, t.Tail, t.Wire}
	}
	colours := []color.RGBA{t.Background}
	for state := 1; state < rule.States(); state++ {
		colours = append(colours, t.Legible(rule.Colour(engine.State(state))))
	}
	return colours
}

// Legible gives a rule's own colour a lightness that shows on the background. Such colours are made for black,
// where the dim ones matter least; on white those become the pale ones.
func (t Theme) Legible(own color.RGBA) color.RGBA {
	made, _ := colorful.MakeColor(own)
	lightness, chroma, hue := made.OkLch()
	if IsDark(t.Background) {
		return opaque(colorful.OkLch(max(lightness, 0.5), chroma, hue))
	}
	return opaque(colorful.OkLch(0.8-0.2*lightness, chroma, hue))
}
