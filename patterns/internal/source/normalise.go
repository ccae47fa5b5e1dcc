package source

import "bytes"

const (
	byteOrderMark  = "\ufeff"
	noBreakSpace   = "\u00a0"
	zeroWidthSpace = "\u200b"
	// padding is what DOS and some downloads leave at the end of a file.
	padding = "\x1a\x00"
)

type respelling struct{ from, to string }

// Respellings apply in their order.
var (
	lineRespellings = []respelling{
		{from: byteOrderMark, to: ""},
		{from: "\r\r\n", to: "\n"},
		{from: "\r\n", to: "\n"},
		{from: "\r", to: "\n"},
	}
	spaceRespellings = []respelling{{from: noBreakSpace, to: " "}, {from: zeroWidthSpace, to: ""}}
)

func respell(text []byte, respellings []respelling) []byte {
	for _, r := range respellings {
		text = shrink(text, []byte(r.from), r.to)
	}
	return text
}

// normalise sets the source's text, and notes the habits that a save should keep.
func (s *Source) normalise(text []byte) {
	if hasPrefix(text, byteOrderMark) {
		s.ByteOrderMark = byteOrderMark
	}
	s.LineEnd = lineEndOf(text)
	text = bytes.TrimRight(respell(text, lineRespellings), padding)
	s.spaced = nil
	if ContainsAny(text, noBreakSpace+zeroWidthSpace) {
		s.Spend(len(text))
		if s.stopped == nil {
			s.spaced = bytes.Clone(text)
		}
	}
	s.Text = respell(text, spaceRespellings)
}

// KeepQuotedSpaces undoes the respelling of unusual spaces between quotes, where they tell names apart.
func (s *Source) KeepQuotedSpaces() { s.keepSpaces(splitAtQuote) }

// KeepInnerSpaces does that for all but those that start or end a line, in a text that blanks do not part.
func (s *Source) KeepInnerSpaces() {
	s.keepSpaces(func(text []byte) (loose, kept []byte) {
		const blanks = " \t\n" + noBreakSpace + zeroWidthSpace
		start := len(text) - len(bytes.TrimLeft(text, blanks))
		line, _, _ := bytes.Cut(text[start:], []byte("\n"))
		return text[:start], bytes.TrimRight(line, blanks)
	})
}

// keepSpaces takes a function that gives the next part of a text to respell, and the part to keep after it.
func (s *Source) keepSpaces(split func(text []byte) (loose, kept []byte)) {
	if s.spaced == nil {
		return
	}
	text := s.spaced[:0]
	for rest := s.spaced; len(rest) > 0; {
		loose, kept := split(rest)
		rest = rest[len(loose)+len(kept):]
		text = append(append(text, respell(loose, spaceRespellings)...), kept...)
	}
	s.Text, s.spaced = text, nil
}

// splitAtQuote knows the single quotes of XML too. A stray quote counts only to the end of its line.
func splitAtQuote(text []byte) (loose, quoted []byte) {
	for start, quote := range text {
		if quote != '"' && (quote != '\'' || start == 0 || text[start-1] != '=') {
			continue
		}
		end := start + 1
		for end < len(text) && text[end] != quote && text[end] != '\n' {
			if text[end] == '\\' {
				end++
			}
			end++
		}
		return text[:start], text[start:min(end+1, len(text))]
	}
	return text, nil
}

// shrink is bytes.ReplaceAll in place, for a replacement that is no longer than what it replaces.
func shrink(text, from []byte, to string) []byte {
	first := bytes.Index(text, from)
	if first < 0 {
		return text
	}
	done := text[:first]
	for part := range bytes.SplitSeq(text[first+len(from):], from) {
		done = append(done, to...)
		done = append(done, part...)
	}
	return done
}

func lineEndOf(text []byte) string {
	for _, end := range []string{"\r\n", "\r"} {
		if bytes.Contains(text, []byte(end)) {
			return end
		}
	}
	return "\n"
}
