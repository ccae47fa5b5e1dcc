package terminal

import (
	"regexp"
	"strings"
	"sync"
)

// likeness is how much a burst of text looks like a pattern. The readers of formats cannot tell:
// they take much that is also good keys, and refuse damaged text that must not run as keys.
type likeness int

const (
	justKeys likeness = iota
	// maybePattern is keys, unless more comes.
	maybePattern
	surePattern
)

// longestHead is how much of a burst is looked at.
const longestHead = 16 << 10

// The characters that patterns usually start with.
const (
	headerOpeners = "#!x"
	openers       = headerOpeners + "[.*Oob" + digits
	digits        = "0123456789"
)

func isOpener(text string) bool { return isOneOf(text, openers) }

func isOneOf(text, characters string) bool {
	return len(text) == 1 && strings.Contains(characters, text)
}

// lazily compiles an expression at its first use, since most runs need none of these.
func lazily(expression string) func() *regexp.Regexp {
	return sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(expression) })
}

// telltale matches the start of a line that only a pattern has. Prose may come before it.
var telltale = lazily(`^(?:\[code\]\s*)?(?:` + strings.Join([]string{
	`x(?: += *-?\d| *= +-?\d|=-?\d+ *,? *y)`, // RLE's header,
	`[\dbo.A-C]*[bo.A-C]\d*\$`,               // runs that end a row,
	`\d+\$[\dbo.A-C]`,                        // or start with empty ones,
	`[bo.A-C]*\d[\dbo.A-C]*[oA-C][\db.]*!`,   // and a single row,
	`o*b[bo]*o[bo]*!|o+b+!`,                  // perhaps without a count.
	`#[\pL ]`,                                // A comment, or the mark of Life 1.05, Life 1.06 or MCell.
	`\[M2\]`,                                 // Macrocell.
	`x[spq]\d+_`,                             // An apgcode.
	`! ?(?i:name|author|rule|board|input|probe|expect) ?:`,
	`[.O*]*(?:\.[O*]|[O*]\.)[.O*]*$|[O*]{3,}$|[.ht*]*(?:[ht]\*|\*[ht])[.ht*]*$`, // A row of cells.
	`<\?xml|<graphml`,
}, "|") + `)`)

// braces matches the start of DOT or JSON, which may take more than a line.
var braces = lazily(`(?:^|[\r\n])\s*(?:(?i:(?:strict +)?(?:di)?graph)\b[^{\r\n]*\s*\{|\{\s*")`)

// beginning matches text that may go on as a pattern: prose, or the first characters of some format.
var beginning = lazily(`^\s*(?:[#!]|x *=|x $|x[spq]\d*$|\[M?2?$|/[/*]|(?:di)?graph|strict|[\dbo.A-CO*\s]+$)|` +
	`\pL\pP? \pL+\pP? \pL`)

func likenessOf(text string) likeness {
	const byteOrderMark = "\ufeff"
	if isOpener(text) {
		return maybePattern
	}
	head := strings.TrimPrefix(text[:min(len(text), longestHead)], byteOrderMark)
	if len(head) < 2 {
		return justKeys
	}
	var rows []string
	for line := range strings.FieldsFuncSeq(head, isLineEnd) {
		line = strings.TrimSpace(line)
		if telltale().MatchString(line) {
			return surePattern
		}
		if line != "" && line[0] != '!' {
			rows = append(rows, line)
		}
	}
	switch {
	case areCells(rows) || arePairs(rows) || braces().MatchString(head):
		return surePattern
	case beginning().MatchString(head):
		return maybePattern
	}
	return justKeys
}

func isLineEnd(r rune) bool { return r == '\r' || r == '\n' }

// The symbols of text grids. Those that are no keys tell more than those that are.
const (
	deadSymbols  = ".-_0∙"
	liveKeys     = "oxX+1htH"
	liveOnlyHere = "O*#@~●■█"
	separators   = " ,;\t"
)

// areCells reports whether lines are rather the rows of a grid than keys, each run of them followed by Enter.
func areCells(rows []string) bool {
	// Fewer cells than these make keys that someone might send, as "..", or "hh" and "tt" with Enter between.
	const fewestDrawn, fewestInOtherSymbols, fewestEmpty = 4, 6, 64
	all := strings.Join(rows, "")
	only := func(symbols string) bool { return strings.Trim(all, symbols) == "" }
	has := func(symbols string) bool { return strings.ContainsAny(all, symbols) }
	switch {
	case !only(deadSymbols + liveKeys + liveOnlyHere + separators):
		return false
	case has(liveOnlyHere):
		return len(all) >= fewestDrawn
	case len(rows) < 2:
		return only(".o") && strings.Contains(all, ".o") && len(all) >= fewestDrawn
	case only(".o ") && has("o"):
		return len(all) >= fewestDrawn
	case !isRectangle(rows):
		return false
	case has(digits) && !only(digits+separators): // A count, and its key.
		return false
	case only("."):
		return len(all) >= fewestEmpty
	}
	return has(deadSymbols) && has(liveKeys) && len(all) >= fewestInOtherSymbols
}

// isRectangle lets the last row be short, since it may be on its way.
func isRectangle(rows []string) bool {
	const narrowest = 3
	width := len(rows[0])
	for _, row := range rows[:len(rows)-1] {
		if len(row) != width {
			return false
		}
	}
	return width >= narrowest && len(rows[len(rows)-1]) <= width
}

var pair = lazily(`^-?\d+[ ,\t]+-?\d+$`)

// arePairs finds a list of cells or of edges that has no header.
func arePairs(rows []string) bool {
	const fewest = 3
	if len(rows) < fewest {
		return false
	}
	for _, row := range rows[:fewest] {
		if !pair().MatchString(row) {
			return false
		}
	}
	return true
}

// hasEndMark reports whether a pattern ends as RLE and DOT do.
func hasEndMark(text string) bool {
	const longestTrailer = 16
	tail := strings.TrimSpace(text[max(0, len(text)-longestTrailer):])
	return strings.HasSuffix(tail, "!") || strings.HasSuffix(tail, "}")
}
