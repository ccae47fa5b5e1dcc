package analysis

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"
)

const (
	defaultClock = 6
	maxClock     = 1_000_000
	maxBits      = 10_000
	never        = math.MaxInt64
)

// Stimulus is the electrons that are put into a circuit while it runs.
type Stimulus struct {
	// Clock is the generations that a bit takes. Zero means 6.
	Clock  int64
	Sends  []Send
	Pulses []Pulse
}

// Send puts a head on an input at generation i × Clock, for each bit i that is 1.
type Send struct {
	Input Signal
	// Bits has the digits 0 and 1, the earliest first.
	Bits string
}

// Pulse puts one head on a signal.
type Pulse struct {
	Signal     Signal
	Generation int64
}

// Period is the Clock, or its default.
func (s Stimulus) Period() int64 {
	if s.Clock <= 0 {
		return defaultClock
	}
	return s.Clock
}

// ParseClock reads the generations that a bit takes.
func ParseClock(text string) (int64, error) {
	clock, err := strconv.ParseInt(strings.TrimSpace(text), 10, 64)
	if err != nil || clock < 1 || clock > maxClock {
		return 0, fmt.Errorf("a clock is the generations a bit, from 1 to 1,000,000, and not %.20q", text)
	}
	return clock, nil
}

// ParseSend reads a line such as "A 1011". Spaces and underscores may group the bits.
func ParseSend(text string, signals []Signal) (Send, error) {
	words := strings.Fields(strings.Replace(text, "=", " ", 1))
	if len(words) < 2 {
		return Send{}, errors.New("write it as an input and its bits, such as A 1011")
	}
	input, inputErr := findRole(signals, Input, words[0])
	bits, bitsErr := parseBits(strings.Join(words[1:], ""))
	return Send{Input: input, Bits: bits}, cmp.Or(inputErr, bitsErr)
}

func parseBits(text string) (string, error) {
	bits := strings.ReplaceAll(strings.Join(strings.Fields(text), ""), "_", "")
	switch {
	case bits == "" || strings.Trim(bits, "01") != "":
		return "", fmt.Errorf("bits are 0 and 1, such as 1011, and not %.20q", text)
	case len(bits) > maxBits:
		return "", errors.New("it is past the limit of 10,000 bits")
	}
	return bits, nil
}

// due gives the signals that get a head at a generation.
func (s Stimulus) due(generation int64) (signals []Signal) {
	bit, onTick := generation/s.Period(), generation%s.Period() == 0
	for _, send := range s.Sends {
		if onTick && bit < int64(len(send.Bits)) && send.Bits[bit] == '1' {
			signals = append(signals, send.Input)
		}
	}
	for _, pulse := range s.Pulses {
		if pulse.Generation == generation {
			signals = append(signals, pulse.Signal)
		}
	}
	return signals
}

// after is the next generation at which any is due, or never.
func (s Stimulus) after(generation int64) int64 {
	generations := []int64{never}
	nextBit := generation/s.Period() + 1
	for _, send := range s.Sends {
		rest := send.Bits[min(nextBit, int64(len(send.Bits))):]
		if zeros := strings.IndexByte(rest, '1'); zeros >= 0 {
			generations = append(generations, (nextBit+int64(zeros))*s.Period())
		}
	}
	for _, pulse := range s.Pulses {
		if pulse.Generation > generation {
			generations = append(generations, pulse.Generation)
		}
	}
	return slices.Min(generations)
}
