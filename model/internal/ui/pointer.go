package ui

import (
	"image"

	tea "github.com/charmbracelet/bubbletea"
)

// Pointer is a mouse event.
type Pointer struct {
	tea.MouseEvent
	// At counts from the top left of the room between the bars.
	At image.Point
	// Pixel is the same in pixels, or At again where the layout has no Char.
	Pixel image.Point
}

// Wheel is 1 for a notch down, -1 for a notch up, and else 0.
func (p Pointer) Wheel() int {
	switch p.Button {
	case tea.MouseButtonWheelDown:
		return 1
	case tea.MouseButtonWheelUp:
		return -1
	default:
		return 0
	}
}

// Clicked reports whether the left button has just gone down.
func (p Pointer) Clicked() bool {
	return p.Action == tea.MouseActionPress && p.Button == tea.MouseButtonLeft
}
