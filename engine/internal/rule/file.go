package rule

import (
	"errors"
	"fmt"
	"image"
	"image/color"
	"maps"
	"slices"
	"strconv"
	"strings"
	"sync"
	"unicode"
	"weak"

	"cellwire/engine/internal/kernel"
)

// ErrNoTransitions means that rule files have neither a @TABLE nor a @TREE.
var ErrNoTransitions = errors.New("it has no @TABLE or @TREE")

// transitions is the @TABLE or the @TREE of a rule file.
type transitions interface {
	stateCount() int
	neighbours() places
	next(*kernel.Cell) uint8
	keeps(Symmetry) bool
}

// file is a rule that was read from a file. Its pointer is the Definition.
type file struct {
	name, source string
	states       *States
	transitions  transitions
}

// files holds those that are in use, by their source, so that equal ones are the same pointer.
var files = struct {
	sync.Mutex
	bySource map[string]weak.Pointer[file]
}{bySource: map[string]weak.Pointer[file]{}}

// A line is one of a section that is neither blank nor a comment.
type line struct {
	number int
	text   string
}

func (l line) errorf(format string, arguments ...any) error {
	return fmt.Errorf("line %d: "+format, append([]any{l.number}, arguments...)...)
}

// A section's first line is its heading.
type section []line

// sectionsOf adds to the sections that are known by their headings those that are new. A @TREE counts as a @TABLE.
func sectionsOf(text string, sections map[string]section) {
	var open string
	number := 0
	for raw := range strings.Lines(text) {
		number++
		l := line{number: number, text: strings.TrimSpace(raw)}
		if l.text == "" || l.text[0] == '#' {
			continue
		}
		if raw[0] == '@' {
			l.text = strings.Fields(l.text)[0]
			open = strings.Replace(l.text, "@TREE", "@TABLE", 1)
			if sections[open] != nil || !slices.Contains(usedSections, open) {
				open = ""
			}
		}
		if open != "" {
			sections[open] = append(sections[open], l)
		}
	}
}

var usedSections = []string{"@TABLE", "@COLORS", "@NAMES"}

// ParseFile takes each section from the first text that has it. A table may expand to so many bytes.
func ParseFile(name string, texts []string, memory int64) (Rule, error) {
	sections := map[string]section{}
	for _, text := range texts {
		sectionsOf(text, sections)
	}
	if sections["@TABLE"] == nil {
		return Rule{}, ErrNoTransitions
	}
	source := sourceOf(name, sections)
	if known := knownFile(source, nil); known != nil {
		return from(known), nil
	}
	f := &file{name: name, source: source}
	var err error
	if body := sections["@TABLE"]; body[0].text == "@TREE" {
		f.transitions, err = parseTree(body)
	} else {
		f.transitions, err = parseTable(body, memory)
	}
	if err != nil {
		return Rule{}, err
	}
	f.states = fileStates(f.transitions.stateCount(), sections["@COLORS"], sections["@NAMES"])
	return from(knownFile(source, f)), nil
}

// knownFile gives the file in use that has a source. If there is none, a fresh one, unless nil, becomes that.
func knownFile(source string, fresh *file) *file {
	files.Lock()
	defer files.Unlock()
	maps.DeleteFunc(files.bySource, func(_ string, f weak.Pointer[file]) bool { return f.Value() == nil })
	if known := files.bySource[source].Value(); known != nil {
		return known
	}
	files.bySource[source] = weak.Make(fresh)
	return fresh
}

func sourceOf(name string, sections map[string]section) string {
	var source strings.Builder
	source.WriteString("@RULE " + name + "\n")
	for _, heading := range usedSections {
		for _, l := range sections[heading] {
			// A line that began with a blank was no heading, and must not become one.
			if l.text[0] == '@' && l != sections[heading][0] {
				continue
			}
			source.WriteString(printable(l.text) + "\n")
		}
	}
	return source.String()
}

// printable turns control characters into spaces, since a rule's text ends up on terminals.
func printable(text string) string {
	return strings.Map(func(r rune) rune {
		if !unicode.IsPrint(r) {
			return ' '
		}
		return r
	}, text)
}

// Source is the text of a rule that was read from a file, without its prose and icons. It is empty for any other.
func (r Rule) Source() string {
	if f, ok := r.definition.(*file); ok {
		return f.source
	}
	return ""
}

func fileStates(count int, colours, names section) *States {
	looks := make([]Look, count)
	for state := range looks {
		looks[state].Name = fmt.Sprint("state ", state)
	}
	looks[0] = Look{Name: "empty", Colour: background}
	shade(looks, red, yellow)
	for _, l := range colours {
		numbers := leadingNumbers(l.text)
		colourAt := func(i int) color.RGBA {
			return color.RGBA{R: uint8(numbers[i]), G: uint8(numbers[i+1]), B: uint8(numbers[i+2]), A: 0xff}
		}
		if len(numbers) >= 6 {
			shade(looks, colourAt(0), colourAt(3))
		} else if len(numbers) >= 4 && numbers[0] < count {
			looks[numbers[0]].Colour = colourAt(1)
		}
	}
	for _, l := range names {
		words := strings.Fields(printable(l.text))
		if numbers := leadingNumbers(l.text); len(numbers) > 0 && numbers[0] < count && len(words) > 1 {
			looks[numbers[0]].Name = fmt.Sprintf("%.40s", strings.Join(words[1:], " "))
		}
	}
	return &States{Looks: looks, Ink: 1, numbering: FileFamily}
}

// leadingNumbers gives those, from 0 up, with which a line begins.
func leadingNumbers(text string) (numbers []int) {
	for _, item := range itemsOf(text) {
		number, err := strconv.Atoi(item)
		if err != nil || number < 0 {
			break
		}
		numbers = append(numbers, number)
	}
	return numbers
}

// itemsOf parts a line at commas and blanks, as far as its comment.
func itemsOf(text string) []string {
	text, _, _ = strings.Cut(text, "#")
	return strings.FieldsFunc(text, func(r rune) bool { return r == ',' || unicode.IsSpace(r) })
}

func (f *file) String() string { return f.name }

func (f *file) States() *States { return f.states }

func (f *file) Traits() Traits {
	isHexagonal := f.transitions.neighbours() == hexagonal
	return Traits{Family: FileFamily, Reach: 1, Hexagonal: isHexagonal, NotOnGraph: errNeedsPlaces}
}

func (f *file) Neighbourhood() []image.Point { return f.transitions.neighbours().offsets() }

func (f *file) Next(state uint8, live, _ int) uint8 {
	return f.next(f.transitions.neighbours().firstAlive(state, live))
}

// next keeps empty space empty whatever the file says, as Golly does.
func (f *file) next(cell *kernel.Cell) uint8 {
	if *cell == (kernel.Cell{}) {
		return 0
	}
	return f.transitions.next(cell)
}

func (f *file) Keeps(s Symmetry) bool { return s == identity || f.transitions.keeps(s) }

func (f *file) compile() Program {
	return Program{Kernel: kernel.New(kernel.Rule{States: len(f.states.Looks), Cellwise: f.next})}
}

// IsFileName reports whether a name can stand for a rule in the header of a pattern.
func IsFileName(name string) bool {
	const longest = 200
	return name != "" && len(name) <= longest && printable(name) == name && !strings.ContainsAny(name, " :,")
}
