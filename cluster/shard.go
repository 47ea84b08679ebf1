package cluster

import (
	"context"
	"slices"
	"sync"
	"sync/atomic"
	"time"

	"example.com/rookery/cluster/internal/peer"
	"example.com/rookery/persistence"
	nodev1 "example.com/rookery/protos/rookery/node/v1"
	rookeryv1 "example.com/rookery/protos/rookery/v1"
)

const (
	// shardRound paces a leader's housekeeping. It bounds the shard time that
	// a failover can hand back to the players.
	shardRound = time.Second
	// sweepRounds is how many rounds apart it looks for actors that are due.
	sweepRounds = 2
	// actorLimit bounds the actors in a node's memory.
	actorLimit = 500_000
)

// shard is one reign over one group, and the actors that run in it.
type shard struct {
	node  *Node
	group persistence.Group
	reign *persistence.Leadership
	ctx   context.Context // ends with the reign
	end   func()
	feeds *feeds
	began time.Duration // in shard time
	woken bool          // its singletons have had their turn
	dawn  time.Time     // the process's start, by the wall clock of the last round

	calls     atomic.Uint64
	staying   atomic.Int64 // actors that may be waiting for a shard time
	committed atomic.Int64 // the shard time of an actor's last commit
	// strays is set when an actor that must always run may not be running. Until
	// then a sweep need not go through all those that are.
	strays atomic.Bool

	mu     sync.Mutex
	actors map[ID]*activation
}

func newShard(n *Node, g persistence.Group, reign *persistence.Leadership) *shard {
	s := &shard{node: n, group: g, reign: reign, began: reign.Now(), dawn: n.config.Clock.Epoch(), actors: map[ID]*activation{}}
	s.ctx, s.end = context.WithCancel(n.ctx)
	s.feeds = newFeeds(s)
	s.strays.Store(true)
	return s
}

func (s *shard) run() {
	defer s.nudgeAll() // each finds the reign over, and stops
	defer s.node.groups[s.group].led.CompareAndSwap(s, nil)
	defer s.end()
	every := shardRound
	if s.group == persistence.DirectoryGroup {
		every = upkeepEvery
	}
	members := roster{node: s.node, reign: s.reign}
	for round := 0; ; round++ {
		if s.group == persistence.DirectoryGroup {
			members.keep(s.ctx)
		} else {
			s.keepHouse(round)
		}
		s.feeds.expire()
		select {
		case <-time.After(s.node.config.Clock.Until(every)):
		case <-s.reign.Done():
			return
		case <-s.ctx.Done():
			return
		}
	}
}

func (s *shard) keepHouse(round int) {
	if !s.woken {
		s.woken = s.wakeSingletons()
	}
	if round%sweepRounds == 0 {
		s.wakeDue()
	}
	s.followWall()
	if s.staying.Load() > 0 && s.reign.Now()-time.Duration(s.committed.Load()) > shardRound/10 {
		// It fails only when the reign is ending.
		_ = s.reign.CommitTime()
	}
}

// followWall has the actors set their timers again when the wall clock leaps
// ahead. A timer counts elapsed time, and so would ring late for a date.
func (s *shard) followWall() {
	before := s.dawn
	if s.dawn = s.node.config.Clock.Epoch(); s.dawn.Sub(before) > shardRound {
		s.nudgeAll()
	}
}

// wakeSingletons fails if the reign has begun before the directory is known.
func (s *shard) wakeSingletons() bool {
	for _, id := range s.node.config.Actors.Singletons() {
		if g, ok := s.node.groupOf(id.Kind, id.Name); !ok {
			return false
		} else if g == s.group {
			s.deliver(id, delivery{})
		}
	}
	return true
}

// wakeDue loads the actors that have a timer or a letter and are not running,
// so that a flag falls with no client there to ask.
func (s *shard) wakeDue() {
	from := WakeAlways + 1
	if s.strays.Swap(false) {
		from = WakeAlways
	}
	err := s.node.store.Due(s.group, from, s.node.config.Clock.Wall().Add(2*sweepRounds*shardRound), func(id ID) bool {
		s.mu.Lock()
		running := s.actors[id] != nil
		s.mu.Unlock()
		if !running {
			s.deliver(id, delivery{})
		}
		return s.ctx.Err() == nil
	})
	if err != nil {
		s.strays.Store(true)
		s.node.log.Error("could not read a shard's timers", "shard", s.group, "err", err)
	}
}

// delivery is a call for an actor. With no request it comes from this node,
// and with no call either it only asks for a turn.
type delivery struct {
	call    *nodev1.Call
	request *peer.Request
	// cut is one that the shard must have taken before the call has any effect.
	cut uint64
	// deferred is when the actor first put the call off, if it has.
	deferred time.Time
}

// deliver queues a call, activating its actor if need be, or refuses it.
func (s *shard) deliver(id ID, d delivery) {
	if d.fromClient() && !s.node.clientCalls.Enter(nil) {
		s.node.metrics.refused.Inc()
		s.node.reply(d.request, &peer.Reply{Cut: s.reign.Cut(), Body: &peer.Reply_Answer{Answer: &nodev1.Answer{Error: errSaturated}}})
		return
	}
	s.mu.Lock()
	a, why := s.activation(id)
	if why == nil {
		why = a.enqueue(d)
	}
	s.mu.Unlock()
	if d.request != nil {
		s.calls.Add(1)
	}
	if why != nil {
		if d.call == nil {
			s.strays.Store(true)
		}
		s.node.metrics.refused.Inc()
		s.answer(d, &nodev1.Answer{Error: why})
	}
}

// activation needs s.mu.
func (s *shard) activation(id ID) (*activation, *rookeryv1.Error) {
	if a := s.actors[id]; a != nil {
		return a, nil
	}
	kind, known := s.node.remoting.cluster.TryGetClusterKind(id.Kind)
	if !known || !slices.Contains(s.node.kinds, id.Kind) {
		return nil, rookeryv1.Code_CODE_NOT_FOUND.Errorf("there is no such thing as a %.40q", id.Kind)
	}
	if s.node.actors.Load() >= actorLimit {
		return nil, rookeryv1.Code_CODE_BUSY.Errorf("this node has as many actors in memory as it can hold")
	}
	s.actors[id] = spawn(s, id, kind)
	return s.actors[id], nil
}

// answer replies to a delivery, once. With a nil answer the caller tries again.
func (s *shard) answer(d delivery, answer *nodev1.Answer) {
	if d.request == nil {
		return
	}
	if d.fromClient() {
		s.node.clientCalls.Leave(nil)
	}
	reply := &peer.Reply{Cut: s.reign.Cut()}
	if answer != nil {
		reply.Body = &peer.Reply_Answer{Answer: answer}
	}
	s.node.reply(d.request, reply)
}

// nudge gives an actor a turn if it is running.
func (s *shard) nudge(id ID) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if a := s.actors[id]; a != nil {
		a.nudge()
	}
}

func (s *shard) nudgeAll() {
	s.mu.Lock()
	defer s.mu.Unlock()
	for _, a := range s.actors {
		a.nudge()
	}
}
