package table

import (
	"slices"

	"example.com/rookery/actors/internal/machine"
	"example.com/rookery/actors/internal/mail"
	"example.com/rookery/actors/table/internal/stored"
	"example.com/rookery/games"
	"example.com/rookery/internal/policy"
	pb "example.com/rookery/protos/rookery/v1"
)

// whole is the game so far, with all that is known of each ply.
func (tb *table) whole() *pb.SavedGame {
	saved := &pb.SavedGame{Game: tb.played(), Actions: tb.actions(), ClocksMs: tb.ClocksMs}
	if tb.family.chess {
		for _, ply := range tb.plies() {
			saved.San = append(saved.San, ply.San)
		}
		text, err := tb.pgn()
		must(err)
		saved.Pgn = text.Text
	}
	return saved
}

// copyFor is a game as the player in a seat keeps it.
func (tb *table) copyFor(seat games.Seat, whole *pb.SavedGame) *pb.SavedGame {
	game := tb.played()
	if !tb.shared(seat) {
		game.Outcome = tb.outcome(seat)
	}
	return &pb.SavedGame{Game: game, Actions: whole.Actions, San: whole.San, ClocksMs: whole.ClocksMs, Pgn: whole.Pgn}
}

// shared reports whether a seat's player has others too.
func (tb *table) shared(seat games.Seat) bool { return len(tb.seated(tb.Seats[seat].Player).Seats) > 1 }

// export is for the players, the operator, and anyone if the game is public.
func (tb *table) export(t *machine.Turn) (*pb.SavedGame, error) {
	if _, seated := tb.firstSeat(t.Player()); !seated && !tb.Public && t.Caller != nil {
		return nil, pb.Code_CODE_FORBIDDEN.Errorf("that game is private; only its players may export it")
	}
	if tb.StartedMs == 0 {
		return nil, tb.require(playing)
	}
	return tb.whole(), nil
}

// resend replaces the players' copies of a finished game.
func (tb *table) resend(t *machine.Turn) error {
	switch {
	case t.Version() < policy.EveryGameVersion:
		return pb.Code_CODE_BUSY.Errorf("this node has yet to see the cluster's version rise")
	case tb.Phase != finished:
		return nil
	}
	whole := tb.whole()
	for seat, s := range tb.players {
		t.Send(playerID(s.Player), &mail.GameRevised{Saved: tb.copyFor(seat, whole)})
	}
	return nil
}

// resendRated follows the last of the changes in rating, which come after the end.
func (tb *table) resendRated(t *machine.Turn) error {
	if t.Version() < policy.EveryGameVersion || slices.ContainsFunc(tb.Seats, func(s *stored.Seat) bool { return s.RatingChange == nil }) {
		return nil
	}
	return tb.resend(t)
}
