package cli

import (
	"encoding"
	"errors"
	"fmt"
	"reflect"
	"slices"
	"strings"

	"github.com/alecthomas/kong"
)

// flagTexts holds the text of each value until the whole line is parsed. Kong would stop at the first wrong
// one, even if --help follows or the flag comes again.
type flagTexts map[*kong.Value]string

func (texts flagTexts) intercept(parser *kong.Kong) error {
	return kong.Visit(parser.Model, func(node kong.Visitable, next kong.Next) error {
		if flag, isFlag := node.(*kong.Flag); isFlag && unmarshalerOf(flag) != nil {
			flag.Mapper = texts
		}
		return next(nil)
	})
}

func unmarshalerOf(flag *kong.Flag) encoding.TextUnmarshaler {
	value, _ := flag.Target.Addr().Interface().(encoding.TextUnmarshaler)
	return value
}

func (texts flagTexts) Decode(decoding *kong.DecodeContext, _ reflect.Value) error {
	// Kong takes the = of -o=x.rle for part of the value.
	joined := decoding.Scan.Peek().Type == kong.ShortFlagTailToken
	var text string
	err := decoding.Scan.PopValueInto("string", &text)
	if joined {
		text = strings.TrimPrefix(text, "=")
	}
	texts[decoding.Value] = text
	return err
}

func (texts flagTexts) unmarshal(flags []*kong.Flag) error {
	given := slices.DeleteFunc(slices.Clone(flags), func(flag *kong.Flag) bool {
		_, isGiven := texts[flag.Value]
		return !isGiven
	})
	for _, flag := range given {
		if texts[flag.Value] == "" { // It is most likely a shell variable that was never set.
			return fmt.Errorf("--%s has an empty value", flag.Name)
		}
	}
	for _, flag := range given {
		if err := unmarshalerOf(flag).UnmarshalText([]byte(texts[flag.Value])); err != nil {
			return blame(flag, err)
		}
	}
	return nil
}

func blame(flag *kong.Flag, err error) error {
	name := "--" + flag.Name
	if flag.Short != 0 {
		name = "-" + string(flag.Short)
	}
	if errors.Is(err, errZero) {
		return fmt.Errorf("%s %w", name, err)
	}
	return fmt.Errorf("%s: %w", name, err)
}
