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

	"cellwire/engine/graph"
	"cellwire/model/internal/document"
	"cellwire/patterns"
)

var (
	errDamaged      = errors.New("it is damaged")
	errLaterVersion = errors.New("it comes from a later version of cellwire")
)

func decode(ctx context.Context, data []byte, memory int64) (s document.Snapshot, written time.Time, err error) {
	body, err := verifiedBody(data)
	if err != nil {
		return s, written, err
	}
	boards, line := cutLastLine(body)
	var c contents
	if json.Unmarshal(line, &c) != nil {
		return s, written, errDamaged
	}
	read, err := readSections(ctx, boards, c.Boards, memory)
	if err != nil {
		return s, written, err
	}
	s, err = c.snapshot(read)
	return s, c.Written, err
}

// verifiedBody is what lies between the first line and the last.
func verifiedBody(data []byte) ([]byte, error) {
	first, _, _ := bytes.Cut(data, []byte("\n"))
	var stated int
	_, err := fmt.Sscanf(string(first)+"\n", firstLine, &stated)
	if stated > version {
		return nil, errLaterVersion // The rest of its first line may differ too.
	}
	summed, last := cutLastLine(data)
	if err != nil || string(last) != lastLine(crc32.ChecksumIEEE(summed)) {
		return nil, errDamaged
	}
	_, body, _ := bytes.Cut(summed, []byte("\n"))
	return body, nil
}

// cutLastLine leaves each part its line ends.
func cutLastLine(data []byte) (before, last []byte) {
	start := bytes.LastIndexByte(bytes.TrimSuffix(data, []byte("\n")), '\n') + 1
	return data[:start], data[start:]
}

func readSections(ctx context.Context, data []byte, sections []section, memory int64) ([]patterns.Pattern, error) {
	var read []patterns.Pattern
	for _, s := range sections {
		if s.Bytes < 0 || s.Bytes > len(data) {
			return nil, errDamaged
		}
		p, err := s.read(ctx, data[:s.Bytes], memory)
		if err != nil {
			return nil, err
		}
		read = append(read, p)
		data = data[s.Bytes:]
	}
	return read, nil
}

func (s section) read(ctx context.Context, data []byte, memory int64) (patterns.Pattern, error) {
	p, err := patterns.Read(ctx, "", bytes.NewReader(data), patterns.Options{From: s.Format, Memory: memory})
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

// pathIn reads only the end of a recovery file, for the path that it belongs to. It is "" if that fails.
func pathIn(recoveryFile string) string {
	const longestEnd = 1 << 15
	file, err := os.Open(recoveryFile)
	if err != nil {
		return ""
	}
	defer func() { _ = file.Close() }()
	_, _ = file.Seek(-longestEnd, io.SeekEnd) // A shorter file is read from its start.
	end, err := io.ReadAll(file)
	if err != nil {
		return ""
	}
	summed, _ := cutLastLine(end)
	_, line := cutLastLine(summed)
	var c contents
	if json.Unmarshal(line, &c) != nil {
		return ""
	}
	return c.Path
}
