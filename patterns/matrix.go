package patterns

import (
	"bytes"
	"errors"
	"slices"
	"strconv"
	"strings"

	"cellwire/engine/graph"
)

const matrixFormat Format = "matrix"

// matrixLabels gives the names above the columns of an adjacency matrix. R leaves out the corner that pandas leaves blank.
func matrixLabels(header, firstRow [][]byte) [][]byte {
	if len(header) > 0 && len(header) == len(firstRow) {
		return header[1:]
	}
	return header
}

// looksLikeMatrix finds a square table of numbers whose rows and columns have the same names.
func looksLikeMatrix(s *source) bool {
	var labels, header [][]byte
	rows, separator := -1, listSeparator(s)
	for l := range listLines(s, nil) {
		if len(l.text) > 1<<20 {
			return false
		}
		fields, _ := splitRow(nil, l.text, separator)
		if rows++; rows == 0 {
			header = fields
			continue
		} else if rows == 1 {
			labels = matrixLabels(header, fields)
		}
		if rows > len(labels) || len(fields) != len(labels)+1 || !bytes.Equal(fields[0], labels[rows-1]) || !isNumber(fields[1]) {
			return false
		}
	}
	// Under a corner that is a number, the first row is data.
	return rows >= 2 && rows == len(labels) && (len(header) == len(labels) || !isNumber(header[0])) &&
		slices.ContainsFunc(header, func(label []byte) bool { return len(label) == 0 || !isNumber(label) })
}

func readMatrix(s *source) error {
	r := &listReader{draft: newDraft(s), separator: listSeparator(s)}
	var header [][]byte
	type pair struct{ from, to int32 }
	weights, rows := map[pair]float64{}, int32(0)
	err := r.eachRow(func(_ line, fields [][]byte) error {
		if header == nil {
			header = slices.Clone(fields)
			return nil
		} else if rows == 0 {
			for _, label := range matrixLabels(header, fields) {
				if _, isNew := r.node(label); !isNew {
					return errors.New("two columns have the same name")
				}
			}
		}
		if rows++; len(fields) != len(r.Nodes)+1 || r.find(fields[0]) != rows-1 {
			return errors.New("a matrix's rows must have the names of its columns, and a number for each")
		}
		for column, field := range fields[1:] {
			weight, err := strconv.ParseFloat(strings.Replace(string(field), ",", ".", 1), 64)
			if len(field) > 0 && (err != nil || !isNumber(field)) {
				return errors.New("a matrix holds numbers, with 0 where there is no edge")
			} else if weight != 0 {
				weights[pair{rows - 1, int32(column)}] = weight
				r.edge(rows-1, int32(column), true, weightAttrs(weight))
			}
		}
		return nil
	})
	if err != nil {
		return err
	}
	r.Directed = slices.ContainsFunc(r.Edges, func(e graph.Edge) bool { return weights[pair{e.From, e.To}] != weights[pair{e.To, e.From}] })
	switch numbered := !slices.ContainsFunc(r.Nodes, func(n graph.Node) bool { return !isInteger([]byte(n.Name)) }); {
	case !r.Directed:
		r.Edges = slices.DeleteFunc(r.Edges, func(e graph.Edge) bool { return e.From > e.To })
		r.notice("read as an adjacency matrix")
	case numbered && s.options.From != matrixFormat:
		return Remedy{FromOption, "matrix", "reads it as a matrix"}.mends(errors.New("this table with numbered rows and columns may be a grid or an adjacency matrix; save a grid without the numbers"))
	default:
		r.notice("read as an adjacency matrix, with edges from rows to columns")
	}
	return r.finish()
}

func weightAttrs(weight float64) []graph.Attr {
	if weight == 1 {
		return nil
	}
	return []graph.Attr{attr("weight", strconv.FormatFloat(weight, 'g', -1, 64))}
}
