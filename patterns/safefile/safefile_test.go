//go:build unix

package safefile

import (
	"errors"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"syscall"
	"testing"
)

func check(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func text(content string) func(io.Writer) error {
	return func(w io.Writer) error {
		_, err := io.WriteString(w, content)
		return err
	}
}

func expect(t *testing.T, path, want string) {
	t.Helper()
	if got, err := os.ReadFile(path); string(got) != want {
		t.Errorf("%s holds %q (%v), want %q", path, got, err, want)
	}
}

func TestTheModeIsKeptAndLinksAreFollowed(t *testing.T) {
	t.Chdir(t.TempDir())
	check(t, os.Mkdir("in", 0o700))
	check(t, os.WriteFile("real", []byte("old"), 0o600))
	check(t, os.Chmod("real", 0o662))
	check(t, os.Symlink("../real", "in/link"))
	check(t, os.Symlink("in/link", "outer"))
	check(t, os.Symlink("future", "dangling"))
	check(t, Write("outer", 0o666, text("new")))
	check(t, Write("dangling", 0o666, text("born")))
	expect(t, "real", "new")
	expect(t, "future", "born")
	for path, want := range map[string]fs.FileMode{"real": 0o662, "outer": fs.ModeSymlink, "in/link": fs.ModeSymlink} {
		if info, err := os.Lstat(path); err != nil || info.Mode() != want && info.Mode().Type() != want {
			t.Errorf("%s: %v, %v", path, info.Mode(), err)
		}
	}
}

// faultyFile calls fault before each step, and fails the step if it does.
type faultyFile struct {
	file
	fault func(step string) error
}

func (f faultyFile) Write(data []byte) (int, error) {
	n, _ := f.file.Write(data[:1])
	if err := f.fault("write"); err != nil {
		return n, err
	}
	rest, err := f.file.Write(data[1:])
	return n + rest, err
}

func (f faultyFile) Chmod(mode fs.FileMode) error {
	return errors.Join(f.fault("chmod"), f.file.Chmod(mode))
}
func (f faultyFile) Sync() error  { return errors.Join(f.fault("sync"), f.file.Sync()) }
func (f faultyFile) Close() error { return errors.Join(f.fault("close"), f.file.Close()) }

func TestAFailureAtAnyStepLosesNothing(t *testing.T) {
	for _, failing := range []string{"create", "chmod", "write", "sync", "close", "rename"} {
		t.Chdir(t.TempDir())
		check(t, os.WriteFile("f", []byte("old"), 0o600))
		fault := func(step string) error {
			expect(t, "f", "old") // A kill here would find the old file whole.
			if step == failing {
				return syscall.ENOSPC
			}
			return nil
		}
		faulty := steps{
			create: func(path string, mode fs.FileMode) (file, error) {
				if err := fault("create"); err != nil {
					return nil, err
				}
				f, err := createNew(path, mode)
				return faultyFile{file: f, fault: fault}, err
			},
			rename: func(from, _ string) error {
				expect(t, from, "new")
				return fault("rename")
			},
		}
		if err := faulty.write("f", 0o666, text("new")); !errors.Is(err, syscall.ENOSPC) {
			t.Errorf("%s: got %v", failing, err)
		}
		expect(t, "f", "old")
		if left, _ := os.ReadDir("."); len(left) != 1 {
			t.Errorf("%s: left %v", failing, left)
		}
	}
}

func TestAPanicWhileWritingLeavesNoFile(t *testing.T) {
	folder := t.TempDir()
	defer func() {
		cause := recover()
		if left, err := os.ReadDir(folder); cause == nil || err != nil || len(left) > 0 {
			t.Errorf("after the panic %v, the folder holds %v (%v)", cause, left, err)
		}
	}()
	_ = Write(filepath.Join(folder, "new"), 0o600, func(io.Writer) error { panic("a slip") })
}
