package picture

import (
	"errors"
	"image"
	"image/color"
	"math"
	"slices"

	"cellwire/engine"
	"cellwire/engine/graph"
	"cellwire/patterns/internal/codec"
	"cellwire/patterns/paint"
	"cellwire/patterns/palette"
)

const (
	// longerSide is about that of a picture, unless that would take less than a pixel a cell.
	longerSide = 960
	// MaxScale is the most pixels a cell.
	MaxScale = 256
)

var errManyPixels = errors.New("at that scale, the picture is past the limit of 100 million pixels a frame")

// A poster is all that the frames of a picture share: the scene, and the texts around it.
type poster struct {
	scene paint.Scene
	theme palette.Theme
	texts []text
	// lettering is the texts as shapes, once a frame has been painted.
	lettering []paint.Shape
	// extent holds all, in the pixels that the scene had before it was framed.
	extent image.Rectangle
	room   room
	// area is the cells of a grid that are shown.
	area image.Rectangle
	film codec.Film
	// timeline is zero without waveforms.
	timeline timeline
	painter  paint.Painter
}

func newPoster(out *codec.Output, content codec.Content, boards []engine.Board) (_ *poster, err error) {
	look, rule := content.Look, boards[0].Rule()
	p := &poster{theme: palette.Dark(), film: content.Film, room: room{}}
	p.scene = paint.Scene{Board: boards[0], Colours: ownColours(rule), Colouring: look.Colouring, Past: look.Past}
	if look.Theme != nil && *look.Theme != p.theme {
		p.theme, p.scene.Colours = *look.Theme, look.Theme.States(rule)
	}
	// A rule file may bring a background of its own.
	if palette.IsDark(p.scene.Colours[0]) != palette.IsDark(p.theme.Background) {
		p.theme = palette.Light()
	}
	if g, isGraph := boards[0].(graph.Graph); isGraph {
		err = p.layGraph(out, g, content, len(boards))
	} else {
		err = p.layGrid(out, boards, content)
	}
	if err != nil {
		return nil, err
	}
	p.addWaves(content)
	p.frame()
	return p, out.Context().Err()
}

func ownColours(rule engine.Rule) (colours []color.RGBA) {
	for state := range rule.States() {
		colours = append(colours, rule.Colour(engine.State(state)))
	}
	return colours
}

// stateColours gives those with which a picture's palette begins.
func (p *poster) stateColours() (colours color.Palette) {
	for state := range p.scene.Colours {
		colours = append(colours, p.scene.Colour(engine.State(state), paint.FullTone))
	}
	return colours
}

// add makes room for a shape too.
func (p *poster) add(shape paint.Shape) {
	least, most := graph.Extent(shape.Corners)
	box := image.Rect(int(math.Floor(least.X)), int(math.Floor(least.Y)), int(most.X)+1, int(most.Y)+1)
	p.extent = p.extent.Union(box.Inset(-2))
	p.scene.Shapes = append(p.scene.Shapes, shape)
}

// frame moves all so that the extent begins at 0,0.
func (p *poster) frame() {
	by := p.extent.Min.Mul(-1)
	p.scene.View.Size, p.scene.View.At = p.extent.Size(), p.scene.View.At.Add(by)
	p.timeline.plot = p.timeline.plot.Add(by)
	for i := range p.texts {
		p.texts[i].box = p.texts[i].box.Add(by)
	}
	for _, shape := range p.scene.Shapes {
		for i := range shape.Corners {
			shape.Corners[i] = shape.Corners[i].Add(pointAt(by))
		}
	}
}

func pointAt(p image.Point) graph.Point { return graph.Point{X: float64(p.X), Y: float64(p.Y)} }

// strip leaves only the cells of a grid, in the colours of their states.
func (p *poster) strip() {
	p.scene.View.At, p.scene.View.Size, p.scene.Colouring = image.Point{}, p.area.Size(), paint.ByState
}

// afford refuses a picture that would not fit in some memory.
func (p *poster) afford(memory int64) error {
	// A pixel has a byte in the board's picture and one in the frame, and at worst half of one once it is encoded.
	bytesPerPixel := 2.5
	_, isGraph := p.scene.Board.(graph.Graph)
	switch {
	case isGraph:
		bytesPerPixel += 5
	case p.scene.View.Scale <= 1 && p.scene.Colouring != paint.ByState:
		bytesPerPixel += 5
	case p.scene.View.Scale <= 1:
		bytesPerPixel += 2
	}
	if bytesPerPixel*codec.Cells(p.extent) > float64(memory) {
		return engine.ErrMemory
	}
	return nil
}

// paintFrame takes the frames before a board too. Its picture is valid until the next call.
func (p *poster) paintFrame(board engine.Board, earlier []engine.Board) *image.Paletted {
	if p.lettering == nil {
		p.lettering = letter(p.texts)
	}
	scene := p.scene
	scene.Board = board
	scene.Shapes = slices.Concat(scene.Shapes, p.lettering)
	if len(earlier) > 0 {
		scene.Past = earlier[len(earlier)-1:]
	}
	if len(p.film.Frames) > 1 {
		scene.Shapes = append(scene.Shapes, p.timeline.playhead(board.Generation(), p.theme.Accent)...)
	}
	scene.View.At = scene.View.At.Sub(p.drifted(board.Generation(), scene.View.Scale))
	return p.painter.Paint(scene)
}

// drifted is how far a spaceship has come by a generation, at some scale.
func (p *poster) drifted(generation int64, scale float64) image.Point {
	if p.film.Period == 0 {
		return image.Point{}
	}
	way := pointAt(p.film.Drift).Mul(scale * float64(generation-p.scene.Board.Generation()) / float64(p.film.Period))
	if p.scene.View.Sheared {
		way.X -= way.Y / 2
	}
	return image.Pt(int(math.Round(way.X)), int(math.Round(way.Y)))
}
