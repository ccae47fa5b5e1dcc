package document

import (
	"context"

	"cellwire/patterns"
)

// File is where a document is saved.
type File struct {
	// Path is empty until there is one; Title then names the document.
	Path, Title string
	Format      patterns.Format
	// Exists is false for a path that nothing has been saved to yet.
	Exists bool
	// Generation is the one that was opened or last saved.
	Generation int64
}

// File tells where the document is saved.
func (d *Document) File() File { return d.file }

// Unsaved reports whether there are edits that the file lacks.
func (d *Document) Unsaved() bool { return d.revision != d.saved }

// Save writes what is on screen or, with beforeRun, the board from before the
// run. The document belongs to that file from then on.
func (d *Document) Save(ctx context.Context, path string, format patterns.Format, beforeRun bool) error {
	d.settle()
	saving := d.version
	if beforeRun {
		saving = *d.design
	}
	if err := patterns.Save(ctx, path, saving.pattern, format); err != nil {
		return err
	}
	d.file = File{Path: path, Format: format, Exists: true, Generation: saving.pattern.Board.Generation()}
	d.saved, d.design = saving.revision, &saving
	return nil
}
