package session

import (
	"errors"

	"cellwire/engine/graph"
	"cellwire/model/internal/dialog"
	"cellwire/model/internal/document"
	"cellwire/model/internal/graphedit"
	"cellwire/model/internal/gridedit"
	"cellwire/model/internal/load"
	"cellwire/model/internal/runner"
	"cellwire/patterns"
	"cellwire/patterns/palette"
)

var errNoPicture = errors.New("end the name in .png, .gif or .svg")

// Export writes a picture, and asks where to if the path is empty.
func (s *Session) Export(path string) error {
	switch {
	case path == "":
		dialog.Prompt{
			Title:      "Export a picture" + s.exportedPart(),
			Verb:       "save",
			Suggestion: s.suggestedName(patterns.PNG),
			Note:       ".png and .svg show this generation. A .gif plays a period, an input, or the next 100.",
			Path:       true,
			Accept:     s.Export,
		}.Open(s)
	case patterns.FormatOf(path).IsPicture():
		s.writePicture(load.ExpandHome(path))
	default:
		return errNoPicture
	}
	return nil
}

// selection is zero unless a part of a grid is selected.
func (s *Session) selection() document.Region {
	if editor, isGrid := s.editor.(*gridedit.Editor); isGrid {
		return editor.Region()
	}
	return document.Region{}
}

func (s *Session) exportedPart() string {
	if s.selection().Area.Empty() {
		return ""
	}
	return " of the selection"
}

// look is that of the screen, though on the plain background of its theme.
func (s *Session) look() patterns.Look {
	look := patterns.Look{Shrinks: true}
	if theme, err := palette.Named(s.theme.Name, s.theme); err == nil && theme.Name != "" {
		look.Theme = &theme
	}
	return look
}

// writePicture draws the board, or the selection alone, as the screen does: with its colours and its waveforms.
func (s *Session) writePicture(path string) {
	var positions []graph.Point
	if editor, isGraph := s.editor.(*graphedit.Editor); isGraph {
		positions = editor.Positions()
	}
	look, region, isFilm := s.look(), s.selection(), patterns.FormatOf(path) == patterns.GIF
	isWhole := region.Area.Empty()
	hasWaves := isWhole && s.Charting && len(s.Signals()) > 0
	switch {
	case isFilm:
		look.Colouring = s.Colouring.By
	case isWhole:
		look.Colouring, look.Past = s.Colouring.By, s.Colouring.Past
	}
	if hasWaves && !isFilm {
		look.Waves, look.WavesFrom = lastWaves(s.Frame.Samples)
	}
	s.writeCopy(path, func(t *runner.Task) (p patterns.Pattern, err error) {
		p = t.Pattern()
		if isFilm && isWhole {
			p, err = firstFrame(t)
		}
		if !isWhole {
			var piece document.Piece
			piece, err = region.Lift(p)
			p = piece.Pattern()
		}
		if err != nil {
			return p, err
		}
		if positions != nil {
			p.Board = p.Board.(graph.Graph).Placed(positions)
		}
		if isFilm {
			return film(t, p.Drawn(look), hasWaves)
		}
		return p.Drawn(look), nil
	})
}

// lastWaves gives the latest samples that leave out no generation.
func lastWaves(samples []document.Sample) (waves []uint64, from int64) {
	for _, sample := range samples {
		if waves == nil || sample.Generation != from+int64(len(waves)) {
			waves, from = nil, sample.Generation
		}
		waves = append(waves, sample.Heads)
	}
	return waves, from
}

// firstFrame is the present, unless a circuit plays a row or its sends: those are shown from their start.
func firstFrame(t *runner.Task) (p patterns.Pattern, err error) {
	switch tests := t.Tests(); {
	case tests.Row != nil:
		p = t.Design()
		p.Board, err = p.Playable().Set(tests.Row)
		return p.Untested(), err
	case len(tests.Stimulus.Sends) > 0:
		return t.Design(), nil
	}
	return t.Pattern(), nil
}

func film(t *runner.Task, p patterns.Pattern, hasWaves bool) (patterns.Pattern, error) {
	length, err := p.FilmLength(t.Context, t.Options())
	if err == nil && hasWaves {
		p, err = p.Traced(t.Context, length, t.Options())
	}
	if err != nil {
		return p, err
	}
	return p.Filmed(t.Context, length, t.Options())
}

// SaveSelection asks where to save the selection as a pattern of its own.
func (s *Session) SaveSelection() {
	s.OnGrid(func(e *gridedit.Editor) {
		region := e.Region()
		if region.Area.Empty() {
			e.AskForSelection()
			return
		}
		lift := func(t *runner.Task) (patterns.Pattern, error) {
			piece, err := region.Lift(t.Design())
			return piece.Pattern(), err
		}
		dialog.Prompt{
			Title:      "Save the selection as",
			Verb:       "save",
			Suggestion: "selection.rle",
			Note:       formatsNote,
			Path:       true,
			Accept: func(path string) error {
				s.writeCopy(path, lift)
				return nil
			},
		}.Open(s)
	})
}

// writeCopy writes something made of the pattern to a file of its own, and leaves the document's file as it is.
func (s *Session) writeCopy(path string, derive func(*runner.Task) (patterns.Pattern, error)) {
	saving{Session: s, wish: document.Saving{Path: path}, derive: derive}.write()
}
