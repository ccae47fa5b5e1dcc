package model

import (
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
	m.work(func(t *runner.Task) runner.Reply {
		t.Play(false)
		return m.outcome(t.Advance(n), nil)
	})
}

func (m *model) shiftSpeed(notches int) { m.setSpeed(m.frame.Speed.Shifted(notches)) }

func (m *model) setSpeed(speed runner.Speed) {
	m.do(func(t *runner.Task) runner.Reply {
		t.SetSpeed(speed)
		return nil
	})
}

func (m *model) reset() {
	m.do(func(t *runner.Task) runner.Reply {
		t.Play(false)
		if !t.Reset() {
			return func() { m.say("This is the pattern as last edited") }
		}
		return nil
	})
}
