package source

import (
	"io/fs"
	"os"
	"path/filepath"
)

// A Place may hold files that an input names.
type Place struct {
	// Title names it in messages.
	Title string
	Files fs.FS
}

// Folder is the place at a path.
func Folder(path string) Place {
	if path == "." {
		return Place{Title: "this folder", Files: os.DirFS(path)}
	}
	return Place{Title: path, Files: os.DirFS(path)}
}

// Path names one of its files in messages.
func (p Place) Path(file string) string {
	if p.Title == Folder(".").Title {
		return file
	}
	return filepath.Join(p.Title, file)
}
