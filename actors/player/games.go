package player

import (
	"slices"

	"google.golang.org/protobuf/proto"

	"example.com/rookery/actors/internal/machine"
	"example.com/rookery/actors/internal/mail"
	"example.com/rookery/actors/player/internal/scorebook"
	"example.com/rookery/actors/player/internal/stored"
	pb "example.com/rookery/protos/rookery/v1"
)

// runningLimit bounds the list of games in play, not the games themselves.
const runningLimit = 100

func (p *player) gameStarted(t *machine.Turn, game *pb.PlayedGame) {
	if len(p.Running) >= runningLimit {
		t.Emit(&stored.GameOver{Table: p.Running[0].Table})
	}
	t.Emit(&stored.GameBegun{Game: game})
	p.stopAsking(t, game)
	p.confirmStanding(t, game)
}

func (p *player) gameEnded(t *machine.Turn, ended *mail.GameEnded) {
	game := ended.Saved.GetGame()
	over := &stored.GameOver{Table: game.GetTable(), Finished: game.GetResult() != nil}
	if over.Finished {
		game.Xp, game.Tokens = p.config.xpFor(ended), p.paidOut(t, ended)
		over.Rated, over.Xp = game.Rated, game.Xp
		p.scorebook(t).Add(p.Games+1, ended.Saved)
	} else {
		p.noteCancelled(t, game)
	}
	t.Emit(over)
	if ended.Left {
		p.gameLeft(t)
	}
}

// paidOut is what a computer's room has just paid. Its Credit comes before its
// GameEnded, and only the last few changes can have come between.
func (p *player) paidOut(t *machine.Turn, ended *mail.GameEnded) int64 {
	if ended.Room == 0 || p.Account == nil {
		return 0
	}
	for _, change := range history(t, &pb.GetTokenHistory{Limit: 10}).Changes {
		if change.Subject == t.From.String() {
			return max(change.Earned, 0)
		}
	}
	return 0
}

func (p *player) gameLeft(t *machine.Turn) {
	now := t.Now.Wall
	lately := slices.DeleteFunc(slices.Clone(p.LeftMs), func(ms int64) bool { return ms <= now.Add(-p.config.LeaveWindow).UnixMilli() })
	if lately = append(lately, now.UnixMilli()); len(lately) < p.config.LeaveLimit {
		t.Emit(&stored.GameLeft{LeftMs: lately, PausedUntilMs: p.PausedUntilMs})
		return
	}
	// The games still count, so one more within the window pauses again.
	until := now.Add(p.config.LeavePause).UnixMilli()
	t.Emit(&stored.GameLeft{LeftMs: lately[len(lately)-p.config.LeaveLimit:], PausedUntilMs: until})
	p.notify(t, &pb.Notification{Kind: pb.NotificationKind_NOTIFICATION_KIND_PAUSE, UntilMs: until})
}

func (p *player) scorebook(t *machine.Turn) *scorebook.Book {
	return scorebook.Open(t, p.Account != nil)
}

func listSavedGames(t *machine.Turn) *pb.SavedGameList {
	list := &pb.SavedGameList{}
	for _, saved := range scorebook.Latest(t) {
		list.Games = append(list.Games, saved.Game)
	}
	return list
}

func (p *player) savedGame(t *machine.Turn, table string) (proto.Message, error) {
	if saved := p.scorebook(t).Find(table); saved != nil {
		return saved, nil
	}
	return nil, notFound.Errorf("%.40q is not among your saved games", table)
}

// listGames shows private games to their player and to the operator.
func (p *player) listGames(t *machine.Turn, r *pb.ListGames) (proto.Message, error) {
	if p.Deleted {
		return nil, notFound.Errorf("that account was deleted")
	}
	r.PublicOnly = r.PublicOnly || t.Caller != nil && p.authorize(t) != nil
	return p.scorebook(t).Page(p.id, r)
}

func (p *player) page(t *machine.Turn) (proto.Message, error) {
	if p.Account == nil {
		return nil, notFound.Errorf("there is no such account")
	}
	return &pb.PlayerPage{Profile: p.profile(), CreatedMs: p.CreatedMs, PublicGames: p.scorebook(t).PublicCounts()}, nil
}
