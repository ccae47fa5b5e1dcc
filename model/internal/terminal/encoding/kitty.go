// Package encoding spells a picture in the two ways that terminals take one.
package encoding

import (
	"bytes"
	"encoding/base64"
	"encoding/binary"
	"fmt"
	"hash/crc32"
	"image"
	"image/color"
	"slices"

	"github.com/klauspost/compress/zlib"
)

// KittyID names our picture, and our question. Any number would do.
const KittyID = "19702"

// The commands that need no picture.
const (
	KittyQuery  = "\x1b_Gi=" + KittyID + ",s=1,v=1,a=q,t=d,f=24;AAAA\x1b\\"
	KittyDelete = "\x1b_Ga=d,d=I,i=" + KittyID + ",q=2\x1b\\"
)

// Kitty sends pictures as PNG. It packs their rows itself, since package png takes up to seven times as long.
type Kitty struct {
	rows       []byte
	compressed bytes.Buffer
	compressor *zlib.Writer
	file       []byte
}

// Append shows a picture at the cursor, over the text and in place of the last one.
func (k *Kitty) Append(out []byte, picture *image.Paletted) []byte {
	// The protocol allows 4,096 letters of base 64 in a chunk.
	const chunkBytes = 4096 / 4 * 3
	rest := k.png(picture)
	keys := "a=T,f=100,i=" + KittyID + ",p=1,C=1,"
	for chunk := range slices.Chunk(rest, chunkBytes) {
		rest = rest[len(chunk):]
		out = fmt.Appendf(out, "\x1b_G%sq=2,m=%d;", keys, min(len(rest), 1))
		out = append(base64.StdEncoding.AppendEncode(out, chunk), "\x1b\\"...)
		keys = ""
	}
	return out
}

func (k *Kitty) png(picture *image.Paletted) []byte {
	const signature, indexed = "\x89PNG\r\n\x1a\n", 3
	depth := 1
	for 1<<depth < len(picture.Palette) {
		depth *= 2
	}
	head := binary.BigEndian.AppendUint32(nil, uint32(picture.Rect.Dx()))
	head = binary.BigEndian.AppendUint32(head, uint32(picture.Rect.Dy()))
	var colours, opacities []byte
	for _, colour := range picture.Palette {
		c := color.NRGBAModel.Convert(colour).(color.NRGBA)
		colours, opacities = append(colours, c.R, c.G, c.B), append(opacities, c.A)
	}
	k.file = append(k.file[:0], signature...)
	k.addChunk("IHDR", append(head, byte(depth), indexed, 0, 0, 0))
	k.addChunk("PLTE", colours)
	k.addChunk("tRNS", opacities)
	k.addChunk("IDAT", k.compress(picture, depth))
	k.addChunk("IEND", nil)
	return k.file
}

func (k *Kitty) addChunk(kind string, data []byte) {
	k.file = binary.BigEndian.AppendUint32(k.file, uint32(len(data)))
	start := len(k.file)
	k.file = append(append(k.file, kind...), data...)
	k.file = binary.BigEndian.AppendUint32(k.file, crc32.ChecksumIEEE(k.file[start:]))
}

func (k *Kitty) compress(picture *image.Paletted, depth int) []byte {
	const noFilter = 0
	k.rows = k.rows[:0]
	for y := range picture.Rect.Dy() {
		k.rows = appendPacked(append(k.rows, noFilter), picture.Pix[y*picture.Stride:][:picture.Rect.Dx()], depth)
	}
	k.compressed.Reset()
	if k.compressor == nil {
		k.compressor, _ = zlib.NewWriterLevel(&k.compressed, zlib.BestSpeed) // The level is a valid one.
	}
	k.compressor.Reset(&k.compressed)
	_, _ = k.compressor.Write(k.rows) // A buffer takes all.
	_ = k.compressor.Close()
	return k.compressed.Bytes()
}

// appendPacked gives each pixel so many bits, the leftmost highest. Eight pixels at a time make so many bytes.
func appendPacked(out, pixels []byte, depth int) []byte {
	if depth == 8 {
		return append(out, pixels...)
	}
	start, length := len(out), (len(pixels)*depth+7)/8
	out = slices.Grow(out, length+8)
	packed := out[start : start+length+8]
	for ; len(pixels) >= 8; pixels, packed = pixels[8:], packed[depth:] {
		binary.BigEndian.PutUint32(packed, pack(binary.BigEndian.Uint64(pixels), uint(depth)))
	}
	var last [8]byte
	copy(last[:], pixels)
	binary.BigEndian.PutUint32(packed, pack(binary.BigEndian.Uint64(last[:]), uint(depth)))
	return out[:start+length]
}

// pack joins neighbouring bytes, then pairs, then fours, and leaves the result in the highest bits.
func pack(pixels uint64, depth uint) uint32 {
	pixels = (pixels | pixels>>((8-depth)&63)) & 0x00ff00ff00ff00ff
	pixels = (pixels | pixels>>((16-2*depth)&63)) & 0x0000ffff0000ffff
	return uint32(pixels|pixels>>((32-4*depth)&63)) << ((32 - 8*depth) & 31)
}
