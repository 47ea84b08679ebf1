package rpc

import (
	"slices"
	"sync/atomic"

	"example.com/rookery/cluster/internal/peer"
	"example.com/rookery/cluster/internal/topology"
	"example.com/rookery/persistence"
)

// Leaders knows, or guesses, which node leads each group. Raft says nothing to
// a node that has no replica, so new leaders also tell every node themselves.
type Leaders struct {
	store   *persistence.Store
	view    *topology.View
	hints   [persistence.MaxShards + 1]atomic.Pointer[hint]
	changed atomic.Pointer[chan struct{}]
}

// hint is a group's leader as far as a node can tell without Raft.
type hint struct {
	leader persistence.NodeID
	// term is that of the last LeaderElected.
	term uint64
	// sure is unset while the leader is only a guess.
	sure bool
}

func newLeaders(store *persistence.Store, view *topology.View) *Leaders {
	l := &Leaders{store: store, view: view}
	for g := range l.hints {
		l.hints[g].Store(&hint{})
	}
	l.changed.Store(new(make(chan struct{})))
	return l
}

// Belief is what a node has heard of a group's leader. It can be compared, to see if there is news.
type Belief struct {
	raftLeader persistence.NodeID
	term       uint64
}

// Belief changes with each new leader of a group.
func (l *Leaders) Belief(g persistence.Group) Belief {
	return Belief{l.store.Leader(g), l.hints[g].Load().term}
}

// Changed is closed when any group's leader may next have changed.
func (l *Leaders) Changed() <-chan struct{} { return *l.changed.Load() }

// Notify wakes those who wait on Changed.
func (l *Leaders) Notify() { close(*l.changed.Swap(new(make(chan struct{})))) }

// Hear takes a new leader's announcement.
func (l *Leaders) Hear(news *peer.LeaderElected) {
	if int(news.Group) >= len(l.hints) {
		return
	}
	l.revise(persistence.Group(news.Group), func(h *hint) bool {
		later := news.Term > h.term
		*h = hint{leader: persistence.NodeID(news.Leader), term: news.Term, sure: true}
		return later
	})
	l.Notify()
}

// of takes Raft's word, unless there is news of a later term.
func (l *Leaders) of(g persistence.Group) (_ persistence.NodeID, sure bool) {
	h := l.hints[g].Load()
	if leader := l.store.Leader(g); leader != 0 && l.store.Term(g) >= h.term {
		return leader, true
	}
	if h.leader != 0 && l.view.AddressOf(h.leader) != "" {
		return h.leader, h.sure
	}
	if voters := l.view.Directory().Voters(g); len(voters) > 0 {
		return voters[0], false
	}
	return 0, false
}

// address is empty if there is nobody to ask.
func (l *Leaders) address(g persistence.Group) (_ string, sure bool) {
	leader, sure := l.of(g)
	return l.view.AddressOf(leader), sure
}

// miss moves the guess on from a node that did not answer as leader: to the one
// that it named, or else to the next that is up. The voters come first, but
// while a group moves its leader may be none of them.
func (l *Leaders) miss(g persistence.Group, asked string, named persistence.NodeID) {
	l.revise(g, func(h *hint) bool {
		guess, _ := l.of(g)
		if h.leader, h.sure = named, false; named == 0 {
			d, live := l.view.Directory(), l.view.Live()
			all := slices.DeleteFunc(slices.Concat(d.Voters(g), d.NonVoters(g)), func(id persistence.NodeID) bool { return live[id] == nil })
			if len(all) > 0 {
				h.leader = all[(slices.Index(all, guess)+1)%len(all)]
			}
		}
		return l.view.AddressOf(guess) == asked
	})
}

// hit notes that a guess has answered as leader.
func (l *Leaders) hit(g persistence.Group, asked string) {
	l.revise(g, func(h *hint) bool {
		guess, sure := l.of(g)
		h.leader, h.sure = guess, true
		return !sure && l.view.AddressOf(guess) == asked
	})
}

// revise changes a hint, unless the change returns false.
func (l *Leaders) revise(g persistence.Group, change func(*hint) bool) {
	for {
		old := l.hints[g].Load()
		if next := *old; !change(&next) || l.hints[g].CompareAndSwap(old, &next) {
			return
		}
	}
}
