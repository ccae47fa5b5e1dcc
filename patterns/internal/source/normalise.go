package source

import "bytes"

const (
	byteOrderMark  = "\ufeff"
	noBreakSpace   = "\u00a0"
	zeroWidthSpace = "\u200b"
	// padding is what DOS and some downloads leave at the end of a file.
	padding = "\x1a\x00"
)

// respellings apply in this order.
var respellings = []struct{ from, to string }{
	{from: byteOrderMark, to: ""},
	{from: "\r\r\n", to: "\n"},
	{from: "\r\n", to: "\n"},
	{from: "\r", to: "\n"},
	{from: noBreakSpace, to: " "},
	{from: zeroWidthSpace, to: ""},
}

// normalise sets the source's text, and notes the habits that a save should keep.
func (s *Source) normalise(text []byte) {
	if hasPrefix(text, byteOrderMark) {
		s.ByteOrderMark = byteOrderMark
	}
	s.LineEnd = lineEndOf(text)
	for _, respelling := range respellings {
		text = shrink(text, []byte(respelling.from), respelling.to)
	}
	s.Text = bytes.TrimRight(text, padding)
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
