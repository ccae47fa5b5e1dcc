package model

import (
	"cmp"
	"fmt"
	"math"
	"strconv"
	"strings"
	"time"

	"github.com/charmbracelet/x/ansi"

	"cellwire/model/internal/edit"
	"cellwire/model/internal/job"
	"cellwire/model/internal/runner"
	"cellwire/model/internal/ui"
)

// bars is all that the title bar and the status say at one moment.
type bars struct {
	theme *ui.Theme
	width int

	tabs      tabStrip
	frame     *runner.Frame
	editor    edit.Status
	following bool
	count     int
	message   ui.Message
	// sideline tells of work in the background.
	sideline string
	// invitation stands in the title bar, if there is room to spare.
	invitation string
	// danger says why edits are not safe, for as long as that holds.
	danger string
	// progress counts while working is set.
	progress job.Progress
	working  bool
}

func (b bars) titleLine() string {
	if len(b.tabs.names) > 1 {
		left := " " + textOf(b.tabLabels()) + b.asides()
		return b.spreadTitle(left, b.boardText(b.fits(left+b.boardText(true))))
	}
	// aroundName is the columns for a space and the mark of unsaved edits.
	const nameWorthKeeping, shortestName, aroundName = 24, 8, 3
	name, right := b.tabs.names[0], b.boardText(true)
	around := aroundName + ansi.StringWidth(b.asides())
	// The name comes before a graph's counts and the rule's long form.
	if ansi.StringWidth(right)+min(nameWorthKeeping, ansi.StringWidth(name))+around > b.width {
		right = b.boardText(false)
	}
	name = ansi.Truncate(name, max(shortestName, b.width-ansi.StringWidth(right)-around), "…")
	return b.spreadTitle(" "+b.theme.Bold(ui.Plain, name)+b.tabs.mark(b.theme, 0)+b.asides(), right)
}

func (b bars) spreadTitle(left, right string) string {
	if invited := left + "   " + b.invitation; b.fits(invited + right) {
		left = invited
	}
	return ui.Spread(left, right, b.width)
}

func (b bars) tabLabels() []tabLabel {
	return b.tabs.labels(b.theme, b.width-ansi.StringWidth(" "+b.asides()+b.boardText(false)))
}

// asides stand after the name.
func (b bars) asides() (text string) {
	if b.editor.Ahead != "" {
		text += b.theme.Styled(ui.Accent, "   "+b.editor.Ahead)
	}
	if b.sideline != "" {
		text += b.theme.Styled(ui.Muted, "   "+b.sideline)
	}
	return text
}

// boardText is the rule, the kind of board and the pace.
func (b bars) boardText(inFull bool) string {
	const longestRule, longestRuleInBrief = 30, 20
	rule := b.frame.Board.Rule()
	ruleText, kind := rule.String(), b.editor.Kind
	switch {
	case !inFull:
		ruleText = ansi.Truncate(ruleText, longestRuleInBrief, "…")
	case edit.RuleName(rule) != ruleText:
		ruleText = edit.RuleName(rule) + " " + ruleText
	default:
		ruleText = ansi.Truncate(ruleText, longestRule, "…")
	}
	if inFull && b.editor.Detail != "" {
		kind += ", " + b.editor.Detail
	}
	dot := b.theme.Styled(ui.Faint, " · ")
	return " " + b.theme.Bold(ui.StateInk(rule, rule.Ink()), ruleText) + dot + kind + dot + b.paceText() + " "
}

func (b bars) paceText() string {
	speed := "max"
	if b.frame.Speed != runner.FullSpeed {
		speed = ui.Grouped(b.frame.Speed) + "/s"
	}
	if b.frame.Stride > 1 {
		speed += " ×" + ui.Rounded(strconv.FormatInt(b.frame.Stride, 10))
	}
	if b.frame.Playing {
		return b.theme.Bold(ui.Accent, "▶ "+speed)
	}
	return b.theme.Styled(ui.Muted, "paused "+speed)
}

// statusLine is the line under the board. It is false if there is a message that did not fit in it.
func (b bars) statusLine() (line string, messageShown bool) {
	if b.danger == "" {
		return b.statusText()
	}
	danger := " " + b.theme.Bold(ui.Danger, b.danger) + "  "
	width := b.width
	b.width = max(0, width-ansi.StringWidth(danger))
	line, messageShown = b.statusText()
	return ui.Fit(danger+line, width), messageShown
}

func (b bars) statusText() (line string, messageShown bool) {
	if b.working {
		return b.progressLine(), b.message.Text == ""
	}
	left, right := b.fittingText()
	messageShown = b.message.Text == ""
	if !messageShown && b.fits(left+"  "+b.message.Text+" ") {
		right = b.theme.Styled(b.message.Ink, b.message.Text) + " "
		messageShown = true
	}
	// Where even that is too long, the figures stay whole and the end is cut.
	whole := ui.Spread(left, right, max(b.width, ansi.StringWidth(left+right)))
	return ui.Fit(whole, b.width), messageShown
}

// fittingText is the fullest status that fits, or else the shortest.
func (b bars) fittingText() (left, right string) {
	exact, rounded := b.figures(ui.WithCommas), b.figures(ui.Rounded)
	tool, briefTool := b.editor.Tool.Text, cmp.Or(b.editor.Tool.Brief, b.editor.Tool.Text)
	rate, stepper := b.rateText(), b.stepperText()
	for _, status := range []struct{ figures, tool string }{
		{figures: exact + rate + stepper, tool: tool},
		{figures: rounded + rate + stepper, tool: tool},
		{figures: rounded + rate + stepper, tool: briefTool},
		{figures: rounded + stepper, tool: briefTool},
		{figures: rounded, tool: briefTool},
		{figures: rounded, tool: cmp.Or(b.editor.Tool.Least, briefTool)},
	} {
		left, right = status.figures, b.toolText(status.tool)
		if b.fits(left + right) {
			break
		}
	}
	return left, right
}

func (b bars) fits(text string) bool { return ansi.StringWidth(text) <= b.width }

func (b bars) figures(write func(digits string) string) string {
	label := func(text string) string { return b.theme.Styled(ui.Muted, text) }
	text := " " + label("gen ") + write(strconv.FormatInt(b.frame.Board.Generation(), 10))
	text += "   " + label("pop ") + write(b.frame.Census.Population.String())
	return text + "   " + label("at ") + b.editor.Place
}

func (b bars) rateText() string {
	if !b.rateMatters() {
		return ""
	}
	return "   " + ui.Whole(math.Ceil(b.frame.Rate)) + b.theme.Styled(ui.Muted, " gen/s")
}

func (b bars) stepperText() string {
	if !b.rateMatters() || b.frame.Stepper == "" {
		return ""
	}
	return "   " + b.theme.Styled(ui.Muted, b.frame.Stepper)
}

// rateMatters holds where the rate may differ from the speed.
func (b bars) rateMatters() bool {
	const fast, lagging = 1000, 0.6
	f := b.frame
	return f.Playing && f.Rate > 0 && (f.Speed >= fast || f.Rate < lagging*float64(f.Speed)*float64(f.Stride))
}

func (b bars) toolText(tool string) string {
	text := ""
	switch {
	case b.count > 0:
		text = b.theme.Bold(ui.Accent, strconv.Itoa(b.count))
	case tool != "":
		text = b.theme.Bold(b.editor.Tool.Ink, tool)
	case b.following:
		text = b.theme.Styled(ui.Muted, "following")
	}
	return " " + text + " "
}

func (b bars) progressLine() string {
	const longestBar, forPercentage = 40, 6
	part := min(b.progress.Part, 1)
	if part < 0 || math.IsNaN(part) {
		return ui.Fit(" "+b.progress.Doing+"…"+b.elapsedText(), b.width)
	}
	label := " " + b.progress.Doing + " "
	length := max(0, min(longestBar, b.width-ansi.StringWidth(label)-forPercentage))
	done := int(part * float64(length))
	bar := b.theme.Styled(ui.Accent, strings.Repeat("█", done))
	bar += b.theme.Styled(ui.Faint, strings.Repeat("░", length-done))
	return ui.Fit(label+bar+fmt.Sprintf(" %2.0f%%", math.Floor(100*part))+b.elapsedText(), b.width)
}

// elapsedText keeps work looking alive while its bar stands still, or it has none.
func (b bars) elapsedText() string {
	seconds := int(time.Since(b.progress.Began).Seconds())
	if seconds == 0 {
		return ""
	}
	return b.theme.Styled(ui.Muted, fmt.Sprintf("  %d s", seconds))
}
