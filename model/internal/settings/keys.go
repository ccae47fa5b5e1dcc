package settings

import (
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/sahilm/fuzzy"

	"cellwire/model/internal/dialog"
	"cellwire/model/internal/ui"
)

// presetName is the one entry among the keys that is no action.
const presetName = "preset"

// A wish is the keys that a line of the file gives an action.
type wish struct {
	action string
	keys   []string
	line   int
}

// binder lays a preset over the default keys, and the user's wishes over that.
type binder struct {
	board, dialogs []ui.Binding
	// actions holds those of both, and defaults their keys.
	actions  []string
	defaults map[string][]string
	preset   map[string]string
	wishes   []wish
}

func newBinder(board []ui.Binding) *binder {
	b := &binder{board: board, dialogs: dialog.Bindings(), defaults: map[string][]string{}}
	for _, binding := range slices.Concat(b.board, b.dialogs) {
		b.actions = append(b.actions, binding.Action)
		b.defaults[binding.Action] = strings.Fields(binding.Keys)
	}
	return b
}

func (b *binder) knows(name string) bool {
	return name == presetName || slices.Contains(b.actions, name)
}

func (b *binder) take(e entry) error {
	action := strings.Join(e.path[1:], ".")
	switch {
	case action == presetName:
		return b.takePreset(e)
	case !b.knows(action):
		return b.unknown(action, e.values)
	}
	keys, err := parseKeys(e.values)
	if err == nil {
		err = checkKeys(action, keys)
	}
	if err != nil {
		return fmt.Errorf("%s: %w", action, err)
	}
	b.wishes = append(b.wishes, wish{action: action, keys: keys, line: e.line})
	return nil
}

func (b *binder) takePreset(e entry) error {
	name := strings.Join(e.values, " ")
	preset, isKnown := presets[strings.ToLower(name)]
	if !isKnown {
		names := strings.Join(slices.Sorted(maps.Keys(presets)), ", ")
		return fmt.Errorf("the preset %.40q is not one of %s", name, names)
	}
	b.preset = preset
	return nil
}

func (b *binder) unknown(action string, values []string) error {
	if len(values) == 1 && slices.Contains(b.actions, values[0]) {
		return fmt.Errorf("the action comes first: write %s = %.40q", values[0], action)
	}
	if near := fuzzy.Find(action, b.actions); len(near) > 0 {
		return fmt.Errorf("there is no action %.40q; did you mean %s?", action, near[0].Str)
	}
	return fmt.Errorf("there is no action %.40q", action)
}

// needsKey is true of an action that cannot be done by its name instead, and of the ways to move.
func needsKey(action string) bool {
	return dialog.HasAction(action) || slices.Contains(strings.Fields("commands cancel "+ui.Moves), action)
}

func isDigit(key string) bool { return len(key) == 1 && key >= "0" && key <= "9" }

// areKeys tells the binding of a command from a setting of the same name, such as theme.
func areKeys(values []string) bool {
	keys, err := parseKeys(values)
	return err == nil && !slices.ContainsFunc(keys, isDigit)
}

func checkKeys(action string, keys []string) error {
	switch {
	case len(keys) == 0 && needsKey(action):
		return errors.New("it needs a key")
	case !dialog.HasAction(action) && slices.ContainsFunc(keys, isDigit):
		return errors.New("a digit cannot be bound, since digits are counts")
	case dialog.IsBesideTyping(action) && slices.ContainsFunc(keys, types):
		return errors.New("it works while you type, so its key must be no character; try one such as f2 or ctrl+g")
	}
	return nil
}

// keymap settles the clashes, and blames each on the line of a wish.
func (b *binder) keymap(blame func(line int, cause error)) ui.Keymap {
	keys := b.wished()
	for i := 0; i < len(b.wishes); i++ {
		if err := b.objection(i, keys); err != nil {
			blame(b.wishes[i].line, err)
			// Its action gets its old keys back, with which any other wish may clash.
			b.wishes = slices.Delete(b.wishes, i, i+1)
			keys, i = b.wished(), -1
		}
	}
	for _, w := range b.wishes {
		for _, c := range b.clashes(w, keys) {
			isTaken := func(key string) bool { return key == c.key }
			keys[c.rival] = slices.DeleteFunc(slices.Clone(keys[c.rival]), isTaken)
			const format = "%s was the key of %s and now is that of %s; set %[2]s = %[4]q to agree"
			blame(w.line, fmt.Errorf(format, c.key, c.rival, w.action, strings.Join(keys[c.rival], " ")))
		}
	}
	return ui.NewKeymap(rebound(b.board, keys), rebound(b.dialogs, keys))
}

// wished gives the keys of each action, with all their clashes.
func (b *binder) wished() map[string][]string {
	keys := maps.Clone(b.defaults)
	for action, preset := range b.preset {
		keys[action] = strings.Fields(preset)
	}
	for _, w := range b.wishes {
		keys[w.action] = w.keys
	}
	return keys
}

// objection says why a wish cannot have its key: an earlier one has it, or an action that cannot spare it.
func (b *binder) objection(nth int, keys map[string][]string) error {
	w := b.wishes[nth]
	for _, c := range b.clashes(w, keys) {
		other := slices.IndexFunc(b.wishes, func(other wish) bool { return other.action == c.rival })
		switch {
		case other >= 0 && other < nth:
			line := b.wishes[other].line
			return fmt.Errorf("%s cannot have %s, which line %d gives to %s", w.action, c.key, line, c.rival)
		case other < 0 && needsKey(c.rival) && b.takesAll(c.rival, keys):
			return fmt.Errorf("%s cannot have %s until %s has another key", w.action, c.key, c.rival)
		}
	}
	return nil
}

// takesAll reports whether the wishes would leave an action no key.
func (b *binder) takesAll(action string, keys map[string][]string) bool {
	isSafe := func(key string) bool {
		return !slices.ContainsFunc(b.wishes, func(w wish) bool {
			return slices.Contains(w.keys, key) && b.areRivals(w.action, action, key)
		})
	}
	return !slices.ContainsFunc(keys[action], isSafe)
}

// A clash is a wished key that another action has too.
type clash struct{ key, rival string }

func (b *binder) clashes(w wish, keys map[string][]string) (found []clash) {
	for _, key := range w.keys {
		for _, action := range b.actions {
			if slices.Contains(keys[action], key) && b.areRivals(w.action, action, key) {
				found = append(found, clash{key: key, rival: action})
			}
		}
	}
	return found
}

// areRivals is true of two actions that listen at the same time. On a key that both have by default, they take turns.
func (b *binder) areRivals(one, other, key string) bool {
	switch {
	case one == other || slices.Contains(b.defaults[one], key) && slices.Contains(b.defaults[other], key):
		return false
	case dialog.HasAction(one) || dialog.HasAction(other):
		return dialog.HasBoth(one, other)
	}
	return true
}

func rebound(bindings []ui.Binding, keys map[string][]string) []ui.Binding {
	bindings = slices.Clone(bindings)
	for i, binding := range bindings {
		bindings[i].Keys = strings.Join(keys[binding.Action], " ")
	}
	return bindings
}
