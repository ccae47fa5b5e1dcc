package rule

// The states of Investigator above 1 are tools, by what they do to their neighbours and whether those see them alive.
var investigatorLooks = []Look{
	{Name: "dead", Colour: background},
	{Name: "alive", Colour: rgb(0x00ec5b)},
	{Name: "live killer", Colour: rgb(0x00c0fe)},
	{Name: "dead killer", Colour: rgb(0xfe0000), Trace: true},
	{Name: "always alive", Colour: rgb(0xfefefe)},
	{Name: "always dead", Colour: rgb(0x4b4b4b), Trace: true},
	{Name: "flashing killer on", Colour: rgb(0xef29fe)},
	{Name: "flashing killer off", Colour: rgb(0x400080), Trace: true},
	{Name: "live breeder", Colour: rgb(0xfee600)},
	{Name: "dead breeder", Colour: rgb(0x968000), Trace: true},
	{Name: "flashing on", Colour: rgb(0x82c800)},
	{Name: "flashing off", Colour: rgb(0x007828), Trace: true},
	{Name: "flashing breeder on", Colour: rgb(0xfe8c00)},
	{Name: "flashing breeder off", Colour: rgb(0x8c4600), Trace: true},
	{Name: "toggler", Colour: rgb(0x0000fe), Trace: true},
	{Name: "catalyst", Colour: rgb(0xc0c0c0)},
	{Name: "killing catalyst", Colour: rgb(0x808080)},
	{Name: "alive to the dead", Colour: rgb(0xfe708c), Trace: true},
	{Name: "alive to the living", Colour: rgb(0xae00a8), Trace: true},
	{Name: "flashing to the dead", Colour: rgb(0x00987f), Trace: true},
	{Name: "flashing to the living", Colour: rgb(0x00493b), Trace: true},
}

var (
	killers   = setOf(2, 3, 6, 7, 14, 16)
	breeders  = setOf(8, 9, 12, 13, 14)
	catalysts = setOf(15, 16)
	seenAlive = setOf(1, 2, 4, 6, 8, 10, 12, 15, 16)
	// Each of these swaps with the state after it, in every generation.
	flashing = setOf(6, 10, 12, 19)
)

// investigatorLive is the states that a cell in some state sees as alive.
func investigatorLive(state uint8) stateSet {
	if state == dead {
		return seenAlive | setOf(17, 19)
	}
	return seenAlive | setOf(18, 20)
}

func investigatorNext(state uint8, near stateSet, lives bool) uint8 {
	switch {
	case flashing.has(state):
		return state + 1
	case state > alive && flashing.has(state-1):
		return state - 1
	case state > alive:
		return state
	case state == alive && near&killers != 0:
		return dead
	case state == dead && near&breeders != 0:
		return alive
	case state == dead && near&catalysts != 0 && !near.has(alive):
		return dead
	case lives:
		return alive
	}
	return dead
}
