package canvas

import (
	"cellwire/engine"
	"cellwire/model/internal/ui"
	"cellwire/patterns/paint"
)

// Colouring is what gives the cells their colours.
type Colouring struct {
	By paint.Colouring
	// Past holds the boards that were shown before, the latest first.
	Past []engine.Board
}

// drawLegend shows what the colours of age or heat mean, at the bottom right.
func (s *Screen) drawLegend(rule engine.Rule, by paint.Colouring) {
	least, most := " old ", " new "
	switch by {
	case paint.ByState:
		return
	case paint.ByHeat:
		least, most = " still ", " busy "
	}
	const tones = int(paint.FullTone) + 1
	x, y := s.size.X-len(least)-tones-len(most), s.size.Y-1
	s.Write(x, y, least, ui.Muted)
	st := s.styleWith(rule, by)
	for tone := range tones {
		swatch := st.of(dot{state: 1, layer: onBoard, fading: paint.FullTone - paint.Tone(tone)})
		if !st.countsTones {
			swatch.glyph = '█'
		}
		s.put(x+len(least)+tone, y, swatch.glyph, swatch.ink)
	}
	s.Write(s.size.X-len(most), y, most, ui.Muted)
}
