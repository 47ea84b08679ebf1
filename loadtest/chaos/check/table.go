package check

import (
	"fmt"
	"strings"
	"time"
)

// TableOp is a move, or with no Action a read of the game so far.
type TableOp struct {
	Call
	Ply    int      `json:",omitempty"`
	Action string   `json:",omitempty"`
	Plies  []string `json:",omitempty"`
	// Dialled is when a move's session had last opened a socket, by the time of the answer.
	Dialled time.Duration `json:",omitempty"`
}

func (op TableOp) String() string {
	if op.Action != "" {
		return fmt.Sprintf("%s as ply %d: %v", op.Action, op.Ply, op.Outcome)
	}
	return fmt.Sprintf("read: %v, %d plies", op.Outcome, len(op.Plies))
}

// game is a table's model: its plies, joined so that states compare.
type game struct {
	count int
	plies string
}

// step takes a move if it names the next ply. Clients send only moves that are
// legal after the plies that they read, so there is no other ground to refuse.
func (g game) step(op TableOp) (bool, game) {
	switch {
	case op.Action == "":
		return op.Outcome == Done && strings.Join(op.Plies, " ") == g.plies, g
	case op.Ply != g.count:
		return op.Outcome != Done, g
	}
	return op.Outcome != Refused, game{g.count + 1, strings.TrimSpace(g.plies + " " + op.Action)}
}

// Table checks that a table's history is linearizable.
func Table(name string, history []TableOp, limit time.Duration) []Violation {
	return linearize(Tables, name, game{}, game.step, history, limit)
}
