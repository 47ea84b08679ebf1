package feeds

import (
	"context"
	"math/rand/v2"
	"sync"
	"time"

	"example.com/rookery/cluster/internal/peer"
	"example.com/rookery/cluster/internal/rpc"
	"example.com/rookery/cluster/internal/topology"
	"example.com/rookery/internal/actor"
	"example.com/rookery/persistence"
)

const (
	renewEvery = time.Second
	// lostAfter is well over an election, and within the time that players
	// behind a silent gateway count as CutOff.
	lostAfter = 4 * time.Second
	// syncLimit bounds the changes in one Sync.
	syncLimit = 4096
)

// client keeps one feed open at the leader of one shard, for as long as
// anything there is watched.
type client struct {
	ctx      context.Context
	group    persistence.Group
	endpoint *rpc.Endpoint
	view     *topology.View
	random   *rand.Rand
	wake     chan struct{}

	mu            sync.Mutex
	running       bool
	subscriptions map[actor.ID]*Subscription
	watchers      map[Watcher]int
	// unsent has the watchers that have come or gone since the leader was last told.
	unsent map[Watcher]struct{}
	feed   uint64 // 0 when a new one is needed
	step   uint64
	pushes uint64
}

func (c *client) add(s *Subscription) {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.subscriptions[s.id] = s
	c.countLocked(Watcher{Stream: s.id}, +1)
	if !c.running {
		c.running = true
		go c.run()
	}
}

func (c *client) remove(id actor.ID) {
	c.mu.Lock()
	defer c.mu.Unlock()
	delete(c.subscriptions, id)
	c.countLocked(Watcher{Stream: id}, -1)
}

func (c *client) count(w Watcher, by int) {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.countLocked(w, by)
}

func (c *client) countLocked(w Watcher, by int) {
	before := c.watchers[w]
	if c.watchers[w] += by; c.watchers[w] == 0 {
		delete(c.watchers, w)
	}
	if before == 0 || before+by == 0 {
		c.unsent[w] = struct{}{}
		c.syncSoon()
	}
	// Through a long silence, a new feed is shorter than the list of changes.
	if len(c.unsent) > 2*len(c.watchers)+16*syncLimit {
		c.feed = 0
		clear(c.unsent)
	}
}

func (c *client) syncSoon() {
	select {
	case c.wake <- struct{}{}:
	default:
	}
}

func (c *client) hear(push *peer.Push) {
	c.mu.Lock()
	defer c.mu.Unlock()
	switch {
	case push.Feed != c.feed:
	case push.Number != c.pushes+1:
		c.feed = 0
		c.syncSoon()
	default:
		c.pushes++
		if s := c.subscriptions[actor.ID{Kind: push.Kind, Name: push.Name}]; s != nil {
			s.listener.Hear(push.Items)
		}
	}
}

func (c *client) run() {
	for {
		leader := c.endpoint.Leaders.Belief(c.group)
		sync, opening := c.nextSync()
		if sync == nil {
			return
		}
		sync.Leaving = c.view.Leaving() != nil
		silence := time.AfterFunc(lostAfter, c.reportLost)
		reply, err := c.endpoint.AskLeader(c.ctx, c.group, &peer.Request{Body: &peer.Request_Sync{Sync: sync}})
		silence.Stop()
		if err != nil {
			return
		}
		c.synced(sync, reply.GetSynced(), opening)
		c.wait(leader)
	}
}

func (c *client) reportLost() {
	c.mu.Lock()
	defer c.mu.Unlock()
	for _, s := range c.subscriptions {
		s.listener.Lost()
	}
}

// wait returns when there is something to say, it is time to renew, or there is a new leader.
func (c *client) wait(leader rpc.Belief) {
	renew := time.NewTimer(renewEvery)
	defer renew.Stop()
	for changed := c.endpoint.Leaders.Changed(); c.endpoint.Leaders.Belief(c.group) == leader; changed = c.endpoint.Leaders.Changed() {
		select {
		case <-changed:
			continue
		case <-c.wake:
		case <-renew.C:
		case <-c.ctx.Done():
		}
		return
	}
}

// nextSync returns what the leader must be told, and the subscriptions that it
// opens. It returns nil, and the client stops, when nothing is watched.
func (c *client) nextSync() (_ *peer.Sync, opening []*Subscription) {
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.feed == 0 {
		c.feed, c.step, c.pushes = c.random.Uint64()|1, 0, 0
		clear(c.unsent)
		for w := range c.watchers {
			c.unsent[w] = struct{}{}
		}
	}
	if len(c.watchers)+len(c.unsent) == 0 {
		c.running, c.feed = false, 0
		return nil, nil
	}
	c.step++
	sync := &peer.Sync{Feed: c.feed, Step: c.step}
	for w := range c.unsent {
		if len(sync.Changes) == syncLimit {
			c.syncSoon()
			break
		}
		delete(c.unsent, w)
		watching := c.watchers[w] > 0
		sync.Changes = append(sync.Changes, &peer.Interest{Kind: w.Stream.Kind, Name: w.Stream.Name, Player: w.Player, Watching: watching})
		if watching && w.Player == "" {
			opening = append(opening, c.subscriptions[w.Stream])
		}
	}
	return sync, opening
}

func (c *client) synced(sync *peer.Sync, synced *peer.Synced, opened []*Subscription) {
	c.mu.Lock()
	defer c.mu.Unlock()
	// The reply follows the pushes that it counts, so fewer means that one was lost.
	if c.feed != sync.Feed || !synced.GetOpen() || c.pushes < synced.Pushes {
		c.feed = 0
		c.syncSoon()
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
