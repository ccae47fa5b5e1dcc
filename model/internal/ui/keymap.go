package ui

import (
	"fmt"
	"regexp"
	"slices"
	"strings"
	"unicode/utf8"

	tea "github.com/charmbracelet/bubbletea"
)

// Binding gives an action its keys.
type Binding struct {
	Action string
	// Keys holds Bubble Tea's names for them, parted by spaces. The space bar is "space".
	Keys string
}

// Keymap is the keys in force. Whatever acts on a key or names one asks it.
type Keymap struct {
	keys map[string][]string
	// onBoard gives the action of each key while no dialog is open.
	onBoard map[string]string
}

// NewKeymap takes the bindings of the board and of the dialogs, which may use the same keys.
func NewKeymap(board, dialogs []Binding) Keymap {
	k := Keymap{keys: map[string][]string{}, onBoard: map[string]string{}}
	for _, binding := range slices.Concat(board, dialogs) {
		k.keys[binding.Action] = strings.Fields(binding.Keys)
	}
	for _, binding := range board {
		for _, key := range k.keys[binding.Action] {
			k.onBoard[key] = binding.Action
		}
	}
	return k
}

func nameOf(pressed tea.KeyMsg) string {
	if name := pressed.String(); name != " " {
		return name
	}
	return "space"
}

// ActionFor is what a key does on the board, or "".
func (k Keymap) ActionFor(pressed tea.KeyMsg) string { return k.onBoard[nameOf(pressed)] }

// Is reports whether a key is bound to an action.
func (k Keymap) Is(pressed tea.KeyMsg, action string) bool {
	return slices.Contains(k.keys[action], nameOf(pressed))
}

var arrows = map[string]string{"left": "←", "down": "↓", "up": "↑", "right": "→"}

func shown(key string) string {
	modifiers := key[:strings.LastIndexByte(key, '+')+1]
	if arrow, ok := arrows[key[len(modifiers):]]; ok {
		return modifiers + arrow
	}
	return key
}

// All is an action's keys as the user reads them.
func (k Keymap) All(action string) []string {
	keys := make([]string, len(k.keys[action]))
	for i, key := range k.keys[action] {
		keys[i] = shown(key)
	}
	return keys
}

// Key is an action's first key or, if it has none, the command that does it.
func (k Keymap) Key(action string) string {
	if keys := k.keys[action]; len(keys) > 0 {
		return shown(keys[0])
	}
	return k.Command(action)
}

// Command is what to type for a command, as in ":check".
func (k Keymap) Command(name string) string {
	keys := k.All("commands")
	switch {
	case len(keys) == 0:
		return name
	case utf8.RuneCountInString(keys[0]) == 1:
		return keys[0] + name
	}
	return keys[0] + " " + name
}

// Cluster gives the nth keys of some actions as one word where it can, as in "hjkl" or "shift+←↓↑→".
// It is "" unless each action has that many.
func (k Keymap) Cluster(nth int, actions ...string) string {
	var keys []string
	for _, action := range actions {
		all := k.All(action)
		if nth >= len(all) {
			return ""
		}
		keys = append(keys, all[nth])
	}
	modifiers := keys[0][:strings.LastIndexByte(keys[0], '+')+1]
	cluster := modifiers
	for _, key := range keys {
		symbol, shared := strings.CutPrefix(key, modifiers)
		if !shared || utf8.RuneCountInString(symbol) != 1 {
			return strings.Join(keys, " ")
		}
		cluster += symbol
	}
	return cluster
}

var placeholder = regexp.MustCompile(`\{[a-z.-]+\}`)

// Expand puts a key in place of each action or command in braces, as in "{undo} undoes it" or "try {rule} life".
func (k Keymap) Expand(text string) string {
	return placeholder.ReplaceAllStringFunc(text, k.keyInBraces)
}

func (k Keymap) keyInBraces(action string) string { return k.Key(strings.Trim(action, "{}")) }

// Highlight is Expand with the keys in bold. It also takes {moves}, for the four directions.
func (k Keymap) Highlight(theme *Theme, text string) string {
	return placeholder.ReplaceAllStringFunc(text, func(action string) string {
		actions := strings.Trim(action, "{}")
		if actions == "moves" {
			actions = Moves
		}
		return theme.Bold(Accent, k.hinted(Hint{Actions: actions}, theme.ASCII))
	})
}

// Sprintf is fmt's, with the format expanded. Braces in the arguments, such as a file's name, stay as they are.
func (k Keymap) Sprintf(format string, args ...any) string {
	format = placeholder.ReplaceAllStringFunc(format, func(action string) string {
		return strings.ReplaceAll(k.keyInBraces(action), "%", "%%")
	})
	return fmt.Sprintf(format, args...)
}
