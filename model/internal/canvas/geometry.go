package canvas

import "image"

// Clamp is the point of an area that is nearest to p.
func Clamp(p image.Point, area image.Rectangle) image.Point {
	return image.Pt(max(area.Min.X, min(p.X, area.Max.X-1)), max(area.Min.Y, min(p.Y, area.Max.Y-1)))
}

func floorDiv(a, b int) int { return (a - (a%b+b)%b) / b }

// Cell is the area of one cell.
func Cell(p image.Point) image.Rectangle { return image.Rectangle{Min: p, Max: p.Add(image.Pt(1, 1))} }

// LastCell is the one at the bottom right of an area.
func LastCell(area image.Rectangle) image.Point { return area.Max.Sub(image.Pt(1, 1)) }

// Middle is the cell in the middle of an area.
func Middle(area image.Rectangle) image.Point { return area.Min.Add(area.Size().Div(2)) }
