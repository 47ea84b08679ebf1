// Package conduct says who may be brought together in a game. Tables, queues,
// seekers, pools, rooms and tournaments all keep to it.
package conduct

import (
	"slices"
	"time"

	"example.com/rookery/internal/policy"
	nodev1 "example.com/rookery/protos/rookery/node/v1"
	pb "example.com/rookery/protos/rookery/v1"
)

// MailVersion is the cluster version from which a player's actor mails changes
// of its standing. Before it, the gateway that took the change forwards it.
const MailVersion = 2

// Shuns reports whether either of two players blocks the other.
func Shuns(a, b *nodev1.Standing) bool {
	return slices.Contains(a.GetBlocked(), b.GetPlayer()) || slices.Contains(b.GetBlocked(), a.GetPlayer())
}

// MayMeet refuses a caller who may not start a game with another person.
func MayMeet(who *nodev1.Vouched) error {
	switch {
	case who.GetBarred() != nil:
		return who.Barred
	case who.GetStanding().GetSuspendedUntilMs() != 0:
		return pb.Code_CODE_SUSPENDED.Errorf("this account is suspended until %s", time.UnixMilli(who.Standing.SuspendedUntilMs).UTC().Format(time.RFC3339))
	case who.GetStanding().GetClosed():
		return pb.Code_CODE_FORBIDDEN.Errorf("this account is closed")
	}
	return nil
}

// MayEnter is MayMeet for quick pairing, tournaments and Turbo Live, which take no bots.
func MayEnter(who *nodev1.Vouched) error {
	if who.GetStanding().GetBot() {
		return policy.ErrBot
	}
	return MayMeet(who)
}
