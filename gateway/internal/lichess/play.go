package lichess

import (
	"slices"
	"strings"
	"time"

	"example.com/rookery/gateway/internal/lichess/shape"
	pb "example.com/rookery/protos/rookery/v1"
)

// move pins a move to the table's ply, which Lichess's request does not name. No
// copy of it that is still on its way can then be played later.
func move(r *request) error {
	id, text := r.in.PathValue("id"), r.in.PathValue("move")
	r.client.Stopwatch = r.viewers.stopwatch(viewer{r.player(), id}, time.Now())
	offering, ply := r.params.flag("offeringDraw", false), r.params.number("ply", -1)
	if r.params.err != nil {
		return r.params.err
	}
	t, seat, err := r.ownTable(id)
	if err != nil {
		return err
	}
	if playedAlready(t, seat, text, ply) {
		return r.out.ok()
	}
	if ply >= 0 && ply != int64(t.State.Ply) {
		return pb.Code_CODE_STALE.Errorf("the game is at ply %d, not %d", t.State.Ply, ply)
	}
	// A client that has given up may have sent it again, and played on since.
	if err := r.ended(); err != nil {
		return err
	}
	offer := &pb.MakeOffer{Table: id, Kind: pb.OfferKind_OFFER_KIND_DRAW}
	if theirs := shape.DrawOffer(t); offering && theirs != nil && int(theirs.Seat) != seat {
		return r.do(offer) // The move would turn their offer down.
	}
	// With no id, the table stores nothing about the request.
	if _, err := r.Router.Call(r.client, 0, &pb.Move{Table: id, Ply: t.State.Ply, Action: actionOf(t, text)}); err != nil {
		if retryable(err) {
			return err
		}
		// Another copy may have come first, such as the gateway's own before a failover.
		now, _, readErr := r.ownTable(id)
		if readErr != nil {
			return readErr
		}
		if !playedAlready(now, seat, text, int64(t.State.Ply)) {
			return err
		}
	}
	if offering {
		_, _ = r.command(offer) // The move stands even if the offer is refused.
	}
	return r.out.ok()
}

// castles has the king-takes-rook spellings, which Lichess takes in standard chess too.
var castles = map[string]string{"e1h1": "e1g1", "e1a1": "e1c1", "e8h8": "e8g8", "e8a8": "e8c8"}

func actionOf(t *pb.Table, text string) string {
	kingMoves := func(p *pb.Piece) bool { return p.Kind == "K" && strings.HasPrefix(text, p.Square) }
	if castle := castles[text]; castle != "" && t.Setup.Variant == shape.Standard && slices.ContainsFunc(t.Board.Pieces, kingMoves) {
		return castle
	}
	return text
}

// playedAlready reports whether a move is a seat's at a ply, or with -1 their last.
//
// A piece that has moved is no longer there, so the same text cannot be a side's
// next move too. The exception is castling in Chess960 where the king stays put.
func playedAlready(t *pb.Table, seat int, text string, ply int64) bool {
	if ply < 0 {
		if int(t.State.Position.Turn) == seat && slices.Contains(t.State.Position.Legal, text) {
			return false
		}
		if ply = int64(len(t.Plies)) - 1; ply >= 0 && int(t.Plies[ply].Seat) != seat {
			ply--
		}
	}
	if ply < 0 || ply >= int64(len(t.Plies)) {
		return false
	}
	played := t.Plies[ply]
	return int(played.Seat) == seat && (played.Action == text || played.Action == castles[text] && strings.HasPrefix(played.San, "O-O"))
}

func abort(r *request) error  { return r.do(&pb.CancelGame{Table: r.in.PathValue("id")}) }
func resign(r *request) error { return r.do(&pb.Resign{Table: r.in.PathValue("id")}) }

func draw(r *request) error {
	id := r.in.PathValue("id")
	agree, err := parseFlag("the answer to a draw", r.in.PathValue("accept"))
	if err != nil {
		return err
	}
	if agree {
		return r.do(&pb.MakeOffer{Table: id, Kind: pb.OfferKind_OFFER_KIND_DRAW})
	}
	t, _, err := r.ownTable(id)
	if err != nil {
		return err
	}
	if offer := shape.DrawOffer(t); offer != nil {
		return r.do(&pb.AnswerOffer{Table: id, Offer: offer.Id})
	}
	return r.out.ok()
}

// dropChat succeeds, because a bridge greets its opponent as a matter of course.
func dropChat(r *request) error { return r.out.ok() }
