package rule

import (
	"slices"
	"strings"
)

// Named is a well-known rule.
type Named struct {
	Name, Notation, Remark string
	aliases                []string
}

// Names is the one table of names, the best known first. It must not be changed.
var Names = []Named{
	{Name: "Life", Notation: "B3/S23", Remark: "Conway's own", aliases: []string{"Conway", "Conway's Life"}},
	{Name: "WireWorld", Notation: "WireWorld", Remark: "circuits"},
	{Name: "HighLife", Notation: "B36/S23", Remark: "has a replicator"},
	{
		Name: "Day & Night", Notation: "B3678/S34678", Remark: "live and dead act alike",
		aliases: []string{"Day and Night"},
	},
	{Name: "Seeds", Notation: "B2/S", Remark: "nothing survives"},
	{Name: "Life without Death", Notation: "B3/S012345678", Remark: "only grows"},
	{Name: "Replicator", Notation: "B1357/S1357", Remark: "copies any shape"},
	{Name: "Maze", Notation: "B3/S12345", Remark: "grows corridors"},
	{Name: "2x2", Notation: "B36/S125", Remark: "blocks act as cells"},
	{Name: "Morley", Notation: "B368/S245", Remark: "slow spaceships"},
	{Name: "Diamoeba", Notation: "B35678/S5678", Remark: "restless diamonds"},
	{Name: "Coral", Notation: "B3/S45678", Remark: "grows slowly"},
	{Name: "Anneal", Notation: "B4678/S35678", Remark: "smooths its edges"},
}

// Rule panics if the notation is wrong, which is a fault of the table.
func (n Named) Rule() Rule {
	rule, err := Parse(n.Notation)
	if err != nil {
		panic(n.Name + ": " + err.Error())
	}
	return rule
}

// findName takes text without spaces, in any letter case.
func findName(text string) (Named, bool) {
	lower := strings.ToLower(text)
	matches := func(name string) bool { return strings.EqualFold(strings.ReplaceAll(name, " ", ""), lower) }
	for _, named := range Names {
		if matches(named.Name) || slices.ContainsFunc(named.aliases, matches) {
			return named, true
		}
	}
	return Named{}, false
}
