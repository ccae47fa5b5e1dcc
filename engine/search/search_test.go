package search

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"reflect"
	"slices"
	"strings"
	"testing"

	"cellwire/engine"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func life(symmetry string, soups int64) Options {
	return Options{Rule: engine.Life, Root: "cellwire", Symmetry: must(ParseSymmetry(symmetry)), Soups: soups}
}

// differences lists the lines of a reference census that a result lacks, and its own that the reference lacks.
func differences(result Result) (lines []string) {
	path := fmt.Sprintf("testdata/%s-%v-%d.tsv", result.Root, result.Symmetry, result.Soups)
	want := strings.Split(strings.TrimSpace(string(must(os.ReadFile(path)))), "\n")[1:]
	for _, e := range result.Census {
		line := fmt.Sprintf("%s\t%d\t%d", e.Apgcode, e.Count, e.Samples[0])
		if i := slices.Index(want, line); i >= 0 {
			want = slices.Delete(want, i, i+1)
		} else {
			lines = append(lines, "got "+line)
		}
	}
	return append(lines, want...)
}

func TestTheCensusIsCatagolues(t *testing.T) {
	if lines := differences(must(Run(t.Context(), life("D8_1", 2000)))); lines != nil {
		t.Errorf("these differ: %q", lines)
	}
}

func BenchmarkSearch(b *testing.B) {
	for _, threads := range []int{1, 2} {
		b.Run(fmt.Sprint(threads, " threads"), func(b *testing.B) {
			options := life("C1", 20_000)
			options.Engine.Threads = threads
			for b.Loop() {
				if lines := differences(must(Run(b.Context(), options))); lines != nil {
					b.Fatalf("these differ: %q", lines)
				}
			}
		})
	}
}

func TestTheResultIsTheSameForAnyThreads(t *testing.T) {
	options := life("C1", 150)
	options.Engine.Threads = 1
	alone := must(Run(t.Context(), options))
	options.Engine.Threads = 5
	if together := must(Run(t.Context(), options)); !reflect.DeepEqual(alone, together) {
		t.Errorf("one thread gives\n%v, and five\n%v", alone, together)
	}
	if samples := alone.Census[0].Samples; len(samples) != maxSamples || !slices.IsSorted(samples) {
		t.Errorf("the samples are %v", samples)
	}
}

func TestAStoppedSearchHasTheCensusOfTheFirstSoups(t *testing.T) {
	ctx, stop := context.WithCancel(t.Context())
	defer stop()
	options := life("D8_4", 0)
	options.Progress = func(sofar Result) {
		if sofar.Soups > 0 {
			stop()
		}
	}
	stopped, err := Run(ctx, options)
	if !errors.Is(err, context.Canceled) || stopped.Soups == 0 {
		t.Fatalf("got %v after %d soups", err, stopped.Soups)
	}
	if whole := must(Run(t.Context(), life("D8_4", stopped.Soups))); !reflect.DeepEqual(stopped, whole) {
		t.Errorf("stopped, it gives\n%v, and run to there\n%v", stopped, whole)
	}
}

func TestARuleThatExplodesEndsTheSearch(t *testing.T) {
	result, err := Run(t.Context(), Options{Rule: must(engine.ParseRule("B2/S")), Root: "a"})
	const want = `{"rule":"B2/S","root":"a","symmetry":"C1","soups":12,` +
		`"unsettled":[0,1,2,3,4,5,6,7,8,9,10,11],"unsettled_count":12,"census":[]}`
	if got := string(must(json.Marshal(result))); !errors.Is(err, ErrExplodes) || got != want {
		t.Errorf("got %v and %s", err, got)
	}
}

func TestOptionsThatMakeNoSearch(t *testing.T) {
	for want, options := range map[string]Options{
		"two states": {Rule: engine.WireWorld},
		"printable":  {Rule: engine.Life, Root: "a\x1b[2J"},
		"no spaces":  {Rule: engine.Life, Root: "a b"},
	} {
		if _, err := Run(t.Context(), options); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("want %q, got %v", want, err)
		}
	}
}

func TestARootIsChosenAtRandom(t *testing.T) {
	options := Options{Rule: must(engine.ParseRule("B/S")), Soups: 1}
	if a, b := must(Run(t.Context(), options)), must(Run(t.Context(), options)); a.Root == b.Root {
		t.Errorf("the root is %q both times", a.Root)
	}
}
