package patterns_test

import (
	"image"
	"slices"
	"strings"
	"testing"

	"cellwire/engine"
	"cellwire/patterns"
	"cellwire/patterns/internal/testkit"
)

func TestALabelStaysOnItsCellInEachFormat(t *testing.T) {
	p, _, err := patterns.Compile(t.Context(), "_x = A ^ B; S = _x ^ c; next c = A & B | c & _x", patterns.Options{})
	if err != nil || len(p.Marks) != 2 {
		t.Fatalf("got %v, %v", p.Marks, err)
	}
	fromCorner := func(p patterns.Pattern) (marks []patterns.Mark) {
		for _, mark := range p.Marks {
			mark.At = mark.At.Sub(p.Board.(engine.Grid).Bounds().Min)
			marks = append(marks, mark)
		}
		return marks
	}
	for _, format := range []patterns.Format{patterns.Text, patterns.RLE, patterns.Macrocell} {
		back := testkit.Read(t, testkit.Written(t, p, format))
		if !slices.Equal(fromCorner(back), fromCorner(p)) || !slices.Equal(back.Comments, p.Comments) {
			t.Errorf("%s: got %v and %q", format, back.Marks, back.Comments)
		}
	}
}

func TestOnlyALabelWithAPlaceIsAMark(t *testing.T) {
	p := testkit.Read(t, "! Label: my best\n! label: 1, 0 the carry \x1b[2J\n*th\n")
	if len(p.Marks) != 1 || p.Marks[0].At != image.Pt(1, 0) || !slices.Equal(p.Comments, []string{" Label: my best"}) {
		t.Errorf("got %v and %q", p.Marks, p.Comments)
	}
	if text := testkit.Written(t, p, patterns.Text); strings.Contains(text, "\x1b") {
		t.Errorf("got %q", text)
	}
}
