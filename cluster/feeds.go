package cluster

import (
	"slices"
	"sync"
	"time"

	"example.com/rookery/cluster/internal/peer"
	nodev1 "example.com/rookery/protos/rookery/node/v1"
)

const (
	// feedLease is how long a feed lasts without being renewed.
	feedLease = 3 * renewEvery
	// cutOffTime is how long players count as CutOff rather than Absent.
	cutOffTime = 5 * time.Second
)

// feeds is a leader's side of subscriptions. A feed is all that one node
// watches on this shard: so an update is one message to each node, and keeping
// it alive costs the same for one stream as for thousands.
type feeds struct {
	shard *shard

	mu       sync.Mutex
	open     map[uint64]*feed
	byStream map[ID][]*feed
	cutOff   map[watcher]loss
	began    time.Time
	// settled is set once the gateways have had time to find this leader.
	settled bool
}

type feed struct {
	id       uint64
	address  string
	step     uint64
	pushes   uint64
	renewed  time.Time
	watchers map[watcher]struct{}
}

// watcher is a player on a stream, or with no player the node itself.
type watcher struct {
	stream ID
	player string
}

// loss is when a watcher's gateway was given up, and how long it had been silent by then.
type loss struct {
	at      time.Time
	silence time.Duration
}

func newFeeds(s *shard) *feeds {
	return &feeds{shard: s, open: map[uint64]*feed{}, byStream: map[ID][]*feed{}, cutOff: map[watcher]loss{}, began: time.Now()}
}

func (fs *feeds) sync(request *peer.Request, sync *peer.Sync) {
	var changed []watcher
	defer func() { fs.tell(changed) }()
	fs.mu.Lock()
	defer fs.mu.Unlock()
	f := fs.open[sync.Feed]
	if f == nil && sync.Step == 1 {
		f = &feed{id: sync.Feed, address: request.From, watchers: map[watcher]struct{}{}}
		fs.open[f.id] = f
	}
	synced := &peer.Synced{}
	if f != nil {
		if sync.Step == f.step+1 {
			f.step++
			for _, change := range sync.Changes {
				w := watcher{ID{Kind: change.Kind, Name: change.Name}, change.Player}
				switch {
				case !fs.set(f, w, change.Watching):
				case sync.Leaving && !change.Watching:
					fs.cutOff[w] = loss{at: time.Now()}
					changed = append(changed, w)
				case w.player != "":
					delete(fs.cutOff, w)
					changed = append(changed, w)
				}
			}
		}
		f.renewed = time.Now()
		synced.Open, synced.Pushes = sync.Step <= f.step, f.pushes
	}
	// Under the lock, so that it keeps its place among the pushes.
	fs.shard.node.reply(request, &peer.Reply{Body: &peer.Reply_Synced{Synced: synced}})
}

// set reports whether it changed anything.
func (fs *feeds) set(f *feed, w watcher, watching bool) bool {
	if _, was := f.watchers[w]; was == watching {
		return false
	}
	if watching {
		f.watchers[w] = struct{}{}
	} else {
		delete(f.watchers, w)
	}
	switch {
	case w.player != "":
	case watching:
		fs.byStream[w.stream] = append(fs.byStream[w.stream], f)
	case len(fs.byStream[w.stream]) == 1:
		delete(fs.byStream, w.stream)
	default:
		fs.byStream[w.stream] = slices.DeleteFunc(fs.byStream[w.stream], func(other *feed) bool { return other == f })
	}
	return true
}

func (fs *feeds) publish(id ID, items []*nodev1.Item) {
	r := fs.shard.node.remoting
	fs.mu.Lock()
	defer fs.mu.Unlock()
	for _, f := range fs.byStream[id] {
		f.pushes++
		push := &peer.Push{Group: uint32(fs.shard.group), Feed: f.id, Number: f.pushes, Kind: id.Kind, Name: id.Name, Items: items}
		r.send(r.doorAt(f.address), &peer.Envelope{Body: &peer.Envelope_Push{Push: push}})
	}
}

func (fs *feeds) presence(id ID, player string) Presence {
	fs.mu.Lock()
	defer fs.mu.Unlock()
	w := watcher{id, player}
	for _, f := range fs.byStream[id] {
		if _, ok := f.watchers[w]; ok {
			return Present
		}
	}
	if _, ok := fs.cutOff[w]; ok || !fs.settled {
		return CutOff
	}
	return Absent
}

func (fs *feeds) silence(id ID, player string) time.Duration {
	fs.mu.Lock()
	defer fs.mu.Unlock()
	return fs.cutOff[watcher{id, player}].silence
}

func (fs *feeds) lostLately(id ID) bool {
	fs.mu.Lock()
	defer fs.mu.Unlock()
	_, lost := fs.cutOff[watcher{stream: id}]
	return lost
}

// lose closes the feeds of a gateway that has failed.
func (fs *feeds) lose(failed func(*feed) bool) {
	var changed []watcher
	defer func() { fs.tell(changed) }()
	fs.mu.Lock()
	defer fs.mu.Unlock()
	for _, f := range fs.open {
		if !failed(f) {
			continue
		}
		delete(fs.open, f.id)
		lost := loss{at: time.Now()}
		if silence := time.Since(f.renewed); silence > feedLease {
			lost.silence = silence
		}
		for w := range f.watchers {
			fs.set(f, w, false)
			fs.cutOff[w] = lost
			changed = append(changed, w)
		}
	}
}

// expire ends the leases, and the spells of CutOff, whose time is up.
func (fs *feeds) expire() {
	fs.lose(func(f *feed) bool { return time.Since(f.renewed) > feedLease })
	var changed []watcher
	fs.mu.Lock()
	for w, lost := range fs.cutOff {
		if time.Since(lost.at) > cutOffTime {
			delete(fs.cutOff, w)
			changed = append(changed, w)
		}
	}
	settling := !fs.settled && time.Since(fs.began) > cutOffTime
	fs.settled = fs.settled || settling
	fs.mu.Unlock()
	if fs.tell(changed); settling {
		fs.shard.nudgeAll()
	}
}

// tell gives a turn to the actors whose players or gateways have come or gone.
func (fs *feeds) tell(changed []watcher) {
	for _, w := range changed {
		if w.player == "" {
			fs.shard.nudge(w.stream)
		} else {
			fs.shard.deliver(w.stream, delivery{})
		}
	}
}
