package patterns_test

import (
	"errors"
	"image"
	"testing"

	"cellwire/patterns"
)

func TestCounts(t *testing.T) {
	for text, want := range map[string]int64{
		"0": 0, "1000": 1000, "1,000": 1000, "1e9": 1e9, "2.5E3": 2500, "2^60": 1 << 60, "010": 10,
	} {
		if got, err := patterns.ParseCount(text); got != want || err != nil {
			t.Errorf("%s: got %d, %v", text, got, err)
		}
	}
	for _, text := range []string{"", "-1", "1.5", "1,00", "1.000", "1e-3", "2^61", "1e999", "ten", "1.55e1"} {
		if got, err := patterns.ParseCount(text); err == nil {
			t.Errorf("%s: got %d", text, got)
		}
	}
}

func TestAmountsOfMemory(t *testing.T) {
	for text, want := range map[string]int64{
		"1048576": 1 << 20, "2048k": 2 << 20, "1.5 GiB": 3 << 29, "1TB": 1 << 40, "9999T": 1 << 50,
	} {
		if got, err := patterns.ParseMemory(text); got != want || err != nil {
			t.Errorf("%s: got %d, %v", text, got, err)
		}
	}
	for _, text := range []string{"", "512", "-1G", "2P"} {
		if got, err := patterns.ParseMemory(text); err == nil {
			t.Errorf("%s: got %d", text, got)
		}
	}
}

func TestSizes(t *testing.T) {
	if got, err := patterns.ParseSize("80 × 40"); got != image.Pt(80, 40) {
		t.Errorf("got %v, %v", got, err)
	}
	for text, tooLarge := range map[string]bool{
		"80": false, "0x4": false, "-1x4": false, "ax4": false, "4x65537": true, "99999999999999999999x1": true,
	} {
		if _, err := patterns.ParseSize(text); err == nil || errors.Is(err, patterns.ErrTooLarge) != tooLarge {
			t.Errorf("%s: got %v", text, err)
		}
	}
}
