package network

import (
	"strconv"
	"strings"

	"golang.org/x/text/unicode/norm"

	"cellwire/patterns/internal/draft"
	"cellwire/patterns/internal/source"
)

// plainSpelling drops what a spreadsheet or a typist varies without meaning another name.
func plainSpelling(name string) string {
	const largestExact = 1e15
	if _, plain := draft.SmallNumber([]byte(name)); plain {
		return name
	}
	name = strings.TrimSuffix(strings.ToLower(norm.NFKC.String(name)), ".")
	if name == "" || !source.IsDigit(name[0]) || !strings.ContainsAny(name, ".e") {
		return name
	}
	number, err := strconv.ParseFloat(name, 64)
	if err != nil || number >= largestExact || number != float64(int64(number)) {
		return name
	}
	return strconv.FormatInt(int64(number), 10)
}

// noteSlips points out names that look like slips, since in a list every slip makes a new node.
func (l *list) noteSlips() {
	// More words than this among numbers are meant.
	const mostWords = 4
	const entryBytes = 64
	var words []string
	// respelled holds, by plain spelling, the names that differ from it.
	respelled := map[string]string{}
	twinsNoted := false
	for _, node := range l.EachNode() {
		plain := plainSpelling(node.Name)
		if len(words) <= mostWords && !source.IsInteger([]byte(plain)) {
			words = append(words, node.Name)
		}
		if plain == node.Name || twinsNoted {
			continue
		}
		twin := respelled[plain]
		if l.Lookup([]byte(plain)) >= 0 {
			twin = plain
		}
		respelled[plain] = node.Name
		l.Spend(entryBytes + source.StringBytes(plain))
		if twin != "" {
			l.Notice("%.40q and %.40q are read as two nodes; spell them alike if they are one", twin, node.Name)
			twinsNoted = true
		}
	}
	if len(words) > 0 && len(words) <= mostWords && 2*len(words) <= len(l.Nodes) {
		l.Notice("%.40q is read as a node, though most names are numbers; if its row is no edge, remove it",
			words[0])
	}
}
