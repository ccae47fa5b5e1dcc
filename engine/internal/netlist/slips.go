package netlist

import (
	"fmt"
	"slices"
	"strings"

	"cellwire/engine/internal/formula"
)

// noteSlips gives a notice for what is valid, but often meant otherwise. Any mistyped name is a new input.
func (r *formulaReader) noteSlips() {
	const mostNotices = 5
	spellings := map[string]string{}
	for _, port := range r.Outputs {
		spellings[strings.ToLower(port.Name)] = port.Name
	}
	for _, input := range r.Inputs {
		if slip := r.slipIn(input.Name, spellings); slip != "" {
			r.note(input.Line, "%.40s is read as an input of its own; %s", input.Name, slip)
		}
		spellings[strings.ToLower(input.Name)] = input.Name
	}
	if at := slices.IndexFunc(r.Assignments, addsForOr); at >= 0 {
		r.note(r.Assignments[at].Line, "+ adds, so 1 + 1 is 0 in a single bit; | is or, and & is and")
	}
	r.Notices = r.Notices[:min(len(r.Notices), mostNotices)]
}

func (r *formulaReader) note(line int, format string, args ...any) {
	r.Notices = append(r.Notices, faultAt(line, format, args...).Error())
}

func (r *formulaReader) slipIn(input string, spellings map[string]string) string {
	lower := strings.ToLower(input)
	switch {
	case strings.Contains(input, "-"):
		return "a minus needs spaces around it"
	case lower == "true" || lower == "false":
		return "the constants are 1 and 0"
	case spellings[lower] != "":
		return fmt.Sprintf("%.40s is another name", spellings[lower])
	case r.assigned[input+"0"] > 0 && r.assigned[input+"1"] > 0:
		return fmt.Sprintf("a number is its bits, as in %.20[1]s1,%.20[1]s0", input)
	}
	return ""
}

// addsForOr is true of a textbook's F = A + B.
func addsForOr(a Assignment) bool { return len(a.Names) == 1 && adds(a.Formula) }

func adds(f *formula.Node) bool { return f.Op == formula.Add || slices.ContainsFunc(f.Operands, adds) }
