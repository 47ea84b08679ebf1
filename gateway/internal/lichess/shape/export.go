package shape

import (
	"regexp"
	"strings"

	pb "example.com/rookery/protos/rookery/v1"
)

// Parts say what an exported game includes.
type Parts struct{ Tags, Moves, Clocks, PGN bool }

// clockComment takes Black's move number with it, which stands only because of the comment.
var clockComment = regexp.MustCompile(`\s\{\s*\[%clk\s[^}]*\}(\s\d+\.\.\.)?`)

// PGNOf is a game's PGN. Readers of Lichess's exports split them at two blank lines.
func PGNOf(saved *pb.SavedGame, parts Parts) string {
	tags, moves, _ := strings.Cut(strings.TrimSpace(saved.Pgn), "\n\n")
	if !parts.Clocks {
		moves = clockComment.ReplaceAllString(moves, "")
	}
	if !parts.Tags {
		tags = ""
	}
	if !parts.Moves {
		moves = moves[strings.LastIndexAny(moves, " \n")+1:] // the result
	}
	return strings.TrimSpace(tags+"\n\n"+moves) + "\n\n\n"
}

// Game is an exported game.
type Game struct {
	ID          string                `json:"id"`
	Rated       bool                  `json:"rated"`
	Variant     string                `json:"variant"`
	Speed       string                `json:"speed"`
	Perf        string                `json:"perf"`
	CreatedAt   int64                 `json:"createdAt"`
	LastMoveAt  int64                 `json:"lastMoveAt"`
	Status      string                `json:"status"`
	Players     map[string]GamePlayer `json:"players"`
	Winner      string                `json:"winner,omitempty"`
	InitialFEN  string                `json:"initialFen,omitempty"`
	Clock       *ExportedClock        `json:"clock,omitempty"`
	DaysPerTurn uint32                `json:"daysPerTurn,omitempty"`
	Moves       *string               `json:"moves,omitempty"`
	// Clocks are in hundredths of a second.
	Clocks []uint32 `json:"clocks,omitempty"`
	PGN    string   `json:"pgn,omitempty"`
}

// GamePlayer is one side of an exported game.
type GamePlayer struct {
	User        *LightUser `json:"user,omitempty"`
	Rating      int32      `json:"rating,omitempty"`
	RatingDiff  *int32     `json:"ratingDiff,omitempty"`
	Provisional bool       `json:"provisional,omitempty"`
	AILevel     int        `json:"aiLevel,omitempty"`
}

// ExportedClock is a time control in seconds.
type ExportedClock struct {
	Initial   uint32 `json:"initial"`
	Increment uint32 `json:"increment"`
	// TotalTime is that of a game of 40 moves.
	TotalTime uint32 `json:"totalTime"`
}

// GameOf describes a game, whose players are among the profiles.
func GameOf(saved *pb.SavedGame, profiles []*pb.Profile, parts Parts) Game {
	played, control := saved.Game, saved.Game.Setup.Time
	game := Game{
		ID: played.Table, Rated: played.Rated, Variant: variantOf(played.Setup).Key, Speed: speedKey(played.Speed), Perf: PerfKey(played.Setup, played.Speed),
		CreatedAt: played.StartedMs, LastMoveAt: max(played.StartedMs, played.EndedMs), Status: statusOf(played.EndedMs != 0, played.Result).Name,
		Players: map[string]GamePlayer{}, Winner: winnerOf(played.Result), InitialFEN: played.Setup.Fen, DaysPerTurn: control.GetDays(),
	}
	for i, seat := range played.Seats {
		game.Players[Colors[i]] = gamePlayerAt(seat, profiles)
	}
	if base, increment := control.GetBaseMs()/1000, control.GetIncrementMs()/1000; base != 0 {
		game.Clock = &ExportedClock{base, increment, base + 40*increment}
	}
	if parts.Moves {
		game.Moves = new(strings.Join(saved.San, " "))
	}
	if parts.Clocks {
		for _, ms := range saved.ClocksMs {
			game.Clocks = append(game.Clocks, ms/10)
		}
	}
	if parts.PGN {
		game.PGN = PGNOf(saved, parts)
	}
	return game
}

func gamePlayerAt(seat *pb.Seat, profiles []*pb.Profile) GamePlayer {
	side := GamePlayer{AILevel: aiLevel(seat.Computer)}
	if r := seat.Rating; r != nil {
		side.Rating, side.RatingDiff, side.Provisional = r.Value, r.Change, r.Provisional
	}
	for _, profile := range profiles {
		if profile.Player == seat.Player {
			side.User = new(NameOf(profile))
		}
	}
	return side
}
