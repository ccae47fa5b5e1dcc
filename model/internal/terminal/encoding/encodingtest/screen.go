// Package encodingtest decodes the pictures that a terminal was sent, with decoders that are not ours.
package encodingtest

import (
	"bytes"
	"encoding/base64"
	"image"
	"image/color"
	"image/draw"
	"image/png"
	"regexp"
	"strconv"
	"strings"
	"testing"

	"github.com/charmbracelet/x/ansi/sixel"
)

const (
	place        = `(?:\x1b\[(\d+);(\d+)H)?`
	sixelPicture = `\x1bP0;1;0q([^\x1b]*)\x1b\\`
	kittyPicture = `((?:\x1b_G[^;\x1b]*m=1;[^\x1b]*\x1b\\)*\x1b_G[^;\x1b]*m=0;[^\x1b]*\x1b\\)`
)

var (
	pictureAt   = regexp.MustCompile(place + `(?:` + sixelPicture + `|` + kittyPicture + `)`)
	sixelRepeat = regexp.MustCompile(`!\d+[?-~]`)
	kittyChunk  = regexp.MustCompile(`\x1b_G[^;]*;([^\x1b]*)\x1b\\`)
)

// Sent is a picture, and the column and row at which it was put.
type Sent struct {
	image.Image
	Char image.Point
}

// Count gives the whole pictures in some output.
func Count(output string) int { return len(pictureAt.FindAllStringIndex(output, -1)) }

// Last gives the last so many whole pictures in some output, or as many as there are.
func Last(t testing.TB, output string, count int) (pictures []Sent) {
	t.Helper()
	matches := pictureAt.FindAllStringSubmatch(output, -1)
	for _, parts := range matches[max(0, len(matches)-count):] {
		row, _ := strconv.Atoi(parts[1]) // Without a place, it is -1,-1.
		column, _ := strconv.Atoi(parts[2])
		picture, err := decode(parts[3], parts[4])
		if err != nil {
			t.Fatal(err)
		}
		pictures = append(pictures, Sent{Image: picture, Char: image.Pt(column-1, row-1)})
	}
	return pictures
}

func decode(sixels, chunks string) (image.Image, error) {
	const longestChunk = 4096
	if sixels != "" {
		// This decoder drops the letters that follow a repeat, and needs some bytes after the size.
		spelledOut := sixelRepeat.ReplaceAllStringFunc(sixels, func(repeat string) string {
			count, _ := strconv.Atoi(repeat[1 : len(repeat)-1])
			return strings.Repeat(repeat[len(repeat)-1:], count)
		})
		return new(sixel.Decoder).Decode(strings.NewReader(spelledOut + strings.Repeat("$", 32)))
	}
	var text string
	for _, chunk := range kittyChunk.FindAllStringSubmatch(chunks, -1) {
		text += chunk[1][:min(len(chunk[1]), longestChunk)]
	}
	file, err := base64.StdEncoding.DecodeString(text)
	if err != nil {
		return nil, err
	}
	return png.Decode(bytes.NewReader(file))
}

// Screen lays pictures on a screen of chars of some size.
func Screen(pictures []Sent, char image.Point) image.Image {
	var bounds image.Rectangle
	areaOf := func(p Sent) image.Rectangle { return p.Bounds().Add(image.Pt(p.Char.X*char.X, p.Char.Y*char.Y)) }
	for _, p := range pictures {
		bounds = bounds.Union(areaOf(p))
	}
	screen := image.NewRGBA(bounds)
	for _, p := range pictures {
		draw.Draw(screen, areaOf(p), p, image.Point{}, draw.Src)
	}
	return screen
}

// Alike allows for Sixel, which gives colours in percent.
func Alike(a, b color.Color) bool {
	const slack = 0xffff / 90
	ar, ag, ab, aa := a.RGBA()
	br, bg, bb, ba := b.RGBA()
	isNear := func(x, y uint32) bool { return max(x, y)-min(x, y) <= slack }
	return isNear(ar, br) && isNear(ag, bg) && isNear(ab, bb) && aa == ba
}
