package patterns

import (
	"bytes"
	"image"
	"math/bits"
	"strconv"

	"cellwire/engine"
)

// macrocellCentre is where Golly puts the middle of the root: a row below the origin.
var macrocellCentre = image.Pt(0, 1)

const patchLevel = 3

func looksLikeMacrocell(s *source) bool { return s.firstLine().startsWith("[M2]") }

type macrocellNode struct {
	level int
	used  bool
	// patch holds a node below level 3 in its top left; square holds any other.
	patch  engine.Patch
	square engine.Square
}

type macrocellReader struct {
	*source
	gollyRule
	generation int
	assembler  engine.Assembler
	// nodes starts with the empty node, which is number 0.
	nodes    []macrocellNode
	timeline bool
}

func readMacrocell(s *source) error {
	r := &macrocellReader{source: s, nodes: []macrocellNode{{used: true}}, assembler: engine.Assembler{Memory: s.options.Memory}}
	r.rule = engine.Life
	for l := range s.filledLines() {
		if err := r.readLine(l); err != nil {
			return err
		}
		s.proceed(l.offset)
	}
	if s.err != nil {
		return s.err
	}
	root, centre := r.nodes[len(r.nodes)-1], macrocellCentre
	for _, node := range r.nodes[:len(r.nodes)-1] {
		if !node.used && !r.timeline {
			s.notice("some nodes are no part of the last one, so the file may be cut short")
			break
		}
	}
	var err error
	if root.level > 0 && root.level < patchLevel {
		centre = centre.Add(image.Pt(4-root.level, 4-root.level))
		if root.square, err = r.assembler.Patch(root.patch); err != nil {
			return err
		}
	}
	cells, err := r.assembler.Grid(root.square, centre, r.rule)
	if err != nil {
		return err
	}
	return r.finish(s, cells, int64(r.generation))
}

func (r *macrocellReader) readLine(l line) (err error) {
	tagged := func(tag string) bool { return bytes.HasPrefix(l.text, []byte(tag)) }
	switch first := l.text[0]; {
	case l.startsWith("[M2]"):
	case tagged("#FRAME"):
		r.timeline = true
	case tagged("#R "):
		r.gollyRule, err = parseGollyRule(string(l.from(3).trimmed().text))
	case tagged("#G "):
		r.generation, err = parseCoordinate(string(l.from(3).trimmed().text))
	case first == '#':
		r.hashComment(l)
	case first == '.' || first == '*' || first == '$':
		return r.readLeaf(l)
	default:
		return r.readNode(l)
	}
	if err != nil {
		return r.errorAt(l.offset, "%w", err)
	}
	return nil
}

func (r *macrocellReader) readLeaf(l line) error {
	node := macrocellNode{level: patchLevel}
	x, y := 0, 0
	for i, symbol := range l.text {
		switch {
		case symbol == '$':
			x, y = 0, y+1
			continue
		case symbol != '.' && symbol != '*':
			return r.errorAt(l.offset+i, "%q has no meaning in a leaf, which is made of . * and $", r.symbolAt(l.offset+i))
		case x >= 8 || y >= 8:
			return r.errorAt(l.offset+i, "this leaf is larger than 8×8")
		case symbol == '*':
			node.patch.Low |= 1 << (8*y + x)
		}
		x++
	}
	return r.add(l, node, [4]engine.Square{})
}

func (r *macrocellReader) readNode(l line) error {
	var numbers [5]int
	count := 0
	for field := range fields(l, " ") {
		number, err := strconv.Atoi(string(field.text))
		if err != nil || number < 0 || count == len(numbers) || count == 0 && number == 0 {
			return r.errorAt(field.offset, "a macrocell node is five numbers: a level from 1, and four quarters")
		}
		numbers[count], count = number, count+1
	}
	if count < len(numbers) {
		return r.errorAt(l.offset+len(l.text), "this node lacks a quarter, so the file may be cut short")
	}
	node := macrocellNode{level: numbers[0]}
	var quarters [4]engine.Square
	for i, number := range numbers[1:] {
		var quarter macrocellNode
		switch {
		case node.level == 1:
			state, ok := r.state(r.source, number)
			if !ok {
				return r.errorAt(l.offset, "the rule %v has no state %d", r.rule, number)
			}
			quarter.patch = engine.Patch{Low: uint64(state & 1), High: uint64(state >> 1)}
		case number >= len(r.nodes):
			return r.errorAt(l.offset, "node %d is used here before it is defined", number)
		case number != 0 && r.nodes[number].level != node.level-1:
			return r.errorAt(l.offset, "node %d has level %d, so it is no quarter of a node of level %d", number, r.nodes[number].level, node.level)
		default:
			r.nodes[number].used = true
			quarter = r.nodes[number]
		}
		if quarters[i] = quarter.square; node.level <= patchLevel {
			node.patch.Low |= quarter.patch.Low << quarterShift(node.level, i)
			node.patch.High |= quarter.patch.High << quarterShift(node.level, i)
		}
	}
	return r.add(l, node, quarters)
}

// quarterShift is the bit at which quarter i of a small node starts.
func quarterShift(level, i int) int { return (i&1 + i>>1*8) << (level - 1) }

func (r *macrocellReader) add(l line, node macrocellNode, quarters [4]engine.Square) (err error) {
	if node.level == patchLevel {
		node.square, err = r.assembler.Patch(node.patch)
	} else if node.level > patchLevel {
		node.square, err = r.assembler.Join(quarters)
	}
	if err == nil && int64(len(r.nodes)) > r.options.memory()>>8 {
		err = engine.ErrMemory
	}
	if err != nil {
		return r.errorAt(l.offset, "%w", err)
	}
	r.nodes = append(r.nodes, node)
	return nil
}

type macrocellWriter struct {
	out   *output
	nodes int
	line  []byte
	// small holds the numbers of the nodes below level 3, by level.
	small [patchLevel]map[engine.Patch]int
}

func writeMacrocell(out *output, p Pattern) {
	grid := p.Board.(engine.Grid)
	out.printf("[M2] (cellwire)\n#R %s\n", gollyRuleOf(grid))
	if grid.Generation() != 0 {
		out.printf("#G %d\n", grid.Generation())
	}
	out.writeHashComments(p, "#C", false)
	centre := macrocellCentre
	if grid.Topology() != engine.Infinite {
		centre = centre.Add(grid.Area().Min.Sub(gollyCorner(grid.Area().Size())))
	}
	w := &macrocellWriter{out: out, small: [patchLevel]map[engine.Patch]int{1: {}, 2: {}}}
	patch := w.leaf
	if grid.Rule().IsWireWorld() {
		patch = func(p engine.Patch) int { return w.multistate(patchLevel, p) }
	}
	grid.Squares(centre, patch, w.node)
}

func (w *macrocellWriter) endLine() int {
	w.out.put(append(w.line, '\n'))
	w.line, w.nodes = w.line[:0], w.nodes+1
	return w.nodes
}

func (w *macrocellWriter) leaf(p engine.Patch) int {
	for rows := p.Low; rows != 0; rows >>= 8 {
		for x := range bits.Len8(uint8(rows)) {
			w.line = append(w.line, ".*"[rows>>x&1])
		}
		w.line = append(w.line, '$')
	}
	return w.endLine()
}

func (w *macrocellWriter) node(level int, quarters [4]int) int {
	w.line = strconv.AppendInt(w.line, int64(level), 10)
	for _, quarter := range quarters {
		w.line = strconv.AppendInt(append(w.line, ' '), int64(quarter), 10)
	}
	return w.endLine()
}

func (w *macrocellWriter) multistate(level int, p engine.Patch) int {
	mask := [...]uint64{1: 0x1, 2: 0x0303, 3: 0x0f0f0f0f}[level]
	var quarters [4]int
	for i := range quarters {
		quarter := engine.Patch{Low: p.Low >> quarterShift(level, i) & mask, High: p.High >> quarterShift(level, i) & mask}
		if level == 1 || quarter == (engine.Patch{}) {
			quarters[i] = int(quarter.Low | quarter.High<<1)
			continue
		}
		if w.small[level-1][quarter] == 0 {
			w.small[level-1][quarter] = w.multistate(level-1, quarter)
		}
		quarters[i] = w.small[level-1][quarter]
	}
	return w.node(level, quarters)
}
