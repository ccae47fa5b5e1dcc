package golly

import (
	"bytes"
	"errors"
	"image"
	"math"
	"math/big"

	"cellwire/engine"
	"cellwire/patterns/internal/codec"
	"cellwire/patterns/internal/source"
)

// RLE is the run-length format that most patterns are published in.
var RLE = codec.Codec{
	Name:    "rle",
	Endings: []string{".rle"},
	Detect:  func(s *source.Source) bool { return findHeader(s) >= 0 || findBareRuns(s) >= 0 },
	Read:    readRLE,
	Holds:   codec.Grids(checkListable),
	Write:   writeRLE,
}

func readRLE(s *source.Source) (codec.Reading, error) {
	head, err := readRLEHead(s)
	if err != nil {
		return codec.Reading{}, err
	}
	runs := head.runReader(s)
	if err := runs.read(head.runsOffset, head.end); err != nil {
		return codec.Reading{}, err
	}
	cells, err := runs.finish()
	if err != nil {
		return codec.Reading{}, err
	}
	if runs.ended {
		keepProse(s, runs.afterEnd, head.proseEnd(s))
	}
	rows := runs.at.Y + 1
	if !runs.ended && rows < head.box.Y && head.shape.Topology() == engine.Infinite {
		s.Notice("the RLE ends without ! after %d of its %d rows, so it may be cut short", rows, head.box.Y)
	}
	grid, err := head.board(s, cells, head.generation)
	origin := head.corner().Add(originOf(head.shape))
	return codec.Reading{Board: grid, Origin: &origin}, err
}

// runReader settles what the letters of the runs mean.
func (h rleHead) runReader(s *source.Source) *runReader {
	r := newRunReader(s, h.world, h.corner())
	r.ruleGuessed = !h.ruleStated
	r.hasHeader = h.box != image.Point{}
	runs, _, _ := bytes.Cut(s.Text[h.runsOffset:], []byte("!"))
	uses := func(letters string) bool { return source.ContainsAny(runs, letters) }
	asked := s.Options.Rule
	if r.ruleGuessed && asked != nil && !codec.TwoStates(*asked) && uses("BCDEFGHIJKLMNPQRSTUVWX") {
		r.world.rule = *asked
	}
	r.capitals = codec.TwoStates(r.world.rule) && !h.history && uses("O") && !uses("oA#")
	return r
}

// checkListable keeps a writer that visits every live cell from running for hours.
func checkListable(grid engine.Grid) error {
	const most = 1_000_000_000
	if grid.Census().Population.Cmp(big.NewInt(most)) > 0 {
		return errors.New("the pattern is past the limit of 1,000 million live cells for this format")
	}
	return nil
}

// IsInReach reports whether Golly can place a grid's cells, outside macrocell. It counts them in 32 bits.
func IsInReach(grid engine.Grid) bool {
	box := grid.Bounds()
	reach := image.Rect(math.MinInt32, math.MinInt32, math.MaxInt32, math.MaxInt32)
	return box.In(reach) && max(box.Dx(), box.Dy()) <= math.MaxInt32
}

func writeRLE(out *codec.Output, content codec.Content) error {
	grid := content.Grid()
	box := codec.Box(grid)
	position := box.Min.Sub(originOf(grid.Shape()))
	switch {
	case grid.Generation() != 0:
		out.Printf("#CXRLE Pos=%d,%d Gen=%d\n", position.X, position.Y, grid.Generation())
	case position != rleHead{world: world{shape: grid.Shape()}, box: box.Size()}.corner():
		out.Printf("#CXRLE Pos=%d,%d\n", position.X, position.Y)
	}
	writeRLEComments(out, content.Comments)
	out.Printf("x = %d, y = %d, rule = %s\n", box.Dx(), box.Dy(), worldOf(grid))
	if err := writeRuns(out, grid, box); err != nil {
		return err
	}
	writeRuleText(out, "", content.RuleText)
	return nil
}
