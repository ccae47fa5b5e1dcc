package recovery

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"hash/crc32"
	"io"

	"cellwire/engine/graph"
	"cellwire/model/internal/document"
	"cellwire/patterns"
)

var (
	errDamaged      = errors.New("it is damaged")
	errLaterVersion = errors.New("it comes from a later version of cellwire")
)

// A frame is a recovery file taken apart, with its boards still on disk.
type frame struct {
	contents
	boards *io.SectionReader
	// summed is all that the checksum covers, and checksum the last line.
	summed   *io.SectionReader
	checksum string
}

// readFrame reads only the two ends of a file.
func readFrame(file *io.SectionReader) (frame, error) {
	const longestFirst, longestEnd = 100, 1 << 20
	head, err := io.ReadAll(io.NewSectionReader(file, 0, longestFirst))
	if err != nil {
		return frame{}, err
	}
	first, _, _ := bytes.Cut(head, []byte("\n"))
	var stated int
	_, firstErr := fmt.Sscanf(string(first)+"\n", firstLine, &stated)
	if stated > version {
		return frame{}, errLaterVersion // The rest of its first line may differ too.
	}

	end, err := io.ReadAll(io.NewSectionReader(file, max(0, file.Size()-longestEnd), longestEnd))
	if err != nil {
		return frame{}, err
	}
	end, last := cutLastLine(end)
	_, line := cutLastLine(end)
	summedBytes := file.Size() - int64(len(last))
	boardsStart, boardsEnd := int64(len(first)+1), summedBytes-int64(len(line))
	f := frame{
		boards:   io.NewSectionReader(file, boardsStart, max(0, boardsEnd-boardsStart)),
		summed:   io.NewSectionReader(file, 0, summedBytes),
		checksum: string(last),
	}
	jsonErr := json.Unmarshal(line, &f.contents)
	if firstErr != nil || jsonErr != nil {
		return frame{}, errDamaged
	}
	return f, nil
}

// cutLastLine leaves each part its line ends.
func cutLastLine(data []byte) (before, last []byte) {
	start := bytes.LastIndexByte(bytes.TrimSuffix(data, []byte("\n")), '\n') + 1
	return data[:start], data[start:]
}

// verify goes through the file a piece at a time.
func (f frame) verify(ctx context.Context) error {
	const piece = 1 << 22
	checksum := crc32.NewIEEE()
	for at := int64(0); at < f.summed.Size(); at += piece {
		if err := ctx.Err(); err != nil {
			return err
		}
		if _, err := io.Copy(checksum, io.NewSectionReader(f.summed, at, piece)); err != nil {
			return err
		}
	}
	if f.checksum != lastLine(checksum.Sum32()) {
		return errDamaged
	}
	return nil
}

// decode reads the boards.
func (f frame) decode(ctx context.Context, options patterns.Options) (document.Snapshot, error) {
	var read []patterns.Pattern
	var at int64
	for _, s := range f.Boards {
		size := int64(s.Bytes)
		if size < 0 || size > f.boards.Size()-at {
			return document.Snapshot{}, errDamaged
		}
		text := io.NewSectionReader(f.boards, at, size)
		p, err := s.read(ctx, text, withProgressOf(options, at, size, f.boards.Size()))
		if err != nil {
			return document.Snapshot{}, err
		}
		read = append(read, p)
		at += size
	}
	return f.snapshot(read)
}

// withProgressOf reports the reading of some bytes as a part of the whole.
func withProgressOf(options patterns.Options, start, size, whole int64) patterns.Options {
	if report := options.Progress; report != nil {
		options.Progress = func(part float64) { report((float64(start) + part*float64(size)) / float64(whole)) }
	}
	return options
}

func (s section) read(ctx context.Context, text io.Reader, options patterns.Options) (patterns.Pattern, error) {
	options.From = s.Format
	options.KeepHistory = true
	p, err := patterns.Read(ctx, "", text, options)
	if err != nil {
		return p, err
	}
	// DOT does not hold the generation.
	if g, isGraph := p.Board.(graph.Graph); isGraph {
		p.Board, err = g.WithGeneration(s.Generation)
	}
	return p, err
}

// snapshot gives each pattern that was read its roles.
func (c contents) snapshot(read []patterns.Pattern) (document.Snapshot, error) {
	cast := map[role]*patterns.Pattern{}
	for r, index := range c.Roles {
		if index >= 0 && index < len(read) {
			cast[r] = &read[index]
		}
	}
	if cast[present] == nil || cast[origin] == nil || cast[design] == nil {
		return document.Snapshot{}, errDamaged
	}
	return document.Snapshot{
		File:         c.file(),
		Unsaved:      true,
		Present:      *cast[present],
		Origin:       cast[origin].Board,
		Design:       *cast[design],
		SwitchedFrom: cast[switchedFrom],
	}, nil
}
