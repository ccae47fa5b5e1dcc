package golly

import (
	"bytes"
	"strings"

	"cellwire/engine"
	"cellwire/patterns/internal/codec"
	"cellwire/patterns/internal/rulefile"
	"cellwire/patterns/internal/source"
)

const (
	ruleMark = "@RULE"
	// ruleTag begins each line of a rule file inside a macrocell file. Golly skips it as a comment.
	ruleTag = "#@"
)

// RuleFile opens a rule file on its own, as an empty board.
var RuleFile = codec.Codec{
	Name:    "rule",
	Endings: []string{rulefile.Ending},
	Detect:  func(s *source.Source) bool { return s.FirstLine().StartsWith(ruleMark) },
	Read:    readRuleFile,
}

func readRuleFile(s *source.Source) (codec.Reading, error) {
	takeRuleFrom(s, s.StartOfLine(s.FirstLine().Offset))
	name := rulefile.NameIn(s.RuleText)
	if name == "" {
		return codec.Reading{}, s.ErrorAt(s.FirstLine().Offset, "a rule file begins with @RULE and its name")
	}
	rule, err := engine.ParseRuleFile(name, []string{s.RuleText}, s.Options.Memory)
	if err != nil {
		return codec.Reading{}, err
	}
	grid, err := engine.NewGrid(rule)
	return codec.Reading{Board: grid}, err
}

// takeTrailingRule finds a rule file after the runs of an RLE, and gives its offset or else that of the end.
func takeTrailingRule(s *source.Source, runsOffset int) int {
	for from := runsOffset; ; {
		found := bytes.Index(s.Text[from:], []byte(ruleMark))
		if found < 0 {
			return len(s.Text)
		}
		mark := from + found
		if start := s.StartOfLine(mark); indentAt(s, mark) == mark-start {
			takeRuleFrom(s, start)
			return start
		}
		from = s.RestOfLine(mark).End()
	}
}

// takeRuleFrom leaves out the indent of the first line, and what a forum put after the last.
func takeRuleFrom(s *source.Source, start int) {
	var text strings.Builder
	// The blank lines keep the numbers of its lines those of the file.
	text.WriteString(strings.Repeat("\n", bytes.Count(s.Text[:start], []byte("\n"))))
	indent := s.Text[start:][:indentAt(s, start)]
	for l := range s.LinesIn(start, len(s.Text)) {
		if isProse(l) {
			text.Write(bytes.TrimPrefix(l.Text, indent))
		}
		text.WriteByte('\n')
	}
	s.RuleText = text.String()
	s.Spend(len(s.RuleText))
}

// takeTaggedRule gathers the rule file of a macrocell file, which comes before the nodes.
func takeTaggedRule(s *source.Source) {
	var text strings.Builder
	found := false
	for l := range s.LinesIn(0, len(s.Text)) {
		if l.StartsWith(ruleTag) {
			text.Write(bytes.TrimPrefix(l.Text[len(ruleTag):], []byte(" ")))
			found = true
		} else if len(l.Text) > 0 && !l.StartsWith("#") && !l.StartsWith(macrocellMark) {
			break
		}
		text.WriteByte('\n')
	}
	if found && rulefile.NameIn(text.String()) != "" {
		s.RuleText = text.String()
	}
}

func writeRuleText(out *codec.Output, prefix, text string) {
	for line := range strings.Lines(text) {
		out.Printf("%s%s\n", prefix, source.Printable(strings.TrimRight(line, "\n")))
	}
}
