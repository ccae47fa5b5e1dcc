package recovery

import (
	"bytes"
	"errors"
	"hash/crc32"
	"image"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"cellwire/engine"
	"cellwire/model/internal/document"
	"cellwire/patterns"
)

func frozen(name string) []byte {
	return must(os.ReadFile(filepath.Join("..", "..", "testdata", name+".recovery")))
}

func TestFrozenFilesOpenWholeAndAreWrittenAgainByteForByte(t *testing.T) {
	for _, c := range []struct {
		name, title             string
		present, origin, design int64
		switched                bool
	}{
		{name: "grid-1", title: "standard input", present: 3, origin: 2, design: 0},
		{name: "graph-1", title: "grid:3x1", present: 1, origin: 1, design: 0, switched: true},
	} {
		s, written, err := decode(t.Context(), frozen(c.name))
		succeed(t, err)
		generations := []int64{s.Present.Board.Generation(), s.Origin.Generation(), s.Design.Board.Generation()}
		if !slices.Equal(generations, []int64{c.present, c.origin, c.design}) {
			t.Errorf("%s has the generations %v", c.name, generations)
		}
		if s.File.Title != c.title || !s.Unsaved || (s.SwitchedFrom != nil) != c.switched {
			t.Errorf("%s gives %+v", c.name, s)
		}
		if again := encoded(t, s, written); !bytes.Equal(again, frozen(c.name)) {
			t.Errorf("%s is written as\n%s", c.name, again)
		}
	}
}

func TestASnapshotComesBackWhole(t *testing.T) {
	file := document.File{
		Path:   realPath(filepath.Join(t.TempDir(), "a \"b\"\n.txt")),
		Format: patterns.Text,
		Exists: true,
		OnDisk: document.DiskState{Size: 12, Modified: 1 << 60},
	}
	d := open("-", "! probe: out 3,0\n! board: torus\nh****.\n", file)
	succeed(t, d.Advance(t.Context(), 2, 0, false))
	succeed(t, d.SwitchFamily())
	want := d.Snapshot()
	got, written, err := decode(t.Context(), encoded(t, want, noon))
	succeed(t, err)
	if got.File != file || !written.Equal(noon) {
		t.Errorf("got %+v, written at %v", got.File, written)
	}
	wantParts := partsOf(want)
	gotParts := partsOf(got)
	samePart := func(a, b part) bool { return a.role == b.role && document.Same(a.pattern, b.pattern) }
	if !slices.EqualFunc(gotParts, wantParts, samePart) {
		t.Errorf("got %+v, want %+v", gotParts, wantParts)
	}
}

func TestAVastBoardIsWrittenOnceAndAsATree(t *testing.T) {
	d := gliderAt("")
	succeed(t, d.Edit("fill", 0, func(p *patterns.Pattern) error {
		p.Board = p.Board.(engine.Grid).Fill(image.Rect(0, 0, 1<<30, 1<<30), engine.Alive)
		return nil
	}))
	data := encoded(t, d.Snapshot(), noon)
	if bytes.Count(data, []byte("[M2]")) != 1 {
		t.Fatalf("got\n%.500s", data)
	}
	got, _, err := decode(t.Context(), data)
	succeed(t, err)
	if !document.Same(got.Design, d.Pattern()) {
		t.Error("it comes back changed")
	}
}

func TestNoCutAndNoChangedByteGoesUnnoticed(t *testing.T) {
	whole := frozen("grid-1")
	for i := range whole {
		changed := bytes.Clone(whole)
		changed[i]--
		for _, damaged := range [][]byte{whole[:i], changed} {
			if _, _, err := decode(t.Context(), damaged); !errors.Is(err, errDamaged) {
				t.Fatalf("got %v for\n%s", err, damaged)
			}
		}
	}
}

func TestContentsThatMakeNoSenseAreDamageEvenUnderTheRightChecksum(t *testing.T) {
	summed, _ := cutLastLine(frozen("grid-1"))
	for right, wrong := range map[string]string{
		`"bytes":98`:  `"bytes":-1`,
		`"bytes":72`:  `"bytes":73`,
		`"design":2`:  `"design":3`,
		`"origin":1`:  `"origin":-1`,
		`"present":0`: `"other":0`,
		`{"path"`:     `["path"`,
	} {
		text := strings.Replace(string(summed), right, wrong, 1)
		text += lastLine(crc32.ChecksumIEEE([]byte(text)))
		if _, _, err := decode(t.Context(), []byte(text)); !errors.Is(err, errDamaged) {
			t.Errorf("%s gives %v", wrong, err)
		}
	}
}

func TestALaterVersionIsNoDamage(t *testing.T) {
	for _, text := range []string{"cellwire recovery 2\n", "cellwire recovery 99 zipped\n"} {
		if _, _, err := decode(t.Context(), []byte(text)); !errors.Is(err, errLaterVersion) {
			t.Errorf("%q gives %v", text, err)
		}
	}
}
