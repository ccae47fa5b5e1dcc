package runner

import (
	"fmt"
	"math"
	"slices"
	"strings"

	"cellwire/patterns"
)

// Speed is in strides a second. Unless the user says otherwise, a stride is one generation.
type Speed int64

const (
	// DefaultSpeed is slow enough to follow a glider.
	DefaultSpeed Speed = 10
	// FullSpeed is as fast as it goes.
	FullSpeed Speed = math.MaxInt64
)

var speeds = []Speed{1, 2, 5, DefaultSpeed, 20, 60, 200, 1e3, 1e4, 1e5, 1e6, FullSpeed}

// ParseSpeed reads a count as patterns.ParseCount does, or "max".
func ParseSpeed(text string) (Speed, error) {
	if strings.EqualFold(strings.TrimSpace(text), "max") {
		return FullSpeed, nil
	}
	speed, err := patterns.ParseCount(text)
	if err != nil || speed == 0 {
		return 0, fmt.Errorf("%.40q is not a speed; give the generations a second from 1 up, or max", text)
	}
	return Speed(speed), nil
}

// ParseStride reads a count of generations.
func ParseStride(text string) (int64, error) {
	stride, err := patterns.ParseCount(text)
	if err != nil || stride == 0 || stride > maxLeap {
		return 0, fmt.Errorf("%.40q is not a stride; give the generations of a step, from 1 to 2^40", text)
	}
	return stride, nil
}

// Shifted is the speed so many notches faster, or slower if that is negative.
func (s Speed) Shifted(notches int) Speed {
	at, exact := slices.BinarySearch(speeds, s)
	if !exact && notches > 0 {
		notches--
	}
	return speeds[max(0, min(len(speeds)-1, at+notches))]
}
