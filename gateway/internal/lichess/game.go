package lichess

import (
	"slices"

	"example.com/rookery/gateway/internal/lichess/shape"
	"example.com/rookery/internal/address"
	pb "example.com/rookery/protos/rookery/v1"
)

var errVariant = pb.Code_CODE_NOT_OFFERED.Errorf("only standard chess and Chess960 are offered by this API; the WebSocket has every variant")

// seatAt finds the caller's seat in a game of chess.
func (r *request) seatAt(setup *pb.Setup, seats []*pb.Seat) (int, error) {
	seat := slices.IndexFunc(seats, func(s *pb.Seat) bool { return s.Player == r.player() })
	switch {
	case seat < 0:
		return 0, pb.Code_CODE_NOT_SEATED.Errorf("this is not your game")
	case !shape.IsChess(setup):
		return 0, errVariant
	}
	return seat, nil
}

// ownTable reads one of the caller's games of chess, and finds their seat.
func (r *request) ownTable(id string) (*pb.Table, int, error) {
	t, err := ask[*pb.Table](r, &pb.GetTable{Table: id})
	if err != nil {
		return nil, 0, err
	}
	seat, err := r.seatAt(t.Setup, t.Seats)
	return t, seat, err
}

// applied returns a table as it is after an update.
func applied(t *pb.Table, update *pb.Update) *pb.Table {
	switch body := update.Body.(type) {
	case *pb.Update_Table:
		return body.Table
	case *pb.Update_Moved:
		t.Plies, t.State = append(t.Plies, body.Moved.Ply), body.Moved.State
	case *pb.Update_TableChanged:
		t.Seats, t.State = body.TableChanged.Seats, body.TableChanged.State
	}
	return t
}

// streamGame follows a game to its end. Its player is at the table meanwhile.
func streamGame(r *request) error {
	id := r.in.PathValue("id")
	saved, err := ask[*pb.SavedGame](r, &pb.GetGame{Id: id})
	if err != nil {
		return err
	}
	seat, err := r.seatAt(saved.Game.Setup, saved.Game.Seats)
	if err != nil {
		return err
	}
	f, err := r.follow(address.Table(id))
	if err != nil {
		return err
	}
	defer f.close()
	defer r.viewers.add(viewer{r.player(), id}, &f.watcher)()
	snapshot, err := f.next()
	if err != nil {
		return err
	}
	t := snapshot.GetTable()
	var players [2]shape.Player
	for i := range players {
		if players[i], err = r.describeSeat(t, i); err != nil {
			return err
		}
	}
	if err := r.beginStream(typeNDJSON); err != nil {
		return err
	}
	if err := r.out.line(shape.FullOf(t, saved.Game.StartedMs, players[0], players[1])); err != nil {
		return err
	}
	return relayGame(f, t, 1-seat)
}

func relayGame(f *feed, t *pb.Table, opponent int) error {
	for told, gone := shape.StateOf(t), false; !shape.Over(t); {
		update, err := f.next()
		if err != nil {
			return err
		}
		t = applied(t, update)
		if t.Seats[opponent].Away != gone && !shape.Over(t) {
			gone = !gone
			err = f.r.out.line(shape.OpponentGone{Type: "opponentGone", Gone: gone})
		}
		if state := shape.StateOf(t); err == nil && !state.SameButForTime(told) {
			told, err = state, f.r.out.line(state)
		}
		if err != nil {
			return err
		}
	}
	return nil
}
