package search

import (
	"image"
	"os"
	"strings"
	"testing"

	"cellwire/engine"
)

// mirrored reads RLE from right to left.
func mirrored(rle string) (cells []image.Point) {
	var at image.Point
	count := 0
	for _, symbol := range rle {
		if symbol >= '0' && symbol <= '9' {
			count = 10*count + int(symbol-'0')
			continue
		}
		for range max(count, 1) {
			if symbol == 'o' {
				cells = append(cells, at)
			}
			at.X--
			if symbol == '$' {
				at = image.Pt(0, at.Y+1)
			}
		}
		count = 0
	}
	return cells
}

func TestTheSoupsAreCatagolues(t *testing.T) {
	lines := strings.Split(strings.TrimSpace(string(must(os.ReadFile("testdata/first-soups.tsv")))), "\n")
	if len(lines) != len(Symmetries()) {
		t.Errorf("there are %d symmetries, not %d", len(Symmetries()), len(lines))
	}
	for _, line := range lines {
		symmetry, rle, _ := strings.Cut(line, "\t")
		soup := must(ParseSoup(symmetry + ":cellwire0"))
		if stampOfCells(soup.appendCells(nil)) != stampOfCells(mirrored(rle)) {
			t.Errorf("%v differs", soup)
		}
	}
}

func TestASoupReadsBackFromItsName(t *testing.T) {
	for text, want := range map[string]string{"a1": "a1", "c1:a1": "a1", "d4_+2:a1": "D4_+2:a1", "C1:a:1": "C1:a:1"} {
		if got := must(ParseSoup(text)).String(); got != want {
			t.Errorf("%s: got %s", text, got)
		}
	}
	for _, text := range []string{"", "D8_1:", "D8:a1"} {
		if soup, err := ParseSoup(text); err == nil {
			t.Errorf("%q is taken for %v", text, soup)
		}
	}
	if bounds := must(Soup{Seed: "cellwire0"}.Grid(engine.Life)).Bounds(); bounds != image.Rect(0, 0, 16, 16) {
		t.Errorf("a plain soup lies in %v", bounds)
	}
}
