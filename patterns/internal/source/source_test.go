package source_test

import (
	"context"
	"errors"
	"io"
	"slices"
	"strings"
	"testing"

	"cellwire/patterns/internal/source"
	"cellwire/patterns/internal/testkit"
)

func load(t *testing.T, input string) *source.Source {
	t.Helper()
	s, err := source.Load(t.Context(), "f", strings.NewReader(input), source.Options{})
	if err != nil {
		t.Fatalf("%q: %v", input, err)
	}
	return s
}

func TestBytesBecomePlainText(t *testing.T) {
	for input, want := range map[string]string{
		"\ufeffa\r\nb\rc\r\r\n\x1a":           "a\nb\nc\n",
		"a\u00a0b\u200b\x00\x00":              "a b",
		"caf\xe9 \x80":                        "café €",
		"caf\xe9 ●":                           "café ●",
		"\xff\xfe\xe9\x00\xcf\x25":            "é●",
		"\xfe\xff\x00\xe9\x25\xcf":            "é●",
		"\xff\xfe\x00\x00\xcf\x25\x00\x00":    "●",
		"\x00\x00\xfe\xff\x00\x00\x25\xcf":    "●",
		testkit.Zipped("\xff\xfeo\x00\r\x00"): "o\n",
	} {
		if got := string(load(t, input).Text); got != want {
			t.Errorf("%q: got %q, want %q", input, got, want)
		}
	}
}

func TestAFilesHabitsAreNoted(t *testing.T) {
	s := load(t, testkit.Zipped("\ufeffa\r\n"))
	if !s.Compressed || s.ByteOrderMark != "\ufeff" || s.LineEnd != "\r\n" {
		t.Errorf("got %v, %q, %q", s.Compressed, s.ByteOrderMark, s.LineEnd)
	}
}

func TestWhatIsNoTextIsRefused(t *testing.T) {
	bomb := strings.Repeat(testkit.Zipped(strings.Repeat("o", 8<<20)), 500)
	testkit.Refused(t, map[string]string{
		"":                                 "f: not a pattern: it is empty",
		"\x7fELF\x02\x01\x01\x00\x00\x00>": "binary",
		"PK\x03\x04\x00":                   "zip file is damaged",
		testkit.Zipped("bo$2bo$3o!")[:20]:  "gzip file is damaged",
		"\x1f\x8b":                         "gzip file is damaged",
		bomb:                               "256 MiB",
	})
}

// endless gives as much as is asked of it, and calls read each time.
type endless struct{ read func() }

func (e endless) Read(data []byte) (int, error) {
	e.read()
	return len(data), nil
}

func TestAnEndlessInputIsRefused(t *testing.T) {
	_, err := source.Load(t.Context(), "f", endless{read: func() {}}, source.Options{})
	if !errors.Is(err, source.ErrInputTooLarge) {
		t.Errorf("got %v", err)
	}
}

func TestLoadingCanBeCancelled(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	_, err := source.Load(ctx, "f", endless{read: cancel}, source.Options{})
	if !errors.Is(err, context.Canceled) {
		t.Errorf("got %v", err)
	}
}

func TestUnpackingCanBeCancelled(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	input := io.MultiReader(strings.NewReader(testkit.Zipped("3o!")), atEnd(cancel))
	if _, err := source.Load(ctx, "f", input, source.Options{}); !errors.Is(err, context.Canceled) {
		t.Errorf("got %v", err)
	}
}

// atEnd is an empty reader that tells when it is reached.
type atEnd func()

func (reached atEnd) Read([]byte) (int, error) {
	reached()
	return 0, io.EOF
}

func TestLinesKnowTheirPlaces(t *testing.T) {
	s := load(t, "\n  é, b \n\t\nc")
	var got []string
	for l := range s.FilledLines() {
		for field := range l.Fields(",") {
			got = append(got, s.ErrorAt(field.Offset, "%s", field.Text).Error())
		}
	}
	if want := []string{"2:3: é", "2:5: b", "4:1: c"}; !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestASpreadsheetsPaddingIsStripped(t *testing.T) {
	for text, want := range map[string]string{
		`".o.",,`: ".o.", "! one,": "! one,", "! two,,": "! two", "1,,": "1,,", "0,1,": "0,1,", `"a","b"`: `"a","b"`,
	} {
		line := source.Line{Text: []byte(text)}
		if got := string(line.Unquoted().Text); got != want {
			t.Errorf("%q: got %q, want %q", text, got, want)
		}
	}
}

func TestNoticesAreFewDistinctAndPrintable(t *testing.T) {
	s := load(t, "o")
	for i := range 100 {
		s.Notice("\x1b%d", i/2)
	}
	if len(s.Notices) != source.MaxNotices || s.Notices[1].Text != `\x1b1` {
		t.Errorf("got %v", s.Notices)
	}
}

func FuzzDecoding(f *testing.F) { testkit.Fuzz(f, "", testkit.Zipped("3o!"), "\xff\xfeo\x00") }

func TestAMergeConflictIsRefusedWhereverItStands(t *testing.T) {
	conflict := func(ours, theirs string) string {
		return "<<<<<<< HEAD\n" + ours + "\n=======\n" + theirs + "\n>>>>>>> other\n"
	}
	testkit.Refused(t, map[string]string{
		conflict("x = 1, y = 1\no!", "x = 2, y = 1\n2o!"):  "f:1:1: a merge conflict",
		conflict("#N A", "#N B") + "x = 1, y = 1\no!":      "f:1:1: a merge conflict",
		"...\n" + conflict(".o.", "o.."):                   "f:2:1: a merge conflict",
		"graph {\n" + conflict("a -- b", "a -- c") + "}\n": "f:2:1: a merge conflict",
	})
	testkit.Read(t, "#C <<<<<<< this way\nx = 1, y = 1\no!\n=======\n")
}
