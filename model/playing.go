package model

import (
	"context"
	"errors"
	"fmt"
	"strings"

	"cellwire/model/internal/runner"
	"cellwire/patterns"
)

// ParseSpeed reads generations a second, written as patterns.ParseCount takes them, or "max".
func ParseSpeed(text string) (int64, error) {
	if strings.EqualFold(strings.TrimSpace(text), "max") {
		return int64(runner.FullSpeed), nil
	}
	speed, err := patterns.ParseCount(text)
	if err != nil || speed == 0 {
		return 0, fmt.Errorf("%.40q is not a speed; give the generations a second from 1 up, or max", text)
	}
	return speed, nil
}

func (m *model) togglePlay() {
	m.do(func(t *runner.Task) runner.Reply {
		t.Play(!t.Playing())
		return nil
	})
}

func (m *model) step() {
	n := int64(m.times())
	if g, ok := m.surface.(*gridSurface); ok && g.floating != nil {
		g.advanceFloating(n)
		return
	}
	m.travel(func(now int64) int64 { return now + n })
}

func (m *model) stepBack() {
	n := int64(m.times())
	m.travel(func(now int64) int64 { return now - n })
}

// travel goes to the generation that target makes of the present one.
func (m *model) travel(target func(now int64) int64) {
	m.work(func(t *runner.Task) runner.Reply {
		generation, earliest := target(t.Generation()), t.Earliest()
		err := t.GoTo(generation)
		if errors.Is(err, context.Canceled) {
			return func() { m.say("Cancelled; U goes to where it got") }
		}
		if err == nil && generation < earliest {
			return func() { m.sayEarliest(earliest) }
		}
		return m.outcome(err, nil)
	})
}

func (m *model) sayEarliest(generation int64) {
	if generation > m.frame.File.Generation {
		m.say("Last edited at gen %s; u goes further back", grouped(generation))
	} else {
		m.say("Last edited or opened at gen %s", grouped(generation))
	}
}

func (m *model) askGeneration() {
	m.dialog = &prompt{
		m: m, title: "Go to generation", verb: "go", field: newField("", ""),
		note:   "Such as 5000, 1e6 or 2^40; +100 and -100 count from here.",
		accept: m.goToGeneration,
	}
}

func (m *model) goToGeneration(text string) error {
	sign := map[string]int64{"+": 1, "-": -1}[text[:min(1, len(text))]]
	n, err := patterns.ParseCount(text[sign*sign:])
	if err == nil && sign == 0 {
		m.travel(func(int64) int64 { return n })
	} else if err == nil {
		m.travel(func(now int64) int64 { return now + sign*n })
	}
	return err
}

func (m *model) shiftSpeed(notches int) { m.setSpeed(m.frame.Speed.Shifted(notches)) }

func (m *model) setSpeed(speed runner.Speed) {
	m.do(func(t *runner.Task) runner.Reply {
		t.SetSpeed(speed)
		return nil
	})
}

func (m *model) reset() {
	m.work(func(t *runner.Task) runner.Reply {
		if t.Play(false); t.Generation() == t.Earliest() {
			return func() { m.sayEarliest(m.frame.Origin.Generation()) }
		}
		return m.outcome(t.GoTo(t.Earliest()), nil)
	})
}
