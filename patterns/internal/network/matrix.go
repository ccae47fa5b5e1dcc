package network

import (
	"bytes"
	"errors"
	"slices"
	"strconv"

	"cellwire/engine/graph"
	"cellwire/patterns/internal/codec"
	"cellwire/patterns/internal/draft"
	"cellwire/patterns/internal/source"
)

// Matrix is an adjacency matrix whose rows and columns have the same names.
var Matrix = codec.Codec{Name: matrixName, Detect: looksLikeMatrix, Read: readMatrix}

const matrixName = "matrix"

// columnLabels gives the names in a header. R leaves out the corner that pandas leaves blank.
func columnLabels(header, firstRow [][]byte) [][]byte {
	if len(header) > 0 && len(header) == len(firstRow) {
		return header[1:]
	}
	return header
}

func looksLikeMatrix(s *source.Source) bool {
	const longestRow = 1 << 20
	splitter := newSplitter(s, separatorOf(s))
	var header, labels [][]byte
	hasHeader, rows := false, 0
	for row := range rowsOf(s, nil) {
		if len(row.Text) > longestRow {
			return false
		}
		fields, _ := splitter.split(row.Text)
		if !hasHeader {
			header = slices.Clone(fields)
			hasHeader = true
			continue
		}
		if rows == 0 {
			labels = columnLabels(header, fields)
		}
		if rows == len(labels) || len(fields) != len(labels)+1 {
			return false
		}
		if !bytes.Equal(fields[0], labels[rows]) || !source.IsNumber(fields[1]) {
			return false
		}
		rows++
	}
	if rows < 2 || rows != len(labels) {
		return false
	}
	// A first row of numbers alone, or under a corner that is a number, is data.
	numberInCorner := len(header) > len(labels) && source.IsNumber(header[0])
	return !numberInCorner && slices.ContainsFunc(header, func(label []byte) bool { return !source.IsNumber(label) })
}

type matrixEntry struct{ row, column int32 }

// weightBytes is an entry of weights, which is about half full.
const weightBytes = 32

type matrix struct {
	*list
	header  [][]byte
	rows    int32
	weights map[matrixEntry]float64
}

func readMatrix(s *source.Source) (codec.Reading, error) {
	m := &matrix{list: newList(s), weights: map[matrixEntry]float64{}}
	if err := m.eachRow(m.readRow); err != nil {
		return codec.Reading{}, err
	}
	m.Directed = !m.isSymmetric()
	hasWord := slices.ContainsFunc(m.Nodes, func(n graph.Node) bool { return !source.IsInteger([]byte(n.Name)) })
	switch {
	case !m.Directed:
		m.Edges = slices.DeleteFunc(m.Edges, func(e graph.Edge) bool { return e.From > e.To })
		m.Notice("read as an adjacency matrix")
	case hasWord || s.Options.Format == matrixName:
		m.Notice("read as an adjacency matrix, with edges from rows to columns")
	default:
		remedy := source.Remedy{Option: source.FromOption, Value: matrixName, Effect: "reads it as a matrix"}
		return codec.Reading{}, remedy.Errorf("this table with numbered rows and columns " +
			"may be a grid or an adjacency matrix; save a grid without the numbers")
	}
	return m.Finish()
}

func (m *matrix) readRow(fields [][]byte) error {
	if m.header == nil {
		m.header = slices.Clone(fields)
		return nil
	}
	if m.rows == 0 {
		if err := m.addNodes(columnLabels(m.header, fields)); err != nil {
			return err
		}
	}
	row := m.rows
	m.rows++
	if len(fields) != len(m.Nodes)+1 || m.Lookup(fields[0]) != row {
		return errors.New("a matrix's rows must have the names of its columns, and a number for each")
	}
	for column, field := range fields[1:] {
		if len(field) == 0 {
			continue
		}
		weight, isNumber := source.ParseDecimal(field)
		if !isNumber {
			return errors.New("a matrix holds numbers, with 0 where there is no edge")
		}
		if weight != 0 {
			m.Spend(weightBytes)
			m.weights[matrixEntry{row: row, column: int32(column)}] = weight
			m.Edge(row, int32(column), true, m.Keep(weightAttrs(weight)))
		}
	}
	return nil
}

func (m *matrix) addNodes(labels [][]byte) error {
	for _, label := range labels {
		_, isNew := m.Node(label)
		if !isNew {
			return errors.New("two columns have the same name")
		}
	}
	return nil
}

func (m *matrix) isSymmetric() bool {
	for entry, weight := range m.weights {
		if m.weights[matrixEntry{row: entry.column, column: entry.row}] != weight {
			return false
		}
	}
	return true
}

func weightAttrs(weight float64) []graph.Attr {
	if weight == 1 {
		return nil
	}
	return []graph.Attr{draft.Attr(weightKey, strconv.FormatFloat(weight, 'g', -1, 64))}
}
