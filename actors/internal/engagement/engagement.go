// Package engagement is how tables, seekers, tournaments and rooms keep a
// player's own actor told of where that player is needed.
package engagement

import (
	"time"

	"example.com/rookery/actors/internal/machine"
	"example.com/rookery/actors/internal/mail"
	"example.com/rookery/internal/address"
	pb "example.com/rookery/protos/rookery/v1"
)

// Version is the cluster version that brought engagements, and the letters and
// events that go with them.
const Version = 2

// Set replaces the engagement that the deciding actor has with a player, or with
// nil ends it.
func Set(t *machine.Turn, player string, e *pb.Engagement) {
	if t.Version() >= Version {
		t.Send(address.Player(player), &mail.Engage{Engagement: e})
	}
}

// Expiry is the ExpiresMs of an engagement that should end at a time. Its sender
// ends it first, unless it is under a new leader that has not yet seen Version.
func Expiry(end time.Time) int64 { return end.Add(time.Hour).UnixMilli() }
