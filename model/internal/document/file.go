package document

import (
	"context"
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
}

// DiskState tells two states of a file apart. It is zero where there is no file.
type DiskState struct{ Size, Modified int64 }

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

// ChangedOnDisk reports whether something else has written the file since it was opened or saved.
func (d *Document) ChangedOnDisk() bool {
	onDisk := DiskStateOf(d.file.Path)
	return onDisk != DiskState{} && onDisk != d.file.OnDisk
}

// beforeRun is the design, unless time has gone back to an edit that is older still.
func (d *Document) beforeRun() version {
	designed := d.design.generation()
	if d.Earliest() < designed && d.Generation() < designed {
		return d.withBoard(d.origin)
	}
	return *d.design
}

// Save writes what is on screen or, with beforeRun, the board from before the
// run. The document belongs to that file from then on.
func (d *Document) Save(ctx context.Context, path string, format patterns.Format, beforeRun bool) error {
	d.settle()
	saving := d.version
	if beforeRun {
		saving = d.beforeRun()
	}
	if err := patterns.Save(ctx, path, saving.pattern, format); err != nil {
		return err
	}
	d.file = File{Path: path, Format: format, Exists: true, Generation: saving.generation(), OnDisk: DiskStateOf(path)}
	d.savedRevision = saving.revision
	d.design = &saving
	return nil
}
