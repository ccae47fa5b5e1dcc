package compile

import (
	"fmt"
	"maps"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"
)

// term is a formula's text, and its value by the operators of Go.
type term struct {
	text  string
	value func(values) int
}

func named(name string) term {
	return term{name, func(v values) int { return number(v, name) }}
}

// number reads names as bits, the high one first.
func number(v values, names ...string) (n int) {
	for _, name := range names {
		n *= 2
		if v[name] {
			n++
		}
	}
	return n
}

func constant(n int) term { return term{fmt.Sprint(n), func(values) int { return n }} }

var operators = map[string]func(a, b int) int{
	"&": func(a, b int) int { return a & b },
	"|": func(a, b int) int { return a | b },
	"^": func(a, b int) int { return a ^ b },
	"+": func(a, b int) int { return a + b },
	"-": func(a, b int) int { return a - b },
	"*": func(a, b int) int { return a * b },
}

func combined(t *rapid.T, a, b term, signs ...string) term {
	sign := rapid.SampledFrom(signs).Draw(t, "sign")
	text := fmt.Sprintf("(%s %s %s)", a.text, sign, b.text)
	return term{text, func(v values) int { return operators[sign](a.value(v), b.value(v)) }}
}

func drawBit(t *rapid.T, names []string, depth int) term {
	switch kind := rapid.IntRange(0, 9).Draw(t, "kind"); {
	case kind == 9:
		return constant(rapid.IntRange(0, 1).Draw(t, "bit"))
	case kind == 8 || depth == 0:
		return named(rapid.SampledFrom(names).Draw(t, "name"))
	case kind > 5:
		a := drawBit(t, names, depth-1)
		return term{"!" + a.text, func(v values) int { return 1 - a.value(v) }}
	}
	return combined(t, drawBit(t, names, depth-1), drawBit(t, names, depth-1), "^", "&", "|")
}

func drawNumber(t *rapid.T, names []string, depth int) term {
	switch kind := rapid.IntRange(0, 4).Draw(t, "kind"); {
	case kind == 4:
		return constant(rapid.IntRange(0, 3).Draw(t, "constant"))
	case kind == 3 || depth == 0:
		bits := rapid.SliceOfN(rapid.SampledFrom(names), 1, 3).Draw(t, "bits")
		return term{"(" + strings.Join(bits, ",") + ")", func(v values) int { return number(v, bits...) }}
	}
	return combined(t, drawNumber(t, names, depth-1), drawNumber(t, names, depth-1), "+", "-", "*", "^", "&", "|")
}

type line struct {
	names  []string
	isNext bool
	term
}

// drawLines gives each line after those that it reads, and the registers' last.
func drawLines(t *rapid.T, inputs, registers []string) (lines []line) {
	known := slices.Concat(inputs, registers)
	for i := range rapid.IntRange(1, 4).Draw(t, "lines") {
		l := line{names: []string{fmt.Sprint("y", i)}}
		switch kind := rapid.IntRange(0, 3).Draw(t, "line"); {
		case kind == 3:
			l.names = append(l.names, fmt.Sprint("_m", i), fmt.Sprint("z", i))
			l.term = drawNumber(t, known, 2)
		case kind == 2 && i > 0:
			l.names[0] = fmt.Sprint("_", i)
			fallthrough
		default:
			l.term = drawBit(t, known, 3)
		}
		lines, known = append(lines, l), append(known, l.names...)
	}
	for _, name := range registers {
		lines = append(lines, line{names: []string{name}, isNext: true, term: drawBit(t, known, 2)})
	}
	return lines
}

func (l line) String() string {
	text := strings.Join(l.names, ",") + " = " + l.text
	if l.isNext {
		return "next " + text
	}
	return text
}

// evaluate gives the probes that are 1 at each tick.
func evaluate(lines []line, inputs []values) (outputs []values) {
	registers := values{}
	for _, row := range inputs {
		now, probes := maps.Clone(registers), values{}
		maps.Copy(now, row)
		for _, l := range lines {
			value := l.value(now)
			for i, name := range l.names {
				isSet := value>>(len(l.names)-1-i)&1 == 1
				if l.isNext {
					registers[name] = isSet
				} else {
					now[name] = isSet
				}
				if now[name] && name[0] != '_' {
					probes[name] = true
				}
			}
		}
		outputs = append(outputs, probes)
	}
	return outputs
}

type fataler interface {
	Fatalf(format string, args ...any)
}

func holdToLines(t fataler, r Result, lines []line, inputs []values) {
	got, want := play(r, inputs), evaluate(lines, inputs)
	if !slices.EqualFunc(got, want, maps.Equal) {
		t.Fatalf("%v\nfor %v gives\n%v, not\n%v", lines, inputs, got, want)
	}
}

func sourceOf(lines []line) string {
	var text strings.Builder
	for _, l := range lines {
		fmt.Fprintln(&text, l)
	}
	return text.String()
}

func rowOf(bits int, inputs []string) values {
	row := values{}
	for i, name := range inputs {
		row[name] = bits>>i&1 == 1
	}
	return row
}

func everyRowOf(inputs []string) (rows []values) {
	for bits := range 1 << len(inputs) {
		rows = append(rows, rowOf(bits, inputs))
	}
	return rows
}

var letters = []string{"A", "B", "C", "D", "E"}

func TestRandomFormulasRunAsTheySay(t *testing.T) {
	rapid.Check(t, func(r *rapid.T) {
		inputs := letters[:rapid.IntRange(1, len(letters)).Draw(r, "inputs")]
		lines := drawLines(r, inputs, nil)
		source := sourceOf(rapid.Permutation(lines).Draw(r, "order"))
		holdToLines(r, compiled(t, source), lines, rapid.Permutation(everyRowOf(inputs)).Draw(r, "rows"))
	})
}

func TestRandomStateMachinesRunAsTheySay(t *testing.T) {
	rapid.Check(t, func(r *rapid.T) {
		inputs := letters[:rapid.IntRange(0, 2).Draw(r, "inputs")]
		registers := []string{"p", "_q", "r", "_s"}[:rapid.IntRange(1, 4).Draw(r, "registers")]
		lines := drawLines(r, inputs, registers)
		source := sourceOf(rapid.Permutation(lines).Draw(r, "order"))
		rows := rapid.SliceOfN(rapid.SampledFrom(everyRowOf(inputs)), 6, 6).Draw(r, "rows")
		holdToLines(r, compiled(t, source), lines, rows)
	})
}

func TestCornerCasesRunAsTheySayWithAndWithoutARegister(t *testing.T) {
	one := func(name string, value term) line { return line{names: []string{name}, term: value} }
	nor := term{"!(A | B)", func(v values) int { return 1 - (number(v, "A") | number(v, "B")) }}
	var fanOut []line
	for i := range 20 {
		fanOut = append(fanOut, one(fmt.Sprint("y", i), []term{named("A"), nor}[i%2]))
	}
	for name, lines := range map[string][]line{
		"constants":            {one("no", constant(0)), one("yes", constant(1))},
		"straight out":         {one("y", named("B")), one("z", named("A"))},
		"unused input":         {one("y", term{"A | B & !B", named("A").value})},
		"only an unused input": {one("y", term{"A ^ A", constant(0).value})},
		"1 for all zeros":      {one("y", nor)},
		"wide fan-out":         fanOut,
	} {
		t.Run(name, func(t *testing.T) {
			rows := slices.Repeat(everyRowOf(letters[:2]), 2)
			holdToLines(t, compiled(t, sourceOf(lines)), lines, rows)
			lines = append(lines, line{names: []string{"r"}, isNext: true, term: nor})
			holdToLines(t, compiled(t, sourceOf(lines)), lines, rows)
		})
	}
}
