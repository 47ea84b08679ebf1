package cluster

import (
	"context"
	"errors"
	"math/rand/v2"
	"sync"
	"time"

	"example.com/rookery/cluster/internal/peer"
	"example.com/rookery/persistence"
	nodev1 "example.com/rookery/protos/rookery/node/v1"
)

const (
	renewEvery = time.Second
	// lostAfter is well over an election, and within the time that players
	// behind a silent gateway count as CutOff.
	lostAfter = 4 * time.Second
	// syncLimit bounds the changes in one Sync.
	syncLimit = 4096
)

// Listener is a node's one ear on an actor's stream. Its methods must not block.
type Listener interface {
	// Hear is given the items of each of the actor's turns, in order.
	Hear(items []*nodev1.Item)
	// Missed says that items may have been lost, and that the rest will come.
	// It is the time to catch up.
	Missed()
	// Lost says that the shard has not answered for so long that this node may
	// be the one cut off. Whoever depends on the stream should try another.
	Lost()
}

// Subscription brings one actor's stream to this node.
type Subscription struct {
	line     *line
	id       ID
	listener Listener
	live     chan struct{}
}

// line is a gateway's side of subscriptions: it keeps one feed open at the
// leader of one shard, for as long as anything there is watched.
type line struct {
	mu            sync.Mutex
	running       bool
	wake          chan struct{}
	subscriptions map[ID]*Subscription
	watchers      map[watcher]int
	// unsent has the watchers that the leader has the wrong idea of.
	unsent map[watcher]struct{}

	feed   uint64 // 0 when a new one is needed
	step   uint64
	pushes uint64
}

// Subscribe starts bringing a stream to a listener. A node has at most one
// subscription to a stream at a time.
func (n *Node) Subscribe(id ID, listener Listener) (*Subscription, error) {
	g, ok := n.groupOf(id.Kind, id.Name)
	if !ok {
		return nil, errors.New("this node has not joined a cluster yet")
	}
	l := &n.groups[g].line
	s := &Subscription{line: l, id: id, listener: listener, live: make(chan struct{})}
	l.mu.Lock()
	defer l.mu.Unlock()
	if l.wake == nil {
		l.wake = make(chan struct{}, 1)
		l.subscriptions, l.watchers, l.unsent = map[ID]*Subscription{}, map[watcher]int{}, map[watcher]struct{}{}
	}
	l.subscriptions[id] = s
	l.count(watcher{stream: id}, +1)
	if !l.running {
		l.running = true
		go l.run(n, g)
	}
	return s, nil
}

// Live is closed once the leader sends this node all that the actor publishes.
func (s *Subscription) Live() <-chan struct{} { return s.live }

// Enter counts one more of a player's sockets on the stream, for Presence.
func (s *Subscription) Enter(player string) { s.count(player, +1) }

// Leave undoes one Enter.
func (s *Subscription) Leave(player string) { s.count(player, -1) }

// Close ends the subscription, which every player must have left.
func (s *Subscription) Close() {
	s.line.mu.Lock()
	defer s.line.mu.Unlock()
	delete(s.line.subscriptions, s.id)
	s.line.count(watcher{stream: s.id}, -1)
}

func (s *Subscription) count(player string, by int) {
	s.line.mu.Lock()
	defer s.line.mu.Unlock()
	s.line.count(watcher{s.id, player}, by)
}

// count needs l.mu.
func (l *line) count(w watcher, by int) {
	before := l.watchers[w]
	if l.watchers[w] += by; l.watchers[w] == 0 {
		delete(l.watchers, w)
	}
	if before == 0 || before+by == 0 {
		l.unsent[w] = struct{}{}
		l.rouse()
	}
	// Through a long silence, starting afresh is shorter than the list of changes.
	if len(l.unsent) > 2*len(l.watchers)+16*syncLimit {
		l.feed = 0
		clear(l.unsent)
	}
}

func (l *line) rouse() {
	select {
	case l.wake <- struct{}{}:
	default:
	}
}

func (l *line) hear(push *peer.Push) {
	l.mu.Lock()
	defer l.mu.Unlock()
	switch {
	case push.Feed != l.feed:
	case push.Number != l.pushes+1:
		l.feed = 0
		l.rouse()
	default:
		l.pushes++
		if s := l.subscriptions[ID{Kind: push.Kind, Name: push.Name}]; s != nil {
			s.listener.Hear(push.Items)
		}
	}
}

func (l *line) run(n *Node, g persistence.Group) {
	for {
		changed, leader, term := n.nextChange(), n.store.Leader(g), n.groups[g].heard().term
		sync, opening := l.nextSync()
		if sync == nil {
			return
		}
		sync.Leaving = n.absence() != ""
		silence := time.AfterFunc(lostAfter, l.lost)
		reply, err := n.askLeader(n.ctx, g, &peer.Request{Body: &peer.Request_Sync{Sync: sync}})
		silence.Stop()
		if err != nil {
			return
		}
		l.synced(sync, reply.GetSynced(), opening)
		l.rest(n.ctx, changed, func() (<-chan struct{}, bool) {
			return n.nextChange(), n.store.Leader(g) != leader || n.groups[g].heard().term != term
		})
	}
}

func (l *line) lost() {
	l.mu.Lock()
	defer l.mu.Unlock()
	for _, s := range l.subscriptions {
		s.listener.Lost()
	}
}

// rest waits for something to say, for the time to renew, or for a new leader.
func (l *line) rest(ctx context.Context, changed <-chan struct{}, look func() (<-chan struct{}, bool)) {
	renew := time.NewTimer(renewEvery)
	defer renew.Stop()
	for deposed := false; !deposed; changed, deposed = look() {
		select {
		case <-changed:
			continue
		case <-l.wake:
		case <-renew.C:
		case <-ctx.Done():
		}
		return
	}
}

// nextSync returns what the leader must be told, and the subscriptions that it
// opens. It returns nil, and the line stops, when nothing is watched.
func (l *line) nextSync() (_ *peer.Sync, opening []*Subscription) {
	l.mu.Lock()
	defer l.mu.Unlock()
	if l.feed == 0 {
		l.feed, l.step, l.pushes = rand.Uint64()|1, 0, 0
		clear(l.unsent)
		for w := range l.watchers {
			l.unsent[w] = struct{}{}
		}
	}
	if len(l.watchers)+len(l.unsent) == 0 {
		l.running, l.feed = false, 0
		return nil, nil
	}
	l.step++
	sync := &peer.Sync{Feed: l.feed, Step: l.step}
	for w := range l.unsent {
		if len(sync.Changes) == syncLimit {
			l.rouse()
			break
		}
		delete(l.unsent, w)
		watching := l.watchers[w] > 0
		sync.Changes = append(sync.Changes, &peer.Interest{Kind: w.stream.Kind, Name: w.stream.Name, Player: w.player, Watching: watching})
		if watching && w.player == "" {
			opening = append(opening, l.subscriptions[w.stream])
		}
	}
	return sync, opening
}

func (l *line) synced(sync *peer.Sync, synced *peer.Synced, opened []*Subscription) {
	l.mu.Lock()
	defer l.mu.Unlock()
	// The reply follows the pushes that it counts, so fewer means that one was lost.
	if l.feed != sync.Feed || !synced.GetOpen() || l.pushes < synced.Pushes {
		l.feed = 0
		l.rouse()
		return
	}
	for _, s := range opened {
		select {
		case <-s.live:
			s.listener.Missed()
		default:
			close(s.live)
		}
	}
}
