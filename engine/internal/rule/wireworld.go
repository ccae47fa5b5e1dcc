package rule

import (
	"image"
	"strings"

	"cellwire/engine/internal/kernel"
)

// WireWorld is the one rule of its family.
var WireWorld = from(wireWorld{})

type wireWorld struct{}

const (
	empty uint8 = iota
	head
	tail
	wire
)

var wireWorldStates = &States{
	Looks: []Look{
		empty: {Name: "empty", Colour: background},
		head:  {Name: "head", Colour: rgb(0x4da3ff)},
		tail:  {Name: "tail", Colour: rgb(0xff5f5f)},
		wire:  {Name: "wire", Colour: rgb(0xf2c230)},
	},
	Ink:       wire,
	numbering: WireWorldFamily,
}

func parseWireWorld(text string) (Definition, error) {
	if !strings.EqualFold(text, wireWorld{}.String()) {
		return nil, errForeign
	}
	return wireWorld{}, nil
}

func (wireWorld) String() string { return "WireWorld" }

func (wireWorld) States() *States { return wireWorldStates }

func (wireWorld) Neighbourhood() []image.Point { return moore.offsets() }

func (wireWorld) Traits() Traits { return Traits{Family: WireWorldFamily, Reach: 1} }

func (wireWorld) Keeps(s Symmetry) bool { return s.move(moore) == moore }

func (wireWorld) Next(state uint8, heads, _ int) uint8 {
	switch {
	case state == empty:
		return empty
	case state == head:
		return tail
	case state == wire && (heads == 1 || heads == 2):
		return head
	}
	return wire
}

func (wireWorld) compile() Program { return Program{Kernel: kernel.New(kernel.Rule{WireWorld: true})} }
