package ui

import (
	"strings"
	"unicode/utf8"

	"github.com/charmbracelet/x/ansi"
)

// standIns holds the glyphs that each ASCII character stands for.
var standIns = map[byte]string{
	'-':  "─╌·–┄▔",
	'|':  "│╎┊▌╵║▏▕",
	'+':  "╭╮╰╯┌┐└┘┤├┴┬╔╗╚╝",
	'=':  "━═",
	'#':  "┃┏┓┗┛█▆",
	'>':  "▶→›▸⇒",
	'<':  "←‹⇐",
	'^':  "↑⇑",
	'v':  "↓⇓",
	'/':  "╱",
	'\\': "╲",
	'*':  "•●",
	'x':  "×✗",
	'.':  "∙░…",
	'_':  "▁",
	':':  "▓▒",
	'~':  "±",
	'o':  "○◆◇°",
	'"':  "‖“”",
}

func standInFor(glyph rune) string {
	for standIn, glyphs := range standIns {
		if strings.ContainsRune(glyphs, glyph) {
			return string(standIn)
		}
	}
	return strings.Repeat("?", ansi.StringWidth(string(glyph)))
}

// ToASCII replaces each other glyph by ASCII of the same width.
func ToASCII(text string) string {
	known := map[rune]string{}
	var out strings.Builder
	for _, glyph := range text {
		if glyph < utf8.RuneSelf {
			out.WriteByte(byte(glyph))
			continue
		}
		standIn, seen := known[glyph]
		if !seen {
			standIn = standInFor(glyph)
			known[glyph] = standIn
		}
		out.WriteString(standIn)
	}
	return out.String()
}
