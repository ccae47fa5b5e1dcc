package patterns

import (
	"hash/maphash"
	"strconv"
	"strings"

	"golang.org/x/text/unicode/norm"

	"cellwire/engine/graph"
)

// nameTally finds too many distinct names far sooner than building their nodes
// would. It keeps fingerprints, so it may count a few short, but never over.
type nameTally struct {
	seed  maphash.Seed
	slots []uint32
	count int
	// waiting gathers hashes, so that their misses in the cache overlap.
	waiting []uint64
}

const tallySlots = 1 << 22

// add is false once there are more names than a graph may have.
func (t *nameTally) add(name []byte) bool {
	if t.slots == nil {
		t.seed, t.slots = maphash.MakeSeed(), make([]uint32, tallySlots)
	}
	if t.waiting = append(t.waiting, maphash.Bytes(t.seed, name)); len(t.waiting) == 256 {
		for _, hash := range t.waiting {
			at, fingerprint := hash%tallySlots, uint32(hash>>32)|1
			for t.slots[at] != 0 && t.slots[at] != fingerprint {
				at = (at + 1) % tallySlots
			}
			if t.slots[at] == 0 {
				t.slots[at], t.count = fingerprint, t.count+1
			}
		}
		t.waiting = t.waiting[:0]
	}
	return t.count <= graph.MaxNodes
}

// plainSpelling drops what a spreadsheet or a typist varies without meaning another name.
func plainSpelling(name string) string {
	if _, plain := smallNumber([]byte(name)); plain {
		return name
	}
	name = strings.TrimSuffix(strings.ToLower(norm.NFKC.String(name)), ".")
	if name != "" && name[0] >= '0' && name[0] <= '9' && strings.ContainsAny(name, ".e") {
		if number, err := strconv.ParseFloat(name, 64); err == nil && number < 1e15 && number == float64(int64(number)) {
			return strconv.FormatInt(int64(number), 10)
		}
	}
	return name
}

// noteOddNames points out what in a list looks like a slip, since there every slip makes a new node.
func (d *draft) noteOddNames() {
	const mostWords = 4
	var words []string
	respelled, alike := map[string]string{}, false
	for _, node := range d.Nodes {
		plain := plainSpelling(node.Name)
		if len(words) <= mostWords && !isInteger([]byte(plain)) {
			words = append(words, node.Name)
		}
		if plain == node.Name || alike {
			continue
		}
		twin := respelled[plain]
		if found := d.find([]byte(plain)); found >= 0 {
			twin = plain
		}
		if respelled[plain], alike = node.Name, twin != ""; alike {
			d.notice("%.40q and %.40q are read as two nodes; spell them alike if they are one", twin, node.Name)
		}
	}
	if len(words) > 0 && len(words) <= mostWords && 2*len(words) <= len(d.Nodes) {
		d.notice("%.40q is read as a node, though most names are numbers; if its row is no edge, start it with #", words[0])
	}
}
