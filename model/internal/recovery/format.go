package recovery

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"hash/crc32"
	"io"
	"os"
	"time"

	"cellwire/engine"
	"cellwire/engine/graph"
	"cellwire/model/internal/document"
	"cellwire/patterns"
)

// docs/recovery.md states the format. Every later version must read this one.
const (
	version   = 1
	firstLine = "cellwire recovery %d\n"
	lastLine  = "%08x\n"
)

type header struct {
	Path           string          `json:"path"`
	Title          string          `json:"title"`
	Format         patterns.Format `json:"format"`
	Exists         bool            `json:"exists"`
	FileGeneration int64           `json:"fileGeneration"`
	FileSize       int64           `json:"fileSize"`
	FileModified   int64           `json:"fileModified"`
	Written        time.Time       `json:"written"`
	// Roles gives the index in Boards of "present", "origin", "design" and perhaps "switchedFrom".
	Roles  map[string]int `json:"roles"`
	Boards []section      `json:"boards"`
}

type section struct {
	Format     patterns.Format `json:"format"`
	Generation int64           `json:"generation"`
	Bytes      int             `json:"bytes"`
}

type role struct {
	name    string
	pattern patterns.Pattern
}

func encode(w io.Writer, s document.Snapshot) error {
	h := header{
		Path: realPath(s.File.Path), Title: s.File.Title, Format: s.File.Format, Exists: s.File.Exists, FileGeneration: s.File.Generation,
		FileSize: s.File.OnDisk.Size, FileModified: s.File.OnDisk.Modified, Written: time.Now().Truncate(time.Second), Roles: map[string]int{},
	}
	origin := s.Present
	origin.Board = s.Origin
	roles := []role{{"present", s.Present}, {"origin", origin}, {"design", s.Design}}
	if s.SwitchedFrom != nil {
		roles = append(roles, role{"switchedFrom", *s.SwitchedFrom})
	}
	// Boards are streamed, since they may be large; so the header and the checksum come last.
	sum, boards := crc32.NewIEEE(), &counter{}
	summed := io.MultiWriter(w, sum, boards)
	if _, err := fmt.Fprintf(summed, firstLine, version); err != nil {
		return err
	}
	for i, r := range roles {
		if i > 0 && document.Same(r.pattern, roles[i-1].pattern) {
			h.Roles[r.name] = h.Roles[roles[i-1].name]
			continue
		}
		part := section{formatFor(r.pattern), r.pattern.Board.Generation(), boards.bytes}
		if err := patterns.Write(context.Background(), summed, r.pattern, part.Format); err != nil {
			return err
		}
		part.Bytes = boards.bytes - part.Bytes
		h.Roles[r.name], h.Boards = len(h.Boards), append(h.Boards, part)
	}
	if err := json.NewEncoder(summed).Encode(h); err != nil {
		return err
	}
	_, err := fmt.Fprintf(w, lastLine, sum.Sum32())
	return err
}

type counter struct{ bytes int }

func (c *counter) Write(data []byte) (int, error) {
	c.bytes += len(data)
	return len(data), nil
}

// formatFor prefers RLE, which takes no memory to write, unless a tree is far smaller.
func formatFor(p patterns.Pattern) patterns.Format {
	grid, isGrid := p.Board.(engine.Grid)
	switch {
	case !isGrid:
		return patterns.DOT
	case grid.IsRepetitive() || p.Check(patterns.RLE) != nil:
		return patterns.Macrocell
	}
	return patterns.RLE
}

var errDamaged = errors.New("it is damaged")

func decode(ctx context.Context, data []byte, memory int64) (s document.Snapshot, written time.Time, err error) {
	var stated int
	line, rest, _ := bytes.Cut(data, []byte("\n"))
	if _, err = fmt.Sscanf(string(line)+"\n", firstLine, &stated); stated > version {
		return s, written, errors.New("it comes from a later version of cellwire")
	}
	summed := max(0, len(data)-len(fmt.Sprintf(lastLine, 0)))
	if err != nil || summed <= len(line)+1 || string(data[summed:]) != fmt.Sprintf(lastLine, crc32.ChecksumIEEE(data[:summed])) {
		return s, written, errDamaged
	}
	boards := rest[:summed-len(line)-2]
	var h header
	if json.Unmarshal(boards[bytes.LastIndexByte(boards, '\n')+1:], &h) != nil {
		return s, written, errDamaged
	}
	read := make([]patterns.Pattern, len(h.Boards))
	for i, part := range h.Boards {
		if part.Bytes < 0 || part.Bytes > len(boards) {
			return s, written, errDamaged
		}
		if read[i], err = patterns.Read(ctx, "", bytes.NewReader(boards[:part.Bytes]), patterns.Options{From: part.Format, Memory: memory}); err != nil {
			return s, written, err
		}
		if read[i].Board, err = atGeneration(read[i].Board, part.Generation); err != nil {
			return s, written, err
		}
		boards = boards[part.Bytes:]
	}
	pattern := func(role string) *patterns.Pattern {
		if i, known := h.Roles[role]; known && i >= 0 && i < len(read) {
			return &read[i]
		}
		return nil
	}
	if pattern("present") == nil || pattern("origin") == nil || pattern("design") == nil {
		return s, written, errDamaged
	}
	return document.Snapshot{
		File: document.File{
			Path: h.Path, Title: h.Title, Format: h.Format, Exists: h.Exists, Generation: h.FileGeneration,
			OnDisk: document.DiskState{Size: h.FileSize, Modified: h.FileModified},
		},
		Unsaved: true, Present: *pattern("present"), Origin: pattern("origin").Board, Design: *pattern("design"), SwitchedFrom: pattern("switchedFrom"),
	}, h.Written, nil
}

// pathIn reads only the end of a recovery file, for the path that it belongs to. It is "" if that fails.
func pathIn(recoveryFile string) string {
	const longestHeader = 1 << 15
	file, err := os.Open(recoveryFile)
	if err != nil {
		return ""
	}
	defer func() { _ = file.Close() }()
	_, _ = file.Seek(-longestHeader, io.SeekEnd) // A shorter file is read from its start.
	tail, _ := io.ReadAll(file)
	var h header
	if lines := bytes.Split(tail, []byte("\n")); len(lines) < 3 || json.Unmarshal(lines[len(lines)-3], &h) != nil {
		return ""
	}
	return h.Path
}

// atGeneration supplies what DOT does not hold.
func atGeneration(board engine.Board, generation int64) (engine.Board, error) {
	if g, isGraph := board.(graph.Graph); isGraph {
		return g.WithGeneration(generation)
	}
	return board, nil
}
