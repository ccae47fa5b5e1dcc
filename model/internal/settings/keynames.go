package settings

import (
	"fmt"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	tea "github.com/charmbracelet/bubbletea"
)

// synonyms gives Bubble Tea's names for what people and our own hints call a key.
var synonyms = map[string]string{
	"return": "enter", "escape": "esc", "del": "delete", "ins": "insert", "pageup": "pgup", "pagedown": "pgdown",
	"pgdn": "pgdown", "←": "left", "↓": "down", "↑": "up", "→": "right",
}

// twins gives the key that a terminal sends in place of another.
var twins = map[string]string{"ctrl+i": "tab", "ctrl+j": "enter", "ctrl+m": "enter", "ctrl+[": "esc"}

// parseKeys takes texts of one key each, or of several parted by spaces.
func parseKeys(texts []string) (keys []string, err error) {
	for _, text := range texts {
		if text == " " {
			text = "space"
		}
		for word := range strings.FieldsSeq(text) {
			key, err := parseKey(word)
			if err != nil {
				return nil, err
			}
			if !slices.Contains(keys, key) {
				keys = append(keys, key)
			}
		}
	}
	return keys, nil
}

func parseKey(word string) (string, error) {
	key := spelling(word)
	letter, isShifted := strings.CutPrefix(key, "shift+")
	switch {
	case types(key) || isNamed(key):
		return key, nil
	case isShifted && types(letter) && letter != strings.ToUpper(letter):
		return strings.ToUpper(letter), nil
	case twins[key] != "":
		return "", fmt.Errorf("a terminal cannot tell %s from %s", key, twins[key])
	case strings.Contains(key, "alt+"):
		return "", fmt.Errorf("%.40s cannot be bound: a terminal sends it as esc and a key", key)
	}
	return "", fmt.Errorf("%.40q is no key; write one such as x, X, space, f2, ctrl+x or shift+left", word)
}

var dashes = strings.NewReplacer("ctrl-", "ctrl+", "shift-", "shift+", "alt-", "alt+")

// spelling keeps the case of a single character only.
func spelling(word string) string {
	if utf8.RuneCountInString(word) > 1 {
		word = dashes.Replace(strings.ToLower(word))
	}
	modifiers := word[:strings.LastIndexByte(word, '+')+1]
	if synonym, has := synonyms[word[len(modifiers):]]; has {
		return modifiers + synonym
	}
	return word
}

// types is true of a key that puts a character in a text field.
func types(key string) bool {
	character, size := utf8.DecodeRuneInString(key)
	return key == "space" || size == len(key) && character != utf8.RuneError && unicode.IsPrint(character)
}

func isNamed(key string) bool {
	for kind := tea.KeyF20; kind <= tea.KeyBackspace; kind++ {
		if kind.String() == key {
			return kind != tea.KeyRunes && kind != tea.KeyNull && twins[key] == ""
		}
	}
	return false
}
