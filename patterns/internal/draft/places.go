package draft

import (
	"math"
	"strconv"
	"strings"

	"cellwire/engine/graph"
	"cellwire/patterns/internal/source"
)

// The sizes of a graph.Point and a graph.Place on the heap.
const pointBytes, placeBytes = 16, 48

var numpyWrappers = strings.NewReplacer("np.float64", "", "np.float32", "", "array", "")

// parsePoints reads numbers in pairs, whatever brackets and separators stand around them.
// It also tells whether a number is left over.
func (d *Draft) parsePoints(text string) (points []graph.Point, leftOver bool) {
	const largest = 1e100 // Its square is still finite.
	// A number may be one digit, and goes into two lists that grow.
	const memoryPerByte = 16
	if err := d.Need(memoryPerByte * len(text)); err != nil {
		return nil, false
	}
	isGap := func(r rune) bool { return strings.ContainsRune("()[], ;!\t", r) }
	var numbers []float64
	for field := range strings.FieldsFuncSeq(numpyWrappers.Replace(text), isGap) {
		number, err := strconv.ParseFloat(field, 64)
		if err != nil || math.IsNaN(number) || math.Abs(number) >= largest {
			return nil, false
		}
		numbers = append(numbers, number)
	}
	for i := 1; i < len(numbers); i += 2 {
		points = append(points, graph.Point{X: numbers[i-1], Y: numbers[i]})
	}
	return points, len(numbers)%2 == 1
}

// FormatPoint spells a point as Graphviz does, and loses no digit.
func FormatPoint(p graph.Point) string {
	return strconv.FormatFloat(p.X, 'g', -1, 64) + "," + strconv.FormatFloat(p.Y, 'g', -1, 64)
}

func (d *Draft) takePlaces() {
	placed := false
	for i, node := range d.EachNode() {
		d.takePosition(i)
		if node.Place != nil {
			d.takeOutline(i)
			placed = true
		}
	}
	if !placed {
		d.placeByName()
	}
}

// positionOf is pos, or else x and y, or "".
func positionOf(attrs []graph.Attr) string {
	if text, found := Value(attrs, PositionKey); found {
		return text
	}
	x, _ := Value(attrs, "x")
	if x == "" {
		return ""
	}
	y, _ := Value(attrs, "y")
	return x + "," + y
}

var graphvizPosition = source.Regexp(`^[-+.\deE]+(,[-+.\deE]+){1,2}!?$`)

// takePosition leaves pos among the attributes only if it is Graphviz's and a save would spell it otherwise.
func (d *Draft) takePosition(index int) {
	node := &d.Nodes[index]
	text := positionOf(node.Attrs)
	if text == "" {
		return
	}
	points, _ := d.parsePoints(text)
	if len(points) != 1 {
		return
	}
	node.Place = &graph.Place{At: points[0]}
	d.Spend(placeBytes)
	if text == FormatPoint(points[0]) || !graphvizPosition().MatchString(text) {
		d.remove(index, PositionKey)
	}
}

func (d *Draft) takeOutline(index int) {
	const fewestCorners = 3
	node := &d.Nodes[index]
	text, found := Value(node.Attrs, OutlineKey)
	if !found {
		return
	}
	if corners, leftOver := d.parsePoints(text); len(corners) >= fewestCorners && !leftOver {
		node.Place.Outline = corners
		d.Spend(cap(corners) * pointBytes)
		d.remove(index, OutlineKey)
	}
}

// placeByName draws a graph whose every name is a pair, such as (0, 1), as the lattice that it is.
func (d *Draft) placeByName() {
	var places []graph.Place
	for _, node := range d.EachNode() {
		points, leftOver := d.parsePoints(node.Name)
		if len(points) != 1 || leftOver || !strings.Contains(node.Name, ",") {
			return
		}
		at := points[0].Mul(graph.Unit)
		at.Y = 0 - at.Y // Rows count downward. Plain negation would turn 0 into -0.
		places = source.Append(d.Source, places, graph.Place{At: at})
	}
	for i := range places {
		d.Nodes[i].Place = &places[i]
	}
}
