package player

import (
	"cmp"
	"slices"

	"google.golang.org/protobuf/proto"

	"example.com/rookery/actors/internal/machine"
	"example.com/rookery/actors/player/internal/stored"
	"example.com/rookery/internal/address"
	pb "example.com/rookery/protos/rookery/v1"
)

func (p *player) Apply(event proto.Message, at machine.Moment) proto.Message {
	now := at.Wall.UnixMilli()
	if p.CreatedMs == 0 && !p.Deleted {
		p.CreatedMs, p.UsedMs = now, now
	}
	if p.State.Dead { // A guest came back in the very turn that was to erase them.
		p.State.Dead, p.UsedMs = false, now
	}
	if p.applyUnseen(event, now) {
		return nil
	}
	p.applySeen(event, now)
	return p.View(at)
}

// applyUnseen takes the events that change nothing in the owner's stream.
func (p *player) applyUnseen(event proto.Message, now int64) bool {
	a := p.Account
	switch e := event.(type) {
	case *stored.Used:
		p.UsedMs = now
		if at := p.signInAt(e.SignIn); at >= 0 {
			a.SignIns[at].UsedMs = now
		} else if kept := apiToken(a, e.SignIn); kept != nil {
			kept.Token.UsedMs = now
		}
	case *stored.Applied:
		p.Application, p.UsedMs = e, now
	case *stored.Renaming:
		a.Renaming = e
	case *stored.TurnedDown:
		if p.Application = nil; a != nil {
			a.Renaming = nil
		}
	case *stored.JoinedLookalikes:
		p.InLookalikes = true
	case *stored.CodeReplaced:
		a.CodeHash = e.CodeHash
	case *pb.SignIn:
		a.SignIns, p.UsedMs = append(a.SignIns, e), now
	case *stored.Revoked:
		a.SignIns = slices.DeleteFunc(a.SignIns, func(s *pb.SignIn) bool { return s.Id == e.SignIn })
		a.ApiTokens = slices.DeleteFunc(a.ApiTokens, func(k *stored.KeptApiToken) bool { return k.Token.Id == e.SignIn })
	case *stored.KeptApiToken:
		a.ApiTokens = append(a.ApiTokens, e)
	case *stored.BlockSet:
		if at, _ := slices.BinarySearch(p.Blocked, e.Player); e.Blocked {
			p.Blocked = slices.Insert(p.Blocked, at, e.Player)
		} else {
			p.Blocked = slices.Delete(p.Blocked, at, at+1)
		}
	case *pb.PuzzleProgress:
		p.Puzzles, p.UsedMs = e, now
	case *stored.Awaited:
		p.Outcomes++
	case *stored.Swept:
		p.SweepMs = 0
	case *stored.Expired:
		p.State.Dead = true
	default:
		return false
	}
	return true
}

func (p *player) applySeen(event proto.Message, now int64) {
	a := p.Account
	switch e := event.(type) {
	case *stored.Opened:
		form := p.Application
		p.Application, p.CreatedMs = nil, now
		p.Account = &stored.Account{
			Nickname: form.Nickname, NameKey: form.NameKey, CodeHash: form.CodeHash,
			SignIns: []*pb.SignIn{{Id: address.FirstSignIn, Device: form.Device, CreatedMs: now, UsedMs: now}},
		}
	case *stored.Renamed:
		a.Nickname, a.NameKey, a.Renaming = a.Renaming.Nickname, a.Renaming.NameKey, nil
	case *stored.Closed:
		a.Suspension = nil
		a.Closed, a.SignIns, a.ApiTokens, p.Prompts, p.Engagements = true, nil, nil, nil, nil
	case *stored.Suspended:
		a.Suspension = e.Sanction
	case *stored.Reopened:
		a.Closed, a.Suspension = false, nil
	case *stored.Deleted:
		p.State = &stored.State{Deleted: true, SweepMs: e.SweepMs}
	case *stored.SettingsChanged:
		p.Settings = e.Settings
	case *stored.AvatarSet:
		p.Avatar = e.Avatar
	case *stored.AvatarEarned:
		p.EarnedAvatars = append(p.EarnedAvatars, e.Avatar)
	case *stored.BecameBot:
		a.Bot = true
	case *stored.TierSet:
		a.Tier, a.TierUntilMs = e.Tier, e.UntilMs
	case *pb.Prompt:
		p.dropPrompt(e.Key)
		p.Prompts = append(p.Prompts, e)
	case *stored.PromptGone:
		p.dropPrompt(e.Key)
	case *pb.Engagement:
		p.applyEngaged(e)
	case *stored.Disengaged:
		p.Engagements = slices.DeleteFunc(p.Engagements, func(old *pb.Engagement) bool { return old.Stream == e.Stream })
	case *stored.Notified:
		p.Notifications++
	case *stored.Read:
		p.Read = e.Through
	case *stored.Transacted:
		a.Earned, a.Bought, a.Changes = a.Earned+e.Earned, a.Bought+e.Bought, a.Changes+1
		a.ClaimMs = cmp.Or(e.ClaimMs, a.ClaimMs)
		a.RoomWinnings, a.Purchases = cmp.Or(e.RoomWinnings, a.RoomWinnings), cmp.Or(e.Purchases, a.Purchases)
		if e.Board != "" {
			a.BoughtBoards = append(a.BoughtBoards, e.Board)
		}
	case *pb.SpendingControls:
		a.Controls = e
	case *stored.GameBegun:
		p.Running, p.UsedMs = append(p.Running, e.Game), now
	case *stored.GameOver:
		p.Running = slices.DeleteFunc(p.Running, func(g *pb.PlayedGame) bool { return g.Table == e.Table })
		p.Xp += uint64(e.Xp)
		if e.Finished {
			p.Games++
		}
		if e.Rated {
			p.RatedGames++
		}
	case *stored.GameLeft:
		p.LeftMs, p.PausedUntilMs = e.LeftMs, e.PausedUntilMs
	}
}

func (p *player) dropPrompt(key string) {
	p.Prompts = slices.DeleteFunc(p.Prompts, func(old *pb.Prompt) bool { return old.Key == key })
}
