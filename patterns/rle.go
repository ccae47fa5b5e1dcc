package patterns

import (
	"bytes"
	"errors"
	"image"
	"math/big"
	"regexp"
	"strings"
	"sync"

	"cellwire/engine"
)

// lazyRegexp keeps compiling out of the program's start.
func lazyRegexp(expression string) func() *regexp.Regexp {
	return sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(expression) })
}

var (
	rleSize = lazyRegexp(`(?i)^x[ \t]*=[ \t]*-?\d+[ \t]*,?[ \t]*y[ \t]*=`)
	// The rule is one word, but for spaces beside its punctuation.
	rleHeader = lazyRegexp(`(?i)^x\s*=\s*(-?\d+)\s*,?\s*y\s*=\s*(-?\d+)(?:[\s,]*rule\s*=[ \t]*((?:[^\s/:,]+|[ \t]*/(?:\s*s)?|[ \t]*:[ \t]*|,(?:[ \t]*\d)?)*))?[ \t,]*`)
	// A rule that runs into the cells ends where it cannot go on.
	joinedRule   = lazyRegexp(`^((?i:b3/?s23))[0-3bo$]|^((?i:wireworld|lifehistory))[\d.A-F$]`)
	joinedHeader = lazyRegexp(`x ?= ?\d+, ?y ?= ?\d+.*[\dbo.A-F$]!`)
	ruleTail     = lazyRegexp(`^[\d ]+(:.*)?$`)
	rlePosition  = lazyRegexp(`(?i)\bPos\s*=\s*([^\s,]+)\s*,\s*(\S+)`)
	rleAge       = lazyRegexp(`(?i)\bGen\s*=\s*(\S+)`)
)

// findRLEHeader is the offset of "x = …", or -1.
func findRLEHeader(s *source) int {
	if bytes.IndexByte(s.text, '=') < 0 {
		return -1
	}
	var last line
	for l := range s.filledLines() {
		if l.startsWith("[code]") {
			l = l.from(len("[code]")).trimmed()
		}
		if l.startsWith("x") && rleSize().Match(l.text[:min(len(l.text), 200)]) {
			return l.offset
		}
		last = l
	}
	// All on one line, the header hides behind the comments.
	if last.startsWith("#") && last.text[len(last.text)-1] == '!' {
		if found := joinedHeader().FindIndex(last.text); found != nil {
			return last.offset + found[0]
		}
	}
	return -1
}

// findBareRLE is the offset of runs that have no header, or -1. They need a
// $, or a count and a final !, since . and o make text grids too.
func findBareRLE(s *source) int {
	if bytes.IndexByte(s.text, '$') < 0 && bytes.IndexByte(s.text, '!') < 0 {
		return -1
	}
	start := -1
	var counted, alive, rows bool
	for l := range s.filledLines() {
		if l.text[0] == '#' || l.text[0] == '!' && start < 0 {
			continue
		}
		runs, _, ended := bytes.Cut(l.text, []byte("!"))
		if len(bytes.Trim(runs, "0123456789boxy.ABC$ \t")) > 0 {
			if start >= 0 || !isTitle(l.text) {
				return -1
			}
			continue
		}
		if start < 0 {
			start = l.offset
		}
		counted = counted || bytes.ContainsAny(runs, "0123456789b")
		alive = alive || bytes.ContainsAny(runs, "oxyABC")
		rows = rows || bytes.Contains(runs, []byte("$"))
		if ended {
			rows = rows || counted && alive
			break
		}
	}
	if !rows {
		return -1
	}
	return start
}

func looksLikeRLE(s *source) bool { return findRLEHeader(s) >= 0 || findBareRLE(s) >= 0 }

// rleHead is all that an RLE file says before its runs.
type rleHead struct {
	gollyRule
	ruleStated bool
	box        image.Point
	position   *image.Point
	generation int
	runs       int // the offset of the runs
}

func readRLE(s *source) error {
	head, err := readRLEHead(s)
	if err != nil {
		return err
	}
	runs := newRunReader(s, head.gollyRule, head.ruleStated, head.runs)
	runs.startAt(head.corner())
	if err := runs.read(head.runs, len(s.text)); err != nil {
		return err
	}
	cells, err := runs.finish()
	if err != nil {
		return err
	}
	if !runs.ended && head.box.Y > runs.at.Y+1 && head.topology == engine.Infinite {
		s.notice("the RLE ends without ! after %d of its %d rows, so it may be cut short", runs.at.Y+1, head.box.Y)
	}
	s.origin = new(head.corner().Add(head.size.Div(2)))
	return head.finish(s, cells, int64(head.generation))
}

// corner is the box's top left, in Golly's coordinates.
func (h rleHead) corner() image.Point {
	switch {
	case h.position != nil:
		return *h.position
	case h.box.X > 0 && h.box.Y > 0 && h.box.X <= h.size.X && h.box.Y <= h.size.Y:
		return gollyCorner(h.box)
	}
	return gollyCorner(h.size)
}

func readRLEHead(s *source) (head rleHead, err error) {
	head.rule = engine.Life
	header := findRLEHeader(s)
	if head.runs = header; header < 0 {
		head.runs = max(0, findBareRLE(s))
	}
	for l := range s.linesIn(0, head.runs) {
		if l = l.trimmed(); l.startsWith("#") {
			if err := head.readComment(s, l); err != nil {
				return head, s.errorAt(l.offset, "%w", err)
			}
		}
	}
	if header >= 0 {
		err = head.readHeader(s, header)
	}
	return head, err
}

func (h *rleHead) readComment(s *source, l line) (err error) {
	switch {
	case l.startsWith("#CXRLE"):
		if found := rlePosition().FindSubmatch(l.text); found != nil {
			h.position = new(image.Point)
			*h.position, err = parsePoint(string(found[1]), string(found[2]))
		}
		if found := rleAge().FindSubmatch(l.text); found != nil && err == nil {
			h.generation, err = parseCoordinate(string(found[1]))
		}
	case bytes.HasPrefix(l.text, []byte("#r ")):
		h.gollyRule, err = parseGollyRule(string(l.text[3:]))
		h.ruleStated = true
	default:
		s.hashComment(l)
	}
	return err
}

func (h *rleHead) readHeader(s *source, offset int) (err error) {
	found := rleHeader().FindSubmatchIndex(s.text[offset:min(len(s.text), offset+1000)])
	if found == nil {
		return s.errorAt(offset, "the header should read x = WIDTH, y = HEIGHT, rule = RULE")
	}
	group := func(i int) string { return string(s.text[offset+found[2*i] : offset+found[2*i+1]]) }
	// The size never limits the cells, so one out of range is no fault.
	h.box, _ = parsePoint(group(1), group(2))
	h.runs = offset + found[1]
	if found[6] < 0 || group(3) == "" {
		return nil
	}
	rule, ruleOffset := strings.TrimRight(group(3), ", \t\n"), offset+found[6]
	// In "23 / 3" and "B3/S 23", the digits after the space are no count.
	if rest := strings.TrimSpace(string(s.text[h.runs:s.lineEndAt(h.runs)])); strings.ContainsAny(rule[max(0, len(rule)-1):], "/sS") && ruleTail().MatchString(rest) {
		rule, h.runs = rule+rest, s.lineEndAt(h.runs)
	}
	if strings.ContainsAny(rule, "$!") {
		known := joinedRule().FindStringSubmatch(rule)
		if known == nil {
			return s.errorAt(ruleOffset, "the rule runs into the cells; put a line break after it")
		}
		rule = known[1] + known[2]
		h.runs = ruleOffset + len(rule)
	}
	if h.gollyRule, err = parseGollyRule(rule); err != nil {
		return s.errorAt(ruleOffset, "%w", err)
	}
	h.ruleStated = true
	return nil
}

// maxListedCells keeps a writer that visits every cell from running for hours.
const maxListedCells = 1_000_000_000

func rleHolds(p Pattern) error {
	if p.Board.Census().Population.Cmp(big.NewInt(maxListedCells)) > 0 {
		return errors.New("the pattern is past the limit of 1,000 million live cells for this format")
	}
	return nil
}

// box is the rectangle that a file covers: a finite board, or the cells' tight box.
func box(grid engine.Grid) image.Rectangle {
	if grid.Topology() == engine.Infinite {
		return grid.Bounds()
	}
	return grid.Area()
}

func writeRLE(out *output, p Pattern) {
	grid := p.Board.(engine.Grid)
	area := box(grid)
	position, placed := area.Min, area.Min != image.Point{}
	if grid.Topology() != engine.Infinite {
		position, placed = gollyCorner(area.Size()), false
	}
	if grid.Generation() != 0 {
		out.printf("#CXRLE Pos=%d,%d Gen=%d\n", position.X, position.Y, grid.Generation())
	} else if placed {
		out.printf("#CXRLE Pos=%d,%d\n", position.X, position.Y)
	}
	out.writeHashComments(p, "#C", true)
	out.printf("x = %d, y = %d, rule = %s\n", area.Dx(), area.Dy(), gollyRuleOf(grid))
	writeRuns(out, grid, area.Min)
}
