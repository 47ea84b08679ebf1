package policy

import (
	"slices"
	"time"

	nodev1 "example.com/rookery/protos/rookery/node/v1"
	pb "example.com/rookery/protos/rookery/v1"
)

// EvaluationsPerReview is how many positions a player, or an address, may have
// evaluated for each review that they are allowed.
const EvaluationsPerReview = 50

// LiveTables are those of a player's games that bar them from an engine's
// opinion while they last: against another person, and not by correspondence.
func LiveTables(player string, running []*pb.PlayedGame) (tables []string) {
	another := func(seat *pb.Seat) bool { return seat.Player != "" && seat.Player != player }
	for _, game := range running {
		if game.Setup.GetTime().GetDays() == 0 && slices.ContainsFunc(game.Seats, another) {
			tables = append(tables, game.Table)
		}
	}
	return tables
}

// LiveRooms are the Turbo events that bar their voters in the same way: those that have begun.
func LiveRooms(list *pb.TurboEvents, now time.Time) (rooms []string) {
	for _, event := range list.Events {
		if event.StartsMs <= now.UnixMilli() {
			rooms = append(rooms, event.Room)
		}
	}
	return rooms
}

// PuzzleAttempt is what a shelf's verdict counts as in the solver's progress, or
// nil while the puzzle is still open. Taking a hint counts as a wrong answer.
func PuzzleAttempt(judged *pb.Puzzle) *nodev1.NotePuzzle {
	tried := &pb.TriedPuzzle{Id: judged.Id, Verdict: judged.Verdict}
	if judged.Hint != "" {
		tried.Verdict = pb.PuzzleVerdict_PUZZLE_VERDICT_WRONG
	}
	if tried.Verdict == pb.PuzzleVerdict_PUZZLE_VERDICT_OPEN {
		return nil
	}
	return &nodev1.NotePuzzle{Tried: tried, Difficulty: judged.Difficulty, Themes: judged.Themes}
}
