package terminal

import (
	"fmt"
	"strings"
	"testing"
	"time"

	tea "github.com/charmbracelet/bubbletea"

	"cellwire/patterns"
	"cellwire/patterns/library"
)

// rig is a terminal whose time passes only when a test says so.
type rig struct {
	Terminal
	// heard has keys by name and pastes in quotes.
	heard []string
}

func newRig(console bool) *rig {
	r := new(rig)
	r.Catch = func() {}
	r.readsEvents, r.bursts.blind = console, console
	r.bursts.startTick = func() {}
	return r
}

func (r *rig) gets(msg tea.Msg) *rig {
	input, _ := r.filter(nil, msg).(Input)
	for _, each := range input {
		switch each := each.(type) {
		case Paste:
			r.heard = append(r.heard, quoted(string(each)))
		case tea.KeyMsg:
			for _, key := range Keys(each) {
				r.heard = append(r.heard, key.String())
			}
		}
	}
	return r
}

func quoted(text string) string { return fmt.Sprintf("%q", text) }

// burst has text come all at once.
func (r *rig) burst(text string) *rig {
	if !r.readsEvents && len(text) > 1 {
		r.gets(crowdMsg{})
	}
	for _, c := range text {
		r.gets(keyOf(c))
	}
	return r
}

func (r *rig) waits(d time.Duration) *rig {
	for ; d > 0 && r.bursts.ticking; d -= tick {
		r.gets(tickMsg{})
	}
	return r
}

func (r *rig) hasHeard(t *testing.T, want string) {
	t.Helper()
	if got := strings.Join(r.heard, ""); got != want {
		t.Errorf("heard %.200s, want %.200s (console: %v)", got, want, r.readsEvents)
	}
}

func onBothKinds(test func(*rig)) {
	test(newRig(false))
	test(newRig(true))
}

func TestABurstThatReadsAsAPatternIsAPaste(t *testing.T) {
	for _, text := range []string{
		"x = 3, y = 3, rule = B3/S23\rbo$2bo$3o!\r",
		"#N Glider\r\n#C saves, quits: sq\r\nx=3,y=3\r\nbo$2bo$3o!",
		"quick, see this:\r\rx = 5, y = 1, rule = WireWorld\rBA3C!\rEnjoy",
		"x = 3, y = 3, rule = unknown\rdamaged\x13\x1bq",
		"bo$2bo$3o!", "3o!", "BA3C!", "xq4_153\r",
		".o.\r..o\rooo", ".O.\n..O\nOOO\n", "th***", "010\r001\r111\r", "0 1\r1 2\r-1 3\r",
		"graph {a -- b}", "digraph g\r{\ra -> b\r}", "{\r  \"nodes\": []\r}",
	} {
		onBothKinds(func(r *rig) { r.burst(text).waits(time.Second).hasHeard(t, quoted(text)) })
	}
}

func TestAllThatIsWrittenAsTextComesBackAsAPaste(t *testing.T) {
	for _, entry := range library.Entries() {
		p, err := patterns.OpenEntry(t.Context(), entry)
		if err != nil {
			t.Fatal(err)
		}
		for _, format := range []patterns.Format{patterns.Text, patterns.Cells, patterns.RLE, patterns.Macrocell} {
			var text strings.Builder
			if p.Check(format) != nil {
				continue
			}
			if err := patterns.Write(t.Context(), &text, p, format); err != nil {
				t.Fatal(err)
			}
			if likenessOf(text.String()) != surePattern {
				t.Errorf("%s as %s is taken for keys", entry.Name, format)
			}
		}
	}
}

func TestScriptedKeysStayKeysAndHardlyWait(t *testing.T) {
	for _, script := range []string{
		"\rl\rn:wq\r", "30n", "10h\r10h\r", "hh\rtt\r", "xxx", "x\r", "bb..", "5b", "o", "w!", "vlljy4lp\r", "{\r",
		":rule B36/S23\r", ":goto 3,4\r:size 10x10\r", ":expect OUT = A & !B\r", ":graph\r", ":e xq4_153\r",
		"g1000\r", "1000\r", "Sx.rle\r", "x.rle\r", "/gosper glider gun\r", "./o.txt\r", "iwlllet", " ",
	} {
		var want strings.Builder
		for _, c := range script {
			want.WriteString(keyOf(c).String())
		}
		onBothKinds(func(r *rig) { r.burst(script).waits(doubtPause+tick).hasHeard(t, want.String()) })
	}
}

func TestTypingIsNeverAPaste(t *testing.T) {
	const text, betweenKeys = "x=3,y=3#bo$2bo$3o!", 30 * time.Millisecond
	onBothKinds(func(r *rig) {
		for i := range text {
			r.burst(text[i:i+1]).waits(betweenKeys).hasHeard(t, text[:i+1])
		}
	})
	newRig(false).burst("l").hasHeard(t, "l")
}

func TestAKeyThatNeverPausesIsLetGo(t *testing.T) {
	r := newRig(false)
	const presses = int(longestDoubt / tick)
	for range presses {
		r.burst("b").waits(tick)
	}
	r.hasHeard(t, strings.Repeat("b", presses))
}

func TestAPasteMayComeInPieces(t *testing.T) {
	const text = "x = 3, y = 3, rule = B3/S23\rbo$2bo$3o!"
	for cut := 1; cut < len(text); cut++ {
		onBothKinds(func(r *rig) {
			r.burst(text[:cut]).waits(16 * time.Millisecond).burst(text[cut:])
			r.gets(tea.MouseMsg{}).waits(endedPause+tick).burst("\r").waits(2*tick).hasHeard(t, quoted(text)+"enter")
		})
	}
}

func TestHeldKeysKeepTheirPlaceBeforeOtherInput(t *testing.T) {
	onBothKinds(func(r *rig) {
		r.burst("12").gets(tea.KeyMsg{Type: tea.KeyUp}).burst("vl")
		r.gets(tea.KeyMsg{Paste: true, Runes: []rune("q")}).hasHeard(t, `12upvl"q"`)
	})
}

// The messages are those that Bubble Tea makes of a console's events, which include the modifiers going down.
func TestAltGrTypesOnAConsole(t *testing.T) {
	r := newRig(true)
	r.gets(tea.KeyMsg{Type: tea.KeyRunes, Runes: []rune{0}})
	r.gets(tea.KeyMsg{Type: tea.KeyRunes, Runes: []rune{0}, Alt: true})
	for _, c := range `[\~€` {
		r.gets(tea.KeyMsg{Type: tea.KeyRunes, Runes: []rune{c}, Alt: true})
	}
	r.gets(tea.KeyMsg{Type: tea.KeyCtrlAt, Alt: true}).waits(time.Second).hasHeard(t, `[\~€@`)
}
