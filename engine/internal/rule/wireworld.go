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
		head:  {Name: "head", Colour: opaque(0x4d, 0xa3, 0xff)},
		tail:  {Name: "tail", Colour: opaque(0xff, 0x5f, 0x5f)},
		wire:  {Name: "wire", Colour: opaque(0xf2, 0xc2, 0x30)},
	},
	Ink: wire,
}

func parseWireWorld(text string) (Rule, error) {
	if !strings.EqualFold(text, wireWorld{}.String()) {
		return Rule{}, errForeign
	}
	return WireWorld, nil
}

func (wireWorld) String() string { return "WireWorld" }

func (wireWorld) States() *States { return wireWorldStates }

func (wireWorld) Neighbourhood() []image.Point { return moore }

func (wireWorld) Next(state uint8, heads int) uint8 {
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

func (wireWorld) Kernel() (kernel.Rule, error) { return kernel.Rule{WireWorld: true}, nil }
