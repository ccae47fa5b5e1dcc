package canvas

import (
	"image"
	"strings"

	"github.com/charmbracelet/x/ansi"

	"cellwire/engine/graph"
	"cellwire/patterns/paint"
)

type label struct {
	at   image.Point
	text string
}

// Label is what a node is called on screen.
func Label(node graph.Node) string {
	const widest = 20
	return ansi.Truncate(paint.Label(node), widest, "…")
}

// takenChars holds those that a node or a label covers, and the one on either side.
type takenChars map[image.Point]bool

func (t takenChars) take(at image.Point, width int) {
	for x := -1; x <= width; x++ {
		t[at.Add(image.Pt(x, 0))] = true
	}
}

func (p *Projection) placeLabels() {
	// Closer than this, a lattice's names say nothing that the picture does not.
	const latticeNamedFrom = 32 // dots
	taken := takenChars{}
	for _, s := range p.shown {
		taken.take(s.char(), 1)
		if p.InPixels() {
			// A disc reaches into the row that it is nearest to.
			taken.take(image.Pt(s.char().X, floorDiv(int(s.y)-2, dotsPerChar.Y)), 1)
			taken.take(image.Pt(s.char().X, floorDiv(int(s.y)+1, dotsPerChar.Y)), 1)
		}
	}
	for _, s := range p.shown {
		text := Label(p.Structure.Nodes[s.node])
		if strings.Contains(text, ",") && p.apart() < latticeNamedFrom {
			continue
		}
		width := ansi.StringWidth(text)
		if at, found := p.placeBeside(s.char(), width, taken); found {
			p.labels = append(p.labels, label{at: at, text: text})
			taken.take(at, width)
		}
	}
}

// placeBeside finds where a label hides no node, no other label and the fewest edges.
func (p *Projection) placeBeside(node image.Point, width int, taken takenChars) (best image.Point, found bool) {
	least := 0
	offsets := []image.Point{{X: 2}, {X: -width - 1}, {X: -width / 2, Y: -1}, {X: -width / 2, Y: 1}}
	for _, offset := range offsets {
		hidden, free := p.edgesUnder(node.Add(offset), width, taken)
		if free && (!found || hidden < least) {
			best, least = node.Add(offset), hidden
			found = true
		}
	}
	return best, found
}

func (p *Projection) edgesUnder(at image.Point, width int, taken takenChars) (hidden int, free bool) {
	for x := range width {
		char := at.Add(image.Pt(x, 0))
		if taken[char] || !p.shows(char) {
			return 0, false
		}
		if *p.lines.at(char) != 0 {
			hidden++
		}
	}
	return hidden, true
}
