package gossip

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"sync"
	"time"

	"golang.org/x/time/rate"

	"example.com/rookery/internal/clock"
)

const rejoinEvery = 200 * time.Millisecond

// Rejoin keeps calling every known address that is not up, since memberlist
// gives up on a node that was away for long. It returns when ctx ends.
func (g *Gossip) Rejoin(ctx context.Context, clock *clock.Clock) {
	var calling sync.Map
	warnings := map[string]*rate.Sometimes{}
	for ok := true; ok; ok = clock.Wait(ctx, rejoinEvery) {
		for _, address := range g.missing() {
			if _, busy := calling.LoadOrStore(address, true); busy {
				continue
			}
			warning := cmp.Or(warnings[address], &rate.Sometimes{Interval: time.Minute})
			warnings[address] = warning
			go func() {
				defer calling.Delete(address)
				if _, err := g.list.Join([]string{address}); err != nil && ctx.Err() == nil {
					cause := cmp.Or(errors.Unwrap(err), err) // memberlist wraps it in a list of one.
					warning.Do(func() { g.Log.Warn("cannot reach a node; still trying", "address", address, "err", cause) })
				}
			}()
		}
	}
}

// missing lists the addresses to call.
func (g *Gossip) missing() (addresses []string) {
	self, live, d := g.View.Self(), g.View.Live(), g.View.Directory()
	// Once the node has peers its seeds are left alone: they may be other names for those.
	if self.Cluster == "" || len(live) == 1 {
		addresses = slices.Clone(g.Seeds)
	}
	if inviter := g.inviter.Load(); inviter != nil && self.Cluster == "" {
		addresses = append(addresses, *inviter)
	}
	addresses = append(addresses, d.Addresses()...)
	// A node that has moved calls even those that are up. They ignore its new address until
	// they have given up on the old one, and then do not know where to call.
	if listed := d.Node(g.View.ID()); listed != nil && listed.Address != self.Address {
		return addresses
	}
	return slices.DeleteFunc(addresses, live.At)
}
