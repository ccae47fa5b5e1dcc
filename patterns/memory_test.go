package patterns_test

import (
	"bytes"
	"compress/gzip"
	"errors"
	"fmt"
	"io"
	"runtime"
	"strings"
	"testing"

	"cellwire/engine"
	"cellwire/patterns"
	"cellwire/patterns/internal/testkit"
)

const tightMemory = 16 << 20

// numbered repeats a format, which takes the count so far.
func numbered(format string, count int) string {
	var text strings.Builder
	for i := range count {
		fmt.Fprintf(&text, format, i)
	}
	return text.String()
}

func gzipped(text string) string {
	var packed bytes.Buffer
	packer := gzip.NewWriter(&packed)
	testkit.Must(io.WriteString(packer, text))
	if err := packer.Close(); err != nil {
		panic(err)
	}
	return packed.String()
}

// allocated is all that some work allocates, which is no less than it holds at any time.
func allocated(work func()) uint64 {
	var before, after runtime.MemStats
	runtime.ReadMemStats(&before)
	work()
	runtime.ReadMemStats(&after)
	return after.TotalAlloc - before.TotalAlloc
}

func TestWhatOutgrowsItsFileIsRefusedUnderATightLimit(t *testing.T) {
	const many = 300_000
	for name, text := range map[string]string{
		"defaults":    "graph { node [" + numbered("a%d=1 ", 300) + "] " + numbered("%d [b=1] ", 5000) + "}",
		"fans":        "graph { {" + numbered("a%d ", 1000) + "} -- {" + numbered("b%d ", 1000) + "} }",
		"edge list":   numbered("%d 0\n", many),
		"node-link":   `{"links": [], "nodes": [` + numbered(`{"id":%d},`, many) + "]}",
		"graphml":     "<graphml><graph>" + numbered(`<node id="%d"/>`, many) + "</graph></graphml>",
		"far points":  "#Life 1.06\n" + numbered("%d000000 %[1]d1234567\n", many),
		"points":      numbered("-%d000 %[1]d000\n", 2*many),
		"array":       "[" + numbered("[%d,1],", 2*many) + "]",
		"gml":         "graph [" + numbered("node [ id %d ]", many) + "]",
		"gexf":        "<gexf><graph>" + numbered(`<node id="%d"/>`, many) + "</graph></gexf>",
		"pajek":       "*Vertices 1000000\n",
		"comments":    "x = 1, y = 1\no!\n" + strings.Repeat("#C\n", 4*many),
		"packed text": gzipped(strings.Repeat("....\n", 2*tightMemory/5)),
	} {
		options := patterns.Options{Memory: tightMemory}
		_, err := patterns.Read(t.Context(), "f", strings.NewReader(text), options)
		if !errors.Is(err, engine.ErrMemory) {
			t.Errorf("%s: got %v", name, err)
		}
	}
}

func TestDefaultsThatNoNodeChangesAreShared(t *testing.T) {
	text := "graph { node [" + numbered("a%d=1 ", 300) + "] " + numbered("%d ", 33_333) + "}"
	options := patterns.Options{Memory: tightMemory}
	if _, err := patterns.Read(t.Context(), "f", strings.NewReader(text), options); err != nil {
		t.Error(err)
	}
}

func TestAGraphTooLargeToGenerateIsRefusedAtOnce(t *testing.T) {
	var err error
	spent := allocated(func() { _, err = patterns.Open(t.Context(), "penrose:13", patterns.Options{Memory: 64 << 20}) })
	if !errors.Is(err, engine.ErrMemory) || spent > 1<<20 {
		t.Errorf("got %v after %d bytes", err, spent)
	}
}

func TestWritingALongRowTakesLittleMemory(t *testing.T) {
	row := testkit.Must(patterns.Read(t.Context(), "f", strings.NewReader("20000000o!"), patterns.Options{}))
	for _, format := range []patterns.Format{patterns.RLE, patterns.Text, patterns.Macrocell} {
		var err error
		spent := allocated(func() { err = patterns.Write(t.Context(), io.Discard, row, format) })
		if err != nil || spent > tightMemory/2 {
			t.Errorf("%s: got %v after %d bytes", format, err, spent)
		}
	}
}

func TestAGIFTooWideNamesItsLimitAndAFormatThatFits(t *testing.T) {
	row := testkit.Must(patterns.Read(t.Context(), "f", strings.NewReader("70000o!"), patterns.Options{}))
	err := patterns.Write(t.Context(), io.Discard, row, patterns.GIF)
	refusal, isRefusal := errors.AsType[*patterns.FormatError](err)
	if !isRefusal || refusal.Instead != patterns.PNG || !strings.Contains(err.Error(), "65,535 pixels") {
		t.Errorf("got %v", err)
	}
}
