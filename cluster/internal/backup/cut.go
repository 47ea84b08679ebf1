// Package backup reads the whole cluster at one moment while it runs: to write
// an archive, to audit the tokens, and to compare replicas. It also restores archives.
//
// That moment is a cut: one consistent view of all shards. Mail and its
// acknowledgement carry their shard's last cut, and a shard takes a higher one
// before it acts on them. So at a cut no letter has been received that was not
// yet sent, and none has left an outbox that was not yet received.
package backup

import (
	"context"
	"slices"
	"time"

	"golang.org/x/sync/errgroup"

	"example.com/rookery/cluster/internal/peer"
	"example.com/rookery/cluster/internal/rpc"
	"example.com/rookery/cluster/internal/topology"
	"example.com/rookery/internal/clock"
	"example.com/rookery/internal/grain"
	"example.com/rookery/persistence"
)

const (
	requestTimeout = 20 * time.Second
	// cutTries allows for a restart that takes a cut away, or for a shard that
	// skipped it on hearing of a later one.
	cutTries = 5
)

// Coordinator takes cuts from one node, and serves its part of others'.
type Coordinator struct {
	View      *topology.View
	Store     *persistence.Store
	Endpoint  *rpc.Endpoint
	Activator grain.Activator
	Clock     *clock.Clock
	// Release names this build in archives.
	Release string
}

type cut struct {
	endpoint *rpc.Endpoint
	shards   int
	number   uint64
}

// newCut has every shard take one. The directory does not yet.
func (co *Coordinator) newCut(ctx context.Context) (c cut, err error) {
	c.endpoint = co.Endpoint
	if _, c.shards = co.Store.Cluster(); c.shards == 0 {
		return c, rpc.ErrNoCluster
	}
	// Cut 0 is no change, and tells how far the shards have come.
	if c.number, err = c.takeAll(ctx); err != nil {
		return c, err
	}
	c.number++
	_, err = c.takeAll(ctx)
	return c, err
}

// takeAll returns the highest cut that any shard has.
func (c cut) takeAll(ctx context.Context) (uint64, error) {
	var all errgroup.Group
	cuts := make([]uint64, c.shards)
	for i := range cuts {
		all.Go(func() error {
			reply, err := c.take(ctx, persistence.Group(i+1))
			cuts[i] = reply.GetCut()
			return err
		})
	}
	err := all.Wait()
	return slices.Max(cuts), err
}

func (c cut) take(ctx context.Context, g persistence.Group) (*peer.Reply, error) {
	return c.ask(ctx, g, &peer.Request{Body: &peer.Request_MakeCut{MakeCut: &peer.MakeCut{Cut: c.number}}})
}

func (c cut) ask(ctx context.Context, g persistence.Group, request *peer.Request) (*peer.Reply, error) {
	ctx, cancel := context.WithTimeout(ctx, requestTimeout)
	defer cancel()
	return c.endpoint.AskLeader(ctx, g, request)
}
