package table

import (
	"example.com/rookery/actors/internal/machine"
	"example.com/rookery/actors/table/internal/stored"
	"example.com/rookery/games"
	pb "example.com/rookery/protos/rookery/v1"
)

func (tb *table) premove(t *machine.Turn, request *pb.Premove) error {
	seat, err := tb.actor(t, nil)
	if err != nil {
		return err
	}
	if !tb.family.chess || tb.correspondence() {
		return notOffered.Errorf("only live chess has premoves")
	}
	next := tb.game.Len()
	if seat != tb.game.Turn() {
		next++
	}
	if int(request.Ply) != next {
		return stale.Errorf("your next move is ply %d, not %d", next, request.Ply)
	}
	if request.Action == "" {
		tb.holdPremove(t, seat, "", "")
		return nil
	}
	action, err := games.ParseAction(request.Action)
	switch {
	case err != nil || action.Type() != games.MoveAction:
		return invalid.Errorf("a premove is a move such as e2e4, not %.20q", request.Action)
	case seat == tb.game.Turn():
		return tb.moveBy(t, seat, tb.queening(action), tb.premoveTime(t))
	}
	tb.holdPremove(t, seat, action.String(), "")
	return nil
}

// queening makes a pawn that reaches the last rank a queen.
func (tb *table) queening(move games.Action) games.Action {
	if queen := games.Move(move.From(), move.To(), games.Queen); tb.game.Check(queen) == nil {
		return queen
	}
	return games.Move(move.From(), move.To(), 0)
}

// playPremove gives the premove of the seat on turn its one try.
func (tb *table) playPremove(t *machine.Turn) {
	seat, text := tb.game.Turn(), tb.onTurn().Premove
	action, err := games.ParseAction(text)
	must(err)
	played, refusal := tb.judge(t, seat, tb.queening(action), tb.elapsed(t))
	if refusal != nil {
		tb.holdPremove(t, seat, "", text)
		return
	}
	tb.holdPremove(t, seat, "", "")
	tb.play(t, played)
}

// holdPremove sets a seat's premove, and tells its player alone.
func (tb *table) holdPremove(t *machine.Turn, seat games.Seat, action, dropped string) {
	t.Emit(&stored.Premoved{Seat: uint32(seat), Action: action})
	notice := tb.private(seat)
	notice.Dropped = dropped
	t.Tell(tb.Seats[seat].Player, notice)
}

func (tb *table) dropPremoves(t *machine.Turn) {
	for seat, s := range tb.players {
		if s.Premove != "" {
			tb.holdPremove(t, seat, "", "")
		}
	}
}
