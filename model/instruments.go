package model

import (
	"context"
	"errors"
	"fmt"
	"image"
	"strconv"
	"strings"

	"cellwire/engine"
	"cellwire/engine/analysis"
	"cellwire/engine/graph"
	"cellwire/model/internal/canvas"
	"cellwire/model/internal/document"
	"cellwire/model/internal/runner"
	"cellwire/patterns"
)

// analyse shows the report that study makes on the runner. Esc cancels it.
func (m *model) analyse(title, doing string, study func(context.Context, patterns.Pattern, analysis.Options) (fmt.Stringer, error)) {
	m.work(func(t *runner.Task) runner.Reply {
		t.Play(false)
		defer t.Busy(doing)()
		options := analysis.Options{Engine: t.Options(), Progress: func(part float64) { t.Progress(doing, part) }}
		report, err := study(t.Context, t.Pattern(), options)
		if err != nil {
			return m.outcome(err, nil)
		}
		lines := strings.Split(strings.TrimSpace(report.String()), "\n")
		return func() {
			for i, line := range lines {
				if lines[i] = patterns.Printable(line); strings.Contains(line, "FAILS") {
					lines[i] = m.styled(canvas.Danger, lines[i])
				}
			}
			m.showText(title, lines)
		}
	})
}

func (m *model) identify() {
	title, area := "This pattern", image.Rectangle{}
	if g, isGrid := m.surface.(*gridSurface); isGrid && g.selection != nil {
		title, area = "The selection", g.selected()
	}
	if generation := m.frame.Board.Generation(); generation != 0 {
		title += ", with generation " + grouped(generation) + " counted as 0"
	}
	m.analyse(title, "Identifying", func(ctx context.Context, p patterns.Pattern, options analysis.Options) (fmt.Stringer, error) {
		if !area.Empty() {
			piece, err := document.Lift(p, area)
			if p.Board = piece.Cells; err != nil {
				return nil, err
			}
		}
		options.Known = patterns.Known(ctx)
		return analysis.Identify(ctx, p.Board, options)
	})
}

// check starts from the circuit as last edited, since a run has used up its electrons.
func (m *model) check() {
	origin := m.frame.Origin
	m.analyse("Truth table", "Checking", func(ctx context.Context, p patterns.Pattern, options analysis.Options) (fmt.Stringer, error) {
		p.Board = origin
		circuit, err := p.Circuit()
		if err != nil {
			return nil, err
		}
		return analysis.Check(ctx, circuit, options)
	})
}

// expect sets what a probe must be, in place of what was expected of it. A name alone removes that.
func (m *model) expect(text string) error {
	name, _, stated := strings.Cut(text, "=")
	if _, err := analysis.ParseExpectation(text, m.frame.Signals); err != nil && stated {
		return err
	}
	m.edit("expectation", 0, func(p *patterns.Pattern) error {
		*p = p.Expecting(strings.TrimSpace(name), text)
		return nil
	}, func() { m.say(":check tests it") })
	return nil
}

func (m *model) toggleChart() {
	m.charting = !m.charting
	on := m.charting
	m.do(func(t *runner.Task) runner.Reply {
		t.SetChart(on)
		return nil
	})
}

// chartHeight is the rows that the panel takes from the board.
func (m *model) chartHeight() int {
	room := m.bodySize().Y
	switch signals := len(document.Traced(m.frame.Pattern)); {
	case !m.charting || room < 8:
		return 0
	case signals > 0:
		return min(signals+2, room/2)
	}
	return min(max(7, room/4), room/2)
}

func (m *model) chartRows() []string {
	screen := canvas.NewScreen(m.theme, image.Pt(m.size.X, m.chartHeight()))
	number := func(value float64) string { return rounded(strconv.FormatFloat(value, 'f', 0, 64)) }
	switch signals := document.Traced(m.frame.Pattern); {
	case m.chartHeight() == 0:
	case len(signals) > 0 && m.frame.Breakpoint != "":
		screen.DrawWaves("Signals · play stops when "+m.frame.Breakpoint+" fires", signals, m.frame.Samples, number)
	case len(signals) > 0:
		screen.DrawWaves("Signals by generation", signals, m.frame.Samples, number)
	case m.wireWorld():
		screen.DrawLevels("Electrons · P puts a probe on a wire, for its waveform", m.frame.Samples, canvas.Head, number)
	default:
		screen.DrawLevels("Population", m.frame.Samples, canvas.Alive, number)
	}
	return screen.Rows()
}

// filmLength is the generations in a GIF from the editor.
const filmLength = 100

func (m *model) export(path string) error {
	if path == "" {
		m.askPath("Export a picture", "", m.suggestedName(patterns.PNG), ".png is this generation, and .gif the next 100.", m.export)
		return nil
	}
	format := patterns.FormatOf(path)
	if !format.IsPicture() {
		return errors.New("end the name in .png or .gif")
	}
	var drawing *canvas.Drawing
	if g, isGraph := m.surface.(*graphSurface); isGraph {
		drawing = g.drawing
	}
	m.writeCopy(expandHome(path), func(t *runner.Task) (patterns.Pattern, error) {
		p := t.Pattern()
		if drawing != nil {
			p.Board = p.Board.(graph.Graph).Placed(drawing.Positions)
		}
		if format == patterns.GIF {
			return p.Filmed(t.Context, min(filmLength, engine.Limit-t.Generation()), t.Options())
		}
		return p, nil
	})
	return nil
}
