package encoding

import (
	"cmp"
	"encoding/binary"
	"fmt"
	"image"
	"image/color"
	"slices"
	"strconv"
)

// BandHeight is the rows that one Sixel letter paints.
const BandHeight = 6

// Sixel sends pictures whose first colour is the background. Colours that are not opaque stay unpainted.
type Sixel struct {
	// planes holds, for each colour, the rows of each column of a band that have it.
	planes [256][]byte
	// present lists the colours of a band.
	present   []uint8
	isPresent [256]bool
}

// Append shows a picture at the cursor, with at most so many colours. Rows past its last whole band are left out,
// since a terminal may clear the text that a band touches.
func (s *Sixel) Append(out []byte, picture *image.Paletted, mostColours int) []byte {
	const keepUnpainted = "\x1bP0;1;0q"
	width, bands := picture.Rect.Dx(), picture.Rect.Dy()/BandHeight
	out = fmt.Appendf(append(out, keepUnpainted...), `"1;1;%d;%d`, width, bands*BandHeight)
	registers, out := assignRegisters(out, picture, mostColours)
	for band := range bands {
		if band > 0 {
			out = append(out, '-')
		}
		s.splitBand(picture, band*BandHeight)
		// The background is all but the holes, which makes long runs. The others are painted over it.
		background := s.plane(0, width)
		for x := range background {
			background[x] = 1<<BandHeight - 1
		}
		for _, number := range s.present {
			for x := 0; x < width && registers[number] == unpainted; x++ {
				background[x] &^= s.planes[number][x]
			}
		}
		out = appendPlane(out, registers[0], background)
		for _, number := range s.present {
			if registers[number] != unpainted {
				out = appendPlane(append(out, '$'), registers[number], s.planes[number][:width])
			}
			clear(s.planes[number])
			s.isPresent[number] = false
		}
	}
	return append(out, "\x1b\\"...)
}

const unpainted = -1

// assignRegisters defines the colours. If there are too many, each of the rarer ones takes the register of the nearest.
func assignRegisters(out []byte, picture *image.Paletted, most int) (registers []int, _ []byte) {
	order := make([]int, len(picture.Palette))
	for number := range order {
		order[number] = number
	}
	if len(order) > most {
		order = byWorth(picture)
	}
	registers = make([]int, len(picture.Palette))
	var kept color.Palette
	percent := func(part uint32) uint32 { return (part*100 + 0x7fff) / 0xffff }
	for _, number := range order {
		colour := picture.Palette[number]
		switch r, g, b, opacity := colour.RGBA(); {
		case opacity == 0:
			registers[number] = unpainted
		case len(kept) == most:
			registers[number] = kept.Index(colour)
		default:
			registers[number] = len(kept)
			out = fmt.Appendf(out, "#%d;2;%d;%d;%d", len(kept), percent(r), percent(g), percent(b))
			kept = append(kept, colour)
		}
	}
	return registers, out
}

// byWorth puts each colour before those that are nearer to an earlier one, so that a small cursor keeps its own.
func byWorth(picture *image.Paletted) []int {
	distance := func(a, b int) float64 {
		ar, ag, ab, _ := picture.Palette[a].RGBA()
		br, bg, bb, _ := picture.Palette[b].RGBA()
		dr, dg, db := float64(ar)-float64(br), float64(ag)-float64(bg), float64(ab)-float64(bb)
		return dr*dr + dg*dg + db*db
	}
	var isUsed [256]bool
	for y := range picture.Rect.Dy() {
		for _, number := range picture.Pix[y*picture.Stride:][:picture.Rect.Dx()] {
			isUsed[number] = true
		}
	}
	order, left := []int{0}, []int(nil)
	gaps := make([]float64, len(picture.Palette))
	for number := 1; number < len(gaps); number++ {
		if isUsed[number] {
			left, gaps[number] = append(left, number), distance(0, number)
		}
	}
	for len(left) > 0 {
		next := slices.MaxFunc(left, func(a, b int) int { return cmp.Compare(gaps[a], gaps[b]) })
		order = append(order, next)
		left = slices.DeleteFunc(left, func(number int) bool { return number == next })
		for _, number := range left {
			gaps[number] = min(gaps[number], distance(next, number))
		}
	}
	return order
}

func (s *Sixel) plane(number uint8, width int) []byte {
	if len(s.planes[number]) < width {
		s.planes[number] = make([]byte, width)
	}
	return s.planes[number][:width]
}

// splitBand passes over the background eight pixels at a time.
func (s *Sixel) splitBand(picture *image.Paletted, top int) {
	width := picture.Rect.Dx()
	s.present = s.present[:0]
	s.plane(0, width)
	s.isPresent[0] = true
	for y := range BandHeight {
		pixels, bit := picture.Pix[(top+y)*picture.Stride:][:width], byte(1)<<y
		for start := 0; start < width; start += 8 {
			if start+8 <= width && binary.LittleEndian.Uint64(pixels[start:]) == 0 {
				continue
			}
			for x, end := start, min(start+8, width); x < end; x++ {
				number := pixels[x]
				if !s.isPresent[number] {
					s.plane(number, width)
					s.present, s.isPresent[number] = append(s.present, number), true
				}
				s.planes[number][x] |= bit
			}
		}
	}
}

// appendPlane looks for runs only at each eighth column, which keeps a soup quick.
func appendPlane(out []byte, register int, plane []byte) []byte {
	const blank, eachByte = '?', 0x0101010101010101
	out = strconv.AppendInt(append(out, '#'), int64(register), 10)
	x := 0
	for x+8 <= len(plane) {
		word := binary.LittleEndian.Uint64(plane[x:])
		if word != uint64(plane[x])*eachByte {
			out = binary.LittleEndian.AppendUint64(out, word+blank*eachByte)
			x += 8
			continue
		}
		start := x
		for x+8 <= len(plane) && binary.LittleEndian.Uint64(plane[x:]) == word {
			x += 8
		}
		for x < len(plane) && plane[x] == plane[start] {
			x++
		}
		if x < len(plane) || word != 0 {
			out = append(strconv.AppendInt(append(out, '!'), int64(x-start), 10), blank+plane[start])
		}
	}
	for _, rows := range plane[x:] {
		out = append(out, blank+rows)
	}
	return out
}
