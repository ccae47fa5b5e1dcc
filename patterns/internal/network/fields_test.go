package network

import (
	"bytes"
	"testing"
)

func TestRowsAreCutIntoFields(t *testing.T) {
	for separator, rows := range map[byte]map[string]string{
		',': {
			` a , b ,,`:                `a|b`,
			`" a, b ","say ""hi""", c`: ` a, b |say "hi"|c`,
			"a,\"one\ntwo\"":           "a|one\ntwo",
			`"a" , "b, c"`:             `a|b, c`,
			`5",7"`:                    `5"|7"`,
			`"Bob" Smith,c`:            `"Bob" Smith|c`,
			`(0, 1),"(0, 2)"`:          `(0, 1)|(0, 2)`,
			`a,b,{"x": "}", "y": 2},c`: `a|b|{"x": "}", "y": 2}|c`,
			`"a,"b",c"`:                `a,"b",c`,
			`(none,a`:                  `(none|a`,
			`a,{"b": "}`:               `a|{"b": "}`,
			`f(x,y)`:                   `f(x|y)`,
		},
		'\t': {"\"a\"\t\t\"b\tc\"": "a||b\tc"},
		' ': {
			`1 2 {'s': ':(', 't': 'it\'s }'} (Bob's)`: `1|2|{'s': ':(', 't': 'it\'s }'}|(Bob's)`,
			"a \t b  # c":               `a|b`,
			`"Mr Hi" "5"" disk" [1, 2]`: `Mr Hi|5" disk|[1, 2]`,
		},
	} {
		splitter := newSplitter(nil, separator)
		for row, want := range rows {
			fields, closed := splitter.split([]byte(row))
			if got := string(bytes.Join(fields, []byte("|"))); got != want || !closed {
				t.Errorf("%q: got %q, want %q", row, got, want)
			}
		}
	}
}

func TestAnOpenQuoteOrBracketEndsTheFields(t *testing.T) {
	for _, row := range []string{`a,"b,c`, `a (b c`, `a {"b": "}`} {
		fields, closed := newSplitter(nil, row[1]).split([]byte(row))
		if closed || len(fields) != 1 {
			t.Errorf("%q: got %q, %v", row, fields, closed)
		}
	}
}
