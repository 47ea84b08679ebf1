package player

import (
	"google.golang.org/protobuf/proto"

	"example.com/rookery/actors/internal/machine"
	"example.com/rookery/actors/internal/mail"
	"example.com/rookery/actors/player/internal/stored"
	"example.com/rookery/internal/address"
	"example.com/rookery/internal/nickname"
	pb "example.com/rookery/protos/rookery/v1"
)

// rename asks the index for the operator's choice of nickname. Its reply is
// Pending, or nothing if the account has that nickname already.
func (p *player) rename(t *machine.Turn, typed string) (proto.Message, error) {
	name, err := nickname.Parse(typed)
	switch {
	case err != nil:
		return nil, err
	case p.Account.Renaming != nil:
		return nil, machine.ErrLater
	case name.Text == p.Account.Nickname:
		return nil, nil
	}
	pending := p.expect(t)
	t.Emit(&stored.Renaming{Nickname: name.Text, NameKey: name.Key, Outcome: pending.Number})
	if name.Key == p.Account.NameKey {
		p.takeName(t)
	} else {
		p.claimName(t, name)
	}
	return pending, nil
}

func (p *player) takeName(t *machine.Turn) {
	asked := p.Account.Renaming
	if old := p.Account.NameKey; old != asked.NameKey {
		t.Send(address.Names(old), &mail.ReleaseName{Key: old})
	}
	settle(t, asked.Outcome, &stored.Outcome{})
	t.Emit(&stored.Renamed{})
	p.holdName(t)
	p.notify(t, &pb.Notification{Kind: pb.NotificationKind_NOTIFICATION_KIND_RENAMED})
	// The old name may become somebody else's, and must not stay in these events.
	t.Compact()
}
