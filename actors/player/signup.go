package player

import (
	"cmp"

	"google.golang.org/protobuf/proto"
	"google.golang.org/protobuf/types/known/anypb"

	"example.com/rookery/actors/internal/machine"
	"example.com/rookery/actors/internal/mail"
	"example.com/rookery/actors/player/internal/stored"
	"example.com/rookery/internal/actor"
	"example.com/rookery/internal/address"
	"example.com/rookery/internal/nickname"
	nodev1 "example.com/rookery/protos/rookery/node/v1"
	pb "example.com/rookery/protos/rookery/v1"
)

const welcomeTokens = 500

func (p *player) rating() actor.ID { return address.Rating(p.id) }

// signUp asks the index for the nickname, whose answer opens the account or not.
func (p *player) signUp(t *machine.Turn, c *nodev1.OpenAccount) (proto.Message, error) {
	name, err := nickname.Parse(c.Nickname)
	if err == nil {
		err = checkDevice(c.Device)
	}
	switch {
	case err != nil:
		return nil, err
	case p.Account != nil:
		return nil, forbidden.Errorf("you have an account already")
	case p.Application != nil:
		return nil, machine.ErrLater
	}
	if check := p.config.CheckNickname; check != nil {
		if err := check(name.Text); err != nil {
			return nil, err
		}
	}
	pending := p.expect(t)
	t.Emit(&stored.Applied{Nickname: name.Text, NameKey: name.Key, CodeHash: c.CodeHash, Device: c.Device, Outcome: pending.Number})
	p.claimName(t, name)
	return pending, nil
}

func (p *player) open(t *machine.Turn) {
	kept, _ := anypb.New(&nodev1.KeptCode{CodeHash: p.Application.CodeHash}) // Bytes always encode.
	settle(t, p.Application.Outcome, &stored.Outcome{Result: kept})
	t.Emit(&stored.Opened{})
	p.holdName(t)
	t.Issue(welcomeTokens)
	p.transact(t, pb.TokenReason_TOKEN_REASON_WELCOME, "", &stored.Transacted{Earned: welcomeTokens})
	t.Send(p.rating(), &mail.AccountOpened{})
	if p.Settings.GetShowOnline() {
		p.tellOnline(t)
	}
}

func (p *player) turnDown(t *machine.Turn, why *pb.Error) {
	settle(t, cmp.Or(p.Application.GetOutcome(), p.Account.GetRenaming().GetOutcome()), &stored.Outcome{Refusal: why})
	t.Emit(&stored.TurnedDown{})
	p.holdName(t)
	// The name is somebody else's, and must not outlive their account in these events.
	t.Compact()
}
