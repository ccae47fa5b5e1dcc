package recovery

import (
	"fmt"
	"time"

	"cellwire/model/internal/document"
	"cellwire/patterns"
)

// docs/recovery.md states the format. Every later version must read this one.
const (
	version   = 1
	firstLine = "cellwire recovery %d\n"
)

func lastLine(checksum uint32) string { return fmt.Sprintf("%08x\n", checksum) }

// contents is the last line but one. Boards are streamed, since they may be large, so it comes after them.
type contents struct {
	Path           string          `json:"path"`
	Title          string          `json:"title"`
	Format         patterns.Format `json:"format"`
	Exists         bool            `json:"exists"`
	FileGeneration int64           `json:"fileGeneration"`
	FileSize       int64           `json:"fileSize"`
	FileModified   int64           `json:"fileModified"`
	Written        time.Time       `json:"written"`
	// Memory is the limit that the edits were made under. The first files of this version lack it.
	Memory int64 `json:"memory,omitempty"`
	Seat
	// Roles gives indexes into Boards.
	Roles  map[role]int `json:"roles"`
	Boards []section    `json:"boards"`
}

// Seat is where a board was among those that one editor had open. The first files of this version lack it.
type Seat struct {
	// Run is the same for all of them, and Number gives their order.
	Run    string `json:"run,omitempty"`
	Number int    `json:"number,omitempty"`
}

// A section is one board in the file.
type section struct {
	Format     patterns.Format `json:"format"`
	Generation int64           `json:"generation"`
	Bytes      int             `json:"bytes"`
}

// A role is what a board is to a snapshot. Only switchedFrom may be missing.
type role string

const (
	present      role = "present"
	origin       role = "origin"
	design       role = "design"
	switchedFrom role = "switchedFrom"
)

func contentsFor(file document.File, written time.Time) contents {
	return contents{
		Path:           realPath(file.Path),
		Title:          file.Title,
		Format:         file.Format,
		Exists:         file.Exists,
		FileGeneration: file.Generation,
		FileSize:       file.OnDisk.Size,
		FileModified:   file.OnDisk.Modified,
		Written:        written.Truncate(time.Second),
		Roles:          map[role]int{},
	}
}

func (c contents) file() document.File {
	return document.File{
		Path:       c.Path,
		Title:      c.Title,
		Format:     c.Format,
		Exists:     c.Exists,
		Generation: c.FileGeneration,
		OnDisk:     document.DiskState{Size: c.FileSize, Modified: c.FileModified},
	}
}
