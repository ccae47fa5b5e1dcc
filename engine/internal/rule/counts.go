package rule

import (
	"fmt"
	"strconv"
	"strings"
)

// counts is a set of neighbour counts: '1' at each member and '0' elsewhere, with no '0' at the end.
// It is a string so that it compares with ==.
type counts string

const (
	// maxCount is the largest count in a rule: no node has more neighbours.
	maxCount = 2_000_000
	// maxWeightedCount is more than the Gaussian neighbourhood of range 50 weighs.
	maxWeightedCount = 10_000_000
	// listSymbols tell a list such as 3,10-12 from bare digits.
	listSymbols = ",-"
)

func (c counts) has(n int) bool { return n >= 0 && n < len(c) && c[n] == '1' }

// largest is -1 for the empty set.
func (c counts) largest() int { return len(c) - 1 }

// mask has a bit for each member, of which none may pass 15.
func (c counts) mask() (mask uint16) {
	for n := range len(c) {
		if c.has(n) {
			mask |= 1 << n
		}
	}
	return mask
}

// String gives bare digits where it can, and else a list.
func (c counts) String() string {
	if c.largest() > 9 {
		return c.list()
	}
	var digits []byte
	for n := range len(c) {
		if c.has(n) {
			digits = append(digits, '0'+byte(n))
		}
	}
	return string(digits)
}

// runs lists the members as "3,10-12".
func (c counts) runs() string {
	var items []string
	for n := 0; n < len(c); n++ {
		if !c.has(n) {
			continue
		}
		first := n
		for c.has(n + 1) {
			n++
		}
		item := strconv.Itoa(first)
		if n > first {
			item += "-" + strconv.Itoa(n)
		}
		items = append(items, item)
	}
	return strings.Join(items, ",")
}

func (c counts) list() string {
	list := c.runs()
	if !strings.ContainsAny(list, listSymbols) {
		// Without it, twelve would read as one and two.
		list += ","
	}
	return list
}

func parseCounts(text string) (counts, error) {
	items := strings.Split(text, "")
	if strings.ContainsAny(text, listSymbols) {
		items = strings.Split(strings.TrimSuffix(text, ","), ",")
	}
	return countsOf(items, maxCount)
}

// countsOf reads items such as "3" and "10-12".
func countsOf(items []string, most int) (counts, error) {
	// opened holds the ranges that begin at each count, less those that have just ended.
	// Marking only their ends keeps the cost apart from their lengths.
	var opened []int32
	for _, item := range items {
		first, last, err := parseRange(item, most)
		if err != nil {
			return "", err
		}
		if missing := last + 2 - len(opened); missing > 0 {
			opened = append(opened, make([]int32, missing)...)
		}
		opened[first]++
		opened[last+1]--
	}
	set := make([]byte, max(0, len(opened)-1))
	var open int32
	for n := range set {
		open += opened[n]
		set[n] = '0'
		if open > 0 {
			set[n] = '1'
		}
	}
	return counts(set), nil
}

// parseRange reads "3" or "10-12".
func parseRange(item string, most int) (first, last int, err error) {
	from, to, isRange := strings.Cut(item, "-")
	if !isRange {
		to = from
	}
	first, err = strconv.Atoi(from)
	if err != nil {
		return 0, 0, errMalformed
	}
	last, err = strconv.Atoi(to)
	if err != nil || first > last {
		return 0, 0, errMalformed
	}
	if last > most {
		return 0, 0, fmt.Errorf("a count may be at most %d", most)
	}
	return first, last, nil
}
