package terminal

import (
	"io"
	"testing"
	"time"

	"github.com/charmbracelet/x/ansi"
)

func TestAFrameNeverWaitsAndItsDrainingIsAnnounced(t *testing.T) {
	const frame = ansi.CursorHomePosition + "frame"
	terminal, device := io.Pipe()
	drained := make(chan struct{})
	q := newQueue(device, func() { close(drained) })
	go q.run()
	if _, err := q.Write([]byte(frame)); err != nil || !q.backedUp() {
		t.Fatalf("a frame that nobody has read is not backed up: %v", err)
	}
	got := make([]byte, len(frame))
	if _, err := io.ReadFull(terminal, got); err != nil || string(got) != frame {
		t.Fatalf("got %q, %v", got, err)
	}
	if <-drained; q.backedUp() {
		t.Error("still backed up")
	}
}

func TestOnlyRepeatedStallsSlowTheFrames(t *testing.T) {
	var link pacer
	now := time.Now()
	for _, c := range []struct {
		after, took time.Duration
		pauses      bool
	}{{0, 0, false}, {0, time.Second / 10, false}, {0, time.Second / 10, true}, {time.Second / 10, 0, true}, {time.Minute, time.Millisecond, false}} {
		began := now.Add(c.after)
		if now = began.Add(c.took); link.sent(5000, began, now).After(now) != c.pauses {
			t.Errorf("%+v is wrong", c)
		}
	}
}
