package patterns

import (
	"fmt"
	"slices"
	"strings"

	"cellwire/patterns/internal/codec"
	"cellwire/patterns/internal/dot"
	"cellwire/patterns/internal/golly"
	"cellwire/patterns/internal/network"
	"cellwire/patterns/internal/picture"
	"cellwire/patterns/internal/points"
	"cellwire/patterns/internal/source"
	"cellwire/patterns/internal/textgrid"
)

// Format names a file format.
type Format string

// The formats that can be written.
const (
	Text      Format = "text"
	Cells     Format = "cells"
	RLE       Format = "rle"
	Macrocell Format = "mc"
	Life106   Format = "life106"
	DOT       Format = "dot"
	PNG       Format = "png"
	GIF       Format = "gif"
	SVG       Format = "svg"
)

// codecs is the table of formats, in the order of detection.
var codecs = []codec.Codec{
	golly.Macrocell,
	golly.MCell,
	golly.RuleFile,
	golly.Life106,
	// These come early, since their comments and labels may look like anything.
	dot.DOT,
	network.NodeLink,
	network.GraphML,
	network.GEXF,
	network.GML,
	network.Pajek,

	golly.RLE,
	golly.Life105,
	golly.Apgcode,
	golly.DBLife,
	points.Array,
	network.AdjacencyList,
	network.Matrix,
	points.Lines,
	network.EdgeList,
	textgrid.Cells,
	textgrid.Text,
	picture.PNG,
	picture.GIF,
	picture.SVG,
}

// codec is the format's row of the table, or one that neither reads nor writes.
func (f Format) codec() codec.Codec {
	for _, c := range codecs {
		if c.Name == string(f) {
			return c
		}
	}
	return codec.Codec{}
}

// Formats lists those that can be read, or written.
func Formats(toWrite bool) (formats []Format) {
	for _, c := range codecs {
		if toWrite && c.Write != nil || !toWrite && c.Read != nil {
			formats = append(formats, Format(c.Name))
		}
	}
	return formats
}

// ParseFormat checks the name of a format to read, or to write.
func ParseFormat(name string, toWrite bool) (Format, error) {
	var names []string
	for _, f := range Formats(toWrite) {
		if strings.EqualFold(name, string(f)) || slices.Contains(f.codec().Endings, "."+strings.ToLower(name)) {
			return f, nil
		}
		names = append(names, string(f))
	}
	return "", fmt.Errorf("the format %q is not one of %s", name, strings.Join(names, ", "))
}

// FormatOf is the format that a path's extension stands for, or "" if none does.
func FormatOf(path string) Format {
	ending := source.Ending(path)
	for _, c := range codecs {
		if slices.Contains(c.Endings, ending) {
			return Format(c.Name)
		}
	}
	return ""
}

// Extension is the usual one for the format, with its dot.
func (f Format) Extension() string {
	if endings := f.codec().Endings; len(endings) > 0 {
		return endings[0]
	}
	return ""
}

// IsPicture reports whether a format only shows a board, so that writing it is no save.
func (f Format) IsPicture() bool { return f == PNG || f == GIF || f == SVG }
