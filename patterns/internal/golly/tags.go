package golly

import (
	"bytes"
	"strings"

	"cellwire/engine"
	"cellwire/patterns/internal/source"
)

// cutTag splits a line such as "#Rule 23/3" into "#RULE" and its value.
func cutTag(l source.Line) (tag string, value source.Line) {
	length := bytes.IndexAny(l.Text, " \t")
	if length < 0 {
		length = len(l.Text)
	}
	return strings.ToUpper(string(l.Text[:length])), l.From(length).Trimmed()
}

// ruleAfter gives the rule of a line that starts with a tag such as #R. Golly needs no blank after the tag,
// so a comment such as #Rabbits differs only in that no rule follows.
func ruleAfter(s *source.Source, tag string, l source.Line) (rule string, isRule bool) {
	rest, isTagged := bytes.CutPrefix(source.Head(l.Text, source.Stride), []byte(tag))
	if !isTagged {
		return "", false
	}
	rule = withoutRemark(strings.TrimSpace(string(rest)))
	if bytes.IndexAny(rest, " \t") == 0 {
		return rule, true
	}
	name, _, _ := strings.Cut(rule, ":")
	// Looking for a rule file takes a while, and a rule stands among the first lines.
	const latest = 100
	if len(s.Comments) > latest {
		return "", false
	}
	_, err := findRule(s, name)
	return rule, rule != "" && err == nil
}

// withoutRemark keeps only the first word, as Golly does, where that is a rule and the whole is none.
func withoutRemark(text string) string {
	isRule := func(text string) bool {
		name, board, _ := strings.Cut(text, ":")
		_, ruleErr := engine.ParseRule(name)
		_, boardErr := engine.ParseShape(":" + board)
		return ruleErr == nil && (board == "" || boardErr == nil)
	}
	words := strings.Fields(text)
	if len(words) > 1 && !isRule(text) && isRule(words[0]) {
		return words[0]
	}
	return text
}

// numberAfter gives what follows a tag such as #G, with or without a blank. It is false for a comment such as #Guns.
func numberAfter(tag string, l source.Line) (number []byte, isTagged bool) {
	rest, isTagged := bytes.CutPrefix(l.Text, []byte(tag))
	if !isTagged || len(rest) == 0 || !source.ContainsAny(rest[:1], " \t-+0123456789") {
		return nil, false
	}
	return bytes.TrimSpace(rest), true
}
