package patterns

import (
	"bytes"
	"errors"
	"image"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"cellwire/engine"
)

func gridFormats() (names []Format) {
	for _, f := range formats() {
		if f.read != nil && f.write != nil && f.name != DOT {
			names = append(names, f.name)
		}
	}
	return names
}

func TestWhatIsWrittenReadsBackTheSame(t *testing.T) {
	for _, f := range gridFormats() {
		rapid.Check(t, func(rt *rapid.T) {
			grid := drawGrid(rt)
			p := Pattern{Board: grid}
			if rapid.Bool().Draw(rt, "commented") {
				p.Comments = []string{"Name: Test", "Author: Ann", " costs 3$ or 4o!", " x = 1, y = 2"}
			}
			var text bytes.Buffer
			if err := Write(t.Context(), &text, p, f); err != nil {
				unfit, ok := errors.AsType[*FormatError](err)
				if !ok || p.Check(unfit.Instead) != nil || f == Text || f == RLE || grid.Rule() == engine.Life && grid.Topology() == engine.Infinite {
					rt.Fatal(err)
				}
				return
			}
			back, err := Read(t.Context(), "x", bytes.NewReader(text.Bytes()), Options{})
			if err != nil {
				rt.Fatalf("%v\n%s", err, &text)
			}
			if f == Text || f == Cells {
				grid = must(grid.Translate(image.Point{}.Sub(box(grid).Min)))
			}
			keepsAge := f == RLE || f == "mc"
			if sketch(back.Board) != sketch(grid) || !slices.Equal(back.Comments, p.Comments) || keepsAge && back.Board.Generation() != grid.Generation() {
				rt.Fatalf("got %s, want %s, from\n%s", sketch(back.Board), sketch(grid), &text)
			}
			for line := range strings.Lines(text.String()) {
				if f == RLE && len(line) > 71 && line[0] != '#' {
					rt.Fatalf("a line of %d characters", len(line)-1)
				}
			}
		})
	}
}

func TestCommentsStayText(t *testing.T) {
	p := read(t, "#C \x1b[2J caf\xe9\n#C rule: B2/S\nx = 1, y = 1\no!")
	p.Comments = append(p.Comments, "one\nooo\r#CXRLE Pos=5,5")
	for _, f := range gridFormats() {
		text := written(t, p, f)
		if strings.ContainsAny(text, "\x1b\r") || !strings.Contains(text, `\x1b[2J café`) || sketch(read(t, text).Board) != sketch(p.Board) {
			t.Errorf("%s: %q", f, text)
		}
	}
}

func TestCounts(t *testing.T) {
	for text, want := range map[string]int64{"0": 0, "1000": 1000, "1,000": 1000, "1e9": 1e9, "2.5E3": 2500, "2^60": 1 << 60, "010": 10} {
		if got, err := ParseCount(text); got != want || err != nil {
			t.Errorf("%s: got %d, %v", text, got, err)
		}
	}
	for _, text := range []string{"", "-1", "1.5", "1,00", "1.000", "1e-3", "2^61", "1e999", "ten", "1.55e1"} {
		if got, err := ParseCount(text); err == nil {
			t.Errorf("%s: got %d", text, got)
		}
	}
}
