package player

import (
	"slices"

	"example.com/rookery/actors/internal/mail"
	pb "example.com/rookery/protos/rookery/v1"
)

var (
	// levels has the total XP that levels 1 and up need.
	levels   = []uint64{100, 250, 500, 800, 1300, 2000, 3200, 5000, 7500, 11_000, 17_000, 26_000, 39_000}
	onlineXP = map[pb.GameOutcome]uint32{pb.GameOutcome_GAME_OUTCOME_WIN: 20, pb.GameOutcome_GAME_OUTCOME_DRAW: 8, pb.GameOutcome_GAME_OUTCOME_LOSS: 3}
)

func (c *Config) xpFor(ended *mail.GameEnded) uint32 {
	outcome := ended.Saved.Game.Outcome
	switch {
	case ended.NoXp:
		return 0
	case ended.Room == 0:
		return onlineXP[outcome]
	}
	percent := map[pb.GameOutcome]uint32{
		pb.GameOutcome_GAME_OUTCOME_WIN: 100, pb.GameOutcome_GAME_OUTCOME_DRAW: c.DrawXPPercent, pb.GameOutcome_GAME_OUTCOME_LOSS: c.LossXPPercent,
	}
	return c.RoomXP[min(int(ended.Room), len(c.RoomXP))-1] * percent[outcome] / 100
}

func (p *player) level() int {
	reached, _ := slices.BinarySearch(levels, p.Xp+1)
	return reached
}

type board struct {
	name  string
	level int
	price int64
}

var boards = []board{
	{"chess-paper", 0, 0}, {"club", 1, 300}, {"park", 2, 600}, {"london", 3, 1000},
	{"rome", 5, 2000}, {"las-vegas", 7, 5000}, {"grandmaster", 9, 12_000}, {"super-gm", 13, 50_000},
}

func findBoard(name string) (board, error) {
	at := slices.IndexFunc(boards, func(b board) bool { return b.name == name })
	if at < 0 {
		return board{}, invalid.Errorf("there is no board %.40q", name)
	}
	return boards[at], nil
}

// boards lists those that the player has reached or bought.
func (p *player) boards() (names []string) {
	for _, b := range boards {
		if b.level <= p.level() || slices.Contains(p.Account.GetBoughtBoards(), b.name) {
			names = append(names, b.name)
		}
	}
	return names
}
