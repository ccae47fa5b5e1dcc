package patterns

import (
	"bytes"
	"strings"

	"cellwire/engine"
)

// wireWorldTable is MCell's rule table for WireWorld.
const wireWorldTable = "1,0,0,0,0,0,0,0,0,0,0,0,0,2,2,2,2,2,2,2,2,2,0,3,3,3,3,3,3,3,3,3,0,3,1,1,3,3,3,3,3,3"

func looksLikeMCell(s *source) bool { return s.firstLine().startsWith("#MCell") }

// mcellHead holds the value of each tag, and where the tag first stands.
type mcellHead map[string]line

func (h mcellHead) value(tag string) string { return string(h[tag].text) }

func mcellTag(l line) (tag string, value line) {
	length := bytes.IndexAny(l.text, " \t")
	if length < 0 {
		length = len(l.text)
	}
	return strings.ToUpper(string(l.text[:length])), l.from(length).trimmed()
}

func readMCell(s *source) error {
	head := mcellHead{}
	for l := range s.filledLines() {
		switch tag, value := mcellTag(l); {
		case l.text[0] != '#':
			return s.errorAt(l.offset, "every line of an MCell file starts with #; rows of cells start with #L")
		case tag == "#D" || tag == "#N":
			s.hashComment(l)
		case tag == "#RULE" && head[tag].text != nil:
			head[tag] = line{append(head[tag].text, value.text...), head[tag].offset}
		case tag == "#RULE" || tag == "#GAME" || tag == "#GOLLY" || tag == "#BOARD" || tag == "#WRAP":
			head[tag] = line{bytes.Clone(value.text), value.offset}
		case tag == "#DIV":
			s.notice("MCell's diversities (#DIV) are left out, so the pattern may run differently")
		}
	}
	rule, err := head.rule(s)
	if err != nil {
		return err
	}
	// Under a two-state rule MCell may number a live cell by its age.
	rule.aged = !rule.rule.IsWireWorld()
	runs := &runReader{source: s, rule: rule, builder: s.builder(), ruleStated: true}
	for l := range s.filledLines() {
		if tag, value := mcellTag(l); tag == "#L" {
			if err := runs.read(value.offset, value.offset+len(value.text)); err != nil {
				return err
			}
		}
	}
	cells, err := runs.finish()
	if bounds := cells.Bounds(); err == nil && rule.topology != engine.Infinite {
		cells, err = cells.Translate(gollyCorner(bounds.Size()).Sub(bounds.Min))
	}
	if err != nil {
		return err
	}
	return rule.finish(s, cells, 0)
}

func (h mcellHead) rule(s *source) (rule gollyRule, err error) {
	name, game := h["#RULE"], h.value("#GAME")
	switch table := strings.Trim(strings.ReplaceAll(h.value("#RULE"), " ", ""), ","); {
	case h.value("#GOLLY") != "":
		name = h["#GOLLY"]
	case strings.EqualFold(game, "Rules table") && table == wireWorldTable:
		name.text = []byte("WireWorld")
	case game != "" && !strings.EqualFold(game, "Life"):
		return rule, s.errorAt(h["#GAME"].offset, "the rule %.80q of MCell's game %.40q is not supported: cellwire runs B/S rules and WireWorld", table, game)
	case table == "":
		name.text = []byte("Life")
	}
	if rule, err = parseGollyRule(string(name.text)); err != nil {
		return rule, s.errorAt(name.offset, "%w", err)
	}
	if board := h.value("#BOARD"); board != "" && rule.topology == engine.Infinite {
		if rule.size, err = ParseSize(board); err != nil {
			return rule, s.errorAt(h["#BOARD"].offset, "%w", err)
		}
		if rule.topology = engine.Bounded; h.value("#WRAP") == "1" {
			rule.topology = engine.Torus
		}
	}
	return rule, nil
}
