package analysis

import (
	"cmp"
	"fmt"
	"math/big"
	"strconv"
)

// Kind is what a pattern is or becomes.
type Kind string

// The kinds. A pattern Settles once all that is left repeats, counting spaceships that have escaped.
const (
	StillLife  Kind = "still-life"
	Oscillator Kind = "oscillator"
	Spaceship  Kind = "spaceship"
	Gun        Kind = "gun"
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
	Census     []Tally  `json:"census,omitempty"`

	limit  int64
	reason string
	cause  error
}

// Cause is the error that left the kind Unknown, engine.ErrMemory or engine.ErrRange, or else nil.
func (id Identity) Cause() error { return id.cause }

// Displacement is how far a spaceship moves in one period.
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
	label := "census"
	for _, tally := range id.Census {
		// The first count is the largest.
		width := len(strconv.Itoa(id.Census[0].Count))
		text.add(label, "%*d × %-18s %s", width, tally.Count, cmp.Or(tally.Name, "(no name)"), tally.Apgcode)
		label = ""
	}
	return text.String()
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
