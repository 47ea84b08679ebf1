package lichess

import (
	"strings"
	"testing"

	pb "example.com/rookery/protos/rookery/v1"
)

func TestAResentMoveIsRecognized(t *testing.T) {
	for _, c := range []struct {
		name, plies, legal, move string
		ply                      int64
		want                     bool
	}{
		{"a first move", "", "e2e4", "e2e4", -1, false},
		{"before the answer", "e2e4", "e7e5", "e2e4", -1, true},
		{"after the answer", "e2e4 e7e5", "g1f3", "e2e4", -1, true},
		{"the opponent's move", "e2e4 e7e5", "g1f3", "e7e5", -1, false},
		{"a move that comes round again", "g1f3 g8f6 f3g1 f6g8", "g1f3", "g1f3", -1, false},
		{"a late copy that names its ply", "g1f3 g8f6 f3g1 f6g8", "g1f3", "g1f3", 0, true},
		{"castling in its other spelling", "e1g1=O-O a7a6", "g1h1", "e1h1", -1, true},
		{"a rook's move that looks like it", "e1g1=Rg1 a7a6", "g1h1", "e1h1", -1, false},
		{"the king's step after castling in place", "g1h1=O-O a7a6", "g1h1", "g1h1", -1, false},
		{"that castling again, with its ply", "g1h1=O-O a7a6", "g1h1", "g1h1", 0, true},
	} {
		table := &pb.Table{}
		for i, text := range strings.Fields(c.plies) {
			action, san, _ := strings.Cut(text, "=")
			table.Plies = append(table.Plies, &pb.Ply{Seat: uint32(i % 2), Action: action, San: san})
		}
		table.State = &pb.TableState{Position: &pb.Position{Turn: uint32(len(table.Plies) % 2), Legal: []string{c.legal}}}
		if got := playedAlready(table, 0, c.move, c.ply); got != c.want {
			t.Errorf("%s: got %v", c.name, got)
		}
	}
}
