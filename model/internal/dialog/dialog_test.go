package dialog

import (
	"errors"
	"fmt"
	"image"
	"os"
	"strings"
	"testing"

	tea "github.com/charmbracelet/bubbletea"

	"cellwire/model/internal/load"
	"cellwire/model/internal/ui"
	"cellwire/model/internal/uitest"
	"cellwire/patterns"
)

func newStage(t *testing.T) uitest.Stage { return uitest.NewStage(t, ui.NewKeymap(nil, Bindings())) }

func inFolderWith(t *testing.T, names ...string) {
	t.Chdir(t.TempDir())
	for _, name := range names {
		if err := os.WriteFile(name, []byte("3o!"), 0o600); err != nil {
			t.Fatal(err)
		}
	}
}

func TestAPromptStaysOpenUntilItsTextIsAccepted(t *testing.T) {
	stage := newStage(t)
	var offered []string
	Prompt{Title: "Name", Text: "old", Suggestion: "good", Accept: func(text string) error {
		offered = append(offered, text)
		if text != "good" {
			return errors.New("try again")
		}
		return nil
	}}.Open(stage)
	stage.Tell(ui.Paste("\r er \rsecond line"))
	stage.Type("<enter>")
	stage.Shows("Try again")
	stage.Type("<ctrl+u> <enter>")
	if got := fmt.Sprint(offered); got != "[older good]" || stage.Dialog() != nil {
		t.Errorf("%s was offered, and the screen shows\n%s", got, stage.Text())
	}
}

func TestAPathIsCompletedAsFarAsItIsCertain(t *testing.T) {
	inFolderWith(t, "glider-a.rle", "glider-b.rle", ".hidden")
	stage := newStage(t)
	Prompt{Path: true}.Open(stage)
	stage.Type("<tab>")
	stage.Shows("› glider-▌", "glider-a.rle  glider-b.rle")
	stage.Type("b <tab>")
	stage.Shows("› glider-b.rle▌")
}

func TestAQuestionTakesOnlyItsAnswersAndCanAlwaysBeCancelled(t *testing.T) {
	for keys, want := range map[string]string{
		"y": "yes", "x <enter> d D": "discard", "n y": "", "<esc>": "", "<ctrl+c>": "",
	} {
		stage := newStage(t)
		got := ""
		Ask(stage, "Sure?", "Really?",
			Answer{Action: Yes, Label: "go on", Then: func() { got = "yes" }},
			Answer{Action: Discard, Label: "drop", Then: func() { got = "discard" }})
		stage.Shows("y  go on", "D  drop", "n  cancel")
		stage.Type(keys)
		if got != want || stage.Dialog() != nil {
			t.Errorf("%s answered %q, want %q", keys, got, want)
		}
	}
}

func TestAPagerScrollsWithinItsTextAndFollowsTheWindow(t *testing.T) {
	stage := newStage(t)
	var text []Line
	for i := range 50 {
		text = append(text, Line{Text: fmt.Sprintf("line %d.", i+1)})
	}
	Show(stage, "Text", text)
	for _, c := range []struct{ keys, want string }{
		{"k", "1–19 of 50"}, {"j j", "3–21"}, {"<space>", "22–40"}, {"<space> j", "32–50"}, {"b", "13–31"},
		{"<home>", "line 1."}, {"<end>", "line 50."},
	} {
		stage.Type(c.keys)
		stage.Shows(c.want)
	}
	stage.Tell(ui.Pointer{MouseEvent: tea.MouseEvent{Button: tea.MouseButtonWheelUp}})
	stage.Shows("29–47")
	stage.SetLayout(ui.Layout{Theme: stage.Layout().Theme, Size: image.Pt(80, 42)})
	stage.Shows("11–50", "line 11.", "line 50.")
}

func TestHelpIsDealtOverTheColumnsThatFit(t *testing.T) {
	stage := newStage(t)
	entry := []HelpEntry{{Keys: "k", Help: "does"}}
	Help(stage, []HelpGroup{{"One", entry}, {"Two", nil}, {"Three", entry}}, "Footnote")
	lines := strings.Split(stage.Text(), "\n")
	if !strings.Contains(lines[1], "One") || strings.Index(lines[1], "Two") != strings.Index(lines[3], "Three") {
		t.Errorf("got\n%s", stage.Text())
	}
}

func TestTheMenuRunsWhatIsTypedOrPicked(t *testing.T) {
	for keys, want := range map[string]string{
		"fit <enter>":                       "fit()",
		"ft <enter>":                        "fit()",
		"whole <enter>":                     "fit()",
		"<down> <enter>":                    "fit()",
		"ru <enter> <enter>":                "rule(Life)",
		"rule <space> B3 <enter>":           "rule(B3)",
		"rule <space> L <down> <enter>":     "rule(Life)",
		"<enter>":                           "",
		"nothing <space> at-all <enter>":    "There is no command",
		"rule <space> bad <enter>":          "Refused",
		"fit <ctrl+u> rule <tab> 2 <enter>": "rule(2)",
	} {
		stage := newStage(t)
		got := ""
		record := func(name string) func(string) error {
			return func(argument string) error {
				if argument == "bad" {
					return errors.New("refused")
				}
				got = name + "(" + argument + ")"
				return nil
			}
		}
		Menu(stage, []Command{
			{Name: "rule", Argument: "RULE", Suggestions: []Suggestion{{Text: "Life"}}, Run: record("rule")},
			{Name: "fit", Help: "show the whole", Run: record("fit")},
		}, "")
		stage.Type(keys)
		if stage.Dialog() != nil {
			stage.Shows(want)
		} else if got != want {
			t.Errorf("%s ran %q, want %q", keys, got, want)
		}
	}
}

// picks records what a browser hands over.
type picks struct {
	t    *testing.T
	made []string
}

func (p *picks) record(how string, loader load.Loader) {
	loaded, err := loader(p.t.Context(), patterns.Options{})
	if err != nil {
		p.t.Fatal(err)
	}
	p.made = append(p.made, how+" "+loaded.File.Title)
}

func (*picks) Folders() patterns.Folders     { return patterns.Folders{} }
func (p *picks) Load(loader load.Loader)     { p.record("load", loader) }
func (p *picks) TakePart(loader load.Loader) { p.record("part", loader) }

func TestBrowsersHandOverWhatIsPicked(t *testing.T) {
	inFolderWith(t, "a.rle", "b.rle")
	stage, picker := newStage(t), &picks{t: t}
	for _, keys := range []string{"<down> <enter>", "a.r <ctrl+p>", "acorn <enter>"} {
		BrowseFiles(stage, picker, nil)
		stage.Type(keys)
	}
	BrowseLibrary(stage, picker, false)
	stage.Type("qqq <enter> <ctrl+p> <ctrl+u> pulsar <enter>")
	if got := strings.Join(picker.made, ", "); got != "load b.rle, part a.rle, load acorn, load pulsar" {
		t.Errorf("got %s", got)
	}
}

func TestAPreviewStopsWithItsBrowser(t *testing.T) {
	stage := newStage(t)
	BrowseLibrary(stage, &picks{t: t}, false)
	stage.Settle()
	playing := stage.Dialog().(*browser).preview
	stage.Until(playing.isLoaded)
	last := playing.working
	Ask(stage, "Another dialog", "")
	if last.Context.Err() == nil {
		t.Error("the next frame is still on its way")
	}
}
