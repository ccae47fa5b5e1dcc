package legend

import (
	"fmt"
	"image/color"
	"slices"

	"github.com/lucasb-eyer/go-colorful"

	"cellwire/engine"
	"cellwire/patterns/palette"
)

// seeThrough names every colour that is more transparent than not.
const seeThrough = "clear"

// Colour names a picture's symbol, as #rrggbb.
func Colour(c color.NRGBA) string {
	if c.A < 0x80 {
		return seeThrough
	}
	return fmt.Sprintf("#%02x%02x%02x", c.R, c.G, c.B)
}

var ourCircuitColours = []string{palette.Head, palette.Tail, palette.Wire}

// backgroundColour is the commonest, unless the colours tell otherwise. It is "" for a picture that is full.
func (s *Sheet) backgroundColour(found survey) string {
	ranked := found.ranked()
	for _, symbol := range ranked {
		if name := s.name(symbol); name == seeThrough || name == palette.Background {
			return string(symbol)
		}
	}
	// In a dense circuit, there may be more wire than room.
	candidates := slices.DeleteFunc(ranked, func(symbol rune) bool {
		isOurs := s.name(symbol) == palette.Alive || slices.Contains(ourCircuitColours, s.name(symbol))
		return isOurs || len(found.counts) > 2 && !s.isPlain(symbol)
	})
	return string(candidates[:min(1, len(candidates))])
}

func (s *Sheet) isPlain(symbol rune) bool { return s.looksLike(symbol) == engine.Empty }

// looksLike gives Head for a blue, Tail for a red and Wire for a yellow, and Empty for any other symbol.
func (s *Sheet) looksLike(symbol rune) engine.State {
	c, err := colorful.Hex(s.name(symbol))
	if err != nil || s.Kind != Picture {
		return engine.Empty
	}
	switch hue, saturation, value := c.Hsv(); {
	case saturation < 0.4 || value < 0.4:
		return engine.Empty
	case hue < 15 || hue > 340:
		return engine.Tail
	case hue > 40 && hue < 70:
		return engine.Wire
	case hue > 195 && hue < 260:
		return engine.Head
	}
	return engine.Empty
}

// colourDialect takes two colours for Life, and blue, red and yellow for a circuit.
func (s *Sheet) colourDialect(found survey) (d dialect, isClear bool) {
	if len(found.counts) == 0 {
		return dialect{}, false
	}
	empty := s.backgroundColour(found)
	live := found.without(empty).ranked()
	if len(live) == 0 {
		return s.dialectOf(engine.Life, empty, ""), true
	}
	isOurCircuit := slices.Contains(ourCircuitColours, s.name(live[0]))
	if len(live) == 1 && !isOurCircuit {
		return s.dialectOf(engine.Life, empty, string(live)), true
	}
	alphabet := []string{engine.Empty: empty, engine.Wire: ""}
	for _, symbol := range live {
		state := s.looksLike(symbol)
		if state == engine.Empty || alphabet[state] != "" {
			return dialect{}, false
		}
		alphabet[state] = string(symbol)
	}
	return s.dialectOf(engine.WireWorld, alphabet...), alphabet[engine.Wire] != "" || isOurCircuit
}
