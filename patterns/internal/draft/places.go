package draft

import (
	"math"
	"strconv"
	"strings"

	"cellwire/engine/graph"
	"cellwire/patterns/internal/source"
)

var numpyWrappers = strings.NewReplacer("np.float64", "", "np.float32", "", "array", "")

// parsePoints reads numbers in pairs, whatever brackets and separators stand around them.
// It also tells whether a number is left over.
func parsePoints(text string) (points []graph.Point, leftOver bool) {
	const largest = 1e100 // Its square is still finite.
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
	for i := range d.Nodes {
		node := &d.Nodes[i]
		takePosition(node)
		if node.Place != nil {
			takeOutline(node)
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
func takePosition(node *graph.Node) {
	text := positionOf(node.Attrs)
	if text == "" {
		return
	}
	points, _ := parsePoints(text)
	if len(points) != 1 {
		return
	}
	node.Place = &graph.Place{At: points[0]}
	if text == FormatPoint(points[0]) || !graphvizPosition().MatchString(text) {
		node.Attrs = Without(node.Attrs, PositionKey)
	}
}

func takeOutline(node *graph.Node) {
	const fewestCorners = 3
	text, found := Value(node.Attrs, OutlineKey)
	if !found {
		return
	}
	if corners, leftOver := parsePoints(text); len(corners) >= fewestCorners && !leftOver {
		node.Place.Outline = corners
		node.Attrs = Without(node.Attrs, OutlineKey)
	}
}

// placeByName draws a graph whose every name is a pair, such as (0, 1), as the lattice that it is.
func (d *Draft) placeByName() {
	var places []graph.Place
	for _, node := range d.Nodes {
		points, leftOver := parsePoints(node.Name)
		if len(points) != 1 || leftOver || !strings.Contains(node.Name, ",") {
			return
		}
		at := points[0].Mul(graph.Unit)
		at.Y = 0 - at.Y // Rows count downward. Plain negation would turn 0 into -0.
		places = append(places, graph.Place{At: at})
	}
	for i := range places {
		d.Nodes[i].Place = &places[i]
	}
}
