package rule

import (
	"fmt"
	"image"
	"maps"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"
	"unicode"
)

// hensel gives, by count and letter, one shape of so many neighbours, which are numbered clockwise from north.
// The letters are Alan Hensel's. From five neighbours up, they name the shape of the dead ones.
var hensel = [5]map[rune]string{
	1: {'c': "1", 'e': "0"},
	2: {'a': "01", 'c': "13", 'e': "02", 'i': "04", 'k': "03", 'n': "15"},
	3: {
		'a': "012", 'c': "135", 'e': "024", 'i': "017", 'j': "016",
		'k': "025", 'n': "013", 'q': "015", 'r': "014", 'y': "035",
	},
	4: {
		'a': "0123", 'c': "1357", 'e': "0246", 'i': "0134", 'j': "0146", 'k': "0136", 'n': "0137",
		'q': "0125", 'r': "0124", 't': "0147", 'w': "0156", 'y': "0135", 'z': "0145",
	},
}

var clockwise = []image.Point{{0, -1}, {1, -1}, {1, 0}, {1, 1}, {0, 1}, {-1, 1}, {-1, 0}, {-1, -1}}

// A figure is a shape of live neighbours in any rotation or reflection. With none or all, it has no letter.
type figure struct {
	count  int
	letter rune
}

// figures holds that of every set of neighbours.
var figures = sync.OnceValue(func() map[places]figure {
	all := map[places]figure{0: {}, moore: {count: mooreCount}}
	for count, shapes := range hensel {
		for letter, numbers := range shapes {
			var shape places
			for _, number := range numbers {
				shape |= placeOf(clockwise[number-'0'])
			}
			for _, s := range SquareSymmetries {
				all[s.move(shape)] = figure{count: count, letter: letter}
				if 2*count < mooreCount {
					all[s.move(shape)^moore] = figure{count: mooreCount - count, letter: letter}
				}
			}
		}
	}
	return all
})

// figuresOf lists those of a count, in alphabetical order.
func figuresOf(count int) (all []figure) {
	for _, letter := range slices.Sorted(maps.Keys(hensel[min(count, mooreCount-count)])) {
		all = append(all, figure{count: count, letter: letter})
	}
	if all == nil {
		return []figure{{count: count}}
	}
	return all
}

type figureSet map[figure]bool

var figureGroup = regexp.MustCompile(`(\d)(-?)([a-z]*)`)

func parseFigures(half string) (figureSet, error) {
	if figureGroup.ReplaceAllString(half, "") != "" {
		return nil, errMalformed
	}
	set := figureSet{}
	for _, group := range figureGroup.FindAllStringSubmatch(half, -1) {
		count, excludes, letters := int(group[1][0]-'0'), group[2] != "", group[3]
		if count > mooreCount {
			return nil, errTooFewNeighbours
		}
		if excludes && letters == "" {
			return nil, fmt.Errorf("letters must follow %s", group[0])
		}
		all := figuresOf(count)
		for _, letter := range letters {
			if !slices.Contains(all, figure{count: count, letter: letter}) {
				return nil, fmt.Errorf("the count %d has no letter %c", count, letter)
			}
		}
		for _, f := range all {
			if letters == "" || strings.ContainsRune(letters, f.letter) != excludes {
				set[f] = true
			}
		}
	}
	return set, nil
}

func (set figureSet) String() (half string) {
	for count := range mooreCount + 1 {
		var with, without string
		for _, f := range figuresOf(count) {
			if set[f] {
				with += string(f.letter)
			} else {
				without += string(f.letter)
			}
		}
		switch {
		case without == "":
			half += strconv.Itoa(count)
		case len(without)+1 < len(with):
			half += strconv.Itoa(count) + "-" + without
		case with != "":
			half += strconv.Itoa(count) + with
		}
	}
	return half
}

func parseIsotropic(birthText, survivalText string) (twoState, error) {
	birth, err := parseFigures(birthText)
	if err != nil {
		return nil, err
	}
	survival, err := parseFigures(survivalText)
	if err != nil {
		return nil, err
	}
	spelt := spelling{birth: birth.String(), survival: survival.String()}
	if !strings.ContainsFunc(spelt.birth+spelt.survival, unicode.IsLetter) {
		return parseLifeLike(spelt.birth, spelt.survival)
	}
	lives := tabulate(func(live places) bool {
		if live&centre == 0 {
			return birth[figures()[live]]
		}
		return survival[figures()[live&moore]]
	})
	return tabled{spelt: spelt, lives: lives, near: moore}, nil
}
