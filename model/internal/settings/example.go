package settings

import (
	_ "embed"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"cellwire/model/internal/dialog"
	"cellwire/model/internal/ui"
	"cellwire/patterns/palette"
)

//go:embed example.toml
var example string

// Action is one of the board's, as the example lists it.
type Action struct {
	ui.Binding
	Group, Help string
}

// Example is a file that shows every setting, and changes none.
func Example(actions []Action) string {
	return strings.NewReplacer("%KEYS%", exampleKeys(actions), "%COLOURS%", exampleColours()).Replace(example)
}

func exampleKeys(actions []Action) string {
	var text strings.Builder
	for i, a := range actions {
		if i == 0 || a.Group != actions[i-1].Group {
			fmt.Fprintf(&text, "\n# %s\n", a.Group)
		}
		// A second line for theme would be taken for the one that chooses it.
		if !slices.Contains(plainSettings, a.Action) {
			text.WriteString(exampleLine(a.Action, a.Keys, a.Help))
		}
	}
	text.WriteString("\n# Questions, prompts, lists and tables. Their keys may be those of the board too.\n")
	for _, binding := range dialog.Bindings() {
		text.WriteString(exampleLine(strconv.Quote(binding.Action), binding.Keys, ""))
	}
	return text.String()
}

func exampleColours() (text string) {
	dark := palette.Dark()
	for _, purpose := range purposes(&dark) {
		c := purpose.colour
		text += exampleLine(purpose.name, fmt.Sprintf("#%02x%02x%02x", c.R, c.G, c.B), purpose.remark)
	}
	return text
}

func exampleLine(name, value, remark string) string {
	line := fmt.Sprintf("#%s = %q", name, value)
	if remark != "" {
		line = fmt.Sprintf("%-30s # %s", line, remark)
	}
	return line + "\n"
}
