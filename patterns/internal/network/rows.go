package network

import (
	"bytes"
	"iter"

	"cellwire/patterns/internal/source"
)

// delimiters may part the fields of a spreadsheet's rows. The least ambiguous comes first.
const delimiters = "\t;,"

// rowsOf yields the rows of a list: its lines that are no comment, each with those that a quoted field runs into.
func rowsOf(s *source.Source) iter.Seq[source.Line] { return rowsBut(s, isComment, nil) }

// rowsBut is rowsOf for a list that tells its comments in its own way. They go to comment, which may be nil.
func rowsBut(s *source.Source, isComment func(source.Line) bool, comment func(string)) iter.Seq[source.Line] {
	return func(yield func(source.Line) bool) {
		end := 0
		for l := range s.FilledLines() {
			switch {
			case l.Offset < end:
			case isComment(l):
				if comment != nil {
					comment(string(l.Text[1:]))
				}
			case l.StartsWith("sep=") || l.StartsWith("```") || source.Only(l.Text, delimiters+" "):
			default:
				end = rowEnd(s, l)
				if !yield(source.Line{Text: s.Text[l.Offset:end], Offset: l.Offset}) {
					return
				}
			}
		}
	}
}

func isComment(l source.Line) bool {
	first := l.Text[0]
	return first == '#' && !source.StartsWithSpreadsheetError(l.Text) || first == '%' || first == '!'
}

func hasUnpairedQuote(text []byte) bool { return bytes.Count(text, []byte(`"`))%2 == 1 }

// leavesFieldOpen tells a quote that starts a field from one that stands for inches.
func leavesFieldOpen(line []byte) bool {
	if !hasUnpairedQuote(line) {
		return false
	}
	line = bytes.ReplaceAll(line, []byte(`""`), nil)
	before := bytes.TrimRight(line[:bytes.LastIndexByte(line, '"')], " ")
	return len(before) == 0 || bytes.ContainsAny(before[len(before)-1:], delimiters)
}

// rowEnd is the end of a line, or of a later one if a quoted field holds line breaks.
// It needs no separator, since finding that takes the rows. A quote that nothing closes in time is a slip,
// which must not swallow the rows after it.
func rowEnd(s *source.Source, l source.Line) int {
	const longestRow = 1 << 16
	if !leavesFieldOpen(l.Text) {
		return l.End()
	}
	reach := source.Head(s.Text, l.Offset+longestRow)
	for end := l.End(); end < len(reach); {
		distance := bytes.IndexByte(reach[end:], '"')
		if distance < 0 {
			break
		}
		rest := s.RestOfLine(end + distance + 1)
		after := bytes.TrimRight(rest.Text, " ")
		opensField := len(after) > 0 && !bytes.ContainsAny(after[:1], `"`+delimiters)
		if opensField || rest.End() > len(reach) {
			break
		}
		if !hasUnpairedQuote(after) {
			return rest.End()
		}
		end = rest.End()
	}
	return l.End()
}

// sampleRows is how many rows show a list's shape.
const sampleRows = 200

// separatorOf is the one that parts the most of the first rows. A space is the last resort.
func separatorOf(s *source.Source) byte {
	best, most := byte(' '), 0
	for _, separator := range []byte(delimiters) {
		parted, rows := countParted(s, separator)
		if parted > most && (2*parted >= rows || s.Ending == ".csv") {
			best = separator
			most = parted
		}
	}
	return best
}

func countParted(s *source.Source, separator byte) (parted, rows int) {
	const enough = 1000
	splitter := newSplitter(s, separator)
	for l := range rowsOf(s) {
		// What stands before a bracket tells, since 0 1 {'a': 1, 'b': 2} has a comma too.
		text, _, _ := bytes.Cut(source.Head(l.Text, enough), []byte(" {"))
		fields, _ := splitter.split(text)
		if len(fields) > 1 {
			parted++
		}
		rows++
		if rows == sampleRows {
			break
		}
	}
	return parted, rows
}
