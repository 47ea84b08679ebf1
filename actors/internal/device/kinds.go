package device

import (
	"math"
	"time"

	"example.com/rookery/actors/internal/machine"
	"example.com/rookery/actors/player"
	"example.com/rookery/actors/puzzles"
	"example.com/rookery/actors/rating"
	"example.com/rookery/actors/review"
	"example.com/rookery/actors/rules"
	"example.com/rookery/actors/table"
	"example.com/rookery/actors/turbo"
	"example.com/rookery/games/engine"
	"example.com/rookery/games/uci"
)

const (
	// forever stands in for the limits by which a server reclaims its disk.
	forever = 100 * 365 * 24 * time.Hour
	// reviewNodes is half of a node's, since a phone is slower.
	reviewNodes = 100_000
)

func kinds(builtIn *engine.Pool, stockfish *uci.Pool) []machine.Kind {
	tables := table.Config{OnDevice: true, Idle: forever}
	engines := table.Engines{BuiltIn: builtIn, Stockfish: stockfish}
	return []machine.Kind{
		table.Kind(tables, engines),
		turbo.Kind(turbo.Config{}, builtIn),
		player.Kind(player.Config{KeepGuests: forever}),
		rating.Kind(rating.Config{}),
		puzzles.Kind(),
		rules.Kind(table.Rooms(tables, engines, player.DefaultConfig().RoomXP)),
		review.Kind(review.Config{PerDay: math.MaxInt32, Nodes: reviewNodes}, review.Engines{BuiltIn: builtIn, Stockfish: stockfish}),
		review.PgnKind(),
	}
}
