package model

import (
	"context"
	"errors"
	"image"

	tea "github.com/charmbracelet/bubbletea"
	"github.com/charmbracelet/lipgloss"

	"cellwire/engine"
	"cellwire/model/internal/canvas"
	"cellwire/model/internal/document"
	"cellwire/model/internal/recovery"
	"cellwire/model/internal/runner"
	"cellwire/model/internal/terminal"
)

// model routes messages. It never steps a board, touches the disk or waits:
// it sends the runner commands, and draws the frames that come back.
type model struct {
	lifetime
	runner    *runner.Runner
	state     recovery.Folder
	autosaver *recovery.Autosaver
	terminal  *terminal.Terminal
	renderer  *lipgloss.Renderer
	theme     *canvas.Theme
	config    Config
	size      image.Point

	frame runner.Frame
	// sent counts the commands; cancel ends the last one, if the user may cancel it.
	sent   int
	cancel context.CancelFunc
	// backlog holds input until the commands before it are done, so that each key sees their effect.
	backlog []tea.Msg
	effects []tea.Cmd

	surface surface
	dialog  dialog
	message message
	count   int
	pen     pen
	// drag hears the mouse while a button is down, and dragAt is where it last was.
	drag   drag
	dragAt image.Point
	// closingClick closed a list, so its double must not draw on the board beneath.
	closingClick click

	clipboard *document.Piece
	pasteMode document.PasteMode
	trail     bool
	charting  bool
	// strokes numbers the gestures.
	strokes document.Gesture
	// keepFitting refits the view as the pattern plays.
	keepFitting bool
	// failure ends the program with an error.
	failure  error
	quitting bool
}

// surface is what differs between kinds of board: geometry and drawing.
type surface interface {
	// show takes the board of a new frame. It is false for a board of another kind.
	show(runner.Frame) bool
	resize(image.Point)
	draw(*canvas.Screen)
	// kind describes the board for the title bar, and place the cursor for the status.
	kind() string
	place() string
	// mode describes a mode of the surface's own, if one is on.
	mode() string
	hints() []hint

	// press takes a mouse button or the wheel. The result, which may be nil, hears the drag.
	press(pointer) drag
	goTo(place string) error
	toggle()
	erase()
	scatter()
	move(direction image.Point, count int)
	zoom(levelsOut int)
	fit()
	// refit fits again only if the pattern has outgrown the view or shrunk far inside it.
	refit()
	// paint gives the cell under the cursor the state that next makes of its present one.
	paint(label string, gesture document.Gesture, next func(engine.State) engine.State)
	// leaveMode ends a mode of the surface's own. It is false if there is none.
	leaveMode() bool
	close()
}

// dialog takes the keys while it is open.
type dialog interface {
	key(tea.KeyMsg)
	// draw puts the dialog on the rows between the title bar and the status.
	draw(rows []string)
	hints() []hint
}

func newModel(life lifetime, state recovery.Folder, renderer *lipgloss.Renderer, config Config) *model {
	m := &model{lifetime: life, state: state, autosaver: recovery.NewAutosaver(state), renderer: renderer, config: config, size: image.Pt(80, 24), pen: pen{ink: engine.Wire}}
	m.runner = runner.New(document.New(config.Engine), m.autosaver.Note)
	m.theme = canvas.NewTheme(renderer, canvas.Unknown, config.ASCII)
	if background, known := terminal.BackgroundFromEnvironment(); known {
		m.setBackground(background)
	}
	return m
}

func (m *model) setBackground(msg terminal.BackgroundMsg) {
	background := canvas.Light
	if msg.Dark {
		background = canvas.Dark
	}
	m.theme = canvas.NewTheme(m.renderer, background, m.config.ASCII)
}

type pasteMsg string

type frameMsg struct {
	frame   runner.Frame
	replies []runner.Reply
}

func (m *model) listen() tea.Msg {
	if frame, replies, ok := m.runner.Next(m.ctx); ok {
		return frameMsg{frame, replies}
	}
	return nil
}

func (m *model) Init() tea.Cmd {
	if !m.theme.Colourless() {
		m.terminal.AskBackground()
	}
	m.later(m.listen)
	return m.takeEffects()
}

// later has Bubble Tea run an effect, which may be nil, after this message.
func (m *model) later(effect tea.Cmd) {
	if effect != nil {
		m.effects = append(m.effects, func() tea.Msg {
			defer m.catch()
			return effect()
		})
	}
}

func (m *model) takeEffects() tea.Cmd {
	effects := m.effects
	m.effects = nil
	return tea.Batch(effects...)
}

func (m *model) Update(msg tea.Msg) (tea.Model, tea.Cmd) {
	switch msg := msg.(type) {
	case frameMsg:
		m.receive(msg)
		m.later(m.listen)
	case tea.WindowSizeMsg:
		m.resize(image.Pt(msg.Width, msg.Height))
	case terminal.BackgroundMsg:
		m.setBackground(msg)
	case layoutMsg:
		if g, ok := m.surface.(*graphSurface); ok {
			g.takeLayout()
		}
	case previewMsg:
		if b, ok := m.dialog.(*browser); ok {
			m.later(b.preview.receive(msg))
		}
	case warningMsg:
		m.warn("Unsaved edits cannot be kept for recovery (%v). Save often.", msg.err)
	case expiryMsg:
		m.message.expire(msg)
	case tea.KeyMsg:
		if msg.Paste {
			m.backlog = append(m.backlog, pasteMsg(m.terminal.Pasted(msg)))
			break
		}
		for _, key := range terminal.Keys(msg) {
			m.enqueue(key)
		}
	case tea.MouseMsg:
		if m.frame.Doing == "" {
			m.backlog = append(m.backlog, msg)
		}
	}
	m.drainBacklog()
	// Any message may have changed the room that the board has.
	m.surface.resize(m.boardSize())
	return m, m.takeEffects()
}

func (m *model) resize(size image.Point) {
	// A terminal that does not know its size says 0×0.
	if size.X > 0 && size.Y > 0 {
		m.size = size
		m.surface.resize(m.boardSize())
	}
}

func (m *model) receive(msg frameMsg) {
	previous := m.frame
	m.frame = msg.frame
	if !m.surface.show(m.frame) {
		m.newSurface()
	}
	m.surface.resize(m.boardSize())
	for _, reply := range msg.replies {
		reply()
	}
	if fired, ok := errors.AsType[document.FiredError](m.frame.Stopped); ok && m.frame.Stops != previous.Stops {
		m.warn("Stopped: %v", fired)
	} else if m.frame.Stops != previous.Stops {
		m.fail(m.frame.Stopped)
	}
	if m.keepFitting {
		m.surface.refit()
	}
}

func (m *model) newSurface() {
	m.pen.lift()
	m.drag = nil
	if m.surface != nil {
		m.surface.close()
	}
	if m.surface = newGridSurface(m); !m.surface.show(m.frame) {
		m.surface = newGraphSurface(m)
	}
	m.surface.show(m.frame)
	m.surface.resize(m.boardSize())
}

func (m *model) busy() bool { return m.frame.Done < m.sent }

// do sends the runner a command that is too short to cancel.
func (m *model) do(command runner.Command) {
	m.sent, m.cancel = m.sent+1, nil
	m.runner.Do(m.ctx, command)
}

// work sends the runner a command that Esc cancels.
func (m *model) work(command runner.Command) {
	ctx, cancel := context.WithCancel(m.ctx)
	m.sent, m.cancel = m.sent+1, cancel
	m.runner.Do(ctx, func(t *runner.Task) runner.Reply {
		defer cancel()
		return command(t)
	})
}

func (m *model) newGesture() document.Gesture {
	m.strokes++
	return m.strokes
}
