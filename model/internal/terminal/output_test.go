package terminal

import (
	"io"
	"strings"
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
	q.send(write{data: []byte(frame)})
	if !q.backedUp() {
		t.Fatal("a frame that nobody has read is not backed up")
	}
	got := make([]byte, len(frame))
	_, err := io.ReadFull(terminal, got)
	if err != nil || string(got) != frame {
		t.Fatalf("got %q, %v", got, err)
	}
	<-drained
	if q.backedUp() {
		t.Error("still backed up")
	}
}

func TestOnlyRepeatedStallsSlowTheFrames(t *testing.T) {
	var link pacer
	now := time.Now()
	for _, c := range []struct {
		after, took time.Duration
		pauses      bool
	}{
		{},
		{took: time.Second / 10},
		{took: time.Second / 10, pauses: true},
		{after: time.Second / 10, pauses: true},
		{after: time.Minute, took: time.Millisecond},
	} {
		began := now.Add(c.after)
		now = began.Add(c.took)
		quietUntil := link.sent(5000, began, now)
		if quietUntil.After(now) != c.pauses {
			t.Errorf("%+v is wrong", c)
		}
	}
}

func TestAChangeOfModeIsOutBeforeWriteReturns(t *testing.T) {
	const frame = ansi.CursorHomePosition + "frame"
	var device strings.Builder
	q := newQueue(&device, func() {})
	go q.run()
	for _, text := range []string{frame, ansi.ShowCursor} {
		q.send(write{data: []byte(text)})
	}
	if device.String() != frame+ansi.ShowCursor {
		t.Errorf("got %q", device.String())
	}
}
