package table

import (
	"cmp"
	"slices"
	"strings"
	"sync"

	"example.com/rookery/actors/internal/machine"
	"example.com/rookery/actors/internal/mail"
	"example.com/rookery/games"
	"example.com/rookery/internal/actor"
	"example.com/rookery/internal/address"
	pb "example.com/rookery/protos/rookery/v1"
)

// Each player's own actor hears of a game's start and of its end.

const (
	win   = pb.GameOutcome_GAME_OUTCOME_WIN
	drawn = pb.GameOutcome_GAME_OUTCOME_DRAW
	loss  = pb.GameOutcome_GAME_OUTCOME_LOSS
)

func playerID(player string) actor.ID { return address.Player(player) }

func (tb *table) played() *pb.PlayedGame {
	return &pb.PlayedGame{
		Table: tb.name, Setup: tb.Setup, Speed: SpeedOf(tb.Setup.Time), Seats: tb.holders(), Rated: tb.rated(),
		StartedMs: tb.StartedMs, EndedMs: tb.EndedMs, Result: tb.Ended.GetResult(), Plies: uint32(tb.game.Len()),
		Tournament: tb.Terms.Fixture.GetTournament(), Public: tb.Public,
	}
}

func (tb *table) actions() (texts []string) {
	for _, action := range tb.game.Actions() {
		texts = append(texts, action.String())
	}
	return texts
}

// gameSoFar is for anyone who has the table's id.
func (tb *table) gameSoFar() (*pb.SavedGame, error) {
	if tb.StartedMs == 0 {
		return nil, tb.require(playing)
	}
	return &pb.SavedGame{Game: tb.played(), Actions: tb.actions()}, nil
}

func (tb *table) reportStart(t *machine.Turn) {
	for _, s := range tb.players {
		t.Send(playerID(s.Player), &mail.GameStarted{Game: tb.played()})
	}
}

func (tb *table) reportEnd(t *machine.Turn) {
	if tb.StartedMs == 0 {
		return
	}
	whole := tb.whole()
	for seat, s := range tb.players {
		t.Send(playerID(s.Player), &mail.GameEnded{
			Saved: tb.copyFor(seat, whole), Room: uint32(tb.soloRoom()), Left: tb.Ended.Leaver == s.Player,
			NoXp: tb.shared(seat) || tb.unplayed() || tb.game.Len() == 0 || tb.hasty(seat) || tb.composed(),
		})
	}
}

func (tb *table) outcome(seat games.Seat) pb.GameOutcome {
	switch result := tb.Ended.GetResult(); {
	case result == nil:
		return pb.GameOutcome_GAME_OUTCOME_UNSPECIFIED
	case len(result.Winners) == 0:
		return drawn
	case slices.Contains(result.Winners, uint32(seat)):
		return win
	}
	return loss
}

// soloRoom is the room of a lone player's weakest opponent.
func (tb *table) soloRoom() (room pb.ComputerRoom) {
	if tb.headcount() > 1 {
		return room
	}
	for seat := range tb.players {
		for i, s := range tb.Seats {
			if s.Computer != nil && !tb.game.Variant().Allied(seat, games.Seat(i)) {
				room = min(cmp.Or(room, roomOf(s.Computer)), roomOf(s.Computer))
			}
		}
	}
	return room
}

// hasty reports whether the game, or a seat's part in it, was resigned early,
// or agreed drawn early with no other person to ask.
func (tb *table) hasty(seat games.Seat) bool {
	if !tb.game.Variant().HasPoints() {
		reason := tb.Ended.GetResult().GetReason()
		return (reason == resignation || reason == agreement && tb.headcount() == 1) && tb.game.Round() <= tb.config.HastyMoves
	}
	own := slices.DeleteFunc(tb.plies(), func(ply *pb.Ply) bool { return ply.Seat != uint32(seat) })
	resigned := slices.IndexFunc(own, func(ply *pb.Ply) bool { return ply.Action == games.Resign(seat).String() })
	return resigned >= 0 && resigned < tb.config.HastyMoves || len(tb.game.Out()) > 0 && tb.game.Round() <= tb.config.HastyMoves
}

// composed reports whether the game began from a position of its host's making,
// which could be a mate in one against the strongest engine.
func (tb *table) composed() bool { return tb.Setup.Fen != "" && !fairStarts()[startOf(tb.Setup.Fen)] }

var fairStarts = sync.OnceValue(func() map[string]bool {
	starts := map[string]bool{}
	for n := range 960 {
		fen, err := games.Chess960FEN(n)
		must(err)
		starts[startOf(fen)] = true
	}
	return starts
})

// startOf is a FEN without its castling rights, which have two notations. The
// counters stay, since they can bring a draw within reach of the first move.
func startOf(fen string) string { return strings.Join(slices.Delete(strings.Fields(fen), 2, 3), " ") }
