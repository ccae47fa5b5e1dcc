package analysis

import (
	"fmt"
	"image"
	"slices"
	"strings"

	"cellwire/engine/internal/formula"
)

// Role is what a Signal is for.
type Role string

// An Input is where an electron is sent from, and a Probe where one is looked for.
const (
	Input Role = "input"
	Probe Role = "probe"
)

// Signal is a named cell or node of a circuit.
type Signal struct {
	Role Role
	Name string
	At   image.Point
	// A probe that is Windowed counts only a head from generation First to Last.
	Windowed    bool
	First, Last int64
	// Node names its node on a graph, where At means nothing.
	Node string
}

// FindSignal is the index of the signal that has a name, or -1.
func FindSignal(signals []Signal, name string) int {
	return slices.IndexFunc(signals, func(s Signal) bool { return s.Name == name })
}

const maxNameLength = 40

// CheckName says why a text cannot name a signal, if it cannot.
func CheckName(name string) error {
	onlyLetters := strings.TrimLeftFunc(name, formula.IsNameLetter) == ""
	isConstant := name == "0" || name == "1"
	if name == "" || len(name) > maxNameLength || isConstant || !onlyLetters {
		const advice = "use up to 40 letters, digits, dashes, dots and underscores"
		return fmt.Errorf("%.40q is no name; %s", name, advice)
	}
	return nil
}

// findRole is the signal that has a name, which must have a role too.
func findRole(signals []Signal, role Role, name string) (Signal, error) {
	i := FindSignal(signals, name)
	if i < 0 || signals[i].Role != role {
		return Signal{}, fmt.Errorf("there is no %s named %.40q", role, name)
	}
	return signals[i], nil
}

func withRole(signals []Signal, role Role) []Signal {
	return slices.DeleteFunc(slices.Clone(signals), func(s Signal) bool { return s.Role != role })
}

func isAmong(signals []Signal) func(name string) bool {
	return func(name string) bool { return FindSignal(signals, name) >= 0 }
}
