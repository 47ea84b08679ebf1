package table

import (
	"example.com/rookery/actors/internal/depict"
	"example.com/rookery/actors/internal/machine"
	"example.com/rookery/actors/table/internal/stored"
	"example.com/rookery/games"
	pb "example.com/rookery/protos/rookery/v1"
)

func (tb *table) move(t *machine.Turn, request *pb.Move) error {
	seat, err := tb.actor(t, request.Seat)
	if err != nil {
		return err
	}
	if int(request.Ply) != tb.game.Len() {
		return stale.Errorf("the game is at ply %d, not %d", tb.game.Len(), request.Ply)
	}
	action, err := games.ParseAction(request.Action)
	switch {
	case err != nil:
		return invalid.Errorf("%.300v", err)
	case action.Type() == games.ResignAction:
		return tb.resign(t, new(uint32(action.Seat())))
	}
	return tb.moveBy(t, seat, action, tb.thinkingTime(t))
}

// moveBy plays the action that a person has just sent.
func (tb *table) moveBy(t *machine.Turn, seat games.Seat, action games.Action, took timing) error {
	if turn := tb.game.Turn(); seat != turn && action.Type() != games.ClaimAction {
		return pb.Code_CODE_NOT_YOUR_TURN.Errorf("%s is to play", tb.game.Variant().SeatName(turn))
	}
	played, err := tb.judge(t, seat, action, took)
	if err != nil {
		return err
	}
	if played.Allowance.GetLeftNs() < 0 {
		// The flag was waiting for this move, in case lag explained it.
		return pb.Code_CODE_FINISHED.Errorf("your time ran out before the move came")
	}
	tb.play(t, played)
	return nil
}

// judge checks a seat's action, and works out what comes of it.
func (tb *table) judge(t *machine.Turn, seat games.Seat, action games.Action, took timing) (*stored.Played, error) {
	ply, err := depict.Judge(tb.game, seat, action)
	if err != nil {
		return nil, pb.Code_CODE_ILLEGAL_MOVE.Errorf("%v", err)
	}
	return &stored.Played{Ply: ply, Allowance: tb.charge(t, seat, took.spent), TransitNs: took.transitNs, Lapsed: tb.lapsing(seat)}, nil
}

// play emits an action, and all that follows from it at once.
func (tb *table) play(t *machine.Turn, played *stored.Played) {
	out := len(tb.game.Out())
	t.Emit(played)
	switch {
	case tb.game.Over():
		tb.finish(t, depict.Result(tb.game))
	case tb.game.Len() >= actionLimit:
		tb.finish(t, &pb.Result{Reason: "action-limit"})
	case len(tb.Offers) > 0 && len(tb.game.Out()) > out:
		// They may be from the seat that went out, or waiting for it.
		t.Emit(&stored.Offered{})
	case tb.onTurn().Premove != "":
		tb.playPremove(t)
	}
}

// playFor plays an action that the table has chosen for a seat.
func (tb *table) playFor(t *machine.Turn, seat games.Seat, action games.Action, proxy pb.Proxy) {
	played, err := tb.judge(t, seat, action, tb.elapsed(t))
	must(err)
	played.Ply.Proxy = proxy
	tb.play(t, played)
}

func (tb *table) undo(t *machine.Turn) error {
	seat, err := tb.actor(t, nil)
	if err != nil {
		return err
	}
	if !tb.family.chess || !tb.hasComputer() || tb.timed() {
		return notOffered.Errorf("moves can be taken back only in chess against the computer with no clock")
	}
	left := tb.game.Len() - 1
	if seat == tb.game.Turn() {
		left--
	}
	if left < 0 {
		return stale.Errorf("you have no move to take back")
	}
	tb.dropPremoves(t)
	t.Emit(&stored.Undone{Plies: uint32(left)})
	return nil
}
