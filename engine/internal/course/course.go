// Package course tells whether things that move evenly can ever touch.
package course

import "image"

// A Course is a rectangle that always holds something, and moves by Shift in each Period.
type Course struct {
	Area   image.Rectangle
	Shift  image.Point
	Period int
}

// IsPartedFrom reports whether two never come within a gap: on some axis they are apart, and not closing in.
func (c Course) IsPartedFrom(other Course, gap int) bool {
	ours, theirs := c.Area.Inset(-gap), other.Area
	// gain is how much further ours moves, in the product of their periods.
	gain := c.Shift.Mul(other.Period).Sub(other.Shift.Mul(c.Period))
	return ours.Max.X <= theirs.Min.X && gain.X <= 0 ||
		theirs.Max.X <= ours.Min.X && gain.X >= 0 ||
		ours.Max.Y <= theirs.Min.Y && gain.Y <= 0 ||
		theirs.Max.Y <= ours.Min.Y && gain.Y >= 0
}
