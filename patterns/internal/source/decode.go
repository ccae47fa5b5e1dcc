package source

import (
	"bytes"
	"compress/gzip"
	"context"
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

// MaxBytes is the size of the largest input, unpacked.
const MaxBytes = 256 << 20

// ErrInputTooLarge refuses an input of more than MaxBytes.
var ErrInputTooLarge = errors.New("the input is past the limit of 256 MiB")

type cancellable struct {
	ctx  context.Context
	from io.Reader
}

func (c cancellable) Read(data []byte) (int, error) {
	if err := c.ctx.Err(); err != nil {
		return 0, err
	}
	return c.from.Read(data)
}

func readAll(ctx context.Context, r io.Reader) (data []byte, err error) {
	limited := io.LimitReader(cancellable{ctx: ctx, from: r}, MaxBytes+1)
	if size := fileSize(r); size > 0 {
		// ReadAll would gather pieces and copy them, which makes opening a large file take half as long again.
		buffer := bytes.NewBuffer(make([]byte, 0, min(size, MaxBytes)+bytes.MinRead))
		_, err = buffer.ReadFrom(limited)
		data = buffer.Bytes()
	} else {
		data, err = io.ReadAll(limited)
	}
	if len(data) > MaxBytes {
		return nil, ErrInputTooLarge
	}
	return data, err
}

// fileSize is 0 for a pipe, and for any reader that is no file.
func fileSize(r io.Reader) int64 {
	file, isFile := r.(*os.File)
	if !isFile {
		return 0
	}
	info, err := file.Stat()
	if err != nil {
		return 0
	}
	return info.Size()
}

func hasPrefix(data []byte, prefix string) bool { return bytes.HasPrefix(data, []byte(prefix)) }

func isGzip(data []byte) bool { return hasPrefix(data, "\x1f\x8b") }

func gunzip(ctx context.Context, data []byte) ([]byte, error) {
	r, err := gzip.NewReader(bytes.NewReader(data))
	if err == nil {
		data, err = readAll(ctx, r)
	}
	if err != nil && !errors.Is(err, ErrInputTooLarge) {
		return nil, fmt.Errorf("the gzip file is damaged or cut short (%w); fetch it again", err)
	}
	return data, err
}

func toUTF8(data []byte) ([]byte, error) {
	var marked encoding.Encoding
	switch {
	case hasPrefix(data, "\xff\xfe\x00\x00"), hasPrefix(data, "\x00\x00\xfe\xff"):
		marked = utf32.UTF32(utf32.LittleEndian, utf32.ExpectBOM)
	case hasPrefix(data, "\xff\xfe"), hasPrefix(data, "\xfe\xff"):
		marked = unicode.UTF16(unicode.LittleEndian, unicode.ExpectBOM)
	case hasPrefix(data, "PK\x03\x04"):
		return nil, errors.New("not a pattern: it is a zip archive; unpack it, or save a spreadsheet as CSV")
	case bytes.IndexByte(bytes.TrimRight(data, "\x00"), 0) >= 0:
		return nil, errors.New("not a pattern: it is a binary file, or UTF-16 without a byte order mark; " +
			"save text as UTF-8")
	case utf8.Valid(data):
		return data, nil
	default:
		return withWindows1252(data), nil
	}
	return marked.NewDecoder().Bytes(data)
}

// withWindows1252 leaves what is UTF-8 alone, since a file may be that but for one old comment.
func withWindows1252(data []byte) []byte {
	text := make([]byte, 0, len(data))
	for len(data) > 0 {
		r, size := utf8.DecodeRune(data)
		if r == utf8.RuneError && size == 1 {
			r = charmap.Windows1252.DecodeByte(data[0])
		}
		text = utf8.AppendRune(text, r)
		data = data[size:]
	}
	return text
}
