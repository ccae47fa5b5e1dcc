package picture

import (
	"bytes"
	"encoding/binary"
	"encoding/hex"
	"fmt"
	"hash/crc32"
	"image"
	"image/color"
	"io"
	"slices"
	"strings"

	"cellwire/engine"
	"cellwire/patterns/internal/codec"
	"cellwire/patterns/internal/source"
	"cellwire/patterns/paint"
	"cellwire/patterns/palette"
)

// A note says what pixels cannot: the rule and the board, where the picture lies on that, and when.
// A PNG carries it as a tEXt chunk, and a GIF as a comment.
type note struct {
	// area is the cells that the picture shows.
	area       image.Rectangle
	scale      int
	generation int64
	// corner is the top left of a board that has an end.
	corner image.Point
	// world is the rule, with the board after a colon.
	world string
	// at is the pixel of the area's top left and size that of the picture, and inks counts its colours.
	// A note may end before those, and the picture then has only the cells.
	at, size image.Point
	inks     int
	// colours are those of the states, given only for a theme that is not built in.
	colours []color.NRGBA
	// ruleText is a rule file that a reader may not have. It follows the first line.
	ruleText string
}

const (
	noteKey    = "cellwire"
	noteFormat = "grid 1 area %d,%d,%d,%d scale %d generation %d corner %d,%d rule %s"
	moreFormat = " at %d,%d size %d,%d inks %d"
	// coloursMark comes before red, green and blue for each state, in hexadecimal.
	coloursMark = " colours "
	// These mark a picture that has no grid to read back.
	graphNote = "graph"
	viewNote  = "view"
)

// note takes the first frame.
func (p *poster) note(picture image.Image, ruleText string) string {
	grid, isGrid := p.scene.Board.(engine.Grid)
	v := p.scene.View
	switch {
	case !isGrid:
		return graphNote
	case v.Scale < 1 || p.scene.Colouring != paint.ByState:
		return viewNote
	}
	area, corner := p.area, codec.Ends(grid.Shape(), image.Rectangle{}).Min
	text := fmt.Sprintf(noteFormat, area.Min.X, area.Min.Y, area.Max.X, area.Max.Y, int(v.Scale), grid.Generation(),
		corner.X, corner.Y, grid.Rule().String()+grid.Shape().String())
	text += fmt.Sprintf(moreFormat, v.At.X, v.At.Y, v.Size.X, v.Size.Y, len(picture.ColorModel().(color.Palette)))
	if !slices.Contains(palette.Themes(), p.theme) {
		text += coloursMark
		for _, colour := range p.stateColours() {
			c := color.NRGBAModel.Convert(colour).(color.NRGBA)
			text += hex.EncodeToString([]byte{c.R, c.G, c.B})
		}
	}
	lines := []string{text}
	for line := range strings.Lines(ruleText) {
		lines = append(lines, source.Printable(strings.TrimSuffix(line, "\n")))
	}
	return strings.Join(lines, "\n")
}

func parseNote(text string) (n note, ok bool) {
	text, n.ruleText, _ = strings.Cut(text, "\n")
	text, colours, _ := strings.Cut(text, coloursMark)
	n.colours = parseColours(colours)
	_, err := fmt.Sscanf(text, noteFormat, &n.area.Min.X, &n.area.Min.Y, &n.area.Max.X, &n.area.Max.Y, &n.scale,
		&n.generation, &n.corner.X, &n.corner.Y, &n.world)
	if more := strings.LastIndex(text, " at "); more >= 0 && err == nil {
		_, err = fmt.Sscanf(text[more:], moreFormat, &n.at.X, &n.at.Y, &n.size.X, &n.size.Y, &n.inks)
	}
	world := image.Rect(-engine.Limit-1, -engine.Limit-1, engine.Limit+2, engine.Limit+2)
	return n, err == nil && n.scale > 0 && !n.area.Empty() && n.area.In(world) && n.corner.In(world)
}

// parseColours gives as many as are whole.
func parseColours(text string) (colours []color.NRGBA) {
	channels, _ := hex.DecodeString(text)
	for ; len(channels) >= 3; channels = channels[3:] {
		colours = append(colours, color.NRGBA{R: channels[0], G: channels[1], B: channels[2], A: 0xff})
	}
	return colours
}

const (
	// pngHeadLength covers the signature and the chunk IHDR, which must come first.
	pngHeadLength = 33
	// A chunk has its length and its type before its data, and a checksum after.
	chunkHead, chunkTail = 8, 4
	textChunk            = "tEXt"
	gifComment           = "\x21\xfe"
)

func pngNote(text string) []byte {
	body := []byte(textChunk + noteKey + "\x00" + text)
	chunk := binary.BigEndian.AppendUint32(nil, uint32(len(body)-len(textChunk)))
	return binary.BigEndian.AppendUint32(append(chunk, body...), crc32.ChecksumIEEE(body))
}

func gifNote(text string) []byte {
	const longestBlock = 255
	comment := []byte(gifComment)
	for block := range slices.Chunk([]byte(noteKey+" "+text), longestBlock) {
		comment = append(append(comment, byte(len(block))), block...)
	}
	return append(comment, 0)
}

// findNote is "" for a picture that has none.
func findNote(file []byte) string {
	if bytes.HasPrefix(file, []byte(source.PNGSignature)) {
		return findPNGNote(file[len(source.PNGSignature):])
	}
	// Ours follows the header and the loop at once.
	head := file[:min(len(file), headerLength+len(loopForever)+len(gifComment))]
	at := bytes.LastIndex(head, []byte(gifComment))
	if at < headerLength {
		return ""
	}
	var text []byte
	for rest := file[at+len(gifComment):]; len(rest) > 0 && rest[0] != 0 && int(rest[0]) < len(rest); {
		text = append(text, rest[1:][:rest[0]]...)
		rest = rest[1:][rest[0]:]
	}
	if note, isOurs := strings.CutPrefix(string(text), noteKey+" "); isOurs {
		return note
	}
	return ""
}

func findPNGNote(chunks []byte) string {
	for len(chunks) >= chunkHead+chunkTail {
		length := int(binary.BigEndian.Uint32(chunks))
		if length > len(chunks)-chunkHead-chunkTail {
			break
		}
		body := chunks[chunkHead-len(textChunk) : chunkHead+length]
		if note, isOurs := bytes.CutPrefix(body, []byte(textChunk+noteKey+"\x00")); isOurs {
			return string(note)
		}
		chunks = chunks[chunkHead+length+chunkTail:]
	}
	return ""
}

// splicer puts some bytes into what an encoder writes, which has no way to add them.
type splicer struct {
	to io.Writer
	// ahead is how many bytes come before the insert.
	ahead  int
	insert []byte
}

func (s *splicer) Write(data []byte) (int, error) {
	if s.insert == nil || len(data) < s.ahead {
		s.ahead -= len(data)
		return s.to.Write(data)
	}
	_, err := s.to.Write(slices.Concat(data[:s.ahead], s.insert, data[s.ahead:]))
	s.insert = nil
	return len(data), err
}
