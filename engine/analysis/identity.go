package analysis

import (
	"cmp"
	"fmt"
	"image"
	"math/big"
	"slices"
	"strconv"
	"strings"
)

// Kind is what a pattern is or becomes.
type Kind string

// The kinds. A pattern Settles once all that is left repeats, counting spaceships that have escaped.
// A Puffer moves and leaves something behind that stays. A Rake moves and leaves only spaceships.
const (
	StillLife  Kind = "still-life"
	Oscillator Kind = "oscillator"
	Spaceship  Kind = "spaceship"
	Gun        Kind = "gun"
	Puffer     Kind = "puffer"
	Rake       Kind = "rake"
	Dies       Kind = "dies"
	Settles    Kind = "settles"
	Unknown    Kind = "unknown"
)

// Identity is Identify's report. Fields that do not apply are empty.
type Identity struct {
	Kind   Kind  `json:"kind"`
	Period int64 `json:"period,omitempty"`
	*Displacement
	Apgcode string `json:"apgcode,omitempty"`
	Name    string `json:"name,omitempty"`
	// Lifespan is the generations until it dies, settles or begins its cycle, and Population its cells then.
	Lifespan   *int64   `json:"lifespan,omitempty"`
	Population *big.Int `json:"population,omitempty"`
	*Vitals
	*Anatomy
	// Census counts the objects of ash, or of something periodic that is several. Of what grows, it counts the engines.
	Census []Tally `json:"census,omitempty"`
	// Emits and Leaves are the spaceships and the other objects that are made in each period.
	Emits  []Tally `json:"emits,omitempty"`
	Leaves []Tally `json:"leaves,omitempty"`

	places   places
	placedAt int64
	limit    int64
	reason   string
	cause    error
}

// Cause is the error that left the kind Unknown, engine.ErrMemory or engine.ErrRange, or else nil.
func (id Identity) Cause() error { return id.cause }

// Places tells where the objects of a tally lie, in reading order, so many generations after the board that was given.
func (id Identity) Places(apgcode string) (areas []image.Rectangle, generations int64) {
	byCorner := func(a, b image.Rectangle) int { return inReadingOrder(a.Min, b.Min) }
	return slices.SortedFunc(slices.Values(id.places[apgcode]), byCorner), id.placedAt
}

// Displacement is how far a spaceship, a puffer or a rake moves in one period.
type Displacement struct {
	DX int `json:"dx"`
	DY int `json:"dy"`
}

// Tally counts one kind of object in the ash. Name is empty for one that has none.
type Tally struct {
	Apgcode string `json:"apgcode"`
	Name    string `json:"name"`
	Count   int    `json:"count"`
}

// speed is such as "c/4 diagonal", "2c/5 orthogonal" or "(2,1)c/6 oblique".
func (d Displacement) speed(period int64) string {
	x, y := int64(max(d.DX, -d.DX)), int64(max(d.DY, -d.DY))
	far, near := max(x, y), min(x, y)
	switch near {
	case far:
		return fractionOfLight(far, period) + " diagonal"
	case 0:
		return fractionOfLight(far, period) + " orthogonal"
	}
	return fmt.Sprintf("(%d,%d)c/%d oblique", far, near, period)
}

func fractionOfLight(cells, generations int64) string {
	common := gcd(cells, generations)
	text := "c"
	if cells != common {
		text = strconv.FormatInt(cells/common, 10) + text
	}
	if generations != common {
		text += "/" + strconv.FormatInt(generations/common, 10)
	}
	return text
}

func (id Identity) String() string {
	var text report
	if id.Name != "" {
		text.add("name", "%s", id.Name)
	}
	if kind := id.kindInWords(); kind != "" {
		text.add("kind", "%s", kind)
	}
	if id.Period > 0 && id.Kind != StillLife {
		text.add("period", "%d", id.Period)
	}
	if id.Displacement != nil {
		text.add("moves", "%d,%d", id.DX, id.DY)
		text.add("speed", "%s", id.speed(id.Period))
	}
	if id.Apgcode != "" {
		text.add("apgcode", "%s", id.Apgcode)
	}
	if id.Vitals != nil {
		text.add("mod", "%d", id.Mod)
		text.add("heat", "%.1f", id.Heat)
		text.add("population", "%s", span(id.MinPopulation, id.MaxPopulation))
	}
	if id.Anatomy != nil {
		text.add("rotor", "%d", id.Rotor)
		text.add("stator", "%d", id.Stator)
		text.add("volatility", "%.2f", id.Volatility)
	}
	for _, line := range id.CensusLines() {
		text.WriteString(line.Text + "\n")
	}
	return text.String()
}

// A CensusLine is one of the last lines of an identity's text, each of which counts one kind of object.
type CensusLine struct {
	Text    string
	Apgcode string
}

// CensusLines has the census, and then what is emitted and left.
func (id Identity) CensusLines() (lines []CensusLine) {
	countWidth, nameWidth := 0, 18
	for _, tally := range slices.Concat(id.Census, id.Emits, id.Leaves) {
		countWidth = max(countWidth, len(strconv.Itoa(tally.Count)))
		nameWidth = max(nameWidth, len(tally.Name))
	}
	add := func(label string, tallies []Tally) {
		for _, tally := range tallies {
			var text report
			name := cmp.Or(tally.Name, "(no name)")
			text.add(label, "%*d × %-*s %s", countWidth, tally.Count, nameWidth, name, tally.Apgcode)
			lines = append(lines, CensusLine{Text: strings.TrimSuffix(text.String(), "\n"), Apgcode: tally.Apgcode})
			label = ""
		}
	}
	if id.Kind == Gun || id.Kind == Puffer || id.Kind == Rake {
		add("engine", id.Census)
	} else {
		add("census", id.Census)
	}
	add("emits", id.Emits)
	add("leaves", id.Leaves)
	return lines
}

func span(least, most int) string {
	if least == most {
		return strconv.Itoa(least)
	}
	return fmt.Sprintf("%d to %d", least, most)
}

func (id Identity) kindInWords() string {
	switch {
	case id.Kind == Unknown && id.reason != "":
		return "unknown: " + id.reason
	case id.Kind == Unknown:
		return fmt.Sprintf("unknown: it has not been seen to repeat or settle in %d generations", id.limit)
	case id.Kind == Dies && id.Lifespan != nil:
		return fmt.Sprintf("dies at generation %d", *id.Lifespan)
	case id.Kind == Settles && id.Lifespan != nil:
		return fmt.Sprintf("settles at generation %d with %v cells", *id.Lifespan, id.Population)
	case id.Kind == StillLife:
		return "still life"
	}
	return string(id.Kind)
}
