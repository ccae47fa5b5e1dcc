package recovery

import (
	"context"
	"encoding/json"
	"fmt"
	"hash/crc32"
	"io"
	"time"

	"cellwire/model/internal/document"
	"cellwire/patterns"
)

func encode(w io.Writer, s document.Snapshot, written time.Time, memory int64, seat Seat) error {
	checksum := crc32.NewIEEE()
	summed := io.MultiWriter(w, checksum)
	if _, err := fmt.Fprintf(summed, firstLine, version); err != nil {
		return err
	}
	c := contentsFor(s.File, written)
	c.Memory, c.Seat = memory, seat
	var previous patterns.Pattern
	for i, part := range partsOf(s) {
		if i == 0 || !document.Same(part.pattern, previous) {
			board, err := writeSection(summed, part.pattern)
			if err != nil {
				return err
			}
			c.Boards = append(c.Boards, board)
		}
		c.Roles[part.role] = len(c.Boards) - 1
		previous = part.pattern
	}
	if err := json.NewEncoder(summed).Encode(c); err != nil {
		return err
	}
	_, err := io.WriteString(w, lastLine(checksum.Sum32()))
	return err
}

type part struct {
	role    role
	pattern patterns.Pattern
}

// partsOf puts those next to each other that are often the same, so that they share a section.
func partsOf(s document.Snapshot) []part {
	atOrigin := s.Present
	atOrigin.Board = s.Origin
	parts := []part{
		{role: present, pattern: s.Present},
		{role: origin, pattern: atOrigin},
		{role: design, pattern: s.Design},
	}
	if s.SwitchedFrom != nil {
		parts = append(parts, part{role: switchedFrom, pattern: *s.SwitchedFrom})
	}
	return parts
}

func writeSection(w io.Writer, p patterns.Pattern) (section, error) {
	format := document.CompactFormat(p)
	var size counter
	// The last write comes when the editor's context has ended, and none may be cut short.
	err := patterns.Write(context.Background(), io.MultiWriter(w, &size), p.SelfContained(), format)
	return section{Format: format, Generation: p.Board.Generation(), Bytes: size.bytes}, err
}

type counter struct{ bytes int }

func (c *counter) Write(data []byte) (int, error) {
	c.bytes += len(data)
	return len(data), nil
}
