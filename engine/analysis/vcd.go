package analysis

import (
	"bufio"
	"fmt"
	"io"
	"strings"
	"unicode"
)

// rowRounding makes each row of a VCD file begin at a round time.
const rowRounding = 10

// WriteVCD writes the waveforms of a table that was made with Options.Waveforms,
// one row after another and then the sends. A nanosecond is a generation, and "row" counts the rows.
func (t TruthTable) WriteVCD(w io.Writer) error {
	v := vcdWriter{out: bufio.NewWriter(w)}
	v.header(t.circuit.Signals)
	for number, row := range t.Rows {
		v.row(number, row.recording)
	}
	if len(t.Streams) > 0 {
		v.row(len(t.Rows), t.sent)
	}
	return v.out.Flush()
}

type vcdWriter struct {
	out *bufio.Writer
	now int64
}

func (v *vcdWriter) printf(format string, args ...any) {
	_, _ = fmt.Fprintf(v.out, format, args...) // Flush reports the error.
}

func (v *vcdWriter) header(signals []Signal) {
	v.printf("$timescale 1 ns $end\n$scope module circuit $end\n$var integer 32 r row $end\n")
	for i, name := range vcdNames(signals) {
		v.printf("$var wire 1 s%d %s $end\n", i, name)
	}
	v.printf("$upscope $end\n$enddefinitions $end\n#0\n")
	for i := range signals {
		v.printf("0s%d\n", i)
	}
}

// vcdNames gives each signal a name of its own in ASCII. One that needs no change keeps its name.
func vcdNames(signals []Signal) []string {
	names := make([]string, len(signals))
	taken := map[string]bool{"row": true}
	for i, s := range signals {
		if vcdName(s.Name) == s.Name && !taken[s.Name] {
			names[i] = s.Name
			taken[s.Name] = true
		}
	}
	for i, s := range signals {
		if names[i] != "" {
			continue
		}
		name := vcdName(s.Name)
		for repeat := 2; taken[name]; repeat++ {
			name = fmt.Sprintf("%s_%d", vcdName(s.Name), repeat)
		}
		names[i] = name
		taken[name] = true
	}
	return names
}

func vcdName(name string) string {
	var spelled strings.Builder
	for _, r := range name {
		switch {
		case r > unicode.MaxASCII:
			fmt.Fprintf(&spelled, "u%04x", r)
		case r == '.' || r == '-':
			spelled.WriteByte('_')
		default:
			spelled.WriteRune(r)
		}
	}
	return spelled.String()
}

func (v *vcdWriter) row(number int, row recording) {
	start := v.now
	v.printf("b%b r\n", number)
	for rest := row.pulses; len(rest) > 0; {
		generation := rest[0].generation
		count := 1
		for count < len(rest) && rest[count].generation == generation {
			count++
		}
		v.set(start+generation, rest[:count], 1)
		v.set(start+generation+1, rest[:count], 0)
		rest = rest[count:]
	}
	v.moveTo(start + (row.length/rowRounding+1)*rowRounding)
}

// set gives the signals of some pulses a level.
func (v *vcdWriter) set(time int64, pulses []pulse, level int) {
	v.moveTo(time)
	for _, p := range pulses {
		v.printf("%ds%d\n", level, p.signal)
	}
}

func (v *vcdWriter) moveTo(time int64) {
	if time != v.now {
		v.now = time
		v.printf("#%d\n", time)
	}
}
