package dialog

import (
	"context"
	"errors"
	"fmt"
	"image"
	"slices"
	"strings"
	"time"

	tea "github.com/charmbracelet/bubbletea"

	"cellwire/model/internal/foresight"
	"cellwire/model/internal/job"
	"cellwire/model/internal/ui"
)

// Sweep works through the placements of a paste, and lists their outcomes as they come.
type Sweep struct {
	Sweep   *foresight.Sweep
	Threads int
	// Place takes the one that the user picks.
	Place func(foresight.Placement)
}

// Open starts the work, which ends when the list is closed.
func (s Sweep) Open(host ui.Host) {
	l := &sweepList{options: s, host: host, field: newField(host.Keys(), "", "filter: eater, vanishes, unchanged")}
	l.began = time.Now()
	host.Open(l)
	for range s.Threads {
		l.startWorker()
	}
	l.watch()
}

type sweepList struct {
	options Sweep
	host    ui.Host
	layout  ui.Layout
	field   field
	// runs holds the workers, and working counts those that are not done.
	runs     []*job.Run
	watcher  *job.Run
	working  int
	isClosed bool
	began    time.Time

	findings []foresight.Finding
	tried    int
	// listed holds the findings that pass the filter.
	listed []foresight.Finding
	scroller
	// isBrowsed is set once the user has moved the selection, which then keeps to its finding.
	isBrowsed bool
	// nth is the chosen placement of the selected finding.
	nth   int
	trial *trial
}

func (l *sweepList) startWorker() {
	sweep, threads := l.options.Sweep, int64(l.options.Threads)
	l.working++
	l.runs = append(l.runs, l.host.Do(job.Job{Background: true}, func(run *job.Run) job.Reply {
		err := sweep.Work(run.Context, run.Memory/threads)
		findings, tried := sweep.Findings()
		return func() {
			l.working--
			l.take(findings, tried)
			if err != nil && !errors.Is(err, context.Canceled) {
				ui.Voice{Host: l.host}.Fail(err)
			}
		}
	}))
}

// watch takes the findings again and again, for as long as the work lasts.
func (l *sweepList) watch() {
	const interval = 150 * time.Millisecond
	if l.isClosed || l.working == 0 {
		return
	}
	sweep := l.options.Sweep
	l.watcher = l.host.Do(job.Job{Background: true}, func(run *job.Run) job.Reply {
		select {
		case <-run.Context.Done():
			return nil
		case <-time.After(interval):
		}
		findings, tried := sweep.Findings()
		return func() {
			l.take(findings, tried)
			l.watch()
		}
	})
}

func (l *sweepList) take(findings []foresight.Finding, tried int) {
	if l.isClosed || tried < l.tried {
		return
	}
	l.findings, l.tried = findings, tried
	l.filter()
}

// Close implements ui.Closer.
func (l *sweepList) Close() {
	l.isClosed = true
	for _, run := range append(l.runs, l.watcher) {
		run.Cancel()
	}
	l.trial.stop()
}

func (l *sweepList) filter() {
	before, wasAny := l.current()
	words := strings.Fields(strings.ToLower(l.field.text()))
	l.listed = slices.DeleteFunc(slices.Clone(l.findings), func(f foresight.Finding) bool { return !fits(f, words) })
	l.count = len(l.listed)
	line := 0
	if wasAny && l.isBrowsed {
		line = slices.IndexFunc(l.listed, func(f foresight.Finding) bool { return f.Key == before.Key })
	}
	l.pick(line)
	l.showCurrent()
}

func fits(f foresight.Finding, words []string) bool {
	return !slices.ContainsFunc(words, func(word string) bool { return !strings.Contains(f.Key, word) })
}

func (l *sweepList) current() (f foresight.Finding, exists bool) {
	if l.selected < len(l.listed) {
		return l.listed[l.selected], true
	}
	return f, false
}

// showCurrent starts the preview of the chosen placement, unless that shows already.
func (l *sweepList) showCurrent() {
	finding, exists := l.current()
	if l.trial == nil || l.trial.key != finding.Key {
		l.nth = 0
	}
	if !exists {
		l.trial.stop()
		l.trial = nil
		return
	}
	placement := l.options.Sweep.Placement(finding, l.nth)
	if l.trial != nil && l.trial.shows(placement) {
		return
	}
	l.trial.stop()
	l.trial = startTrial(l.host, finding.Key, l.options.Sweep.Grid(), placement)
}

func (l *sweepList) Update(msg tea.Msg) ui.Dialog {
	isChosen := false
	switch msg := msg.(type) {
	case ui.Layout:
		l.layout = msg
		l.shown = max(1, msg.Size.Y-rowsAboveList-2)
		l.pick(l.selected)
	case ui.Paste:
		l.field.paste(msg)
		l.refilter()
	case ui.Pointer:
		l.isBrowsed = true
		isChosen = msg.At.X < l.listWidth() && l.follow(msg, rowsAboveList)
		l.showCurrent()
	case tea.KeyMsg:
		if l.host.Keys().Is(msg, dismiss) {
			return nil
		}
		isChosen = l.host.Keys().Is(msg, accept)
		l.press(msg)
	}
	if isChosen && l.trial != nil {
		l.options.Place(l.trial.placement)
		return nil
	}
	return l
}

func (l *sweepList) refilter() {
	l.isBrowsed = false
	l.filter()
}

func (l *sweepList) press(pressed tea.KeyMsg) {
	keys := l.host.Keys()
	switch {
	case keys.Is(pressed, next):
		l.browse(1, 0)
	case keys.Is(pressed, previous):
		l.browse(-1, 0)
	case keys.Is(pressed, nextPage):
		l.browse(l.shown, 0)
	case keys.Is(pressed, previousPage):
		l.browse(-l.shown, 0)
	case keys.Is(pressed, nextPlacement):
		l.browse(0, 1)
	case keys.Is(pressed, previousPlacement):
		l.browse(0, -1)
	default:
		if changed := l.field.press(pressed); changed {
			l.refilter()
		}
	}
}

func (l *sweepList) browse(lines, placements int) {
	l.isBrowsed = true
	l.pick(l.selected + lines)
	if finding, exists := l.current(); exists {
		l.nth = (l.nth + placements + finding.Kept()) % finding.Kept()
	}
	l.showCurrent()
}

func (l *sweepList) Hints() []ui.Hint {
	return []ui.Hint{
		ui.HintFor(next+" "+previous, "outcome", 2),
		ui.HintFor(previousPlacement+" "+nextPlacement, "other placements", 1),
		ui.HintFor(accept, "put the paste there", 0),
		ui.HintFor(dismiss, "close", 0),
	}
}

func (l *sweepList) listWidth() int { return widthBesidePreview(l.layout.Size.X) }

func (l *sweepList) View() ui.Panel {
	theme := l.layout.Theme
	lines := theme.Box("Sweep", l.listLines(l.listWidth()-ui.BoxPadding), l.listWidth(), ui.Accent)
	if width := l.layout.Size.X - l.listWidth(); width > 0 {
		title := ""
		if finding, exists := l.current(); exists {
			title = fmt.Sprintf("Placement %d of %s", l.nth+1, ui.Grouped(finding.Count))
		}
		inside := l.trial.lines(theme, image.Pt(width-ui.BoxPadding, l.shown+2))
		for y, line := range theme.Box(title, inside, width, ui.Muted) {
			lines[y] += line
		}
	}
	return ui.Panel{Lines: lines, AtTop: true}
}

// listLines is the field and the progress, around exactly the lines that are shown.
func (l *sweepList) listLines(width int) []string {
	const mostKinds = 3
	theme := l.layout.Theme
	list := make([]string, l.shown)
	if l.count == 0 && l.working == 0 {
		copy(list, theme.Paragraph(ui.Muted, l.remark(), width))
	}
	for i := l.top; i < l.end(); i++ {
		label := listLabel(theme, l.listed[i].Text(mostKinds), i == l.selected)
		list[i-l.top] = ui.Spread(label, theme.Styled(ui.Muted, " "+ui.Grouped(l.listed[i].Count)), width)
	}
	return slices.Concat([]string{l.field.view(theme, width)}, list, []string{l.progressLine(width)})
}

func (l *sweepList) remark() string {
	wider := fmt.Sprintf("%s %d looks further.", l.host.Keys().Command("sweep"), 2*foresight.DefaultRadius)
	if len(l.findings) == 0 {
		return "In each of these places the paste touches the board's cells. " + wider
	}
	const advice = "No outcome matches. %s Spaceships in flight may be in the way: try after {reset}."
	return l.host.Keys().Sprintf(advice, wider)
}

func (l *sweepList) progressLine(width int) string {
	theme, total := l.layout.Theme, l.options.Sweep.Total()
	outcomes := ui.Counted(len(l.findings), "outcome")
	if l.working == 0 {
		return theme.Styled(ui.Muted, ui.Spread(outcomes+" of "+ui.Counted(total, "placement"), " done", width))
	}
	status := fmt.Sprintf(" %d%%%s", 100*l.tried/total, l.timeLeft())
	return ui.Spread(theme.Styled(ui.Muted, outcomes+" so far"), theme.Styled(ui.Accent, status), width)
}

// timeLeft is empty until there is something to go by.
func (l *sweepList) timeLeft() string {
	const shortestInMinutes = 90
	taken := time.Since(l.began).Seconds()
	if taken < 1 || l.tried == 0 {
		return ""
	}
	seconds := int(taken*float64(l.options.Sweep.Total()-l.tried)/float64(l.tried)) + 1
	if seconds < shortestInMinutes {
		return fmt.Sprintf(" · %d s left", seconds)
	}
	return fmt.Sprintf(" · %d min left", (seconds+30)/60)
}
