// Package noquery keeps Bubble Tea from asking the terminal for its background
// colour at start-up, and waiting five seconds for an answer that may not come.
//
// Packages initialise in the order of their paths, once their imports have.
// So this one must import nothing but Lip Gloss, and the module's path must
// sort before github.com.
package noquery

import "github.com/charmbracelet/lipgloss"

func init() { lipgloss.SetHasDarkBackground(true) }
