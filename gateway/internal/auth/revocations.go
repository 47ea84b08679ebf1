package auth

import (
	"cmp"
	"context"
	"time"

	"example.com/rookery/gateway/internal/rpc"
	"example.com/rookery/internal/address"
	"example.com/rookery/internal/clock"
	nodev1 "example.com/rookery/protos/rookery/node/v1"
)

// pollPause makes a run of revocations cost one pass over the sessions.
const pollPause = 100 * time.Millisecond

// Revoked is a batch of revocations.
type Revoked struct {
	signIns map[Session]bool
	// gap says that some were missed, so that any session may be among them.
	gap bool
}

// Covers reports whether a session must prove itself again.
func (r Revoked) Covers(who *Session) bool {
	all, this := Session{Player: who.Player}, Session{Player: who.Player, SignIn: cmp.Or(who.SignIn, address.FirstSignIn)}
	return r.gap || r.signIns[all] || r.signIns[this]
}

// FollowRevocations long-polls the cluster's log of revocations until ctx ends.
func (a *Authenticator) FollowRevocations(ctx context.Context, revoke func(Revoked)) {
	for after := uint64(0); ctx.Err() == nil; clock.Sleep(ctx, pollPause) {
		poll, cancel := context.WithTimeout(ctx, rpc.Timeout)
		news, err := rpc.As[*nodev1.Revocations](a.Actors.Command(poll, address.Revocations(), nil, &nodev1.FollowRevocations{After: after}))
		if cancel(); err != nil {
			continue
		}
		batch := Revoked{signIns: map[Session]bool{}, gap: news.Gap}
		for _, r := range news.Revocations {
			batch.signIns[Session{Player: r.Player, SignIn: r.SignIn}] = true
		}
		revoke(batch)
		after = news.Last
	}
}
