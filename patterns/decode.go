package patterns

import (
	"bytes"
	"cmp"
	"compress/gzip"
	"errors"
	"fmt"
	"io"
	"os"
	"unicode/utf8"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/encoding/unicode/utf32"
)

const maxInput = 256 << 20

var errInputTooLarge = errors.New("the input is past the limit of 256 MiB")

// load reads all of an input, and undoes what editors and systems did to it.
func (s *source) load(r io.Reader) error {
	data, err := s.readAll(r)
	if s.pattern.compressed = bytes.HasPrefix(data, []byte("\x1f\x8b")); s.pattern.compressed {
		data, err = s.gunzip(data)
	}
	if err != nil {
		return withoutPath(err)
	}
	if data, err = toUTF8(data); err != nil {
		return err
	}
	s.normalise(data)
	return nil
}

// gunzip measures before it unpacks, so that a bomb is refused without using memory.
func (s *source) gunzip(zipped []byte) ([]byte, error) {
	r, err := gzip.NewReader(bytes.NewReader(zipped))
	size := int64(0)
	for err == nil && size <= maxInput {
		var n int64
		n, err = io.CopyN(io.Discard, r, 1<<20)
		size, err = size+n, cmp.Or(s.ctx.Err(), err)
	}
	if size > maxInput {
		return nil, errInputTooLarge
	}
	data := make([]byte, size)
	if errors.Is(err, io.EOF) {
		err = r.Reset(bytes.NewReader(zipped))
	}
	for rest := data; err == nil && len(rest) > 0; err = cmp.Or(s.ctx.Err(), err) {
		var n int
		n, err = io.ReadFull(r, rest[:min(len(rest), 1<<20)])
		rest = rest[n:]
	}
	if err != nil {
		return nil, fmt.Errorf("the gzip file is damaged or cut short (%w); fetch it again", err)
	}
	return data, nil
}

// readAll gathers pieces and joins them once, so that a refusal costs no more memory than the limit.
func (s *source) readAll(r io.Reader) ([]byte, error) {
	var pieces [][]byte
	size := int64(1 << 12)
	if file, ok := r.(*os.File); ok {
		if info, err := file.Stat(); err == nil {
			size += min(info.Size(), maxInput)
		}
	}
	piece, total := make([]byte, 0, size), 0
	for {
		n, err := r.Read(piece[len(piece):min(cap(piece), len(piece)+1<<22)])
		piece, total = piece[:len(piece)+n], total+n
		switch {
		case total > maxInput:
			return nil, errInputTooLarge
		case err == io.EOF && pieces == nil:
			return piece, nil
		case err == io.EOF:
			return bytes.Join(append(pieces, piece), nil), nil
		case err != nil:
			return nil, err
		case s.ctx.Err() != nil:
			return nil, s.ctx.Err()
		case len(piece) == cap(piece):
			pieces, piece = append(pieces, piece), make([]byte, 0, min(total, 1<<20))
		}
	}
}

// wideEncoding recognises UTF-16 and UTF-32, by a byte order mark or by the zeros in ASCII.
func wideEncoding(data []byte) encoding.Encoding {
	starts := func(mark string) bool { return bytes.HasPrefix(data, []byte(mark)) }
	sample := data[:min(len(data), 512)]
	var zeros [2]int
	for i, b := range sample {
		if b == 0 {
			zeros[i%2]++
		}
	}
	zerosAt := func(i int) bool { return len(data)%2 == 0 && zeros[i] > max(1, len(sample)/16) && zeros[1-i] == 0 }
	switch {
	case starts("\xff\xfe\x00\x00"), starts("\x00\x00\xfe\xff"):
		return utf32.UTF32(utf32.LittleEndian, utf32.UseBOM)
	case starts("\xff\xfe"), starts("\xfe\xff"), zerosAt(1):
		return unicode.UTF16(unicode.LittleEndian, unicode.UseBOM)
	case zerosAt(0):
		return unicode.UTF16(unicode.BigEndian, unicode.UseBOM)
	}
	return nil
}

func toUTF8(data []byte) ([]byte, error) {
	if wide := wideEncoding(data); wide != nil {
		return wide.NewDecoder().Bytes(data)
	}
	if bytes.HasPrefix(data, []byte("PK\x03\x04")) {
		return nil, errors.New("not a pattern: it is a zip archive; unpack it, or save a spreadsheet as CSV")
	}
	if bytes.IndexByte(bytes.TrimRight(data, "\x00"), 0) >= 0 {
		return nil, errors.New("not a pattern: it is a binary file")
	}
	if utf8.Valid(data) {
		return data, nil
	}
	// Byte by byte, since files are often UTF-8 but for one old comment.
	text := make([]byte, 0, len(data))
	for len(data) > 0 {
		r, size := utf8.DecodeRune(data)
		if r == utf8.RuneError && size == 1 {
			r = charmap.Windows1252.DecodeByte(data[0])
		}
		text, data = utf8.AppendRune(text, r), data[size:]
	}
	return text, nil
}

func (s *source) normalise(text []byte) {
	const mark = "\ufeff"
	if bytes.HasPrefix(text, []byte(mark)) {
		s.byteOrderMark = mark
	}
	s.lineEnd = "\n"
	for _, end := range []string{"\r", "\r\n"} {
		if bytes.Contains(text, []byte(end)) {
			s.lineEnd = end
		}
	}
	for _, pair := range [][2]string{{mark, ""}, {"\r\r\n", "\n"}, {"\r\n", "\n"}, {"\r", "\n"}, {"\u00a0", " "}, {"\u200b", ""}} {
		if bytes.Contains(text, []byte(pair[0])) {
			text = bytes.ReplaceAll(text, []byte(pair[0]), []byte(pair[1]))
		}
	}
	s.text = bytes.TrimRight(text, "\x1a\x00")
}
