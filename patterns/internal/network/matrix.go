package network

import (
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"cellwire/engine/graph"
	"cellwire/patterns/internal/codec"
	"cellwire/patterns/internal/draft"
	"cellwire/patterns/internal/source"
)

// Matrix is an adjacency matrix whose rows and columns have the same names.
var Matrix = codec.Codec{Name: matrixName, Detect: looksLikeMatrix, Read: readMatrix}

const matrixName = "matrix"

func looksLikeMatrix(s *source.Source) bool {
	_, isMatrix := findMatrix(s, newSplitter(s, separatorOf(s)))
	return isMatrix && s.Options.Symbols == nil
}

type matrixEntry struct{ row, column int32 }

// weightBytes is an entry of weights, which is about half full.
const weightBytes = 32

type matrix struct {
	*list
	*matrixShape
	// nodeAt holds the node of each column, or noNode.
	nodeAt []int32
	// waiting holds, by key, the nodes whose row is yet to come.
	waiting map[string]int32
	weights map[matrixEntry]float64
}

const noNode = -1

var errNoNumber = errors.New("a matrix holds numbers, with 0 where there is no edge")

func readMatrix(s *source.Source) (codec.Reading, error) {
	m := &matrix{list: newList(s), waiting: map[string]int32{}, weights: map[matrixEntry]float64{}}
	m.matrixShape, _ = findMatrix(s, m.splitter)
	if m.matrixShape == nil {
		return codec.Reading{}, errors.New("a matrix has a row of names, and then a row of numbers for each")
	}
	for row := range rowsOf(s) {
		if row.Offset >= m.header.Offset {
			break
		}
		m.Comment(" " + strings.Trim(string(row.Text), delimiters+`"`))
	}
	m.start = m.header.End()
	isWord := func(name string) bool { return !source.IsInteger([]byte(name)) }
	if len(m.labels) != len(m.rowNames) && !slices.ContainsFunc(slices.Concat(m.labels, m.rowNames), isWord) {
		return codec.Reading{}, errors.New("this table has numbered rows and columns, and is no square matrix; " +
			"save a grid without the numbers")
	}
	if err := m.addNodes(); err != nil {
		return codec.Reading{}, m.Place(m.header.Offset, err)
	}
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

func (m *matrix) addNodes() error {
	for column, isNode := range m.isNode() {
		label := m.labels[column]
		node := int32(noNode)
		switch {
		case isNode:
			var isNew bool
			if node, isNew = m.Node([]byte(label)); !isNew {
				return fmt.Errorf("two columns have the name %.40q", label)
			}
			m.waiting[m.key(label)] = node
		case m.numbers[column] > m.words[column] && !isSummary(label) && label != "":
			return fmt.Errorf("the column %.40q has no row of that name, and an adjacency matrix has the same names "+
				"on both sides; correct the name, or remove the column", label)
		default:
			m.LeaveOut("the column %.40q is no node, and is left out", label)
		}
		m.nodeAt = append(m.nodeAt, node)
	}
	return nil
}

func (m *matrix) readRow(fields [][]byte) error {
	if len(fields) == 0 {
		return nil
	}
	name, entries := string(fields[0]), fields[1:]
	if m.unnamedRows && len(m.waiting) > 0 {
		name, entries = m.labels[len(m.Nodes)-len(m.waiting)], fields
	}
	row, isWaiting := m.waiting[m.key(name)]
	delete(m.waiting, m.key(name))
	switch {
	case !isWaiting && (isSummary(name) || name == "" || !slices.ContainsFunc(entries, source.IsNumber)):
		m.LeaveOut("the row %.40q is no node, and is left out", name)
		return nil
	case !isWaiting:
		return fmt.Errorf("the row %.40q comes twice or has no column of that name, and an adjacency matrix has "+
			"the same names on both sides; correct the name, or remove the row", name)
	case len(entries) > len(m.nodeAt):
		m.LeaveOut("what stands beyond the last named column is left out")
		entries = entries[:len(m.nodeAt)]
	case m.splitter.separator == ' ' && len(entries) < len(m.Nodes):
		return errors.New("this row lacks a number for some column")
	}
	for column, field := range entries {
		if len(field) == 0 || m.nodeAt[column] == noNode || m.nodeAt[column] == row && string(field) == "-" {
			continue
		}
		weight, isNumber := source.ParseDecimal(field)
		if !isNumber {
			return fmt.Errorf("%.20q is under %.40q, but %w", field, m.labels[column], errNoNumber)
		}
		if weight != 0 {
			m.Spend(weightBytes)
			m.weights[matrixEntry{row: row, column: m.nodeAt[column]}] = weight
			m.Edge(row, m.nodeAt[column], true, m.Keep(weightAttrs(weight)))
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
