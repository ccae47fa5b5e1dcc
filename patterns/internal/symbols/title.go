package symbols

import (
	"bytes"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"cellwire/patterns/internal/source"
)

// cellLetters may stand in a row, so a run of them is no word.
const cellLetters = "oxhtOXHT"

// IsTitle reports whether a line is words, and not a row that has a typo.
func IsTitle(line []byte) bool {
	const enough = 1000
	text := source.Head(line, enough)
	words := bytes.Fields(text)
	if len(words) < 2 && !bytes.HasPrefix(text, []byte("#")) {
		return false
	}
	if isRow(words[0]) {
		return false
	}
	if slices.ContainsFunc(Separators, func(separator string) bool { return MostlyCells(text, separator) }) {
		return false
	}
	return hasProse(text)
}

// isRow reports whether a word mixes cell letters with dots or stars, and has nothing else.
func isRow(word []byte) bool {
	return len(word) > 2 && source.Only(word, ".*"+cellLetters) &&
		bytes.ContainsAny(word, cellLetters) && bytes.ContainsAny(word, ".*")
}

// hasProse looks for more letters that are no cells than one slip explains, and for a real word among them.
func hasProse(text []byte) bool {
	const shortestWord = 3
	strange, hasWord := 0, false
	for word := range bytes.FieldsFuncSeq(text, func(r rune) bool { return !unicode.IsLetter(r) }) {
		for _, letter := range string(word) {
			if !strings.ContainsRune(cellLetters, letter) {
				strange++
				hasWord = hasWord || utf8.RuneCount(word) >= shortestWord
			}
		}
	}
	return hasWord && strange >= 2
}

var name = source.Regexp(`^\pL[\pL\d'-]*:?$`)

// LettersOfName gives those of a one-word title that are no usual cells.
func LettersOfName(word []byte) (letters string, isName bool) {
	const longest = 60
	if len(word) > longest || !name().Match(word) || !hasProse(word) {
		return "", false
	}
	return strings.Map(func(r rune) rune {
		if !unicode.IsLetter(r) || strings.ContainsRune(cellLetters, r) {
			return -1
		}
		return r
	}, string(word)), true
}
