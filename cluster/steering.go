package cluster

import (
	"context"
	"errors"
	"slices"
	"time"

	"example.com/rookery/cluster/internal/peer"
	"example.com/rookery/persistence"
)

const (
	// shortestReign is how long a reign lasts before it yields to a claim, so
	// that an unsteady node cannot keep a group in elections.
	shortestReign = time.Second
	errandTime    = 2 * time.Second
)

// steer takes each group one step towards its placement. A leader changes the
// members. The lead itself is claimed, not given, so it never goes to a node
// that is starting or stopping.
func (n *Node) steer() error {
	d, self := n.directory.Load(), n.store.Node()
	if d.node(self) == nil {
		return nil
	}
	for number := range d.GetPlacements() {
		g := persistence.Group(number)
		voters := d.voters(g)
		switch reign := n.store.Leadership(g); {
		case reign != nil:
			err := reign.Reconfigure(voters, d.learners(g)...)
			if unwanted := !slices.Contains(voters, self) || excused(d.node(self)); err == nil && unwanted && !n.inService(voters[0]) {
				_, err = reign.TransferLeader(slices.DeleteFunc(voters, func(id persistence.NodeID) bool { return !n.inService(id) })...)
			}
			if err != nil && !errors.Is(err, persistence.ErrNotLeader) {
				return err
			}
		case !n.store.HasReplica(g) || n.stopping.Load():
		case voters[0] == self:
			n.runErrand(g, n.claim)
		case g != persistence.DirectoryGroup && !slices.Contains(voters, self):
			n.runErrand(g, n.drop)
		}
	}
	return nil
}

// inService reports whether a node is up and willing to work.
func (n *Node) inService(id persistence.NodeID) bool {
	card := n.gossip.cards()[id]
	return card != nil && !card.Stopping && !excused(n.directory.Load().node(id))
}

// runErrand does one thing at a time for a group, beside the upkeep. One that
// fails is tried again by a later round.
func (n *Node) runErrand(g persistence.Group, errand func(context.Context, persistence.Group)) {
	if busy := &n.groups[g].errand; busy.CompareAndSwap(false, true) {
		n.tasks.Go(func() {
			defer busy.Store(false)
			ctx, cancel := context.WithTimeout(n.ctx, errandTime)
			defer cancel()
			errand(ctx, g)
		})
	}
}

func (n *Node) claim(ctx context.Context, g persistence.Group) {
	_, _ = n.askLeader(ctx, g, &peer.Request{Body: &peer.Request_Claim{Claim: &peer.Claim{Node: uint64(n.store.Node())}}})
}

// yield is the leader's side of a claim.
func (s *shard) yield(request *peer.Request, heir persistence.NodeID) {
	if slices.Index(s.node.directory.Load().voters(s.group), heir) == 0 && s.reign.Now()-s.began >= shortestReign {
		_, _ = s.reign.TransferLeader(heir) // The heir asks again until it leads.
	}
	s.node.reply(request, &peer.Reply{Body: &peer.Reply_Ruling{Ruling: &peer.Ruling{}}})
}

func (n *Node) drop(ctx context.Context, g persistence.Group) {
	err := n.store.Drop(g, func() (uint64, error) {
		reply, err := n.askLeader(ctx, g, &peer.Request{Body: &peer.Request_Release{Release: &peer.Release{Node: uint64(n.store.Node())}}})
		index := reply.GetRuling().GetIndex()
		if err == nil && index == 0 {
			err = persistence.ErrStillMember
		}
		return index, err
	})
	if err == nil {
		n.log.Info("dropped a replica that has moved", "shard", g)
	}
}

// release is the leader's side of a drop. Index 0 refuses it.
func (s *shard) release(request *peer.Request, node persistence.NodeID) {
	index, _ := s.reign.ApproveDrop(node)
	s.node.reply(request, &peer.Reply{Body: &peer.Reply_Ruling{Ruling: &peer.Ruling{Index: index}}})
}
