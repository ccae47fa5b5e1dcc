package dot

import (
	"strings"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/traditionalchinese"

	"cellwire/patterns/internal/draft"
	"cellwire/patterns/internal/source"
)

const charsetKey = "charset"

// charsets holds those that Graphviz knows besides UTF-8. Files that say Latin-1 are mostly from Windows.
var charsets = map[string]encoding.Encoding{
	"latin1": charmap.Windows1252, "latin-1": charmap.Windows1252, "l1": charmap.Windows1252,
	"iso-8859-1": charmap.Windows1252, "iso_8859-1": charmap.Windows1252, "iso8859-1": charmap.Windows1252,
	"iso-ir-100": charmap.Windows1252,
	"big5":       traditionalchinese.Big5, "big-5": traditionalchinese.Big5,
}

// obeyCharset reads the text again in the encoding that the graph states.
func obeyCharset(s *source.Source) error {
	may, isUTF8 := s.MayDeclare()
	if !may {
		return nil
	}
	name, isOurs := findCharset(s)
	declared, isKnown := charsets[strings.ToLower(name)]
	// Version 1 of our files kept the charset of the graph that was opened, over UTF-8.
	if !isKnown || isUTF8 && isOurs {
		return nil
	}
	if isUTF8 {
		s.Notice("the file states the charset %s and is read so, though it could be UTF-8; if it is, remove that", name)
	}
	return s.Redecode(declared)
}

// findCharset also tells whether the graph starts with its rule, as those that cellwire writes do.
func findCharset(s *source.Source) (name string, isOurs bool) {
	l := lexer{text: s.Text, comment: func([]byte) {}}
	var key, last token
	isFirstKey := true
	for next := l.next(); next.kind != endOfText && s.Proceed(next.offset) == nil; next = l.next() {
		if last.kind == '=' && isID(key) && isID(next) {
			if string(key.value()) == charsetKey {
				return string(next.value()), isOurs
			}
			isOurs = isOurs || isFirstKey && string(key.value()) == draft.RuleKey
			isFirstKey = false
		}
		key, last = last, next
	}
	return "", isOurs
}

func isID(t token) bool { return t.kind == plainID || t.kind == quotedID }
