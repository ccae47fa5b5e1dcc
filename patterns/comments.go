package patterns

import (
	"strings"
)

const (
	nameLabel   = "Name:"
	authorLabel = "Author:"
)

func (s *source) comment(text string) {
	s.pattern.Comments = append(s.pattern.Comments, Printable(strings.TrimRight(text, " \t")))
}

// hashComment keeps a line that starts with #, as RLE and its relatives write them.
func (s *source) hashComment(l line) {
	text := string(l.text[1:])
	tag, rest := text[:min(1, len(text))], text[min(1, len(text)):]
	if rest != "" && rest[0] != ' ' && rest[0] != '\t' {
		tag = ""
	}
	switch tag {
	case "N":
		s.comment(nameLabel + rest)
	case "O":
		s.comment(authorLabel + rest)
	case "C", "c", "D":
		if label := strings.TrimPrefix(rest, " "); strings.HasPrefix(label, nameLabel) || strings.HasPrefix(label, authorLabel) {
			rest = label
		}
		s.comment(rest)
	default:
		s.comment(text)
	}
}

// writeHashComments writes each comment behind a marker. With tagged, names and authors get RLE's own.
func (o *output) writeHashComments(p Pattern, marker string, tagged bool) {
	for _, comment := range p.commentLines() {
		tag := marker
		if name, ok := strings.CutPrefix(comment, nameLabel); ok && tagged {
			tag, comment = "#N", name
		} else if author, ok := strings.CutPrefix(comment, authorLabel); ok && tagged {
			tag, comment = "#O", author
		}
		o.printf("%s\n", strings.TrimRight(tag+" "+strings.TrimPrefix(Printable(comment), " "), " "))
	}
}

// directive splits a comment such as " Rule : B3/S23" into "rule" and its value.
func directive(comment string) (key, value string) {
	key, value, found := strings.Cut(comment, ":")
	if !found {
		return "", ""
	}
	return strings.ToLower(strings.TrimSpace(key)), strings.TrimSpace(value)
}

// gridComments gives a text grid's comment lines.
func gridComments(p Pattern) (lines []string) {
	for _, comment := range p.commentLines() {
		comment = Printable(comment)
		// A remark from another format must not turn into a directive.
		if key := keyOf(comment); key == "rule" || key == "board" {
			comment = "!" + comment
		}
		lines = append(lines, "!"+comment)
	}
	return lines
}

func keyOf(comment string) string {
	key, _ := directive(comment)
	return key
}
