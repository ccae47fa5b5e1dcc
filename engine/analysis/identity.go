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
}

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

func (d Displacement) speed(period int64) string {
	x, y := int64(max(d.DX, -d.DX)), int64(max(d.DY, -d.DY))
	far, near := max(x, y), min(x, y)
	if near != 0 && near != far {
		return fmt.Sprintf("(%d,%d)c/%d oblique", far, near, period)
	}
	unlessOne := func(prefix string, n int64) string {
		if n /= gcd(far, period); n == 1 {
			return ""
		}
		return prefix + strconv.FormatInt(n, 10)
	}
	return unlessOne("", far) + "c" + unlessOne("/", period) + map[bool]string{true: " diagonal", false: " orthogonal"}[near == far]
}

func (id Identity) String() string {
	var text report
	if id.Name != "" {
		text.add("name", "%s", id.Name)
	}
	switch id.Kind {
	case Unknown:
		text.add("kind", "unknown: %s", cmp.Or(id.reason, fmt.Sprintf("it has not been seen to repeat or settle in %d generations", id.limit)))
	case Dies:
		text.add("kind", "dies at generation %d", *id.Lifespan)
	case Settles:
		text.add("kind", "settles at generation %d with %v cells", *id.Lifespan, id.Population)
	case StillLife:
		text.add("kind", "still life")
	case Oscillator, Spaceship, Gun:
		text.add("kind", "%s", id.Kind)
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
		text.add(label, "%*d × %-18s %s", len(strconv.Itoa(id.Census[0].Count)), tally.Count, cmp.Or(tally.Name, "(no name)"), tally.Apgcode)
		label = ""
	}
	return text.String()
}
