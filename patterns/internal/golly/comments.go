package golly

import (
	"strings"

	"cellwire/patterns/internal/codec"
	"cellwire/patterns/internal/source"
)

// A pattern keeps its name and its author as comments that start so.
const (
	nameLabel   = "Name:"
	authorLabel = "Author:"
)

// keepComment keeps a line that starts with #.
func keepComment(s *source.Source, l source.Line) {
	if err := s.NeedCopies(l.Text); err != nil {
		return
	}
	text := string(l.Text[1:])
	tagLength := strings.IndexAny(text+" ", " \t")
	tag, rest := text[:tagLength], text[tagLength:]
	switch tag {
	case "N":
		s.Comment(nameLabel + rest)
	case "O":
		s.Comment(authorLabel + rest)
	case "C", "c", "D":
		labelled := strings.TrimPrefix(rest, " ")
		if strings.HasPrefix(labelled, nameLabel) || strings.HasPrefix(labelled, authorLabel) {
			rest = labelled
		}
		s.Comment(rest)
	default:
		s.Comment(text)
	}
}

func writeComment(out *codec.Output, tag, comment string) {
	text := strings.TrimPrefix(source.Printable(comment), " ")
	out.Printf("%s\n", strings.TrimRight(tag+" "+text, " "))
}

func writeComments(out *codec.Output, tag string, comments []string) {
	for _, comment := range comments {
		writeComment(out, tag, comment)
	}
}

// writeRLEComments gives names and authors the tags that RLE has for them.
func writeRLEComments(out *codec.Output, comments []string) {
	for _, comment := range comments {
		switch {
		case strings.HasPrefix(comment, nameLabel):
			writeComment(out, "#N", strings.TrimPrefix(comment, nameLabel))
		case strings.HasPrefix(comment, authorLabel):
			writeComment(out, "#O", strings.TrimPrefix(comment, authorLabel))
		default:
			writeComment(out, "#C", comment)
		}
	}
}
