package network

import (
	"encoding/xml"
	"errors"
	"io"

	"cellwire/patterns/internal/draft"
	"cellwire/patterns/internal/source"
)

// hasRoot finds XML with an element of some name, whatever its namespace's prefix.
func hasRoot(s *source.Source, name string) bool {
	if !s.FirstLine().StartsWith("<") {
		return false
	}
	return containsText(s, "<"+name) || containsText(s, ":"+name+" ") || containsText(s, ":"+name+">")
}

// attribute is "" for one that an element lacks.
func attribute(e xml.StartElement, name string) string {
	for _, a := range e.Attr {
		if a.Name.Local == name && a.Name.Space != "xmlns" {
			return a.Value
		}
	}
	return ""
}

// readXML hands on each token of a file in some format, and places the errors of take.
func readXML(d *draft.Draft, format string, take func(xml.Token) error) error {
	meter := newMeter(d.Source, d.Text, "=")
	decoder := xml.NewDecoder(meter)
	// The text is UTF-8 by now, whatever it declares.
	decoder.CharsetReader = func(_ string, text io.Reader) (io.Reader, error) { return text, nil }
	depth := 0
	for {
		at := int(decoder.InputOffset())
		meter.nextToken()
		token, err := decoder.Token()
		if errors.Is(err, io.EOF) {
			return nil
		}
		if syntax, ok := errors.AsType[*xml.SyntaxError](err); ok {
			return d.ErrorAt(int(decoder.InputOffset()), "this is not valid %s: %s", format, syntax.Msg)
		}
		if err != nil {
			return d.Place(at, err)
		}
		switch token.(type) {
		case xml.StartElement:
			depth++
		case xml.EndElement:
			depth--
		}
		if depth > draft.MaxNesting {
			return d.ErrorAt(at, "elements nest past the limit of 1,000")
		}
		if err := take(token); err != nil {
			return d.Place(at, err)
		}
		if err := d.Reached(at); err != nil {
			return err
		}
	}
}

func prepareXML(s *source.Source) error {
	s.KeepQuotedSpaces()
	return countAhead(s, "<node ", "<edge ")
}
