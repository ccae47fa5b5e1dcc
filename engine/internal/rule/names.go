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
	{Name: "LifeHistory", Notation: "LifeHistory", Remark: "Life with marks and an envelope"},
	{Name: "LifeSuper", Notation: "LifeSuper", Remark: "Life with trails and labels"},
	{Name: "LifeInvestigator", Notation: "LifeInvestigator", Remark: "Life with cells that act as tools"},
	{Name: "Brian's Brain", Notation: "/2/3", Remark: "swarms of small ships"},
	{Name: "Star Wars", Notation: "345/2/4", Remark: "ships, guns and fortresses"},
	{Name: "Frogs", Notation: "12/34/3", Remark: "ships that hop"},
	{Name: "Fireworks", Notation: "2/13/21", Remark: "bursts with long trails"},
	{Name: "Lava", Notation: "12345/45678/8", Remark: "flows and cools"},
	{Name: "Bombers", Notation: "345/24/25", Remark: "heavy puffers"},
	{Name: "Sticks", Notation: "3456/2/6", Remark: "builds straight walls"},
	{Name: "Just Friends", Notation: "B2-a/S12", Remark: "parents may not touch"},
	{Name: "tlife", Notation: "B3/S2-i34q", Remark: "the T tetromino flies"},
	{Name: "Snowflakes", Notation: "B2ci3ai4c8/S02ae3eijkq4iz5ar6i7e", Remark: "circuits of small flakes"},
	{Name: "LeapLife", Notation: "B2n3/S23-q", Remark: "near Life, with a small knightship"},
	{Name: "Hexagonal Life", Notation: "B2/S34H", Remark: "on a honeycomb", aliases: []string{"HexLife"}},
	{Name: "Fredkin", Notation: "B13/S13V", Remark: "copies any shape, with four neighbours"},
	{Name: "Rule 30", Notation: "W30", Remark: "chaos, row by row"},
	{Name: "Rule 90", Notation: "W90", Remark: "draws Sierpiński's triangle"},
	{Name: "Rule 110", Notation: "W110", Remark: "can compute anything"},
	{Name: "AntiLife", Notation: "B0123478/S01234678", Remark: "Life with live and dead swapped"},
	{
		Name: "Bosco", Notation: "R5,C0,M1,S34..58,B34..45,NM", Remark: "round bugs",
		aliases: []string{"Bosco's rule", "Bugs"},
	},
	{Name: "Waffle", Notation: "R7,C0,M1,S100..200,B75..170,NM", Remark: "grows a fine lattice"},
	{Name: "Globe", Notation: "R8,C0,M0,S163..223,B74..252,NM", Remark: "swells into a disc"},
	{Name: "Majority", Notation: "B51-100%/S50-100%", Remark: "follows most neighbours; suits graphs"},
	{Name: "Contagion", Notation: "B25-100%/S0-100%", Remark: "spreads from a quarter; suits graphs"},
	{Name: "DryLife", Notation: "B37/S23", Remark: "Life that slowly explodes"},
	{Name: "Pedestrian Life", Notation: "B38/S23", Remark: "has natural guns"},
	{Name: "34 Life", Notation: "B34/S34", Remark: "small ships and oscillators"},
}

// Rule panics if the notation is wrong, which is a fault of the table.
func (n Named) Rule() Rule {
	rule, err := Parse(n.Notation)
	if err != nil {
		panic(n.Name + ": " + err.Error())
	}
	return rule
}

// notationOf takes text without spaces. It gives the notation of a name, in any letter case and with dashes
// or without, and other text as it is.
func notationOf(text string) string {
	letters := strings.NewReplacer(" ", "", "-", "", "'", "", "’", "")
	plain := letters.Replace(text)
	matches := func(name string) bool { return strings.EqualFold(letters.Replace(name), plain) }
	for _, named := range Names {
		if matches(named.Name) || slices.ContainsFunc(named.aliases, matches) {
			return named.Notation
		}
	}
	return text
}
