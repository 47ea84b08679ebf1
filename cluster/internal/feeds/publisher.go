// Package feeds brings actors' streams to the nodes that watch them.
//
// A feed is all that one node watches on one shard. So an update is one message
// to each node, and keeping a feed alive costs the same for one stream as for
// thousands. A [Publisher] is the leader's side, and a [Subscriber] the watching node's.
package feeds

import (
	"maps"
	"slices"
	"sync"
	"time"

	"example.com/rookery/cluster/internal/peer"
	"example.com/rookery/internal/actor"
	"example.com/rookery/persistence"
	nodev1 "example.com/rookery/protos/rookery/node/v1"
)

const (
	// lease is how long a feed lasts without being renewed.
	lease = 3 * renewEvery
	// cutOffTime is how long players count as CutOff rather than Absent.
	cutOffTime = 5 * time.Second
	// strandedTime is how long their absence is put down to a node that fell silent.
	// A client may wait two heartbeats of 10 s to leave it, and then must reconnect.
	strandedTime = 30 * time.Second
)

// Watcher is a player on a stream, or with no player the node itself.
type Watcher struct {
	Stream actor.ID
	Player string
}

// Sender is a publisher's way to other nodes.
type Sender interface {
	Push(address string, push *peer.Push)
	Reply(to *peer.Request, reply *peer.Reply)
}

// Publisher holds the feeds of one shard for one term. Its methods that change
// who is watching return those watchers, so that their actors can be told.
type Publisher struct {
	group  persistence.Group
	sender Sender
	began  time.Time

	mu       sync.Mutex
	open     map[uint64]*feed
	byStream map[actor.ID][]*feed
	cutOff   map[Watcher]loss
	// settled is set once the gateways have had time to find this leader.
	settled bool
	// accounted has the players whom this leader has seen come or go, for as long as others may
	// be stranded at a silent node that this leader never heard from. Then it is nil.
	accounted map[Watcher]struct{}
}

type feed struct {
	id       uint64
	address  string
	step     uint64
	pushes   uint64
	renewed  time.Time
	watchers map[Watcher]struct{}
}

// loss is when a watcher's gateway was last heard, and when it was given up.
type loss struct {
	heard, at time.Time
	// silent is set if its clients may not know, and stranded once such a player
	// no longer counts as CutOff.
	silent, stranded bool
}

// NewPublisher returns one with no feeds, for a new leader. lastDeath is when a
// node last closed its connections. If that is what ended the term before, its
// clients were told at once.
func NewPublisher(g persistence.Group, sender Sender, lastDeath time.Time) *Publisher {
	p := &Publisher{
		group: g, sender: sender, began: time.Now(),
		open: map[uint64]*feed{}, byStream: map[actor.ID][]*feed{}, cutOff: map[Watcher]loss{},
	}
	if time.Since(lastDeath) > cutOffTime {
		p.accounted = map[Watcher]struct{}{}
	}
	return p
}

// Sync opens, changes or renews a feed, and replies.
func (p *Publisher) Sync(request *peer.Request) (changed []Watcher) {
	p.mu.Lock()
	defer p.mu.Unlock()
	sync, synced := request.GetSync(), &peer.Synced{}
	f := p.open[sync.Feed]
	if f == nil && sync.Step == 1 {
		f = &feed{id: sync.Feed, address: request.From, watchers: map[Watcher]struct{}{}}
		p.open[f.id] = f
	}
	if f != nil {
		if sync.Step == f.step+1 {
			f.step++
			changed = p.apply(f, sync)
		}
		f.renewed = time.Now()
		synced.Open, synced.Pushes = sync.Step <= f.step, f.pushes
	}
	// Under the lock, so that it keeps its place among the pushes.
	p.sender.Reply(request, &peer.Reply{Body: &peer.Reply_Synced{Synced: synced}})
	return changed
}

func (p *Publisher) apply(f *feed, sync *peer.Sync) (changed []Watcher) {
	for _, change := range sync.Changes {
		w := Watcher{actor.ID{Kind: change.Kind, Name: change.Name}, change.Player}
		switch {
		case !p.set(f, w, change.Watching):
		case sync.Leaving && !change.Watching:
			p.cutOff[w] = loss{heard: time.Now(), at: time.Now()}
			changed = append(changed, w)
		case w.Player != "":
			p.forgetLoss(w)
			changed = append(changed, w)
		}
	}
	return changed
}

// forgetLoss is for a watcher whose absence, from now on, no failure explains.
func (p *Publisher) forgetLoss(w Watcher) {
	if delete(p.cutOff, w); p.accounted != nil {
		p.accounted[w] = struct{}{}
	}
}

// set reports whether it changed anything.
func (p *Publisher) set(f *feed, w Watcher, watching bool) bool {
	if _, was := f.watchers[w]; was == watching {
		return false
	}
	if watching {
		f.watchers[w] = struct{}{}
	} else {
		delete(f.watchers, w)
	}
	switch {
	case w.Player != "":
	case watching:
		p.byStream[w.Stream] = append(p.byStream[w.Stream], f)
	case len(p.byStream[w.Stream]) == 1:
		delete(p.byStream, w.Stream)
	default:
		p.byStream[w.Stream] = slices.DeleteFunc(p.byStream[w.Stream], func(other *feed) bool { return other == f })
	}
	return true
}

// Publish sends a turn's items to every node that watches the stream.
func (p *Publisher) Publish(id actor.ID, items []*nodev1.Item) {
	p.mu.Lock()
	defer p.mu.Unlock()
	for _, f := range p.byStream[id] {
		f.pushes++
		p.sender.Push(f.address, &peer.Push{Group: uint32(p.group), Feed: f.id, Number: f.pushes, Kind: id.Kind, Name: id.Name, Items: items})
	}
}

// Presence says whether a player is watching a stream.
func (p *Publisher) Presence(id actor.ID, player string) actor.Presence {
	p.mu.Lock()
	defer p.mu.Unlock()
	w := Watcher{id, player}
	for _, f := range p.byStream[id] {
		if _, ok := f.watchers[w]; ok {
			return actor.Present
		}
	}
	if lost, ok := p.cutOff[w]; ok && !lost.stranded || !p.settled {
		return actor.CutOff
	}
	return actor.Absent
}

// GatewayLost reports whether a node that watched a stream has failed in the last few seconds.
func (p *Publisher) GatewayLost(id actor.ID) bool {
	p.mu.Lock()
	defer p.mu.Unlock()
	_, lost := p.cutOff[Watcher{Stream: id}]
	return lost
}

// Silence is how long a failure may have kept a player who is not Present from a
// stream, or 0. A new leader must assume that of all whom it has not heard of.
func (p *Publisher) Silence(id actor.ID, player string) time.Duration {
	p.mu.Lock()
	defer p.mu.Unlock()
	w := Watcher{id, player}
	if lost, ok := p.cutOff[w]; ok {
		return time.Since(lost.heard)
	}
	if _, known := p.accounted[w]; known || p.accounted == nil {
		return 0
	}
	return time.Since(p.began)
}

// CloseFeeds closes those of a node that has failed.
func (p *Publisher) CloseFeeds(address string) (changed []Watcher) {
	p.mu.Lock()
	defer p.mu.Unlock()
	return p.closeIf(func(f *feed) bool { return f.address == address })
}

// Expire ends the leases, and the spells of CutOff, whose time is up. Once in a
// term it reports settled: all whom the leader has not heard of are now Absent.
func (p *Publisher) Expire() (changed []Watcher, settled bool) {
	p.mu.Lock()
	defer p.mu.Unlock()
	changed = p.closeIf(func(f *feed) bool { return time.Since(f.renewed) > lease })
	for w, lost := range p.cutOff {
		switch age := time.Since(lost.at); {
		case age > strandedTime, age > cutOffTime && (!lost.silent || w.Player == ""):
			p.forgetLoss(w)
		case age > cutOffTime && !lost.stranded:
			lost.stranded = true
			p.cutOff[w] = lost
		default:
			continue
		}
		changed = append(changed, w)
	}
	if time.Since(p.began) > strandedTime {
		p.accounted = nil
	}
	settled = !p.settled && time.Since(p.began) > cutOffTime
	p.settled = p.settled || settled
	return changed, settled
}

func (p *Publisher) closeIf(failed func(*feed) bool) (changed []Watcher) {
	maps.DeleteFunc(p.open, func(_ uint64, f *feed) bool {
		if !failed(f) {
			return false
		}
		lost := loss{heard: time.Now(), at: time.Now()}
		if time.Since(f.renewed) > lease {
			lost.heard, lost.silent = f.renewed, true
		}
		for w := range f.watchers {
			p.set(f, w, false)
			p.cutOff[w] = lost
			changed = append(changed, w)
		}
		return true
	})
	return changed
}
