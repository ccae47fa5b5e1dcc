package headless

import (
	"fmt"
	"io"
	"os"
	"strings"
	"time"

	"github.com/charmbracelet/x/term"
)

const (
	// barDelay spares quick work a flash of the bar.
	barDelay    = time.Second
	barInterval = time.Second / 10
	barWidth    = 30
	// barLineWidth covers the bar with its label and its percentage.
	barLineWidth = 60
)

// progressBar redraws one line of a terminal. It gives up no work for a failure to do so.
type progressBar struct {
	terminal io.Writer
	label    string
	now      func() time.Time
	due      time.Time
	shown    bool
}

// newProgressBar gives one that shows nothing unless w is a terminal.
func newProgressBar(w io.Writer, label string) *progressBar {
	if !isTerminal(w) {
		w = io.Discard
	}
	return &progressBar{terminal: w, label: label, now: time.Now, due: time.Now().Add(barDelay)}
}

func isTerminal(w io.Writer) bool {
	file, isFile := w.(*os.File)
	return isFile && term.IsTerminal(file.Fd())
}

// show takes the part that is done, from 0 to 1, and passes over anything else.
func (b *progressBar) show(part float64) {
	known := part >= 0 && part <= 1
	if !known || b.now().Before(b.due) {
		return
	}
	b.due = b.now().Add(barInterval)
	b.shown = true
	filled := strings.Repeat("#", int(barWidth*part))
	_, _ = fmt.Fprintf(b.terminal, "\r%s [%-*s] %3.0f%%", b.label, barWidth, filled, 100*part)
}

func (b *progressBar) clear() {
	if b.shown {
		_, _ = fmt.Fprintf(b.terminal, "\r%*s\r", barLineWidth, "")
	}
}
