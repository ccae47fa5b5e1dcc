package terminal

import (
	"slices"
	"strings"
	"testing"
	"time"

	tea "github.com/charmbracelet/bubbletea"
)

// split gives what each read hands over, and the messages sent beside it.
func split(input string) (reads []string, messages []tea.Msg) {
	device := strings.NewReader(input)
	s := &splitter{
		device: device,
		pastes: new(pastes),
		ready:  func(time.Duration) bool { return device.Len() > 0 },
		send:   func(msg tea.Msg) { messages = append(messages, msg) },
	}
	// Like Bubble Tea, read only while the device has more.
	for buffer := make([]byte, 256); device.Len() > 0; {
		if n, _ := s.Read(buffer); n > 0 {
			reads = append(reads, string(buffer[:n]))
		}
	}
	for _, text := range s.pastes.texts {
		messages = append(messages, text)
	}
	return reads, messages
}

func TestReadsAreWholeSequencesAndRunes(t *testing.T) {
	for _, want := range [][]string{
		{"j", "é", "\x1b[A", "\x1bOB", "\x1b[1;2C", "●"},
		{"\x1b", "\x1b[<32;10;5M", "\x1b[M !!", "\x1bq", "\x1b]", "x", "y"},
		{"\x1b\x1b"},
		{"\x1b["},
		slices.Repeat([]string{"\x1b[<32;100;50M"}, 1000),
	} {
		if got, _ := split(strings.Join(want, "")); !slices.Equal(got, want) {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}

func TestATornSequenceGivesNoKeys(t *testing.T) {
	if got, _ := split("\x1b[<32;1\x1b[A\x1b[<0;"); !slices.Equal(got, []string{"\x1b[A"}) {
		t.Errorf("got %q", got)
	}
}

func TestTheBackgroundReportIsNoKey(t *testing.T) {
	reads, messages := split("\x1b]11;rgb:ffff/ffff/eeee\x1b\\j\x1b]11;rgb:10/10/20\a")
	if !slices.Equal(reads, []string{"j"}) || !slices.Equal(messages, []tea.Msg{BackgroundMsg{false}, BackgroundMsg{true}}) {
		t.Errorf("got %q and %v", reads, messages)
	}
}

func TestAPasteIsCollectedWholeAndKeepsItsPlace(t *testing.T) {
	text := strings.Repeat("q\x1b[A\r", 100_000)
	reads, messages := split("j" + pasteStart + text + pasteEnd + "k" + pasteStart + "x" + pasteEnd)
	if got := strings.Join(reads, ""); got != "j"+pasteStart+pasteEnd+"k"+pasteStart+pasteEnd || !slices.Equal(messages, []tea.Msg{text, "x"}) {
		t.Errorf("got %q and %d pastes", got, len(messages))
	}
}
