package model

import (
	"fmt"
	"image"
	"strconv"
	"strings"

	"cellwire/engine"
	"cellwire/model/internal/canvas"
	"cellwire/model/internal/runner"
	"cellwire/patterns"
)

// command is something for the palette that takes an argument.
type command struct {
	name, argument, help string
	// run may get an empty argument only if that is in brackets.
	run func(m *model, argument string) error
	// suggestions holds likely arguments, each with a remark.
	suggestions [][2]string
}

func (c command) takesPath() bool { return strings.Contains(c.argument, "FILE") }

// namedRules holds well-known rules: the name, and then the rule with a remark.
var namedRules = [][2]string{
	{"Life", "B3/S23 Conway's own"},
	{"WireWorld", "WireWorld circuits"},
	{"HighLife", "B36/S23 has a replicator"},
	{"Day & Night", "B3678/S34678 live and dead act alike"},
	{"Seeds", "B2/S nothing survives"},
	{"Life without Death", "B3/S012345678 only grows"},
	{"Replicator", "B1357/S1357 copies any shape"},
	{"Maze", "B3/S12345 grows corridors"},
	{"2x2", "B36/S125 blocks act as cells"},
	{"Morley", "B368/S245 slow spaceships"},
	{"Diamoeba", "B35678/S5678 restless diamonds"},
	{"Coral", "B3/S45678 grows slowly"},
	{"Anneal", "B4678/S35678 smooths its edges"},
}

func commands() []command {
	return []command{
		{"rule", "RULE", "set the rule, by name or as B36/S23", (*model).setRule, namedRules},
		{"board", "KIND", "set the kind of board", (*model).setBoard, [][2]string{
			{"infinite", "no edge"}, {"bounded", "all is dead outside"}, {"torus", "opposite edges meet"}}},
		{"size", "WxH", "resize the board", (*model).setSize, nil},
		{"goto", "X,Y", "move the cursor there, or to a node's name", func(m *model, place string) error { return m.surface.goTo(place) }, nil},
		{"speed", "N", "generations a second, or max", (*model).setSpeedText, nil},
		{"export", "[FILE]", "write a picture: .png or .gif", (*model).export, nil},
		{"expect", "OUT = A & B", "say what :check should find", (*model).expect, nil},
		{"break", "[PROBE]", "stop play when a probe fires", (*model).breakAt, nil},
		{"w", "[FILE]", "save", func(m *model, path string) error { m.writeTo(path, nil); return nil }, nil},
		{"wq", "[FILE]", "save and quit", func(m *model, path string) error { m.writeTo(path, m.exit); return nil }, nil},
		{"e", "FILE", "open a file or a library pattern", func(m *model, name string) error { m.open(fromTyped(name)); return nil }, nil},
		{"q", "", "quit", func(m *model, _ string) error { m.quit(); return nil }, nil},
	}
}

func (m *model) setRule(text string) error {
	rule, err := engine.ParseRule(text)
	if err != nil {
		return err
	}
	if rule.IsWireWorld() != m.wireWorld() {
		m.pause(nil)
	}
	m.edit("change of rule", 0, func(p *patterns.Pattern) (err error) {
		p.Board, err = engine.WithRule(p.Board, rule)
		return err
	}, nil)
	return nil
}

func (m *model) setBoard(text string) error {
	topology, err := engine.ParseTopology(text)
	if err == nil {
		onGrid(func(g *gridSurface) { g.setTopology(topology) })(m)
	}
	return err
}

func (m *model) setSize(text string) error {
	size, err := patterns.ParseSize(text)
	if err == nil {
		onGrid(func(g *gridSurface) { g.m.pause(func() { g.setSize(size) }) })(m)
	}
	return err
}

// setSize keeps a finite board's top left, and centres a new one on the cells. It asks before dropping any.
func (g *gridSurface) setSize(size image.Point) {
	topology, corner, bounds := g.grid.Topology(), g.grid.Area().Min, g.m.frame.Bounds
	if topology == engine.Infinite {
		topology, corner = engine.Bounded, bounds.Min.Add(bounds.Size().Div(2)).Sub(size.Div(2))
	}
	area := image.Rectangle{Min: corner, Max: corner.Add(size)}
	resize := func() {
		g.m.edit("resize", 0, func(p *patterns.Pattern) (err error) {
			p.Board, err = p.Board.(engine.Grid).WithTopology(topology, area)
			return err
		}, g.fit)
	}
	if bounds.In(area) {
		resize()
		return
	}
	g.m.ask("Drop cells?", fmt.Sprintf("Some cells lie outside a board of %d×%d.", size.X, size.Y), answer{"y", "resize and drop them", resize})
}

func (g *gridSurface) goTo(place string) error {
	if parts := strings.Fields(strings.ReplaceAll(place, ",", " ")); len(parts) == 2 {
		x, err1 := strconv.Atoi(parts[0])
		y, err2 := strconv.Atoi(parts[1])
		if cell := image.Pt(x, y).Add(g.origin()); err1 == nil && err2 == nil && cell.In(engine.Grid{}.Area()) {
			if g.m.keepFitting = false; !g.camera.Shows(g.grid, canvas.Cell(cell)) && g.grid.Topology() != engine.Torus {
				g.camera.Centre = cell
			}
			g.moveTo(cell)
			return nil
		}
	}
	return fmt.Errorf("%.40q is no cell; write it as 12,-3, each number within ±2^60. For a generation, press g", place)
}

func (m *model) setSpeedText(text string) error {
	speed, err := ParseSpeed(text)
	if err == nil {
		m.setSpeed(runner.Speed(speed))
	}
	return err
}

func (m *model) writeTo(path string, then func()) {
	if path == "" {
		m.save(then)
	} else {
		saving{m: m, then: then}.to(expandHome(path))
	}
}
