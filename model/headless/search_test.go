package headless

import (
	"context"
	"errors"
	"strings"
	"testing"

	"cellwire/engine"
	"cellwire/engine/search"
	"cellwire/patterns"
)

func TestAStoppedSearchStillPrints(t *testing.T) {
	ctx, stop := context.WithCancel(t.Context())
	stop()
	var output strings.Builder
	var notices []string
	c := Commands{Output: &output, Notify: func(n patterns.Notice) { notices = append(notices, n.Text) }}
	err := c.Search(ctx, SearchOptions{Root: "a"})
	if err != nil || !strings.Contains(output.String(), "soups       0\n") || len(notices) != 1 {
		t.Errorf("got %v, %q and\n%s", err, notices, &output)
	}
}

func TestAnExplosionIsPrintedAndIsAFailure(t *testing.T) {
	seeds, err := engine.ParseRule("B2/S")
	if err != nil {
		t.Fatal(err)
	}
	var output strings.Builder
	err = Commands{Output: &output, Open: patterns.Options{Rule: &seeds}}.Search(t.Context(), SearchOptions{Root: "a"})
	if !errors.Is(err, search.ErrExplodes) || !strings.Contains(output.String(), "soup:a10  soup:a11\n") {
		t.Errorf("got %v and\n%s", err, &output)
	}
}
