package session

import (
	"context"
	"errors"
	"fmt"
	"regexp"
	"strconv"
	"strings"
	"time"

	"cellwire/engine"
	"cellwire/engine/search"
	"cellwire/model/internal/dialog"
	"cellwire/model/internal/job"
	"cellwire/model/internal/load"
	"cellwire/model/internal/ui"
	"cellwire/patterns"
)

// editorSoups is more than on the command line, since the table is of use from the first moment.
const editorSoups = 1_000_000

// Searcher holds the editor's last search, which goes on whether or not its table is open, and whichever board shows.
type Searcher struct {
	jobs    *job.Pool
	threads int
	// run and state are nil until the first search.
	run   *job.Run
	state *dialog.SearchState
}

// NewSearcher returns one whose searches use so many threads.
func NewSearcher(jobs *job.Pool, threads int) *Searcher {
	return &Searcher{jobs: jobs, threads: threads}
}

// Search starts one, with any of a root, a symmetry and a number of soups. With none, it shows the last one.
func (s *Session) Search(argument string) error {
	if argument == "" && s.searcher.state != nil {
		s.showSearch()
		return nil
	}
	options := search.Options{Rule: s.Rule().Base(), Soups: editorSoups}
	options.Engine.Threads = s.searcher.threads
	if err := parseSearch(strings.Fields(argument), &options); err != nil {
		return err
	}
	return s.startSearch(options)
}

// parseSearch takes bare words, and also each after its name as on the command line.
func parseSearch(words []string, options *search.Options) error {
	for len(words) > 0 {
		word := words[0]
		words = words[1:]
		name, value := kindOfWord(word), word
		if setting, isNamed := strings.CutPrefix(word, "--"); isNamed {
			var hasValue bool
			name, value, hasValue = strings.Cut(setting, "=")
			if !hasValue && len(words) > 0 {
				value, words = words[0], words[1:]
			}
		}
		if err := setSearchOption(options, name, value); err != nil {
			return err
		}
	}
	return nil
}

// symmetryLike matches Catagolue's symmetries, and slips in them that would else pass for a root.
var symmetryLike = regexp.MustCompile(`^(?i)[CD][1248](_.*)?$`)

func kindOfWord(word string) string {
	_, notARule := engine.ParseRule(word)
	switch {
	case symmetryLike.MatchString(word):
		return "symmetry"
	case notARule == nil:
		return "rule"
	case strings.ContainsAny(word[:1], "0123456789-+."):
		return "soups"
	}
	return "root"
}

func setSearchOption(options *search.Options, name, value string) (err error) {
	switch {
	case value == "":
		return fmt.Errorf("%.20q needs a value after it", name)
	case name == "root" && options.Root != "":
		return fmt.Errorf("%.20q and %.20q would both be the root", options.Root, value)
	case name == "root":
		options.Root = value
	case name == "symmetry":
		options.Symmetry, err = search.ParseSymmetry(value)
	case name == "rule":
		options.Rule, err = engine.ParseRule(value)
	case name == "threads":
		options.Engine.Threads, err = strconv.Atoi(value)
	case name == "soups":
		options.Soups, err = patterns.ParseCount(value)
		if err == nil && options.Soups == 0 {
			err = errors.New("a search needs a soup at least")
		}
	default:
		return fmt.Errorf("a search has no setting %.20q", name)
	}
	return err
}

func (s *Session) startSearch(options search.Options) error {
	if err := options.Check(); err != nil {
		return err
	}
	s.stopSearch()
	if last := s.LastSearch(); last != "" {
		s.Inform("`%s` repeats the last search", last)
	}
	state := &dialog.SearchState{Options: options, IsRunning: true}
	s.searcher.state = state
	s.searcher.run = s.Do(job.Job{Doing: "Searching", Background: true}, func(run *job.Run) job.Reply {
		began := time.Now()
		report := func(result search.Result) job.Reply {
			elapsed := time.Since(began)
			return func() { state.Update(result, elapsed) }
		}
		options.Engine.Memory = run.Memory
		options.Known = patterns.Known(s.searcher.jobs.Context)
		options.Progress = func(sofar search.Result) { s.searcher.jobs.Post(report(sofar)) }
		result, err := search.Run(run.Context, options)
		last := report(result)
		return func() {
			last()
			s.endSearch(state, err)
		}
	})
	s.showSearch()
	return nil
}

func (s *Session) endSearch(state *dialog.SearchState, err error) {
	state.IsRunning = false
	switch {
	case errors.Is(err, context.Canceled):
	case err != nil:
		state.Fault = s.Explain(err)
		if !state.IsShown() {
			s.Fail(err)
		}
	case !state.IsShown():
		s.Inform("The search is done; {search} shows it")
	}
}

func (s *Session) stopSearch() {
	if s.searcher.run != nil {
		s.searcher.run.Cancel()
	}
}

func (s *Session) showSearch() {
	state := s.searcher.state
	dialog.Search{
		State: state,
		Stop:  s.stopSearch,
		Again: func() {
			options := state.Options
			options.Root = ""
			_ = s.startSearch(options) // These options have passed before.
		},
		Load: s.Load,
		Find: func(soup load.Loader, apgcode string) {
			s.UnlessUnsaved(func() {
				s.replaceBy(soup)
				s.identify(identification{}, apgcode)
			})
		},
	}.Open(s)
}

// Sideline tells of work that goes on in the background, or is empty.
func (s *Session) Sideline() string {
	if state := s.searcher.state; state != nil && state.IsRunning && !state.IsShown() {
		return "searching " + ui.Grouped(state.Result.Soups)
	}
	return ""
}

// LastSearch is the command that repeats the last one as far as it got, and so brings its finds back, or empty.
func (s *Session) LastSearch() string {
	state := s.searcher.state
	if state == nil || len(state.Result.Census) == 0 {
		return ""
	}
	result := state.Result
	root := result.Root
	if kindOfWord(root) != "root" || strings.HasPrefix(root, "--") {
		root = "--root=" + root
	}
	return s.Keys().Sprintf("{search} %s %v %s %d", root, result.Symmetry, result.Rule, result.Soups)
}
