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
		lookahead: lookahead{device: device, ready: func(time.Duration) bool { return device.Len() > 0 }},
		pastes:    new(pastes),
		send:      func(msg tea.Msg) { messages = append(messages, msg) },
	}
	// Like Bubble Tea, read only while the device has more.
	buffer := make([]byte, 256)
	for device.Len() > 0 {
		n, _ := s.Read(buffer)
		if n > 0 {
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
		{"\x1b[\r"},
		{"\x1bO"},
		{"\x1bé", "\xe2\x97"},
		slices.Repeat([]string{"\x1b[<32;100;50M"}, 1000),
	} {
		if got, _ := split(strings.Join(want, "")); !slices.Equal(got, want) {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}

func TestATornSequenceGivesNoKeys(t *testing.T) {
	const up = "\x1b[A"
	endless := "\x1b[" + strings.Repeat("1", maxSequence-len("\x1b["))
	for _, input := range []string{"\x1b[<32;1" + up + "\x1b[<0;", up + "\x1b[M !", endless + up, up + "\x1b]11;rg"} {
		if got, messages := split(input); !slices.Equal(got, []string{up}) || messages != nil {
			t.Errorf("%q gives %q and %v", input, got, messages)
		}
	}
}

func TestTheBackgroundReportIsNoKey(t *testing.T) {
	reads, messages := split("\x1b]11;rgb:ffff/ffff/eeee\x1b\\j\x1b]11;rgb:10/10/20\a")
	want := []tea.Msg{BackgroundMsg{Dark: false}, BackgroundMsg{Dark: true}}
	if !slices.Equal(reads, []string{"j"}) || !slices.Equal(messages, want) {
		t.Errorf("got %q and %v", reads, messages)
	}
}

func TestAPasteIsCollectedWholeAndKeepsItsPlace(t *testing.T) {
	text := strings.Repeat("q\x1b[A\r", 100_000)
	reads, messages := split("j" + pasteStart + text + pasteEnd + "k" + pasteStart + "x" + pasteEnd)
	got := strings.Join(reads, "")
	if got != "j"+emptyPaste+"k"+emptyPaste || !slices.Equal(messages, []tea.Msg{text, "x"}) {
		t.Errorf("got %q and %d pastes", got, len(messages))
	}
}

func TestTheEndOfAPasteIsFoundWhereverAReadCutsIt(t *testing.T) {
	for length := range 2 * pastePiece {
		text := strings.Repeat("o", length)
		reads, messages := split(pasteStart + text + pasteEnd + "k")
		if strings.Join(reads, "") != emptyPaste+"k" || !slices.Equal(messages, []tea.Msg{text}) {
			t.Fatalf("%d bytes give %q and %q", length, reads, messages)
		}
	}
}

func TestAPasteWithoutAnEndIsStillAPaste(t *testing.T) {
	reads, messages := split(pasteStart + "qq")
	if !slices.Equal(reads, []string{emptyPaste}) || !slices.Equal(messages, []tea.Msg{"qq"}) {
		t.Errorf("got %q and %q", reads, messages)
	}
}
