package model

import (
	"cmp"
	"context"
	"image"

	tea "github.com/charmbracelet/bubbletea"

	"cellwire/engine"
	"cellwire/model/internal/edit"
	"cellwire/model/internal/job"
	"cellwire/model/internal/recent"
	"cellwire/model/internal/recovery"
	"cellwire/model/internal/runner"
	"cellwire/model/internal/session"
	"cellwire/model/internal/settings"
	"cellwire/model/internal/terminal"
	"cellwire/model/internal/ui"
)

// model is the root. It routes messages and lays out the screen, and never steps a board, touches the disk or waits.
// Nothing points back to it: its parts leave what they want of it on the desk.
type model struct {
	jobs *job.Pool
	*tabs
	terminal *terminal.Terminal
	actions  []action
	size     image.Point
	looks    looks
	settings settings.Settings
	// owesMistakes is set until those of the settings have been told, and isFirstStart until the lesson begins.
	owesMistakes, isFirstStart bool

	// backlog holds input until the jobs before it are done, so that each key sees their effect.
	backlog []tea.Msg
	// lastEsc is nil while the backlog holds none, and wait while the editor keeps up.
	lastEsc *queuedEsc
	wait    *wait
	typing  *typing
	// count is the digits typed before a key.
	count int
	// closingClick closed a list, so its double must not draw on the board beneath.
	closingClick click
	effects      []tea.Cmd
	// quit is nil until the editor is to end.
	quit *ui.Quit
}

// setup is what the editor is handed, besides its Config.
type setup struct {
	actions  []action
	keys     ui.Keymap
	theme    *ui.Theme
	recovery recovery.Folder
	recent   *recent.List
}

// sizeUntilKnown is that of the screen before the terminal has told its own.
var sizeUntilKnown = image.Pt(80, 24)

func newModel(ctx context.Context, config Config, with setup) *model {
	m := &model{actions: with.actions, size: sizeUntilKnown, typing: new(typing)}
	m.looks = looks{own: with.theme, chosen: config.Theme, shown: config.Theme, choice: terminal.Auto}
	if config.Settings != nil && config.Settings.file.Path != "" {
		m.settings, m.owesMistakes = config.Settings.file, len(config.Settings.Mistakes) > 0
		with.keys = m.settings.Keys
	}
	if choice, err := terminal.ParseProtocol(config.Graphics); err == nil {
		m.looks.choice = choice
	}
	m.jobs = job.NewPool(ctx, job.Memory{
		Total:   cmp.Or(config.Engine.Memory, engine.DefaultMemory()),
		Reading: cmp.Or(config.Open.Memory, engine.DefaultMemory()),
	})
	desk := ui.NewDesk(m.jobs, with.keys, m.layout(), config.Flag)
	m.tabs = newTabs(session.Shared{
		Host:      desk,
		Jobs:      m.jobs,
		Clipboard: &edit.Clipboard{},
		Recovery:  with.recovery,
		Engine:    config.Engine,
		Searcher:  session.NewSearcher(m.jobs, config.Engine.Threads),
		Folders:   config.Open.Folders,
		Recent:    with.recent,
	}, desk)
	m.isFirstStart = with.recent.IsNew()
	return m
}

// begin opens the first pattern, and has the others wait for it.
func (m *model) begin(config Config) {
	start := session.Start{
		Pattern:        config.Pattern,
		Welcome:        config.Welcome,
		IsOneOfSeveral: len(config.More) > 0,
		Options:        config.Open,
		Play:           config.Play,
		Speed:          runner.Speed(config.Speed),
	}
	m.session.Begin(start)
	for _, name := range config.More {
		other := start
		other.Pattern, other.Welcome = name, false
		m.queue = append(m.queue, queuedBoard{path: name, begin: func(s *session.Session) { s.Begin(other) }})
	}
}

// mailMsg is what the other goroutines have posted.
type mailMsg []job.Mail

func (m *model) listen() {
	jobs := m.jobs
	m.later(func() tea.Msg {
		if mail, ok := jobs.Collect(jobs.Context); ok {
			return mailMsg(mail)
		}
		return nil
	})
}

// later has Bubble Tea run an effect, which may be nil, after this message.
func (m *model) later(effect tea.Cmd) {
	if effect == nil {
		return
	}
	jobs := m.jobs
	m.effects = append(m.effects, func() tea.Msg {
		defer jobs.Catch()
		return effect()
	})
}

func (m *model) takeEffects() tea.Cmd {
	effects := m.effects
	m.effects = nil
	return tea.Batch(effects...)
}

// Init implements tea.Model.
func (m *model) Init() tea.Cmd {
	m.greetTerminal()
	m.terminal.WatchSignals()
	m.listen()
	if m.isFirstStart {
		m.noteFirstStart()
	}
	return m.takeEffects()
}

// noteFirstStart writes the list of recent files, by which the next start knows that it is not the first.
func (m *model) noteFirstStart() {
	list := m.shared.Recent
	m.desk.Do(job.Job{Background: true}, func(*job.Run) job.Reply {
		list.Add()
		return nil
	})
}

// update takes one message, and gives the effects that follow from it.
func (m *model) update(msg tea.Msg) tea.Cmd {
	switch msg := msg.(type) {
	case mailMsg:
		m.deliver(msg)
		m.listen()
	case tea.WindowSizeMsg:
		m.resize(image.Pt(msg.Width, msg.Height))
	case terminal.BackgroundMsg:
		m.looks.own = m.looks.own.On(msg.Colour)
		m.lay()
	case terminal.Graphics:
		m.looks.graphics = msg
		m.lay()
	default:
		m.take(msg)
	}
	m.drainBacklog()
	m.session.Editor().Refresh()
	return m.takeEffects()
}

func (m *model) deliver(mail []job.Mail) {
	for _, item := range mail {
		item.Deliver()
	}
	m.serveRequests()
	m.shareMemory()
}

func (m *model) serveRequests() {
	// One may lead to another.
	for requests := m.desk.TakeRequests(); len(requests) > 0; requests = m.desk.TakeRequests() {
		for _, request := range requests {
			m.serve(request)
		}
	}
	if m.quit == nil {
		m.beginQueued()
		m.tellMistakes()
		m.session.FollowLesson()
		m.isFirstStart = m.isFirstStart && !m.session.HasLesson()
	}
}

func (m *model) serve(request ui.Request) {
	switch request := request.(type) {
	case ui.Quit:
		if request.Err == nil && !request.Agreed {
			m.askToQuit(m.others())
			return
		}
		m.quit = &request
		m.later(tea.Quit)
	case ui.Suspend:
		m.later(m.terminal.Suspend())
	case ui.Copy:
		m.later(m.terminal.Offer(request.Text))
	case ui.Graphics:
		m.considerGraphics(request.Choice)
	case ui.Recolour:
		m.recolour(request)
	case ui.EndPreview:
		m.recolour(ui.Recolour{Theme: m.looks.chosen})
	case ui.Menu:
		m.openMenu(request.Command)
	case ui.ShowSettings:
		m.showSettings()
	}
}

func (m *model) resize(size image.Point) {
	// A terminal that does not know its size says 0×0.
	if size.X <= 0 || size.Y <= 0 {
		return
	}
	m.size = size
	m.looks.graphics = m.terminal.Measure()
	m.lay()
}

func (m *model) theme() *ui.Theme { return m.desk.Layout().Theme }
