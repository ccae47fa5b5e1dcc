// Package palette holds the colours that the editor shares with exported pictures.
package palette

// The chief colours of the Dark theme, as #rrggbb.
const (
	Background = "#14161b"
	Faint      = "#4b5263"
	Alive      = "#6ee7a0"
	Head       = "#4da3ff"
	Tail       = "#ff5f5f"
	Wire       = "#f2c230"
)
