package dialog

import (
	"context"
	"image"
	"math"
	"slices"
	"strings"

	"github.com/charmbracelet/x/ansi"

	"cellwire/engine"
	"cellwire/model/internal/canvas"
	"cellwire/model/internal/foresight"
	"cellwire/model/internal/load"
	"cellwire/model/internal/ui"
	"cellwire/patterns"
)

// trial shows one placement of a sweep: as it would be stamped, and playing on from where all is over.
type trial struct {
	// key is that of its finding.
	key       string
	grid      engine.Grid
	placement foresight.Placement
	before    canvas.Scene
	after     *preview
}

func startTrial(host ui.Host, key string, grid engine.Grid, placement foresight.Placement) *trial {
	t := &trial{key: key, grid: grid, placement: placement}
	t.before = canvas.Scene{Grid: grid, Floating: placement.Piece.Floating(grid, placement.At)}
	t.after = startPreview(host, func(ctx context.Context, options patterns.Options) (load.Loaded, error) {
		p, err := aftermath(ctx, grid, placement, options.Memory)
		return load.Loaded{Pattern: p}, err
	})
	return t
}

// aftermath has the outcome as its comment.
func aftermath(ctx context.Context, grid engine.Grid, p foresight.Placement, memory int64) (patterns.Pattern, error) {
	// What never settles is shown once it is well under way.
	const underWay = 120
	outcome, err := new(foresight.Seer).Foresee(ctx, grid, p, memory)
	if err != nil {
		return patterns.Pattern{}, err
	}
	stamped, err := p.On(grid)
	if err != nil {
		return patterns.Pattern{}, err
	}
	age := outcome.Lifespan
	if !outcome.Ends() {
		age = underWay
	}
	later, err := engine.Advance(ctx, stamped, age, engine.Options{Memory: memory})
	return patterns.Pattern{Board: later, Comments: []string{outcome.Timed(math.MaxInt)}}, err
}

func (t *trial) shows(p foresight.Placement) bool {
	return t.placement.At == p.At && t.placement.Piece.Cells == p.Piece.Cells
}

// stop takes a nil trial too, as lines does.
func (t *trial) stop() {
	if t != nil {
		t.after.stop()
	}
}

// lines has exactly the given size.
func (t *trial) lines(theme *ui.Theme, size image.Point) []string {
	const leastForBoth = 12
	switch {
	case t == nil:
		return make([]string, size.Y)
	case size.Y < leastForBoth:
		return t.after.lines(theme, size, "")
	}
	screen := canvas.NewScreen(theme, image.Pt(size.X, size.Y*2/5))
	screen.DrawSceneFitted(t.before, t.grid.Bounds().Union(t.placement.Piece.Area(t.placement.At)))
	rule := ansi.Truncate("── becomes "+strings.Repeat("─", size.X), size.X, "")
	above := append(screen.Rows(), theme.Styled(ui.Muted, rule))
	return slices.Concat(above, t.after.lines(theme, image.Pt(size.X, size.Y-len(above)), ""))
}
