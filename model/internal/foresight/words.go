package foresight

import (
	"cmp"
	"fmt"
	"math"
	"strings"

	"cellwire/engine/analysis"
	"cellwire/model/internal/ui"
)

// Text is such as "block + glider" or "p60 gun". It names so many kinds of object at most.
func (o Outcome) Text(mostKinds int) string {
	made := o.made(mostKinds)
	if len(o.Lost) > 0 {
		made += ", loses " + sumOf(o.Lost, mostKinds)
	}
	switch {
	case o.Misses:
		return "unchanged: they miss"
	case o.KeepsBoard && o.KeepsAdded:
		return made + ", both unchanged"
	case o.KeepsBoard:
		return made + ", board unchanged"
	case o.KeepsAdded && !o.IsAlone:
		return made + ", paste unchanged"
	}
	return made
}

// Ends reports whether it dies or settles.
func (o Outcome) Ends() bool { return o.Kind == analysis.Dies || o.Kind == analysis.Settles }

// Timed is Text with the generation by which all is over, where there is one.
func (o Outcome) Timed(mostKinds int) string {
	switch by := ", by " + ui.Grouped(o.Lifespan); {
	case o.Lifespan == 0:
		return o.Text(mostKinds)
	case o.Misses:
		return "they miss: " + o.made(mostKinds) + by
	default:
		return o.Text(mostKinds) + by
	}
}

// words is the whole text in lower case, with the apgcodes. Those of nameless oscillators are left out,
// or a gun with its eater would be another outcome at each distance.
func (o Outcome) words() string {
	words := strings.ToLower(o.Text(math.MaxInt))
	if o.Misses {
		return words
	}
	emits := false
	for _, tally := range o.Census {
		emits = emits || kindOf(tally.Apgcode) == 'q'
		if tally.Name != "" || kindOf(tally.Apgcode) != 'p' {
			words += " " + tally.Apgcode
		}
	}
	if o.Ends() && !emits && !o.IsAlone && o.KeepsAdded != o.KeepsBoard {
		words += " eater eats"
	}
	return words
}

func (o Outcome) made(mostKinds int) string {
	switch {
	case o.Kind == analysis.Unknown:
		return "not settled by " + ui.Grouped(o.Limit)
	case !o.Ends():
		return fmt.Sprintf("p%d %s", o.Period, o.Kind)
	case o.Kind == analysis.Dies || len(o.Census) == 0 && o.IsCounted:
		return "vanishes"
	case len(o.Census) == 0:
		return fmt.Sprintf("p%d cycle", o.Period)
	}
	return sumOf(o.Census, mostKinds)
}

func sumOf(census []analysis.Tally, mostKinds int) string {
	var terms []string
	for _, tally := range census[:min(len(census), mostKinds)] {
		terms = append(terms, termFor(tally))
	}
	if rest := countOf(census[len(terms):]); rest > 0 {
		terms = append(terms, ui.Grouped(rest)+" more")
	}
	return strings.Join(terms, " + ")
}

func countOf(census []analysis.Tally) (objects int) {
	for _, tally := range census {
		objects += tally.Count
	}
	return objects
}

func termFor(tally analysis.Tally) string {
	name := cmp.Or(tally.Name, described(tally.Apgcode))
	if tally.Count == 1 {
		return name
	}
	return ui.Grouped(tally.Count) + "×" + name
}

// prefixOf is such as "s4" or "p30".
func prefixOf(apgcode string) string {
	prefix, _, _ := strings.Cut(strings.TrimPrefix(strings.TrimPrefix(apgcode, "ov_"), "x"), "_")
	return prefix
}

func kindOf(apgcode string) byte { return prefixOf(apgcode)[0] }

// described says in words what the prefix of an apgcode does.
func described(apgcode string) string {
	switch number := prefixOf(apgcode)[1:]; kindOf(apgcode) {
	case 's':
		return number + "-cell still life"
	case 'p':
		return "p" + number + " oscillator"
	default:
		return "p" + number + " spaceship"
	}
}
