package golly

import (
	"bytes"
	"image"
	"strings"

	"cellwire/patterns/internal/source"
	"cellwire/patterns/internal/symbols"
)

// longestHeader bounds the text that an expression looks at, since the runs may follow on the same line.
const longestHeader = 1000

var (
	headerStart = source.Regexp(`(?i)^x[ \t]*=[ \t]*-?\d+[ \t]*,?[ \t]*y[ \t]*=`)
	// The rule is one word, but for spaces beside its punctuation.
	wholeHeader = source.Regexp(`(?i)^x\s*=\s*(?P<width>-?\d+)\s*,?\s*y\s*=\s*(?P<height>-?\d+)` +
		`(?P<keys>(?:[ \t,]+[a-qs-z]\w*[ \t]*=[ \t]*[^\s,]*)*)` +
		`(?:[\s,]*rule\s*=[ \t]*(?P<rule>(?:[^\s/:,]+|[ \t]*/(?:\s*s)?|[ \t]*:[ \t]*|,(?:[ \t]*\d)?)*))?[ \t,]*`)
	// laterKey follows the rule, as in "rule = B3/S23, h = 10".
	laterKey = source.Regexp(`(?i)(^|[ \t,]+)[a-z]\w*[ \t]*=`)
	// A rule that runs into the cells ends where it cannot go on.
	joinedRule     = source.Regexp(`^((?i:b3/?s23))[0-3bo$]|^((?i:wireworld|lifehistory))[\d.A-F$]`)
	joinedHeader   = source.Regexp(`x ?= ?\d+, ?y ?= ?\d+.*[\dbo.A-F$]!`)
	rangeStart     = source.Regexp(`^[Rr]\d+,`)
	ruleTail       = source.Regexp(`^[\d ]+(:.*)?$`)
	positionNote   = source.Regexp(`(?i)\bPos\s*=\s*([^\s,]+)\s*,\s*(\S+)`)
	generationNote = source.Regexp(`(?i)\bGen\s*=\s*(\S+)`)
)

// findHeader is the offset of "x = …", or -1.
func findHeader(s *source.Source) int {
	const forumTag, longestStart = "[code]", 200
	if !source.ContainsAny(s.Text, "=") {
		return -1
	}
	var last source.Line
	for l := range s.FilledLines() {
		if l.StartsWith(forumTag) {
			l = l.From(len(forumTag)).Trimmed()
		}
		if l.StartsWith("x") && headerStart().Match(source.Head(l.Text, longestStart)) {
			return l.Offset
		}
		last = l
	}
	// All on one line, the header hides behind the comments.
	if last.StartsWith("#") && bytes.HasSuffix(last.Text, []byte("!")) {
		if found := joinedHeader().FindIndex(last.Text); found != nil {
			return last.Offset + found[0]
		}
	}
	return -1
}

// findBareRuns is the offset of runs that have no header, or -1. They need a
// $, or a count and a final !, since . and o make text grids too.
func findBareRuns(s *source.Source) int {
	if !source.ContainsAny(s.Text, "$!") {
		return -1
	}
	start := -1
	var counted, alive, ended bool
	var lines, rowEnds int
	for l := range s.FilledLines() {
		if l.Text[0] == '#' || l.Text[0] == '!' && start < 0 {
			continue
		}
		var runs []byte
		runs, _, ended = bytes.Cut(l.Text, []byte("!"))
		if !source.Only(runs, "0123456789boxy.ABC$ \t") {
			if start < 0 && symbols.IsTitle(l.Text) {
				continue
			}
			return -1
		}
		if start < 0 {
			start = l.Offset
		}
		counted = counted || bytes.ContainsAny(runs, "0123456789b")
		alive = alive || bytes.ContainsAny(runs, "oxyABC")
		lines++
		rowEnds += bytes.Count(runs, []byte("$"))
		if ended {
			break
		}
	}
	// A few $ in many lines without counts are strays in a text grid.
	hasRows := rowEnds > 0 && (ended || counted && alive || 2*rowEnds >= lines)
	if hasRows || ended && counted && alive {
		return start
	}
	return -1
}

// rleHead is all that an RLE file says before its runs.
type rleHead struct {
	world
	ruleStated bool
	box        image.Point
	position   *image.Point
	generation int
	// The runs and the prose after them lie from runsOffset to end, where a rule file may follow.
	runsOffset, end int
}

// proseEnd takes in a rule file that is not in use, so that a save keeps it.
func (h rleHead) proseEnd(s *source.Source) int {
	if h.rule.Source() == "" {
		return len(s.Text)
	}
	return h.end
}

// corner is the box's top left, in Golly's coordinates.
func (h rleHead) corner() image.Point {
	size := sizeOf(h.shape)
	fits := func(box, side int) bool { return box > 0 && (box <= side || side == 0) }
	switch {
	case h.position != nil:
		return *h.position
	case size != image.Point{} && fits(h.box.X, size.X) && fits(h.box.Y, size.Y):
		return centredCorner(h.box)
	}
	return centredCorner(size)
}

func readRLEHead(s *source.Source) (rleHead, error) {
	start := findHeader(s)
	hasHeader := start >= 0
	if !hasHeader {
		start = max(0, findBareRuns(s))
	}
	head := rleHead{world: conway(), runsOffset: start, end: takeTrailingRule(s, start)}
	indent := indentAt(s, start)
	for l := range s.LinesIn(0, start) {
		if err := head.readPreamble(s, l, indent); err != nil {
			return head, s.Place(l.Trimmed().Offset, err)
		}
	}
	if !hasHeader {
		return head, nil
	}
	if err := head.readHeader(s, start); err != nil {
		return head, err
	}
	err := head.readLateRule(s)
	return head, err
}

// readLateRule reads the comments between a header that has no rule and the runs, since one may state it.
func (h *rleHead) readLateRule(s *source.Source) error {
	for l := range s.LinesIn(h.runsOffset, h.end) {
		words := l.Trimmed()
		if h.ruleStated || len(words.Text) > 0 && words.Text[0] != '#' {
			break
		}
		if err := h.readPreamble(s, l, 0); err != nil {
			return s.Place(words.Offset, err)
		}
		h.runsOffset = l.End()
	}
	return nil
}

// readPreamble reads a line above the header.
func (h *rleHead) readPreamble(s *source.Source, line source.Line, indent int) (err error) {
	l := line.Trimmed()
	rule, isRule := ruleAfter(s, "#r", l)
	switch {
	case l.StartsWith("#CXRLE"):
		return h.readPlacing(string(l.Text))
	case isRule:
		h.ruleStated = true
		h.world, err = parseWorld(s, rule)
	case isProse(l):
		keepLine(s, line, indent)
	}
	return err
}

// readPlacing reads the position and the generation of extended RLE.
func (h *rleHead) readPlacing(line string) (err error) {
	if found := positionNote().FindStringSubmatch(line); found != nil {
		position, err := source.ParsePoint(found[1], found[2])
		if err != nil {
			return err
		}
		h.position = &position
	}
	if found := generationNote().FindStringSubmatch(line); found != nil {
		h.generation, err = source.ParseCoordinate(found[1])
	}
	return err
}

func (h *rleHead) readHeader(s *source.Source, offset int) error {
	text := source.Head(s.Text[offset:], longestHeader)
	bounds := wholeHeader().FindSubmatchIndex(text)
	if bounds == nil {
		return s.ErrorAt(offset, "the header should read x = WIDTH, y = HEIGHT, rule = RULE")
	}
	part := func(name string) source.Line {
		group := wholeHeader().SubexpIndex(name)
		start, end := bounds[2*group], bounds[2*group+1]
		if start < 0 {
			return source.Line{}
		}
		return source.Line{Text: text[start:end], Offset: offset + start}
	}
	// The size never limits the cells, so one out of range is no fault.
	h.box, _ = source.ParsePoint(string(part("width").Text), string(part("height").Text))
	h.runsOffset = offset + bounds[1]
	keepKeys(s, part("keys").Text)
	if rule := part("rule"); len(rule.Text) > 0 {
		if err := h.readRule(s, rule); err != nil {
			return err
		}
	}
	rest := s.RestOfLine(h.runsOffset)
	if found := laterKey().FindIndex(source.Head(rest.Text, longestHeader)); found != nil && found[0] == 0 {
		keepKeys(s, source.Head(rest.Text, longestHeader))
		h.runsOffset = rest.End()
	}
	return nil
}

// keepKeys keeps as a comment those of a header that Golly passes over.
func keepKeys(s *source.Source, keys []byte) {
	if keys = bytes.Trim(keys, ", \t"); len(keys) > 0 {
		s.Comment(" " + string(keys))
	}
}

// readRule reads the header's rule, and moves the start of the runs to where that really ends.
func (h *rleHead) readRule(s *source.Source, found source.Line) (err error) {
	rule := strings.TrimRight(string(found.Text), ", \t\n")
	// A rule with a range may have blanks after its commas, and be longer than any header.
	if rangeStart().Match(found.Text) {
		rest := s.RestOfLine(found.Offset)
		if key := laterKey().FindIndex(rest.Text); key != nil {
			rest.Text = rest.Text[:key[0]]
		}
		rule, h.runsOffset = strings.TrimRight(string(rest.Text), ", \t"), rest.End()
	}
	// In "23 / 3" and "B3/S 23", the digits after the space are no count.
	if unfinished := strings.TrimRight(rule, "/sS") != rule; unfinished {
		rest := s.RestOfLine(h.runsOffset)
		if tail := bytes.TrimSpace(rest.Text); ruleTail().Match(tail) {
			rule += string(tail)
			h.runsOffset = rest.End()
		}
	}
	if strings.ContainsAny(rule, "$!") {
		known := joinedRule().FindStringSubmatch(rule)
		if known == nil {
			return s.ErrorAt(found.Offset, "the rule runs into the cells; put a line break after it")
		}
		rule = known[1] + known[2] // One of the two is empty.
		h.runsOffset = found.Offset + len(rule)
	}
	h.ruleStated = true
	h.world, err = parseWorld(s, rule)
	return s.Place(found.Offset, err)
}
