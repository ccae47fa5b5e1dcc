package analysis

import (
	"bufio"
	"fmt"
	"io"
	"strconv"
	"strings"
	"unicode"
)

// WriteVCD writes the waveforms of a table that was made with Options.Waveforms,
// one row after another. A nanosecond is a generation, and "row" counts the rows.
func (t TruthTable) WriteVCD(w io.Writer) error {
	out := bufio.NewWriter(w)
	printf := func(format string, args ...any) { _, _ = fmt.Fprintf(out, format, args...) } // Flush reports the error.
	printf("$timescale 1 ns $end\n$scope module circuit $end\n$var integer 32 r row $end\n")
	for i, s := range t.circuit.Signals {
		printf("$var wire 1 s%d %s $end\n", i, strings.Map(vcdLetter, s.Name))
	}
	printf("$upscope $end\n$enddefinitions $end\n#0\n")
	now := int64(0)
	at := func(time int64) {
		if time != now {
			now = time
			printf("#%d\n", time)
		}
	}
	for i := range t.circuit.Signals {
		printf("0s%d\n", i)
	}
	for number, row := range t.Rows {
		start := now
		printf("b%s r\n", strconv.FormatInt(int64(number), 2))
		for rest := row.pulses; len(rest) > 0; {
			count := 1
			for count < len(rest) && rest[count].generation == rest[0].generation {
				count++
			}
			for level := 1; level >= 0; level-- {
				at(start + rest[0].generation + int64(1-level))
				for _, p := range rest[:count] {
					printf("%ds%d\n", level, p.signal)
				}
			}
			rest = rest[count:]
		}
		at(start + row.length/10*10 + 10)
	}
	return out.Flush()
}

func vcdLetter(r rune) rune {
	if r > unicode.MaxASCII || r == '.' || r == '-' {
		return '_'
	}
	return r
}
