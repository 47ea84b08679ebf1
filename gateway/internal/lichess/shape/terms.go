// Package shape puts Rookery's messages in the JSON forms of Lichess's API. It is pure.
package shape

import (
	"cmp"
	"strings"

	pb "example.com/rookery/protos/rookery/v1"
)

// The variants that both APIs have, under the same names.
const (
	Standard = "standard"
	Chess960 = "chess960"
)

// Colors are the seats' names.
var Colors = [2]string{"white", "black"}

// IsChess reports whether Lichess's API can express a game.
func IsChess(setup *pb.Setup) bool {
	return setup.GetVariant() == Standard || setup.GetVariant() == Chess960
}

// Variant names the rules of a game.
type Variant struct {
	Key   string `json:"key"`
	Name  string `json:"name"`
	Short string `json:"short"`
}

func variantOf(setup *pb.Setup) Variant {
	switch {
	case setup.Variant == Chess960:
		return Variant{Chess960, "Chess960", "960"}
	case setup.Fen != "":
		return Variant{"fromPosition", "From Position", "FEN"}
	}
	return Variant{Standard, "Standard", "Std"}
}

// speedKey follows Lichess in calling a game with no clock correspondence.
func speedKey(speed pb.Speed) string {
	return strings.ToLower(strings.TrimPrefix(cmp.Or(speed, pb.Speed_SPEED_CORRESPONDENCE).String(), "SPEED_"))
}

// PerfKey is the rating under which Lichess would file a game.
func PerfKey(setup *pb.Setup, speed pb.Speed) string {
	if setup.Variant == Chess960 {
		return Chess960
	}
	return speedKey(speed)
}

// PerfName is a PerfKey as it is shown.
type PerfName struct {
	Name string `json:"name"`
}

func perfName(setup *pb.Setup, speed pb.Speed) PerfName {
	key := PerfKey(setup, speed)
	return PerfName{Name: strings.ToUpper(key[:1]) + key[1:]}
}

// Status is how a game stands.
type Status struct {
	ID   int    `json:"id"`
	Name string `json:"name"`
}

// endings have the reasons for which Lichess has a word. Any other is a draw.
var endings = map[string]Status{
	"checkmate":   {30, "mate"},
	"resignation": {31, "resign"},
	"stalemate":   {32, "stalemate"},
	"abandoned":   {33, "timeout"},
	"timeout":     {35, "outoftime"},
	"no-show":     {37, "noStart"},
}

func statusOf(over bool, result *pb.Result) Status {
	switch {
	case !over:
		return Status{20, "started"}
	case result == nil:
		return Status{25, "aborted"}
	}
	return cmp.Or(endings[result.Reason], Status{34, "draw"})
}

func winnerOf(result *pb.Result) string {
	if len(result.GetWinners()) == 0 {
		return ""
	}
	return Colors[result.Winners[0]]
}

// aiLevel spreads the computer's strengths over Lichess's levels, 1 to 8. It is 0 for a person.
func aiLevel(c *pb.Computer) int {
	switch {
	case c.GetLevel() != pb.Level_LEVEL_STOCKFISH:
		return int(c.GetLevel())
	case c.Elo == 0:
		return 8
	}
	return min(8, int(c.Elo)/350)
}
