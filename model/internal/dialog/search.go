package dialog

import (
	"slices"
	"strings"
	"time"

	tea "github.com/charmbracelet/bubbletea"

	"cellwire/engine/search"
	"cellwire/model/internal/load"
	"cellwire/model/internal/ui"
	"cellwire/patterns"
)

// SearchState is a search, as far as it has got.
type SearchState struct {
	Options   search.Options
	Result    search.Result
	IsRunning bool
	// Fault says why it has ended early.
	Fault string

	elapsed time.Duration
	// table is nil unless it is open.
	table *searchTable
	// chosen is the apgcode that the user has last moved to, and sample which of its soups.
	chosen    string
	hasChosen bool
	sample    int
}

// Update takes a newer result.
func (s *SearchState) Update(result search.Result, elapsed time.Duration) {
	s.Result, s.elapsed = result, elapsed
	if s.table != nil {
		s.table.refill()
	}
}

// IsShown reports whether its table is open.
func (s *SearchState) IsShown() bool { return s.table != nil }

// Search shows the census of a search while it grows, the rarest object first, beside a preview.
type Search struct {
	State *SearchState
	// Stop ends the search, and Again starts one like it with another root.
	Stop, Again func()
	// Load opens a soup, and Find also goes to where an object of it lies.
	Load func(soup load.Loader)
	Find func(soup load.Loader, apgcode string)
}

// Open shows the table.
func (s Search) Open(host ui.Host) {
	t := &searchTable{Search: s, host: host}
	host.Open(t)
	s.State.table = t
	t.refill()
}

type searchTable struct {
	Search
	host   ui.Host
	layout ui.Layout
	// entries begins with one of no apgcode for the soups that have not settled, if there are any.
	entries []search.Entry
	scroller
	// preview plays the pattern that has the name previewed.
	preview   *preview
	previewed string
}

func (t *searchTable) Close() {
	t.State.table = nil
	t.showPreview("")
}

func (t *searchTable) refill() {
	const samples = 10
	result := t.State.Result
	t.entries = slices.Clone(result.Census)
	if result.UnsettledCount > 0 {
		first := result.Unsettled[:min(samples, len(result.Unsettled))]
		t.entries = append(t.entries, search.Entry{Name: "(not settled)", Count: result.UnsettledCount, Samples: first})
	}
	slices.Reverse(t.entries)
	t.count = len(t.entries)
	// Until the user chooses, the selection stays on the rarest.
	isChosen := func(e search.Entry) bool { return t.State.hasChosen && e.Apgcode == t.State.chosen }
	t.pick(slices.IndexFunc(t.entries, isChosen))
	t.refreshPreview()
}

func (t *searchTable) current() search.Entry {
	if len(t.entries) == 0 {
		return search.Entry{}
	}
	return t.entries[t.selected]
}

// soup is the name of the chosen one, or empty.
func (t *searchTable) soup() string {
	samples := t.current().Samples
	if len(samples) == 0 {
		return ""
	}
	return patterns.SoupName(t.State.Result.Soup(samples[min(t.State.sample, len(samples)-1)]))
}

// refreshPreview shows the object or, if its code does not spell its cells, the soup.
func (t *searchTable) refreshPreview() {
	if code := t.current().Apgcode; strings.HasPrefix(code, "x") {
		t.showPreview(code)
	} else {
		t.showPreview(t.soup())
	}
}

func (t *searchTable) showPreview(name string) {
	if name == t.previewed {
		return
	}
	if t.preview != nil {
		t.preview.stop()
	}
	t.preview, t.previewed = nil, name
	if name != "" {
		t.preview = startPreview(t.host, load.Under(t.State.Options.Rule, name))
	}
}

func (t *searchTable) Update(msg tea.Msg) ui.Dialog {
	switch msg := msg.(type) {
	case ui.Layout:
		t.layout = msg
		t.shown = max(1, msg.Size.Y-rowsAboveList-1)
		t.pick(t.selected)
	case ui.Pointer:
		if msg.At.X >= t.listWidth() || !msg.Clicked() && msg.Wheel() == 0 {
			break
		}
		if isChosen := t.follow(msg, rowsAboveList); isChosen {
			return t.open()
		}
		t.choose(0)
	case tea.KeyMsg:
		return t.press(msg)
	}
	return t
}

func (t *searchTable) press(pressed tea.KeyMsg) ui.Dialog {
	keys := t.host.Keys()
	switch {
	case keys.Is(pressed, accept):
		return t.open()
	case keys.Is(pressed, stopSearch) && t.State.IsRunning:
		t.Stop()
	case keys.Is(pressed, closePager):
		return nil
	case keys.Is(pressed, showWhere) && t.current().Apgcode != "":
		t.choose(0)
		t.Find(load.Under(t.State.Options.Rule, t.soup()), t.current().Apgcode)
		return nil
	case keys.Is(pressed, nextSoup):
		t.choose(1)
	case keys.Is(pressed, previousSoup):
		t.choose(-1)
	case keys.Is(pressed, newSearch) && !t.State.IsRunning:
		t.Again()
	default:
		if moved := t.scroll(keys, pressed); moved {
			t.choose(0)
		}
	}
	return t
}

// choose makes the selection stay on its object, and goes so many of its soups on.
func (t *searchTable) choose(soups int) {
	entry, state := t.current(), t.State
	if len(entry.Samples) == 0 {
		return
	}
	if entry.Apgcode != state.chosen {
		state.sample = 0
	}
	state.chosen, state.hasChosen = entry.Apgcode, true
	state.sample = (state.sample + soups + len(entry.Samples)) % len(entry.Samples)
	t.refreshPreview()
}

func (t *searchTable) open() ui.Dialog {
	if t.soup() == "" {
		return t
	}
	t.choose(0)
	t.Load(load.Under(t.State.Options.Rule, t.soup()))
	return nil
}

func (t *searchTable) Hints() []ui.Hint {
	hints := []ui.Hint{ui.HintFor(scrollDown+" "+scrollUp, "choose", 3)}
	if t.soup() != "" {
		hints = append(hints, ui.HintFor(accept, "open soup", 0))
	}
	if t.current().Apgcode != "" {
		hints = append(hints, ui.HintFor(showWhere, "show where", 0))
	}
	if len(t.current().Samples) > 1 {
		hints = append(hints, ui.HintFor(nextSoup, "next soup", 2))
	}
	if t.State.IsRunning {
		return append(hints, ui.HintFor(stopSearch, "stop", 1), ui.HintFor(closePager, "hide", 0))
	}
	return append(hints, ui.HintFor(newSearch, "new search", 1), ui.HintFor(closePager, "close", 0))
}
