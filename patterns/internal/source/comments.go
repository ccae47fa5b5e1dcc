package source

import (
	"fmt"
	"strings"
	"unicode"
	"unicode/utf8"
)

// Comment keeps a line of comment, given without its marker.
func (s *Source) Comment(text string) {
	text = Printable(strings.TrimRight(text, " \t"))
	s.Spend(StringBytes(text))
	s.Comments = Append(s, s.Comments, text)
}

// Directive splits a comment such as " Rule : B3/S23" into "rule" and its value.
func Directive(comment string) (key, value string) {
	key, value, found := strings.Cut(comment, ":")
	if !found {
		return "", ""
	}
	return strings.ToLower(strings.TrimSpace(key)), strings.TrimSpace(value)
}

// DirectiveKey is the first result of Directive.
func DirectiveKey(comment string) string {
	key, _ := Directive(comment)
	return key
}

// Printable spells out control characters and bytes that are not UTF-8.
func Printable(text string) string {
	var safe strings.Builder
	safe.Grow(len(text))
	for len(text) > 0 {
		r, size := utf8.DecodeRuneInString(text)
		switch {
		case r == '\t':
			safe.WriteByte(' ')
		case size == 1 && (r == utf8.RuneError || unicode.IsControl(r)):
			fmt.Fprintf(&safe, `\x%02x`, text[0])
		case r >= utf8.RuneSelf && unicode.In(r, unicode.Cc, unicode.Zl, unicode.Zp, unicode.Bidi_Control):
			fmt.Fprintf(&safe, `\u%04x`, r)
		default:
			safe.WriteString(text[:size])
		}
		text = text[size:]
	}
	return safe.String()
}
