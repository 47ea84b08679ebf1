package gateway

import (
	"cmp"
	"context"
	"time"

	"github.com/coder/websocket"

	"example.com/rookery/cluster"
	nodev1 "example.com/rookery/protos/rookery/node/v1"
)

const (
	// statusRevoked tells a client that its token may no longer stand. Hello says for sure.
	statusRevoked websocket.StatusCode = 4001
	// followPause makes a run of revocations cost one pass over the sockets.
	followPause = 100 * time.Millisecond
)

// followRevocations closes the sockets of sign-ins that cease to stand. Each
// question waits at the log until there is news.
func (g *Gateway) followRevocations() {
	log := cluster.ID{Kind: nodev1.RevocationsKind, Name: nodev1.Sole}
	for after := uint64(0); g.ctx.Err() == nil; time.Sleep(followPause) {
		ctx, cancel := context.WithTimeout(g.ctx, patience)
		news, err := as[*nodev1.Revocations](g.command(ctx, log, nil, &nodev1.FollowRevocations{After: after}))
		if cancel(); err == nil {
			g.revoke(news)
			after = news.Last
		}
	}
}

func (g *Gateway) revoke(news *nodev1.Revocations) {
	revoked := map[session]bool{}
	for _, r := range news.Revocations {
		revoked[session{player: r.Player, signIn: r.SignIn}] = true
	}
	for _, s := range g.allSockets() {
		who := s.session.Load()
		if who == nil {
			continue
		}
		all, this := session{player: who.player}, session{player: who.player, signIn: cmp.Or(who.signIn, nodev1.FirstSignIn)}
		if (news.Gap || revoked[all] || revoked[this]) && !s.revoked.Swap(true) {
			go s.signOut()
		}
	}
}

// signOut lets the requests in flight be answered first, since one of them may
// be what revoked the sign-in.
func (s *socket) signOut() {
	s.unwatchAll()
	for busy := true; busy; time.Sleep(followPause) {
		busy = s.inFlight.Load() > 0
	}
	s.gateway.metrics.dropped.WithLabelValues("revoked").Inc()
	s.sendAway(statusRevoked, "this sign-in may no longer stand")
}
