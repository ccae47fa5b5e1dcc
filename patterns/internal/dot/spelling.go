package dot

import (
	"cmp"
	"strconv"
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

// namer spells the names of nodes, and keeps them apart.
type namer struct {
	// taken holds those with a backslash, since only such can be spelled alike.
	taken map[string]bool
}

func (n *namer) spell(name string) string {
	spelled := spellID(name)
	if !strings.Contains(spelled, `\`) {
		return spelled
	}
	// Quotes cannot hold a lone backslash at the end or before a quote, and angle brackets can.
	if string((token{kind: quotedID, text: []byte(spelled)}).value()) != draft.Text(name) {
		spelled = cmp.Or(spellHTML(name), spelled)
	}
	for first, repeat := spelled, 2; n.taken[spelled]; repeat++ {
		spelled = first[:len(first)-1] + " " + strconv.Itoa(len(n.taken)+repeat) + first[len(first)-1:]
	}
	n.taken[spelled] = true
	return spelled
}

// spellHTML is "" for a text with angle brackets that do not pair up, which would end it early or never.
func spellHTML(text string) string {
	html := "<" + draft.Text(text) + ">"
	if found, length := scanHTML([]byte(html)); found != htmlID || length != len(html) {
		return ""
	}
	return html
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
		return spellID(a.Key) + "=" + cmp.Or(spellHTML(a.Value), spellID(a.Value))
	}
	return spellID(a.Key) + "=" + spellID(a.Value)
}
