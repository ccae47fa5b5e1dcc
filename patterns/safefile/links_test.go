//go:build unix

package safefile

import (
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strings"
	"syscall"
	"testing"
)

// linkedFile makes the file f, which holds "old" and is also called twin.
func linkedFile(t *testing.T) {
	t.Chdir(t.TempDir())
	check(t, os.WriteFile("f", []byte("old"), 0o600))
	check(t, os.Link("f", "twin"))
}

func temporaryFiles(t *testing.T) []string {
	names, err := filepath.Glob(".cellwire-*")
	check(t, err)
	return names
}

func TestHardLinksStayOneFile(t *testing.T) {
	linkedFile(t)
	for _, content := range []string{"longer", strings.Repeat("several pieces ", 200_000), "ab", "cd", ""} {
		check(t, Write("f", 0o666, text(content)))
		expect(t, "f", content)
		expect(t, "twin", content)
	}
	if left := temporaryFiles(t); len(left) > 0 {
		t.Errorf("left %v", left)
	}
}

func TestAFailedWriterLeavesALinkedFileAlone(t *testing.T) {
	linkedFile(t)
	err := Write("f", 0o666, func(w io.Writer) error { return errors.Join(text("half")(w), syscall.EIO) })
	if !errors.Is(err, syscall.EIO) || len(temporaryFiles(t)) > 0 {
		t.Errorf("got %v, and left %v", err, temporaryFiles(t))
	}
	expect(t, "twin", "old")
}

// failingAt writes one byte at an offset, and then finds the disk full.
func failingAt(failing int64) steps {
	return steps{create: createNew, writeAt: func(f *os.File, data []byte, offset int64) (int, error) {
		if offset != failing {
			return f.WriteAt(data, offset)
		}
		n, _ := f.WriteAt(data[:1], offset)
		return n, syscall.ENOSPC
	}}
}

func TestAFullDiskLeavesALinkedFileAsItWas(t *testing.T) {
	linkedFile(t)
	err := failingAt(3).write("f", 0o666, text("longer"))
	if !errors.Is(err, syscall.ENOSPC) || len(temporaryFiles(t)) > 0 {
		t.Errorf("got %v, and left %v", err, temporaryFiles(t))
	}
	expect(t, "twin", "old")
}

func TestAFailureInPlaceKeepsAndNamesTheWholeCopy(t *testing.T) {
	linkedFile(t)
	err := failingAt(0).write("f", 0o666, text("longer"))
	left := temporaryFiles(t)
	if err == nil || len(left) != 1 || !strings.Contains(err.Error(), left[0]) {
		t.Fatalf("got %v, and left %v", err, left)
	}
	expect(t, left[0], "longer")
}

func TestADescriptorCarriesOnWhereItStands(t *testing.T) {
	for _, flag := range []int{os.O_APPEND, 0} {
		t.Chdir(t.TempDir())
		log, err := os.OpenFile("log", os.O_WRONLY|os.O_CREATE|flag, 0o600)
		check(t, err)
		name := fmt.Sprintf("/dev/fd/%d", log.Fd())
		check(t, os.Symlink(name, "stdout"))
		check(t, text("first ")(log))
		check(t, Write(name, 0o666, text("second ")))
		check(t, Write("stdout", 0o666, text("third ")))
		check(t, text("last")(log))
		check(t, log.Close())
		expect(t, "log", "first second third last")
	}
}
