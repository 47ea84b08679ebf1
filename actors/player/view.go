package player

import (
	"cmp"
	"slices"
	"strings"
	"time"

	"google.golang.org/protobuf/proto"

	"example.com/rookery/actors/internal/machine"
	"example.com/rookery/actors/player/internal/scorebook"
	nodev1 "example.com/rookery/protos/rookery/node/v1"
	pb "example.com/rookery/protos/rookery/v1"
)

// exportBytes is about the size of a page of an export.
const exportBytes = 128 << 10

func (p *player) Admit(t *machine.Turn) (proto.Message, error) {
	if t.Player() == "" {
		return nil, nil
	}
	return nil, p.authorize(t)
}

func (p *player) View(now machine.Moment) proto.Message { return p.me(now.Wall) }

func (p *player) me(now time.Time) *pb.Me {
	me := &pb.Me{
		Profile: p.profile(), Settings: overlay(defaultSettings, p.Settings), Wallet: p.wallet(now),
		Xp: p.Xp, Boards: p.boards(), Avatars: p.avatars(), Running: p.Running, Prompts: p.Prompts,
		PausedUntilMs: p.pausedUntil(now), UnreadNotifications: uint32(min(p.Notifications-p.Read, notificationsKept)),
		Games: p.Games, RatedGames: p.RatedGames, Engagements: p.Engagements,
		Suspension: p.Account.GetSuspension(), TierUntilMs: p.Account.GetTierUntilMs(),
	}
	if level := p.level(); level < len(levels) {
		me.NextLevelXp = levels[level]
	}
	return me
}

func (p *player) tier() pb.Tier { return cmp.Or(p.Account.GetTier(), p.config.DefaultTier) }

func (p *player) gone() bool { return p.Deleted || p.Account.GetClosed() }

func (p *player) pausedUntil(now time.Time) int64 {
	if p.PausedUntilMs <= now.UnixMilli() {
		return 0
	}
	return p.PausedUntilMs
}

func (p *player) profile() *pb.Profile {
	if p.Deleted {
		return &pb.Profile{Player: p.id, Deleted: true}
	}
	profile := &pb.Profile{Player: p.id, Nickname: p.Account.GetNickname(), Level: uint32(p.level()), Tier: p.tier(), Closed: p.Account.GetClosed()}
	profile.Bot = p.Account.GetBot()
	// An animated avatar lapses with the membership, and comes back with it.
	if p.Avatar != "" && slices.Contains(p.avatars(), p.Avatar) {
		profile.Avatar = p.Avatar
	}
	return profile
}

func (p *player) standing(now machine.Moment) *nodev1.Standing {
	settings := overlay(defaultSettings, p.Settings)
	return &nodev1.Standing{
		Player: p.id, Account: p.Account != nil, Tier: p.tier(), Blocked: p.Blocked,
		AsOfNs: int64(now.Shard), PausedUntilMs: p.pausedUntil(now.Wall), Closed: p.barred(), RatedGames: p.RatedGames,
		ShowOnline: *settings.ShowOnline && !p.barred(), AcceptChallenges: *settings.AcceptChallenges && !p.barred(),
		SuspendedUntilMs: p.Account.GetSuspension().GetUntilMs(),
		QuickChat:        *settings.QuickChat, Bot: p.Account.GetBot(),
	}
}

// export pages through the games, the history and the puzzles, by the keys of their rows.
func (p *player) export(t *machine.Turn, after string) (proto.Message, error) {
	page, size := &pb.DataExport{}, 0
	gameRows := []string{scorebook.NumberedRows, scorebook.RecoveredRows}
	begins := func(prefix string) bool { return strings.HasPrefix(after, prefix) }
	switch {
	case after == "":
		page.Me, page.CreatedMs, page.Blocked = p.me(t.Now.Wall), p.CreatedMs, p.Blocked
		page.Sanctions = sanctions(t)
		page.SignIns, page.Notifications, page.PuzzleProgress = p.signIns(t), p.notifications(t), p.Puzzles
		page.ApiTokens = apiTokens(p.Account)
	case !slices.ContainsFunc(gameRows, begins) && !begins(historyRows) && !begins(puzzleRows):
		return nil, invalid.Errorf("%.40q is not from a page of an export", after)
	}
	full := func(key string, added proto.Message) bool {
		if size += proto.Size(added); size >= exportBytes {
			page.Next = key
		}
		return page.Next != ""
	}
	for _, prefix := range gameRows {
		for key, game := range machine.Scan[pb.SavedGame](t, machine.Span{Prefix: prefix, After: after}) {
			if page.Games = append(page.Games, game); full(key, game) {
				return page, nil
			}
		}
	}
	for key, change := range machine.Scan[pb.TokenChange](t, machine.Span{Prefix: historyRows, After: after}) {
		if page.TokenHistory = append(page.TokenHistory, change); full(key, change) {
			return page, nil
		}
	}
	for key, tried := range machine.Scan[pb.TriedPuzzle](t, machine.Span{Prefix: puzzleRows, After: after}) {
		if page.TriedPuzzles = append(page.TriedPuzzles, tried); full(key, tried) {
			break
		}
	}
	return page, nil
}
