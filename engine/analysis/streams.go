package analysis

import (
	"context"
	"errors"
	"slices"
	"strings"

	"cellwire/engine"
)

const (
	// shortestClock lets a head and its tail leave a cell before the next comes.
	shortestClock = 3
	// The search for the fastest clock goes this far, or to twice the circuit's own, but never past longestTried.
	usualLongestClock = 64
	longestTried      = 256
)

// ErrNoStream means that the fastest clock was asked of a circuit that no stream is expected of.
var ErrNoStream = errors.New("the fastest clock is that of the streams, and none is expected")

// Stream is what a probe saw while the sends played, a bit for each tick of the clock.
type Stream struct {
	Probe string `json:"probe"`
	From  int64  `json:"from"`
	Want  string `json:"want"`
	Got   string `json:"got"`
	OK    bool   `json:"ok"`

	// firstHead is the generation of the first head that the probe held, or never.
	firstHead int64
}

func (c checker) checkStreams(ctx context.Context, table *TruthTable) (err error) {
	streams := c.streams()
	if len(streams) == 0 && c.Fastest {
		return ErrNoStream
	}
	if len(streams) == 0 {
		return nil
	}
	clock := c.Stimulus.Period()
	table.sent, err = c.send(ctx, clock, endOf(streams, clock))
	if err != nil {
		return err
	}
	for _, e := range streams {
		table.Streams = append(table.Streams, c.read(table.sent, e, e.from, clock))
	}
	if c.Fastest {
		fastest, err := c.fastestClock(ctx, table.Streams)
		table.FastestClock = &fastest
		return err
	}
	return nil
}

// endOf is the generation after the last bit of some streams.
func endOf(streams []Expectation, clock int64) (end int64) {
	for _, e := range streams {
		end = max(end, e.from+int64(len(e.bits))*clock)
	}
	return end
}

// send plays the sends at a clock, and records the signals before a generation.
func (c checker) send(ctx context.Context, clock, end int64) (sent recording, err error) {
	if end > longestRun {
		return sent, errors.New("a stream ends past the limit of 10,000,000 generations")
	}
	c.Stimulus.Clock = clock
	run := c.Stimulus.Start(c.Primed(), c.Engine)
	for ; sent.length < end; sent.length++ {
		for i, s := range c.Signals {
			if run.At(s) == engine.Head {
				sent.pulses = append(sent.pulses, pulse{generation: sent.length, signal: i})
			}
		}
		if sent.length%lookEvery == 0 {
			c.report(float64(sent.length) / float64(end))
		}
		if err := c.checkRoom(sent); err != nil {
			return sent, err
		}
		if err := run.Advance(ctx, 1); err != nil {
			return sent, err
		}
	}
	return sent, nil
}

func (c checker) checkRoom(r recording) error {
	const bytesPerPulse = 32 // With the spare room of a growing slice.
	if c.Engine.Memory > 0 && int64(len(r.pulses))*bytesPerPulse > c.Engine.Memory {
		return engine.ErrMemory
	}
	return nil
}

// read gives the bits of an expectation's probe from a generation on.
func (c checker) read(sent recording, e Expectation, from, clock int64) Stream {
	stream := Stream{Probe: e.probes[0], From: from, Want: e.bits, firstHead: never}
	probe := FindSignal(c.Signals, stream.Probe)
	got := []byte(strings.Repeat("0", len(e.bits)))
	for _, p := range sent.pulses {
		if p.signal != probe {
			continue
		}
		stream.firstHead = min(stream.firstHead, p.generation)
		if bit := (p.generation - from) / clock; p.generation >= from && bit < int64(len(got)) {
			got[bit] = '1'
		}
	}
	stream.Got = string(got)
	stream.OK = stream.Got == stream.Want
	return stream
}

// fastestClock gives the shortest at which all streams hold, or 0.
func (c checker) fastestClock(ctx context.Context, stated []Stream) (int64, error) {
	streams := c.streams()
	own := c.Stimulus.Period()
	for clock := int64(shortestClock); clock <= min(max(usualLongestClock, 2*own), longestTried); clock++ {
		sent, err := c.send(ctx, clock, endOf(streams, clock)+own)
		if err != nil {
			return 0, err
		}
		holds := true
		for i, e := range streams {
			holds = holds && (c.read(sent, e, e.from, clock).OK || c.read(sent, e, stated[i].latency(own), clock).OK)
		}
		if holds {
			return clock, nil
		}
	}
	if !slices.ContainsFunc(stated, func(s Stream) bool { return !s.OK }) {
		return own, nil
	}
	return 0, nil
}

// latency is when bit 0 arrives, or would if it were 1.
// From may be up to a clock earlier, which a faster clock has no room for.
func (s Stream) latency(clock int64) int64 {
	firstOne := int64(strings.IndexByte(s.Want, '1'))
	arrival := s.firstHead - firstOne*clock
	if firstOne < 0 || arrival < s.From || arrival >= s.From+clock {
		return s.From
	}
	return arrival
}
