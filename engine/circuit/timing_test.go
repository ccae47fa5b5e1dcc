package circuit

import (
	"fmt"
	"image"
	"testing"
)

const andGate = `
....************.*********
...*............*.........
...*...........***........
...*............*.........
h*******.......*..........
........*.....*...........
.......****..*............
.......*..***.............
.......****...............
........*.................
h*******..................`

func TestArrivalsAreThoseOfTheFewestInputs(t *testing.T) {
	wiring := survey(draw(andGate), input("A", 0, 4), input("B", 0, 10))
	for cell, want := range map[image.Point]string{
		{0, 4}: "[{[A] 0}]", {12, 7}: "[{[A] 12} {[B] 12}]", {25, 0}: "[{[A B] 27}]", {1, 1}: "[]",
	} {
		if got := fmt.Sprint(wiring.Arrivals(cell)); got != want {
			t.Errorf("at %v: got %s, want %s", cell, got, want)
		}
	}
}

func TestALoopHasALengthAndAGateHasNone(t *testing.T) {
	for picture, want := range map[string]int{
		".h*...... t..****** .**......": 6, ".***. *...* *...* .***.": 10, "***** *...* *...* *****": 10, "*****": 0,
	} {
		if got := survey(draw(picture)).Loop(image.Pt(2, 0)); got != want {
			t.Errorf("%s: got %d, want %d", picture, got, want)
		}
	}
	gate := survey(draw(andGate))
	for cell := range gate.grid.Cells() {
		if length := gate.Loop(cell); length != 0 {
			t.Errorf("the gate has a loop of %d at %v", length, cell)
		}
	}
}

func TestOnlyATouchByTheSideCounts(t *testing.T) {
	wire := draw(". . *****")
	for added, want := range map[string]int{
		". . .....***": 0, ". . ....****": 0, ". .....*** .": 0, "....* ....* .": 0, "..* ..*": 1, ". ***": 2,
		".....* .....* .....* .....*": 3, "..* ..* ..* ..*": 2, "***": 0,
	} {
		if got := Touches(wire, draw(added)); len(got) != want {
			t.Errorf("%s touches at %v", added, got)
		}
	}
}

func TestAStretchEndsAtForksAndGates(t *testing.T) {
	grid := draw(andGate + " . ***** ....* ....*")
	if got := must(Connected(grid, image.Pt(0, 12), 1)); len(got) != 7 || len(Stretch(grid, got[0])) != 7 {
		t.Errorf("the wire with a corner has %v", got)
	}
	if got := Stretch(grid, image.Pt(20, 0)); len(got) != 9 {
		t.Errorf("the output has %v", got)
	}
}
