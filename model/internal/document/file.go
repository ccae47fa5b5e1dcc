package document

import (
	"os"

	"cellwire/patterns"
)

// File is where a document is saved.
type File struct {
	// Path is empty until there is one; Title then names the document.
	Path, Title string
	Format      patterns.Format
	// Exists is false for a path that nothing has been saved to yet.
	Exists bool
	// Generation and OnDisk are as they were when the file was opened or last saved.
	Generation int64
	OnDisk     DiskState
	// Unread tells what the file holds and opening left out.
	Unread string
	// Restyled is set once a save has replaced a home-made grid's look.
	Restyled bool
}

// is reports whether a path leads to the file, by any of its names.
func (f File) is(path string) bool {
	return f.Path != "" && (path == f.Path || IsSameFile(path, f.Path))
}

// IsSameFile reports whether two paths lead to one file that exists.
func IsSameFile(a, b string) bool {
	infoA, errA := os.Stat(a)
	infoB, errB := os.Stat(b)
	return errA == nil && errB == nil && os.SameFile(infoA, infoB)
}

// DiskState tells two states of a file apart. It is zero where there is no file.
type DiskState struct{ Size, Modified int64 }

// IsEmptyFile is true of a file that exists and holds nothing.
func (s DiskState) IsEmptyFile() bool { return s != DiskState{} && s.Size == 0 }

// DiskStateOf looks at a file.
func DiskStateOf(path string) DiskState {
	info, err := os.Stat(path)
	if err != nil || !info.Mode().IsRegular() {
		return DiskState{}
	}
	return DiskState{Size: info.Size(), Modified: info.ModTime().UnixNano()}
}

// File tells where the document is saved.
func (d *Document) File() File { return d.file }
