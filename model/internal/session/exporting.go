package session

import (
	"errors"

	"cellwire/engine"
	"cellwire/engine/graph"
	"cellwire/model/internal/dialog"
	"cellwire/model/internal/document"
	"cellwire/model/internal/graphedit"
	"cellwire/model/internal/gridedit"
	"cellwire/model/internal/load"
	"cellwire/model/internal/runner"
	"cellwire/patterns"
)

// filmLength is the generations in a GIF from the editor.
const filmLength = 100

var errNoPicture = errors.New("end the name in .png or .gif")

// Export writes a picture, and asks where to if the path is empty.
func (s *Session) Export(path string) error {
	switch {
	case path == "":
		dialog.Prompt{
			Title:      "Export a picture",
			Verb:       "save",
			Suggestion: s.suggestedName(patterns.PNG),
			Note:       ".png is this generation, and .gif the next 100.",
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

// writePicture draws a graph as the screen does.
func (s *Session) writePicture(path string) {
	var positions []graph.Point
	if editor, isGraph := s.editor.(*graphedit.Editor); isGraph {
		positions = editor.Positions()
	}
	s.writeCopy(path, func(t *runner.Task) (patterns.Pattern, error) {
		p := t.Pattern()
		if positions != nil {
			p.Board = p.Board.(graph.Graph).Placed(positions)
		}
		if patterns.FormatOf(path) == patterns.GIF {
			return p.Filmed(t.Context, min(filmLength, engine.Limit-t.Generation()), t.Options())
		}
		return p, nil
	})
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
