package recovery

import (
	"bytes"
	"context"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"cellwire/engine"
	"cellwire/model/internal/document"
	"cellwire/patterns"
)

var noon = time.Date(2026, time.January, 1, 12, 0, 0, 0, time.UTC)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func succeed(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// open takes a name, or with "-" the text.
func open(name, text string, file document.File) *document.Document {
	d := document.New(engine.Options{})
	d.Replace(must(patterns.Open(context.Background(), name, patterns.Options{Stdin: strings.NewReader(text)})), file)
	return d
}

func gliderAt(path string) *document.Document { return open("glider", "", document.File{Path: path}) }

// remark makes an edit by which a snapshot can be told again.
func remark(t *testing.T, d *document.Document, text string) document.Snapshot {
	succeed(t, d.Edit("remark", 0, func(p *patterns.Pattern) error {
		p.Comments = []string{text}
		return nil
	}))
	return d.Snapshot()
}

func remarkIn(s document.Snapshot) string {
	return strings.TrimSpace(strings.Join(s.Present.Comments, ""))
}

func encoded(t *testing.T, s document.Snapshot, written time.Time) []byte {
	var file bytes.Buffer
	succeed(t, encode(&file, s, written, 0, Seat{}))
	return file.Bytes()
}

func decode(ctx context.Context, data []byte) (s document.Snapshot, written time.Time, err error) {
	f, err := readFrame(io.NewSectionReader(bytes.NewReader(data), 0, int64(len(data))))
	if err == nil {
		err = f.verify(ctx)
	}
	if err == nil {
		s, err = f.decode(ctx, patterns.Options{})
	}
	return s, f.Written, err
}

func editsIn(t *testing.T, find Find) document.Snapshot {
	return must(find.Read(t.Context(), engine.DefaultMemory(), patterns.Options{}))
}

func newFolder(t *testing.T) Folder { return Folder(filepath.Join(t.TempDir(), "state")) }

// leave ends a run that has edited a path, and gives its recovery file.
func leave(t *testing.T, folder Folder, path, text string) string {
	autosaver := NewAutosaver(folder, 0, Seat{})
	autosaver.Note(remark(t, gliderAt(path), text))
	return must(autosaver.Close(false))
}

// expectFiles takes each file as its ending and the remark in it, if any.
func expectFiles(t *testing.T, folder Folder, want ...string) {
	t.Helper()
	var got []string
	for _, entry := range folder.entries() {
		description := filepath.Ext(entry.Name())
		data := must(os.ReadFile(filepath.Join(string(folder), entry.Name())))
		if s, _, err := decode(t.Context(), data); err == nil {
			description += " " + remarkIn(s)
		}
		got = append(got, description)
	}
	slices.Sort(got)
	if !slices.Equal(got, want) {
		t.Fatalf("the folder holds %q, want %q", got, want)
	}
}

// expectFinds takes the remarks in what is found, and holds on to that until the test ends.
func expectFinds(t *testing.T, folder Folder, path string, want ...string) []Find {
	t.Helper()
	finds := must(folder.Search(t.Context(), path))
	var got []string
	for _, find := range finds {
		t.Cleanup(find.Leave)
		got = append(got, remarkIn(editsIn(t, find)))
	}
	if !slices.Equal(got, want) {
		t.Fatalf("found %q for %q, want %q", got, path, want)
	}
	return finds
}
