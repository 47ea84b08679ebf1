package player

import (
	"example.com/rookery/actors/internal/machine"
	"example.com/rookery/actors/player/internal/stored"
	pb "example.com/rookery/protos/rookery/v1"
)

// botVersion is the cluster version that brought bots and API tokens.
const botVersion = 2

var (
	errBotVersion = pb.Code_CODE_NOT_OFFERED.Errorf("bots and API tokens are offered once every node of this cluster has been upgraded")
	errBotWallet  = forbidden.Errorf("a bot has no tokens")
)

// becomeBot is given the account's ratings, which alone tell of its Turbo events.
func (p *player) becomeBot(t *machine.Turn, ratings *pb.Ratings) error {
	a := p.Account
	switch {
	case a.Bot:
		return nil
	case t.Version() < botVersion:
		return errBotVersion
	case p.Games > 0 || len(p.Running) > 0 || ratings.GetTurbo().GetEvents() > 0:
		return forbidden.Errorf("only an account that has played no game can become a bot; sign up afresh for it")
	case len(p.Prompts) > 0 || len(p.Engagements) > 0:
		return forbidden.Errorf("leave your tables, tournaments and rooms, and end your seeks and challenges, before you become a bot")
	case awaitsOutcome(t):
		return machine.ErrLater
	}
	if held := p.Holds(); held > 0 {
		t.Spend(held)
		p.transact(t, pb.TokenReason_TOKEN_REASON_BECAME_BOT, "", &stored.Transacted{Earned: -a.Earned, Bought: -a.Bought})
	}
	t.Emit(&stored.BecameBot{})
	t.Emit(&stored.SettingsChanged{Settings: overlay(p.Settings, &pb.Settings{ShowOnline: new(true), AcceptChallenges: new(true)})})
	p.tellOnline(t)
	// A socket learns at its Hello whether bot:play counts, so the others must say it again.
	for _, token := range apiTokens(a) {
		if token.Id != signInOf(t) {
			p.closeSockets(t, token.Id)
		}
	}
	return nil
}

// awaitsOutcome reports whether an entry to something is still on its way.
func awaitsOutcome(t *machine.Turn) bool {
	for _, outcome := range machine.Scan[stored.Outcome](t, machine.Span{Prefix: outcomeRows}) {
		if !outcome.Settled {
			return true
		}
	}
	return false
}
