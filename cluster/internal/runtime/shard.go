package runtime

import (
	"slices"
	"sync"
	"sync/atomic"
	"time"

	"example.com/rookery/cluster/internal/feeds"
	"example.com/rookery/cluster/internal/peer"
	"example.com/rookery/cluster/internal/rpc"
	"example.com/rookery/internal/actor"
	nodev1 "example.com/rookery/protos/rookery/node/v1"
	rookeryv1 "example.com/rookery/protos/rookery/v1"
)

// actorLimit bounds the actors in a node's memory.
const actorLimit = 500_000

var errSaturated = rookeryv1.Code_CODE_BUSY.Errorf("the node that runs this has too much to do; try again shortly")

// Shard is the actors of one group, for one term of this node's leadership.
type Shard struct {
	*term
	calls atomic.Uint64

	mu     sync.Mutex
	actors map[actor.ID]*activation
}

// term is what a shard and all its actors share.
type term struct {
	*services
	Leader rpc.Leader
	feeds  *feeds.Publisher
	began  time.Duration // in shard time

	staying    atomic.Int64 // actors that may be waiting for a shard time
	lastCommit atomic.Int64 // in shard time
	// needsSweep is set when an actor that must always run may not be running.
	// Until then a sweep need not go through all those that are.
	needsSweep atomic.Bool
}

func newShard(services *services, l rpc.Leader) *Shard {
	lastDeath, _ := services.lastDeath.Load().(time.Time)
	t := &term{services: services, Leader: l, feeds: feeds.NewPublisher(l.Group, services.Endpoint, lastDeath), began: l.Now()}
	t.needsSweep.Store(true)
	return &Shard{term: t, actors: map[actor.ID]*activation{}}
}

// Tenure is the shard time since the term began.
func (t *term) Tenure() time.Duration { return t.Leader.Now() - t.began }

// Now is the time as the shard's actors see it.
func (t *term) Now() actor.Moment { return actor.Moment{Shard: t.Leader.Now(), Wall: t.Clock.Wall()} }

// delivery is a call for an actor. With no request it comes from this node,
// and with no call either it only asks for a turn.
type delivery struct {
	call    *nodev1.Call
	request *peer.Request
	// cut is one that the shard must have taken before the call has any effect.
	cut uint64
	// canWait is set on the news that a Post was accepted.
	canWait bool
	// deferred is when the actor first put the call off, if it has.
	deferred time.Time
}

// fromClient is false for letters, batches of votes and the cluster's own
// calls, which are bounded where they start.
func (d delivery) fromClient() bool { return d.request != nil && d.call.GetCaller() != nil }

// answer replies to a delivery, once. With a nil answer the caller tries again.
func (t *term) answer(d delivery, answer *nodev1.Answer) {
	if d.fromClient() {
		t.clientCalls.Leave(nil)
	}
	t.reply(d.request, answer)
}

func (t *term) reply(request *peer.Request, answer *nodev1.Answer) {
	if request == nil {
		return
	}
	reply := &peer.Reply{Cut: t.Leader.Cut()}
	if answer != nil {
		reply.Body = &peer.Reply_Answer{Answer: answer}
	}
	t.Endpoint.Reply(request, reply)
}

// Ask queues a request's call for its actor, or refuses it. It does not block.
func (s *Shard) Ask(request *peer.Request) {
	ask := request.GetAsk()
	d := delivery{call: ask.Call, request: request, cut: ask.Cut}
	if d.fromClient() && !s.clientCalls.Enter(nil) {
		s.refused.Inc()
		s.reply(request, &nodev1.Answer{Error: errSaturated})
		return
	}
	s.calls.Add(1)
	s.deliver(actor.ID{Kind: ask.Kind, Name: ask.Name}, d)
}

// Sync changes or renews a gateway's feed. It does not block.
func (s *Shard) Sync(request *peer.Request) { s.tell(s.feeds.Sync(request)) }

// deliver activates the actor if need be.
func (s *Shard) deliver(id actor.ID, d delivery) {
	s.mu.Lock()
	a, why := s.activate(id)
	if why == nil {
		why = a.inbox.push(d)
	}
	s.mu.Unlock()
	if why != nil {
		if d.call == nil {
			s.needsSweep.Store(true)
		}
		s.refused.Inc()
		s.answer(d, &nodev1.Answer{Error: why})
	}
}

// activate needs s.mu.
func (s *Shard) activate(id actor.ID) (*activation, *rookeryv1.Error) {
	if a := s.actors[id]; a != nil {
		return a, nil
	}
	count := s.byKind[id.Kind]
	if count == nil {
		return nil, rookeryv1.Code_CODE_NOT_FOUND.Errorf("there is no such thing as a %.40q", id.Kind)
	}
	if s.inMemory.Load() >= actorLimit {
		return nil, rookeryv1.Code_CODE_BUSY.Errorf("this node has as many actors in memory as it can hold")
	}
	a := &activation{term: s.term, id: id, lastCall: time.Now()}
	a.inbox.mailbox = s.System.Spawn(func() bool { return a.step() && s.deactivate(a) })
	s.actors[id] = a
	s.inMemory.Add(1)
	count.Inc()
	return a, nil
}

// deactivate forgets an activation that has no grain, unless a turn is waiting,
// which then loads a new one. So two grains of one actor never overlap.
func (s *Shard) deactivate(a *activation) bool {
	s.mu.Lock()
	defer s.mu.Unlock()
	if !a.inbox.close() {
		return false
	}
	delete(s.actors, a.id)
	if a.broken { // It may have a timer, and nobody to call it again.
		s.needsSweep.Store(true)
	}
	s.inMemory.Add(-1)
	s.byKind[a.id.Kind].Dec()
	return true
}

// tell gives a turn to the actors whose players or gateways have come or gone.
func (s *Shard) tell(changed []feeds.Watcher) {
	for _, w := range changed {
		// Only a player is worth loading an actor for.
		if w.Player != "" || s.Running(w.Stream) {
			s.deliver(w.Stream, delivery{})
		}
	}
}

func (s *Shard) wakeAll() {
	s.mu.Lock()
	defer s.mu.Unlock()
	for _, a := range s.actors {
		a.inbox.wake()
	}
}

// Running reports whether an actor is in memory.
func (s *Shard) Running(id actor.ID) bool {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.actors[id] != nil
}

// Names returns those of a kind's actors in memory, in order.
func (s *Shard) Names(kind string) (names []string) {
	s.mu.Lock()
	for id := range s.actors {
		if id.Kind == kind {
			names = append(names, id.Name)
		}
	}
	s.mu.Unlock()
	slices.Sort(names)
	return names
}

// Counts are the actors in memory, and the calls of this term.
func (s *Shard) Counts() (actors int, calls uint64) {
	s.mu.Lock()
	defer s.mu.Unlock()
	return len(s.actors), s.calls.Load()
}
