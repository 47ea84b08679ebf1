package turbo

import (
	"example.com/rookery/actors/internal/engagement"
	"example.com/rookery/actors/internal/machine"
	"example.com/rookery/actors/internal/mail"
	"example.com/rookery/actors/turbo/internal/stored"
	pb "example.com/rookery/protos/rookery/v1"
)

// A room is among the engagements of its host, and of the voters who are listed.

func (r *room) engagement(joined bool) *pb.Engagement {
	ends := r.starts().Add(r.duration())
	return &pb.Engagement{ExpiresMs: engagement.Expiry(ends), Kind: &pb.Engagement_Room{Room: &pb.RoomEntry{
		Kind: r.Created.Kind, StartsMs: r.Created.StartsMs, EndsMs: ends.UnixMilli(), Joined: joined,
	}}}
}

// list lists a voter who asks for it, or whose account the room must be able to
// hear the end of, since it can win something.
func (r *room) list(t *machine.Turn, player string, asked bool) {
	v, number := r.crowd.find(player)
	wanted := asked || v.account && r.official() || player == r.Created.Host
	if wanted && !v.listed && !r.over() && t.Version() >= engagement.Version {
		t.Emit(&stored.Listed{Voter: number})
		engagement.Set(t, player, r.engagement(true))
	}
}

// unlist is for a voter who leaves, or is settled.
func (r *room) unlist(t *machine.Turn, v *voter) {
	if !v.listed {
		return
	}
	var next *pb.Engagement
	if v.player == r.Created.Host && !r.over() {
		next = r.engagement(false)
	}
	engagement.Set(t, v.player, next)
	if r.Cancelled {
		t.Send(playerID(v), &mail.Notify{Notification: &pb.Notification{Kind: pb.NotificationKind_NOTIFICATION_KIND_TURBO_CANCELLED, Amount: v.paid()}})
	}
}

func (r *room) releaseHost(t *machine.Turn) {
	if r.Created.Host != "" {
		engagement.Set(t, r.Created.Host, nil)
	}
}

// expel takes out an account that was closed or deleted.
func (r *room) expel(t *machine.Turn, player string) {
	switch v, number := r.crowd.find(player); {
	case v == nil || v.expelled || r.over():
	case r.Phase == waiting:
		refund(t, v)
		t.Emit(&stored.Left{Voter: number})
	default:
		t.Emit(&stored.Expelled{Voter: number})
	}
}

func (r *room) expelled(e *stored.Expelled) {
	v := &r.crowd.voters[e.Voter]
	if !v.out {
		r.crowd.teams[v.team()].stillIn--
	}
	v.out, v.expelled, v.points, r.standings = true, true, 0, nil
}
