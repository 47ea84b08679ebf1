package cluster

import (
	"slices"
	"strconv"

	"github.com/asynkron/protoactor-go/actor"
	protocluster "github.com/asynkron/protoactor-go/cluster"

	"example.com/rookery/cluster/internal/peer"
	"example.com/rookery/persistence"
)

// groupKind addresses a group's leader itself, by the group's number. No
// actor's kind has a slash.
const groupKind = "/group"

// leaderLookup is Proto.Actor's IdentityLookup: an actor is behind the door of
// its shard's leader. It looks afresh each time.
type leaderLookup struct{ node *Node }

func (l leaderLookup) Get(identity *protocluster.ClusterIdentity) *actor.PID {
	n := l.node
	if g, ok := n.groupOf(identity.Kind, identity.Identity); ok {
		return n.leaderDoor(g)
	}
	return nil
}

func (leaderLookup) RemovePid(*protocluster.ClusterIdentity, *actor.PID) {}
func (leaderLookup) Setup(*protocluster.Cluster, []string, bool)         {}
func (leaderLookup) Shutdown()                                           {}

// groupOf fails while the node belongs to no cluster.
func (n *Node) groupOf(kind, name string) (persistence.Group, bool) {
	_, shards := n.store.Cluster()
	if kind == groupKind {
		number, err := strconv.Atoi(name)
		return persistence.Group(number), shards > 0 && err == nil
	}
	return persistence.GroupOf(ID{Kind: kind, Name: name}, shards), shards > 0
}

// hint is a group's leader as far as a node can tell without Raft, which says
// nothing to one that has no replica.
type hint struct {
	leader persistence.NodeID
	// term is that of the last accession.
	term uint64
	// sure is unset while the leader is only a guess.
	sure bool
}

func (g *group) heard() hint {
	if h := g.hint.Load(); h != nil {
		return *h
	}
	return hint{}
}

// revise changes a hint, unless the change returns false.
func (g *group) revise(change func(*hint) bool) {
	for {
		old, next := g.hint.Load(), hint{}
		if old != nil {
			next = *old
		}
		if !change(&next) || g.hint.CompareAndSwap(old, &next) {
			return
		}
	}
}

// leaderOf takes Raft's word, unless there is news of a later term.
func (n *Node) leaderOf(g persistence.Group) (_ persistence.NodeID, sure bool) {
	h := n.groups[g].heard()
	if leader := n.store.Leader(g); leader != 0 && n.store.Term(g) >= h.term {
		return leader, true
	}
	if h.leader != 0 && n.addressOf(h.leader) != "" {
		return h.leader, h.sure
	}
	if voters := n.directory.Load().voters(g); len(voters) > 0 {
		return voters[0], false
	}
	return 0, false
}

// leaderDoor is nil if there is nobody to ask.
func (n *Node) leaderDoor(g persistence.Group) *actor.PID {
	leader, _ := n.leaderOf(g)
	if address := n.addressOf(leader); address != "" {
		return n.remoting.doorAt(address)
	}
	return nil
}

// misled moves the guess on from a node that did not answer as leader: to the
// one that it named, or else to the next that is up. The voters come first, but
// while a group moves its leader may be none of them.
func (n *Node) misled(g persistence.Group, asked *actor.PID, named persistence.NodeID) {
	n.groups[g].revise(func(h *hint) bool {
		if n.leaderDoor(g) != asked {
			return false
		}
		if h.leader, h.sure = named, false; named == 0 {
			d := n.directory.Load()
			all := slices.Concat(d.voters(g), d.others(g))
			all = slices.DeleteFunc(all, func(id persistence.NodeID) bool { return n.gossip.cards()[id] == nil })
			if guess, _ := n.leaderOf(g); len(all) > 0 {
				h.leader = all[(slices.Index(all, guess)+1)%len(all)]
			}
		}
		return true
	})
}

// reassured notes that a guess has answered as leader.
func (n *Node) reassured(g persistence.Group, asked *actor.PID) {
	n.groups[g].revise(func(h *hint) bool {
		guess, sure := n.leaderOf(g)
		h.leader, h.sure = guess, true
		return !sure && n.leaderDoor(g) == asked
	})
}

// proclaim tells every node that a reign has begun, so that what waits for a
// leader goes on at once.
func (n *Node) proclaim(s *shard) {
	news := &peer.Accession{Group: uint32(s.group), Leader: uint64(n.store.Node()), Term: s.reign.Term()}
	for _, card := range n.gossip.cards() {
		n.remoting.send(n.remoting.doorAt(card.Address), &peer.Envelope{Body: &peer.Envelope_Accession{Accession: news}})
	}
}

func (n *Node) hearAccession(news *peer.Accession) {
	if int(news.Group) >= len(n.groups) {
		return
	}
	n.groups[news.Group].revise(func(h *hint) bool {
		later := news.Term > h.term
		*h = hint{leader: persistence.NodeID(news.Leader), term: news.Term, sure: true}
		return later
	})
	n.leadersChanged()
}

func (n *Node) leadersChanged() { close(*n.changed.Swap(new(make(chan struct{})))) }

// nextChange is closed when leaderOf any group may have changed.
func (n *Node) nextChange() <-chan struct{} { return *n.changed.Load() }
