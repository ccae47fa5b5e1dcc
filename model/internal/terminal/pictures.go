package terminal

import (
	"bytes"
	"cmp"
	"fmt"
	"image"
	"image/color"
	"regexp"
	"slices"

	"github.com/charmbracelet/x/ansi"

	"cellwire/model/internal/terminal/encoding"
)

// Picture lies over the text of a frame.
type Picture struct {
	// Chars is where it lies, and Holes holds the parts of that in which the text shows.
	Chars image.Rectangle
	Holes []image.Rectangle
	// Paint runs on the output's goroutine, and only for a frame that goes out. Its first colour is the background.
	Paint func() *image.Paletted
	// SharesBackground is set if that is the terminal's own.
	SharesBackground bool
}

// Bubble Tea writes only the lines that have changed. These marks, which have no width, tell which those were.
const (
	// topMark is numbered, so that a frame goes out though its text is the same.
	topMark = "\x1b_picture %d\x1b\\"
	rowMark = "\x1b_row\x1b\\"
)

var (
	anyTopMark = regexp.MustCompile(`\x1b_picture \d+\x1b\\`)
	// noMoreLines is the rest of a frame that has only its top line.
	noMoreLines = regexp.MustCompile(`^\n*\x1b\[[\d;]*H$`)
)

// Attach has a picture, unless that is nil, go out with the rows of the next frame, which it marks.
func (t *Terminal) Attach(rows []string, picture *Picture) {
	t.picture.Store(picture)
	if picture == nil {
		return
	}
	t.pictures++
	for y := picture.Chars.Min.Y; y < picture.Chars.Max.Y; y++ {
		rows[y] = rowMark + rows[y]
	}
	rows[0] = fmt.Sprintf(topMark, t.pictures) + rows[0]
}

// A write is some bytes for the terminal, and the picture that goes with them, if any.
type write struct {
	data    []byte
	picture *Picture
}

func (w write) isFrame() bool {
	return bytes.HasPrefix(w.data, []byte(ansi.CursorHomePosition)) && len(w.data) > len(ansi.CursorHomePosition)
}

// projector adds the pictures to the text. It belongs to the output's goroutine.
type projector struct {
	abilities *abilities
	colours   *colours
	kitty     encoding.Kitty
	sixel     encoding.Sixel
	// shown is on the screen, at shownAt, by the protocol shownBy. That is "" if nothing is.
	shown, next image.Paletted
	shownAt     image.Point
	shownBy     screening
	// isDamaged is set once text may have erased some of it.
	isDamaged bool
	topLine   []byte
	out       []byte
}

// screening is all that the bytes of a picture depend on.
type screening struct {
	protocol      Protocol
	char, largest image.Point
	colours       int
}

// compose gives the bytes of some writes, which are valid until the next call. Of several pictures it paints the last.
// If it has asked for an answer after that, it says so.
func (p *projector) compose(writes []write) (data []byte, asks bool) {
	last := -1
	for i, w := range writes {
		if w.isFrame() {
			last = i
		}
	}
	p.out = p.out[:0]
	for i, w := range writes {
		switch {
		case !w.isFrame():
			p.addControl(string(w.data))
		case w.picture == nil:
			p.remove()
			p.out, p.topLine = append(p.out, w.data...), nil
		case i == last:
			asks = p.addFrame(w)
		default:
			p.addText(w.data)
		}
	}
	return p.out, asks
}

// addControl keeps our own modes in step with those of Bubble Tea, which it sets and resets around a suspension.
func (p *projector) addControl(sequence string) {
	p.abilities.Lock()
	wantsPixelMouse := p.abilities.wantsPixelMouse
	p.abilities.Unlock()
	switch {
	case sequence == ansi.SetModeMouseExtSgr && wantsPixelMouse:
		sequence += setPixelMouse
	case sequence == ansi.ResetModeMouseExtSgr && wantsPixelMouse:
		sequence = resetPixelMouse + sequence
	case sequence == ansi.SetModeAltScreenSaveCursor:
		sequence += p.colours.setting()
	case sequence == ansi.ResetModeAltScreenSaveCursor:
		p.remove()
		sequence = p.colours.resetting() + sequence
	case sequence == ansi.EraseEntireScreen:
		p.remove()
	}
	p.out = append(p.out, sequence...)
}

// remove takes a Kitty picture away. Text erases a Sixel one, and each of its rows is rewritten once it has no mark.
func (p *projector) remove() {
	if p.shownBy.protocol == Kitty {
		p.out = append(p.out, encoding.KittyDelete...)
	}
	p.shownBy = screening{}
}

// addText leaves out a frame in which only the mark has changed.
func (p *projector) addText(frame []byte) {
	frame = anyTopMark.ReplaceAll(frame, nil)
	p.isDamaged = p.isDamaged || bytes.Contains(frame, []byte(rowMark))
	top, rest, _ := bytes.Cut(frame, []byte("\r\n"))
	if !bytes.Equal(top, p.topLine) || !noMoreLines.Match(rest) {
		p.out = append(p.out, bytes.ReplaceAll(frame, []byte(rowMark), nil)...)
	}
	p.topLine = top
}

func (p *projector) addFrame(frame write) (asks bool) {
	by, answers := p.screening()
	start, at := len(p.out), frame.picture.Chars.Min
	p.out = append(p.out, ansi.SetModeSynchronizedOutput...)
	p.addText(frame.data)
	p.prepare(frame.picture, by)
	isSame := by == p.shownBy && at == p.shownAt && p.next.Rect == p.shown.Rect &&
		slices.Equal(p.next.Palette, p.shown.Palette) && bytes.Equal(p.next.Pix, p.shown.Pix)
	sends := by.protocol != "" && !p.next.Rect.Empty() && (!isSame || p.isDamaged && by.protocol == Sixel)
	if by.protocol != p.shownBy.protocol {
		p.remove()
	}
	if sends {
		p.addPicture(at, by)
		p.shown, p.next = p.next, p.shown
		p.shownAt, p.shownBy, p.isDamaged = at, by, false
	}
	if len(p.out) == start+len(ansi.SetModeSynchronizedOutput) {
		p.out = p.out[:start]
		return false
	}
	p.out = append(p.out, ansi.ResetModeSynchronizedOutput...)
	// A terminal reads far ahead of what it has drawn. Only its answer tells that it has caught up.
	if sends && answers {
		p.out = append(p.out, ansi.RequestPrimaryDeviceAttributes...)
	}
	return sends && answers
}

func (p *projector) screening() (by screening, answers bool) {
	a := p.abilities
	a.Lock()
	defer a.Unlock()
	g := a.graphics()
	by = screening{protocol: g.Protocol, char: g.Char, largest: cmp.Or(a.largestSixel, usualLargestSixel)}
	by.colours = max(2, cmp.Or(a.sixelColours, usualSixelColours))
	return by, a.hasAnswered
}

// prepare paints the next picture, and cuts its holes.
func (p *projector) prepare(picture *Picture, by screening) {
	const mostColours = 256
	painted := picture.Paint()
	// The font may have changed since the frame was made.
	area := painted.Rect.Intersect(image.Rectangle{Max: scaled(picture.Chars.Size(), by.char)})
	p.next = image.Paletted{
		Pix: append(p.next.Pix[:0], painted.Pix...), Stride: painted.Stride, Rect: area,
		Palette: append(p.next.Palette[:0], painted.Palette...),
	}
	var hole uint8
	switch {
	case by.protocol == Kitty && picture.SharesBackground:
		p.next.Palette[0] = color.NRGBA{}
	case len(picture.Holes) == 0:
	case len(p.next.Palette) < mostColours:
		hole = uint8(len(p.next.Palette))
		p.next.Palette = append(p.next.Palette, color.NRGBA{})
	default:
		hole = p.freeLastColour()
	}
	for _, chars := range picture.Holes {
		chars = chars.Sub(picture.Chars.Min)
		pixels := image.Rectangle{Min: scaled(chars.Min, by.char), Max: scaled(chars.Max, by.char)}.Intersect(area)
		for y := pixels.Min.Y; y < pixels.Max.Y; y++ {
			row := p.next.Pix[y*p.next.Stride:]
			for x := pixels.Min.X; x < pixels.Max.X; x++ {
				row[x] = hole
			}
		}
	}
}

// freeLastColour gives its pixels the nearest other, and makes it transparent.
func (p *projector) freeLastColour() uint8 {
	last := len(p.next.Palette) - 1
	nearest := uint8(p.next.Palette[:last].Index(p.next.Palette[last]))
	for i, number := range p.next.Pix {
		if int(number) == last {
			p.next.Pix[i] = nearest
		}
	}
	p.next.Palette[last] = color.NRGBA{}
	return uint8(last)
}

func scaled(chars, char image.Point) image.Point { return image.Pt(chars.X*char.X, chars.Y*char.Y) }

func (p *projector) addPicture(at image.Point, by screening) {
	if by.protocol == Kitty {
		p.out = p.kitty.Append(append(p.out, ansi.CursorPosition(at.X+1, at.Y+1)...), &p.next)
		return
	}
	// A picture past the terminal's limit goes in tiles, each of whole chars and whole bands.
	tile := image.Pt(max(1, by.largest.X/by.char.X), max(1, by.largest.Y/by.char.Y))
	if p.next.Rect.Dy() > by.largest.Y {
		tile.Y = max(encoding.BandHeight, tile.Y-tile.Y%encoding.BandHeight)
	} else {
		tile.Y++
	}
	for y := 0; y*by.char.Y < p.next.Rect.Dy(); y += tile.Y {
		for x := 0; x*by.char.X < p.next.Rect.Dx(); x += tile.X {
			first := image.Pt(x, y)
			part := p.next.SubImage(image.Rectangle{Min: scaled(first, by.char), Max: scaled(first.Add(tile), by.char)})
			p.out = append(p.out, ansi.CursorPosition(at.X+x+1, at.Y+y+1)...)
			p.out = p.sixel.Append(p.out, part.(*image.Paletted), by.colours)
		}
	}
}
