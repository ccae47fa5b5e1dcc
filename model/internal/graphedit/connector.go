package graphedit

import (
	"context"

	"cellwire/engine/graph"
	"cellwire/model/internal/canvas"
	"cellwire/model/internal/edit"
	"cellwire/model/internal/ui"
)

// connector adds or cuts the edge between an anchor and the cursor.
type connector struct {
	bare
	anchor int
}

// StartConnecting marks the node under the cursor as the first of two.
func (e *Editor) StartConnecting() {
	if e.cursor != canvas.NoNode {
		e.tool = connector{bare: bare{e}, anchor: e.cursor}
	}
}

func (c connector) Handle(in edit.Input) bool {
	switch in.Action {
	case "connect", "toggle":
		c.finish()
		return true
	}
	return false
}

func (c connector) Click(node int) {
	c.jumpTo(node)
	c.finish()
}

func (c connector) finish() {
	from, to := c.anchor, c.cursor
	c.putToolAway()
	switch {
	case from == to:
	case c.graph.Sees(to, from):
		cut := func(ctx context.Context, budget graph.Budget, g graph.Graph) (graph.Graph, error) {
			return budget.Disconnect(ctx, g, from, to)
		}
		c.editStructure("cut", cut, func() { c.board.Inform("Disconnected") })
	default:
		join := func(ctx context.Context, budget graph.Budget, g graph.Graph) (graph.Graph, error) {
			return budget.Connect(ctx, g, from, to)
		}
		c.editStructure("new edge", join, func() { c.board.Inform("Connected") })
	}
}

func (connector) OutlastsStructure() bool { return false }

func (c connector) Draw(scene *canvas.GraphScene) { scene.Anchor = c.anchor }

func (c connector) Status() edit.ToolStatus {
	verb := "connect"
	if c.graph.Sees(c.cursor, c.anchor) {
		verb = "cut"
	}
	return edit.ToolStatus{Text: verb + " from " + c.label(c.anchor), Ink: ui.Accent}
}

func (connector) Hints() []ui.Hint {
	return []ui.Hint{
		ui.HintFor(ui.Moves, "go to the other node", 1),
		ui.HintFor("connect", "connect or cut", 0),
		ui.HintFor("cancel", "cancel", 0),
	}
}
