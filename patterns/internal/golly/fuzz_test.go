package golly_test

import (
	"maps"
	"slices"
	"testing"

	"cellwire/patterns"
	"cellwire/patterns/internal/testkit"
)

// seeds gives the texts that the other tests read as a format, or as any for "".
func seeds(format patterns.Format) (texts []string) {
	for other, files := range otherFormats {
		if format == other || format == "" {
			texts = slices.AppendSeq(texts, maps.Keys(files))
		}
	}
	if format == patterns.RLE || format == "" {
		for _, c := range rleOddities {
			texts = append(texts, c.text)
		}
	}
	return texts
}

func fuzz(f *testing.F, format patterns.Format, more ...string) {
	testkit.Fuzz(f, format, append(seeds(format), more...)...)
}

func FuzzDetection(f *testing.F) { fuzz(f, "") }
func FuzzRLE(f *testing.F)       { fuzz(f, patterns.RLE) }
func FuzzMacrocell(f *testing.F) { fuzz(f, patterns.Macrocell, tower(62, "0 0 n 0")) }
func FuzzMCell(f *testing.F)     { fuzz(f, "mcell") }
func FuzzLife105(f *testing.F)   { fuzz(f, "life105") }
func FuzzLife106(f *testing.F)   { fuzz(f, patterns.Life106) }
func FuzzApgcode(f *testing.F)   { fuzz(f, "apgcode") }
func FuzzDBLife(f *testing.F)    { fuzz(f, "dblife") }
