package network

import (
	"bufio"
	"bytes"
	"encoding/csv"
	"strings"
	"unicode"

	"cellwire/patterns/internal/source"
)

// splitter cuts rows into fields.
//
// Quoting is that of CSV, and encoding/csv reads it. But a list need not be CSV: NetworkX parts its fields by
// blanks and writes Python between them, as in (0, 1) (0, 2) {'weight': 4}, and people pad columns and slip.
// Such a row is cut wherever no bracket is open. In a CSV, that holds only where the row would else be too wide.
type splitter struct {
	source    *source.Source
	separator byte
	// columns is how many a header names, or 0.
	columns int
	fields  [][]byte
	// plain is set while brackets are text.
	plain bool

	// The CSV reader reads the buffer, and the buffer one text at a time.
	text   bytes.Reader
	buffer *bufio.Reader
	csv    *csv.Reader
}

func newSplitter(s *source.Source, separator byte) *splitter {
	return &splitter{source: s, separator: separator}
}

// split gives a row's fields, less the empty ones at its end, in a list that the next call overwrites.
// If a quote or a bracket is not closed, it gives the fields before that. A row too long for the memory has none.
func (s *splitter) split(row []byte) (fields [][]byte, closed bool) {
	if len(row) > source.Stride {
		if err := s.source.Need(workingBytes(row, delimiters+" ")); err != nil {
			return nil, false
		}
	}
	if s.separator == ' ' || !source.ContainsAny(row, "([{") {
		return s.cut(row, false)
	}
	if fields, closed = s.cut(row, true); closed && len(fields) <= s.columns {
		return fields, true
	}
	if fields, closed = s.cut(row, false); closed {
		return fields, true
	}
	return s.cut(row, true)
}

func (s *splitter) cut(row []byte, plain bool) (fields [][]byte, closed bool) {
	s.plain = plain
	fields, closed = s.splitCSV(row)
	if !closed {
		fields, closed = s.splitAtBrackets(row)
	}
	for closed && len(fields) > 0 && len(fields[len(fields)-1]) == 0 {
		fields = fields[:len(fields)-1]
	}
	s.fields = fields
	return fields, closed
}

// csvOf gives a strict reader of a text.
func (s *splitter) csvOf(text []byte) *csv.Reader {
	if s.csv == nil {
		s.buffer = bufio.NewReader(&s.text)
		s.csv = csv.NewReader(s.buffer)
		s.csv.FieldsPerRecord = -1
		s.csv.ReuseRecord = true
	}
	s.text.Reset(text)
	s.buffer.Reset(&s.text)
	s.csv.Comma = rune(s.separator)
	s.csv.LazyQuotes = false
	return s.csv
}

// splitCSV reads a row of CSV that has quotes. It is false for any other.
func (s *splitter) splitCSV(row []byte) (fields [][]byte, ok bool) {
	if s.separator == ' ' || bytes.IndexByte(row, '"') < 0 {
		return nil, false
	}
	record, err := s.csvOf(row).Read()
	if err != nil {
		return nil, false
	}
	fields = s.fields[:0]
	rest := row
	for _, value := range record {
		quoted := bytes.HasPrefix(rest, []byte(`"`))
		field, width := csvField(rest, value, quoted)
		if !quoted && s.opensBracket(field) {
			return nil, false
		}
		fields = append(fields, field)
		rest = afterField(rest, width)
	}
	return fields, len(rest) == 0
}

// csvField gives the value that a text starts with, uncopied if it can, and its width there.
// Only quotes keep the spaces around a value.
func csvField(text []byte, value string, quoted bool) (field []byte, width int) {
	if !quoted {
		return bytes.TrimSpace(text[:len(value)]), len(value)
	}
	doubled := strings.Count(value, `"`)
	width = len(value) + doubled + len(`""`)
	if doubled > 0 {
		return []byte(value), width
	}
	return text[1 : width-1], width
}

// afterField drops a field and the separator after it.
func afterField(text []byte, width int) []byte { return text[min(width+1, len(text)):] }

func (s *splitter) splitAtBrackets(row []byte) (fields [][]byte, closed bool) {
	fields = s.fields[:0]
	byBlanks := s.separator == ' '
	for len(row) > 0 {
		row = bytes.TrimLeft(row, " ")
		startsComment := len(row) > 0 && row[0] == '#' && len(fields) > 0
		if byBlanks && startsComment {
			break
		}
		width, closed := s.fieldWidth(row)
		if !closed {
			return fields, false
		}
		if width > 0 || !byBlanks {
			fields = append(fields, s.unquoted(bytes.TrimSpace(row[:width])))
		}
		row = afterField(row, width)
	}
	return fields, true
}

func (s *splitter) separates(b byte) bool { return b == s.separator || s.separator == ' ' && b == '\t' }

// opensBracket takes a quote for a bracket, in which others do not count.
func (s *splitter) opensBracket(text []byte) bool {
	return len(text) > 0 && (text[0] == '"' || !s.plain && (text[0] == '(' || text[0] == '{' || text[0] == '['))
}

// fieldWidth measures the field that a text starts with. Brackets count only in a field that starts with one.
func (s *splitter) fieldWidth(text []byte) (width int, closed bool) {
	if !s.opensBracket(text) {
		for width < len(text) && !s.separates(text[width]) {
			width++
		}
		return width, true
	}
	depth := 0
	var quote byte
	for i, b := range text {
		switch {
		case quote != 0:
			if b == quote && (depth == 0 || text[i-1] != '\\') {
				quote = 0
			}
		case b == '"' || b == '\'' && depth > 0 && strings.IndexByte("([{:, ", text[i-1]) >= 0:
			quote = b
		case s.plain && !s.separates(b):
		case b == '(' || b == '{' || b == '[':
			depth++
		case b == ')' || b == '}' || b == ']':
			depth--
		case depth == 0 && s.separates(b):
			return i, true
		}
	}
	return len(text), quote == 0 && depth <= 0
}

// unquoted gives the value of a field that has been cut out. A stray quote inside is a part of it.
func (s *splitter) unquoted(field []byte) []byte {
	if len(field) < len(`""`) || field[0] != '"' || field[len(field)-1] != '"' {
		return field
	}
	const noSeparator = unicode.MaxRune
	reader := s.csvOf(field)
	reader.Comma = noSeparator
	reader.LazyQuotes = true
	record, err := reader.Read()
	if err != nil || len(record) != 1 {
		return field
	}
	return []byte(record[0])
}
