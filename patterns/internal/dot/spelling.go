package dot

import (
	"strings"
	"unicode"

	"cellwire/engine/graph"
	"cellwire/patterns/internal/draft"
)

// spellID spells a text so that it stays one word, whatever it holds.
func spellID(text string) string {
	if needsNoQuotes(text) {
		return text
	}
	quoted := []byte{'"'}
	// A backslash that is not one of a pair would escape a quote, or the backslash before that.
	loneBackslash := false
	for _, b := range []byte(draft.Text(text)) {
		if b == '"' && loneBackslash {
			quoted = append(quoted, '\\')
		}
		if b == '"' {
			quoted = append(quoted, '\\')
		}
		quoted = append(quoted, b)
		loneBackslash = b == '\\' && !loneBackslash
	}
	if loneBackslash {
		quoted = append(quoted, '\\')
	}
	return string(append(quoted, '"'))
}

// needsNoQuotes is true for digits alone, and for a word in ASCII that is no keyword.
func needsNoQuotes(text string) bool {
	if text == "" || strings.ContainsFunc(text, func(r rune) bool { return r > unicode.MaxASCII }) {
		return false
	}
	id := []byte(text)
	if !isLetter(id[0]) {
		return digitsLength(id) == len(id)
	}
	return wordLength(id) == len(id) && kindOfWord(id) == plainID
}

func spellAttr(a graph.Attr) string {
	if a.HTML {
		// Angle brackets that do not pair up would end the value early, or never.
		html := "<" + draft.Text(a.Value) + ">"
		if found, length := scanHTML([]byte(html)); found == htmlID && length == len(html) {
			return spellID(a.Key) + "=" + html
		}
	}
	return spellID(a.Key) + "=" + spellID(a.Value)
}
