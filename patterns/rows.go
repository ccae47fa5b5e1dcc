package patterns

import (
	"bytes"
	"iter"
	"slices"
	"strconv"
	"strings"
)

// listLines yields the lines of an edge list that are no comment. The others go to comment, which may be nil.
func listLines(s *source, comment func(string)) iter.Seq[line] {
	return func(yield func(line) bool) {
		end := 0
		for l := range s.filledLines() {
			switch {
			case l.offset < end:
			case l.text[0] == '#' && !startsWithSpreadsheetError(l.text) || l.text[0] == '%' || l.text[0] == '!':
				if comment != nil {
					comment(string(l.text[1:]))
				}
			case l.startsWith("sep=") || l.startsWith("```") || len(bytes.Trim(l.text, ",;\t ")) == 0:
			default:
				end = s.rowEnd(l)
				if !yield(line{s.text[l.offset:end], l.offset}) {
					return
				}
			}
		}
	}
}

var spreadsheetError = lazyRegexp(`^#(N/A|(REF|VALUE|DIV/0|NUM|NULL)!|NAME\?)([,;\t]|$)`)

func startsWithSpreadsheetError(text []byte) bool {
	return len(text) > 3 && text[0] == '#' && spreadsheetError().Match(text)
}

// leavesFieldOpen tells a quote that starts a field from one that stands for inches.
func leavesFieldOpen(text []byte) bool {
	if bytes.Count(text, []byte(`"`))%2 == 0 {
		return false
	}
	text = bytes.ReplaceAll(text, []byte(`""`), nil)
	before := bytes.TrimRight(text[:bytes.LastIndexByte(text, '"')], " ")
	return len(before) == 0 || bytes.ContainsAny(before[len(before)-1:], ",;\t")
}

// rowEnd is the end of a line, or of a later one if a quoted field holds line breaks.
func (s *source) rowEnd(l line) int {
	const longestField = 1 << 16
	end := l.offset + len(l.text)
	for open := leavesFieldOpen(l.text); open; {
		rest := s.text[end:min(len(s.text), l.offset+len(l.text)+longestField)]
		length := bytes.IndexByte(rest, '"')
		if length < 0 {
			return l.offset + len(l.text)
		}
		quote := end + length
		end = s.lineEndAt(quote)
		after := bytes.TrimRight(s.text[quote+1:end], " ")
		if len(after) > 0 && !bytes.ContainsAny(after[:1], "\",;\t") || end > l.offset+longestField {
			return l.offset + len(l.text) // That quote opens a field, so this line's is a slip.
		}
		open = bytes.Count(after, []byte(`"`))%2 == 1
	}
	return end
}

// splitRow appends a row's fields to into. Quotes and brackets hold a field together,
// as in "Smith; J", (0, 1) and {'weight': 4}. It is false if one is left open.
func splitRow(into [][]byte, text []byte, separator byte) ([][]byte, bool) {
	loose := separator == ' '
	for len(text) > 0 {
		text = bytes.TrimLeft(text, " ")
		if loose && (len(text) == 0 || text[0] == '#' && len(into) > 0) {
			break
		}
		end, depth, quoted := 0, 0, false
		holds := len(text) > 0 && strings.IndexByte(`"({[`, text[0]) >= 0
		for ; end < len(text); end++ {
			b := text[end]
			if depth == 0 && !quoted && (b == separator || loose && b == '\t') {
				break
			}
			switch {
			case !holds:
			case b == '"':
				quoted = !quoted
			case !quoted && (b == '(' || b == '{' || b == '['):
				depth++
			case !quoted && (b == ')' || b == '}' || b == ']'):
				depth--
			}
		}
		if quoted || depth > 0 {
			return into, false
		}
		field := bytes.TrimSpace(text[:end])
		if len(field) >= 2 && field[0] == '"' && field[len(field)-1] == '"' {
			field = bytes.ReplaceAll(field[1:len(field)-1], []byte(`""`), []byte(`"`))
		}
		if !loose || end > 0 {
			into = append(into, field)
		}
		text = text[min(end+1, len(text)):]
	}
	for len(into) > 0 && len(into[len(into)-1]) == 0 {
		into = into[:len(into)-1]
	}
	return into, true
}

// listSample is how many rows show a list's shape.
const listSample = 200

// listSeparator is the one that parts the most of the first rows. A space is the last resort.
func listSeparator(s *source) byte {
	best, most := byte(' '), 0
	for _, separator := range []byte("\t;,") {
		parted, rows := 0, 0
		for l := range listLines(s, nil) {
			// What stands before a bracket tells, since 0 1 {'a': 1, 'b': 2} has a comma too.
			text, _, _ := bytes.Cut(l.text[:min(len(l.text), 1000)], []byte(" {"))
			if fields, _ := splitRow(nil, text, separator); len(fields) > 1 {
				parted++
			}
			if rows++; rows == listSample {
				break
			}
		}
		if parted > most && (2*parted >= rows || extension(s.name) == ".csv") {
			best, most = separator, parted
		}
	}
	return best
}

func isInteger(field []byte) bool {
	field = bytes.TrimPrefix(field, []byte("-"))
	return len(field) > 0 && !slices.ContainsFunc(field, func(b byte) bool { return b < '0' || b > '9' })
}

func isNumber(field []byte) bool {
	_, err := strconv.ParseFloat(strings.Replace(string(field), ",", ".", 1), 64)
	return err == nil && bytes.ContainsAny(field, "0123456789")
}
