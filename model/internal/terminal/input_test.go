package terminal

import (
	"slices"
	"strings"
	"testing"
	"time"

	tea "github.com/charmbracelet/bubbletea"
)

// link is a device whose input comes in packets, each later than Esc is waited for.
type link struct{ packets []string }

func (l *link) Read(p []byte) (int, error) {
	if l.packets[0] == "" {
		l.packets = l.packets[1:]
	}
	n := copy(p, l.packets[0])
	l.packets[0] = l.packets[0][n:]
	return n, nil
}

func (l *link) ready(wait time.Duration) bool {
	return l.packets[0] != "" || len(l.packets) > 1 && wait > escapeWait
}

// split gives what each read hands over, and the messages sent beside it.
func split(packets ...string) (reads []string, messages []tea.Msg) {
	device := &link{packets: slices.Clone(packets)}
	s := &splitter{
		lookahead: lookahead{device: device, ready: device.ready},
		pastes:    new(pastes),
		hear:      func(answer string) { messages = append(messages, answer) },
		send: func(msg tea.Msg) {
			if msg != (crowdMsg{}) {
				messages = append(messages, msg)
			}
		},
	}
	// Like Bubble Tea, read only while the device has more.
	buffer := make([]byte, 256)
	for device.ready(time.Hour) {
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

func TestKeysAndTheMouseAreHandedOverAsTheyCame(t *testing.T) {
	for _, input := range []string{
		"jé\x1b[A\x1bOB\x1b[1;2C●\x1b[[A", "\x1b[<32;10;5M\x1b[M !!\x1bq\x1b]xy",
		"\x1b", "\x1b[", "\x1b[\r", "\x1bO", "\x1bé\xe2\x97", "\x1bPlN", "\x1bXY\r",
	} {
		if got, _ := split(input); strings.Join(got, "") != input {
			t.Errorf("%q gives %q", input, got)
		}
	}
}

func TestNoReadEndsWithinASequenceOrARune(t *testing.T) {
	for _, unit := range []string{"\x1b[<32;100;50M", "●", "\x1b[A", "\x1bq"} {
		for padding := range maxToken {
			input := strings.Repeat("\t", padding) + strings.Repeat(unit, 200)
			reads, _ := split(input)
			for _, read := range reads {
				if rest := strings.ReplaceAll(read, unit, ""); strings.Trim(rest, "\t") != "" {
					t.Fatalf("a read is %q", read)
				}
			}
			if strings.Join(reads, "") != input {
				t.Fatalf("%q after %d tabs gives %q", unit, padding, reads)
			}
		}
	}
}

func TestNoUnknownSequenceGivesKeys(t *testing.T) {
	for name, sequence := range map[string]string{
		"the Linux console's, unassigned": "\x1b[[Z",
		"rxvt's shift+delete":             "\x1b[3$",
		"rxvt's ctrl+up":                  "\x1bOa",
		"the keypad's 5":                  "\x1bOu",
		"the keypad's Enter":              "\x1bOM",
		"an old xterm's shift+F1":         "\x1bO2P",
		"kitty's key":                     "\x1b[97:65;2u",
		"device attributes":               "\x1b[?62;4c",
		"a mode's report":                 "\x1b[?2026;2$y",
		"a broken mouse report":           "\x1b[<0;5M",
		"an endless one":                  "\x1b[" + strings.Repeat("1;", 500) + "$q",
		"the clipboard":                   "\x1b]52;c;" + strings.Repeat("cXE=", 500) + "\a",
		"a title":                         "\x1b]lsq\x1b\\",
		"a version":                       "\x1bP>|xterm(390)\x1b\\",
		"a picture's receipt":             "\x1b_Gi=1;OK\x1b\\",
	} {
		if got, _ := split("j" + sequence + "k"); strings.Join(got, "") != "jk" {
			t.Errorf("%s gives %q", name, got)
		}
	}
}

func TestATornSequenceGivesNoKeys(t *testing.T) {
	const up = "\x1b[A"
	for _, input := range []string{"\x1b[<32;1" + up + "\x1b[<0;", up + "\x1b[M !", up + "\x1b]11;rg"} {
		if got, _ := split(input); !slices.Equal(got, []string{up}) {
			t.Errorf("%q gives %q", input, got)
		}
	}
}

func TestASequenceIsWholeWhereverASlowLinkCutsIt(t *testing.T) {
	for _, sequence := range []string{"\x1b[A", "\x1b[[E", "\x1b[15~", "\x1bOP", "\x1b[<0;3;4M"} {
		for cut := 1; cut < len(sequence); cut++ {
			got, _ := split(sequence[:cut], sequence[cut:])
			if got[len(got)-1] != sequence {
				t.Errorf("%q cut at %d gives %q", sequence, cut, got)
			}
		}
	}
	if got, _ := split("\x1b", "[[l"); !slices.Equal(got, []string{"\x1b", "[[l"}) {
		t.Errorf("Esc and then keys give %q", got)
	}
}

func TestTheBackgroundReportIsNoKey(t *testing.T) {
	reads, messages := split("\x1b]11;rgb:ffff/ffff/eeee\x1b\\j\x1b]11;rgb:10/10/20\a")
	want := []tea.Msg{"\x1b]11;rgb:ffff/ffff/eeee", "\x1b]11;rgb:10/10/20"}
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
