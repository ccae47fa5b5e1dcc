package symbols

import "cellwire/patterns/internal/source"

const sizeNumber = `(?:(?:width|height|rows|cols|columns|size|[whmn]) *[=:]? *)?(?:0|[1-9]\d{0,4})`

var sizeLine = source.Regexp(`^(?i)[\[({]? *` + sizeNumber + `(?:(?:[ \t]*[,;x×][ \t]*|[ \t]+)` + sizeNumber +
	`){0,2} *[\])}]?[,;\t]*$`)

// aboveOne tells a size from a short row of cells.
var aboveOne = source.Regexp(`[2-9]|\d\d`)

// MayBeSize reports whether a line is written as a grid's size is: 7 10, 7x10, [7,10], rows: 7, or one number.
func MayBeSize(line []byte) bool {
	const longest = 200
	return len(line) <= longest && sizeLine().Match(line) && aboveOne().Match(line)
}
