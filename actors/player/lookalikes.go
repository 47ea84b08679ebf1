package player

import (
	"cmp"

	"example.com/rookery/actors/internal/machine"
	"example.com/rookery/actors/internal/mail"
	"example.com/rookery/actors/player/internal/stored"
	"example.com/rookery/internal/address"
	"example.com/rookery/internal/nickname"
)

// lookalikesVersion is the cluster version from which no nickname may look like another.
const lookalikesVersion = 2

// tellsLookalikes reports whether that index is in use. A player remembers that it is, since a
// new leader may briefly see an earlier version, and the index must hear of every change.
func (p *player) tellsLookalikes(t *machine.Turn) bool {
	if !p.InLookalikes && t.Version() >= lookalikesVersion {
		t.Emit(&stored.JoinedLookalikes{})
	}
	return p.InLookalikes
}

// claimName asks for a nickname in two steps: that none looks like it, and then for its key.
func (p *player) claimName(t *machine.Turn, name nickname.Nickname) {
	if p.tellsLookalikes(t) {
		t.Send(address.Lookalikes(), &mail.ClaimSkeletons{Skeletons: nickname.Skeletons(name.Text)})
	} else {
		p.claimKey(t)
	}
}

func (p *player) claimKey(t *machine.Turn) {
	key := cmp.Or(p.Application.GetNameKey(), p.Account.GetRenaming().GetNameKey())
	t.Send(address.Names(key), &mail.ClaimName{Key: key})
}

// holdName tells lookalikes which nickname the player has now, so that it frees any other.
func (p *player) holdName(t *machine.Turn) {
	if p.tellsLookalikes(t) {
		p.sendSkeletons(t, 0)
	}
}

// reportSkeletons answers the backfill, whose letter proves that the version has risen.
func (p *player) reportSkeletons(t *machine.Turn, round uint32) {
	if p.Account != nil && !p.InLookalikes {
		t.Emit(&stored.JoinedLookalikes{})
	}
	p.sendSkeletons(t, round)
}

func (p *player) sendSkeletons(t *machine.Turn, round uint32) {
	letter := &mail.HoldSkeletons{Round: round}
	if p.Account != nil {
		letter.Skeletons, letter.Grams = nickname.Skeletons(p.Account.Nickname), nickname.Grams(p.Account.Nickname)
	}
	t.Send(address.Lookalikes(), letter)
}
