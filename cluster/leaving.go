package cluster

import (
	"context"
	"math/rand/v2"
	"slices"
	"sync"
	"time"

	"example.com/rookery/persistence"
)

const (
	// heirTime is how long a stopping node waits for a follower to be in sync,
	// and handoverTime for all its reigns to end.
	heirTime     = 400 * time.Millisecond
	handoverTime = 3 * time.Second
	heirPause    = 20 * time.Millisecond
)

// HandOver is the first step of stopping. The node is no longer ready or open,
// and passes the lead of each group to another, if there is one to take it. It
// carries its clients' calls until Close.
func (n *Node) HandOver() {
	if !n.stopping.Swap(true) {
		n.gossip.announce()
	}
	ctx, cancel := context.WithTimeout(n.ctx, handoverTime)
	defer cancel()
	var all sync.WaitGroup
	for number := range n.groups {
		g := persistence.Group(number)
		if reign := n.store.Leadership(g); reign != nil {
			all.Go(func() { n.bequeath(ctx, g, reign) })
		}
	}
	all.Wait()
}

func (n *Node) bequeath(ctx context.Context, g persistence.Group, reign *persistence.Leadership) {
	for began := time.Now(); ; {
		heirs := n.heirs(g)
		if begun, err := reign.TransferLeader(heirs...); err != nil || !begun && (len(heirs) == 0 || time.Since(began) > heirTime) {
			return
		}
		select {
		case <-time.After(heirPause):
		case <-reign.Done():
			return
		case <-ctx.Done():
			return
		}
	}
}

// heirs lists the other nodes that are up and staying. They come in random
// order, which spreads the load, but the group's intended leader is first and
// those out of service are last.
func (n *Node) heirs(g persistence.Group) []persistence.NodeID {
	var heirs []persistence.NodeID
	for id, card := range n.gossip.cards() {
		if id != n.store.Node() && !card.Stopping {
			heirs = append(heirs, id)
		}
	}
	rand.Shuffle(len(heirs), func(i, j int) { heirs[i], heirs[j] = heirs[j], heirs[i] })
	d := n.directory.Load()
	rank := func(id persistence.NodeID) int {
		switch {
		case excused(d.node(id)):
			return 2
		case slices.Index(d.voters(g), id) == 0:
			return 0
		}
		return 1
	}
	slices.SortStableFunc(heirs, func(a, b persistence.NodeID) int { return rank(a) - rank(b) })
	return heirs
}

// absence says why the node takes no clients though it could, or is empty.
func (n *Node) absence() string {
	switch self := n.directory.Load().node(n.store.Node()); {
	case n.stopping.Load():
		return "this node is stopping"
	case self.GetRemoving():
		return "this node is being removed"
	case self.GetDraining():
		return "this node is drained; `rookery drain --undo` puts it back"
	}
	return ""
}
