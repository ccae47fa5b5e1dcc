package source

import (
	"bytes"
	"compress/gzip"
	"encoding/binary"
	"errors"
	"fmt"
	"slices"
	"unicode/utf8"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/encoding/unicode/utf32"

	"cellwire/engine"
)

func hasPrefix(data []byte, prefix string) bool { return bytes.HasPrefix(data, []byte(prefix)) }

func isZip(data []byte) bool { return hasPrefix(data, "PK\x03\x04") }

// PNGSignature starts every PNG.
const PNGSignature = "\x89PNG\r\n\x1a\n"

func isPicture(data []byte) bool {
	return hasPrefix(data, PNGSignature) || hasPrefix(data, "GIF87a") || hasPrefix(data, "GIF89a")
}

func isGzip(data []byte) bool { return hasPrefix(data, "\x1f\x8b") }

func (s *Source) gunzip(packed []byte) (data []byte, err error) {
	r, err := gzip.NewReader(bytes.NewReader(packed))
	if err == nil {
		data, err = s.readAll(r, s.unpackedSize(packed))
	}
	if err != nil && !errors.Is(err, ErrInputTooLarge) && !errors.Is(err, engine.ErrMemory) {
		return nil, fmt.Errorf("the gzip file is damaged or cut short (%w); fetch it again", err)
	}
	return data, err
}

// unpackedSize is what a gzip file states in its last four bytes, if that could be true and would fit, and else 0.
// It is no ground for a refusal, since a file that is cut short ends in anything.
func (s *Source) unpackedSize(packed []byte) int {
	const mostRatio = 1032
	size := int64(binary.LittleEndian.Uint32(packed[len(packed)-4:]))
	if size > min(MaxBytes, mostRatio*int64(len(packed)), s.limit) {
		return 0
	}
	return int(size)
}

func (s *Source) toUTF8(data []byte) ([]byte, error) {
	var marked encoding.Encoding
	switch {
	case hasPrefix(data, "\xff\xfe\x00\x00"), hasPrefix(data, "\x00\x00\xfe\xff"):
		marked = utf32.UTF32(utf32.LittleEndian, utf32.ExpectBOM)
	case hasPrefix(data, "\xff\xfe"), hasPrefix(data, "\xfe\xff"):
		marked = unicode.UTF16(unicode.LittleEndian, unicode.ExpectBOM)
	case hasPrefix(data, "\xff\xd8\xff"):
		return nil, errors.New("not a pattern: it is a JPEG, which blurs its cells; use a PNG or a GIF")
	case bytes.IndexByte(bytes.TrimRight(data, "\x00"), 0) >= 0:
		return nil, errors.New("not a pattern: it is a binary file, or UTF-16 without a byte order mark; " +
			"save text as UTF-8, and a picture as PNG")
	case utf8.Valid(data):
		return data, nil
	default:
		return s.withWindows1252(data)
	}
	// Most text has a byte of UTF-8 for two of UTF-16.
	return s.readAll(marked.NewDecoder().Reader(bytes.NewReader(data)), len(data)/2)
}

// withWindows1252 leaves what is UTF-8 alone, since a file may be that but for one old comment.
func (s *Source) withWindows1252(data []byte) ([]byte, error) {
	const mostGrowth = 2 // The euro sign takes three bytes.
	size := len(data)
	for _, b := range data {
		if b >= utf8.RuneSelf {
			size += mostGrowth
		}
	}
	if err := s.Need(size); err != nil {
		return nil, err
	}
	text := make([]byte, 0, size)
	for len(data) > 0 {
		r, size := utf8.DecodeRune(data)
		if r == utf8.RuneError && size == 1 {
			r = charmap.Windows1252.DecodeByte(data[0])
		}
		text = utf8.AppendRune(text, r)
		data = data[size:]
	}
	return s.hold(text)
}

// keepDeclaring keeps the bytes of a text that Redecode may be asked for.
func (s *Source) keepDeclaring(data []byte) {
	isBeyondASCII := func(b byte) bool { return b >= utf8.RuneSelf }
	if bytes.Contains(data, []byte("charset")) && slices.ContainsFunc(data, isBeyondASCII) &&
		!hasPrefix(data, byteOrderMark) && s.Need(len(data)) == nil {
		s.undecoded = bytes.Clone(data)
	}
}

// MayDeclare reports whether Redecode could change the text, and whether the file is valid as UTF-8.
func (s *Source) MayDeclare() (may, isUTF8 bool) { return s.undecoded != nil, utf8.Valid(s.undecoded) }

// Redecode reads the file again in the encoding that it declares as its charset.
func (s *Source) Redecode(declared encoding.Encoding) error {
	text, err := s.readAll(declared.NewDecoder().Reader(bytes.NewReader(s.undecoded)), len(s.undecoded))
	if err != nil {
		return err
	}
	s.undecoded = nil
	s.normalise(text)
	return nil
}
