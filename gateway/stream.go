package gateway

import (
	"context"
	"errors"
	"math"
	"slices"
	"sync"
	"time"

	"google.golang.org/protobuf/proto"

	"example.com/rookery/cluster"
	nodev1 "example.com/rookery/protos/rookery/node/v1"
	rookeryv1 "example.com/rookery/protos/rookery/v1"
)

const (
	// inboxLimit bounds the items that wait for fan-out. Past it they are
	// dropped, and the stream catches up instead.
	inboxLimit   = 1024
	catchUpPause = 100 * time.Millisecond
	// announcePause is how far apart, for each watch, a stream's notices for
	// everyone begin. A write costs some 10 µs, so passing news takes at most a
	// quarter of a core however large the crowd, and 10,000 hear it twice a second.
	announcePause = 40 * time.Microsecond
)

// hub holds one subscription for each stream that any socket here watches.
type hub struct {
	gateway *Gateway

	mu      sync.Mutex
	streams map[cluster.ID]*stream
}

// stream fans one actor's items out to this node's sockets. Each watch is sent
// only the number that it expects next, or a snapshot, so whatever is lost or
// repeated on the way here, no client sees a gap or a duplicate.
type stream struct {
	gateway      *Gateway
	id           cluster.ID
	subscription *cluster.Subscription
	users        int // guarded by hub.mu

	inbox struct {
		sync.Mutex
		items            []*nodev1.Item
		missed, unwanted bool
		running          bool
		// resting holds back notices for everyone, unless other items go with them.
		resting bool
		// boarding is set until a new run has begun, and riders are the sockets
		// that hold a reply for it to send.
		boarding bool
		riders   []*socket
	}

	mu      sync.Mutex
	head    uint64 // the highest number heard of
	watches []*watch
}

// attended reports whether a kind of actor cares which players are watching.
func attended(kind string) bool { return kind == tableKind || kind == nodev1.SeekerKind }

func (h *hub) enter(id cluster.ID, player string) (*stream, error) {
	h.mu.Lock()
	defer h.mu.Unlock()
	st := h.streams[id]
	if st == nil {
		st = &stream{gateway: h.gateway, id: id}
		var err error
		if st.subscription, err = h.gateway.node.Subscribe(id, st); err != nil {
			return nil, err
		}
		h.streams[id] = st
	}
	st.users++
	if attended(id.Kind) {
		st.subscription.Enter(player)
	}
	h.gateway.metrics.watches.Inc()
	return st, nil
}

func (h *hub) leave(st *stream, player string) {
	h.mu.Lock()
	defer h.mu.Unlock()
	h.gateway.metrics.watches.Dec()
	if attended(st.id.Kind) {
		st.subscription.Leave(player)
	}
	if st.users--; st.users == 0 {
		delete(h.streams, st.id)
		st.subscription.Close()
		st.post(func() { st.inbox.unwanted = true })
	}
}

// Hear implements cluster.Listener.
func (st *stream) Hear(items []*nodev1.Item) {
	st.post(func() {
		if len(st.inbox.items) < inboxLimit {
			st.inbox.items = append(st.inbox.items, items...)
		} else {
			st.inbox.missed = true
		}
	})
}

// Missed implements cluster.Listener.
func (st *stream) Missed() { st.post(func() { st.inbox.missed = true }) }

// Lost implements cluster.Listener.
func (st *stream) Lost() {
	why := rookeryv1.Code_CODE_UNAVAILABLE.Errorf("this node has lost touch with %s; watch it again, from another node if you can", st.id)
	st.post(func() { st.inbox.items = append(st.inbox.items, st.ending(why)) })
}

func (st *stream) ending(why *rookeryv1.Error) *nodev1.Item {
	notice := &rookeryv1.Notice{Stream: st.id.String(), Body: &rookeryv1.Notice_Ended{Ended: why}}
	frame, _ := proto.Marshal(&rookeryv1.Frame{Body: &rookeryv1.Frame_Notice{Notice: notice}})
	return &nodev1.Item{Frame: frame, Last: true}
}

// post changes the inbox, and sees that a goroutine is emptying it.
func (st *stream) post(change func()) {
	st.inbox.Lock()
	defer st.inbox.Unlock()
	if change(); !st.inbox.running && !st.inbox.unwanted {
		st.inbox.running, st.inbox.boarding = true, true
		st.gateway.scheduler.Go(st.run)
	}
}

// carry takes a reply along with the items, unless it might have to wait for them.
func (st *stream) carry(s *socket, reply []byte) bool {
	st.inbox.Lock()
	defer st.inbox.Unlock()
	if st.inbox.boarding {
		s.conn.Hold(reply)
		st.inbox.riders = append(st.inbox.riders, s)
	}
	return st.inbox.boarding
}

func (st *stream) run() {
	for {
		in := &st.inbox
		in.Lock()
		items, missed, riders := st.takeItems(), in.missed, in.riders
		in.missed, in.boarding, in.riders = false, false, nil
		in.running = (len(items) > 0 || missed) && !in.unwanted && st.gateway.ctx.Err() == nil
		running := in.running
		in.Unlock()
		if running && slices.ContainsFunc(items, announced) {
			st.rest()
		}
		behind := running && st.fanOut(items)
		for _, s := range riders {
			s.write(nil)
		}
		if !running {
			return
		}
		if behind || missed {
			st.catchUp()
		}
	}
}

// takeItems empties the inbox, whose lock it needs, of what is to be sent now.
func (st *stream) takeItems() (items []*nodev1.Item) {
	in := &st.inbox
	if in.items = dropOutdated(in.items); in.resting && len(in.items) == 1 && announced(in.items[0]) {
		return nil
	}
	items, in.items = in.items, nil
	return items
}

func (st *stream) rest() {
	st.mu.Lock()
	pause := time.Duration(len(st.watches)) * announcePause
	st.mu.Unlock()
	st.inbox.Lock()
	defer st.inbox.Unlock()
	if !st.inbox.resting {
		st.inbox.resting = true
		time.AfterFunc(pause, func() { st.post(func() { st.inbox.resting = false }) })
	}
}

func announced(item *nodev1.Item) bool { return item.Seq == 0 && item.To == "" && !item.Last }

// dropOutdated keeps only the newest of the notices that are for everyone.
func dropOutdated(items []*nodev1.Item) []*nodev1.Item {
	for _, newest := range slices.Backward(items) {
		if announced(newest) {
			return slices.DeleteFunc(items, func(item *nodev1.Item) bool { return item != newest && announced(item) })
		}
	}
	return items
}

// catchUp asks the actor for all that the slowest watch lacks.
func (st *stream) catchUp() {
	st.mu.Lock()
	after := uint64(math.MaxUint64) // with no watch yet, only the head matters
	for _, w := range st.watches {
		after = min(after, w.seen)
	}
	st.mu.Unlock()
	ctx, cancel := context.WithTimeout(st.gateway.ctx, patience)
	defer cancel()
	answer, err := st.gateway.ask(ctx, st.id, &nodev1.Call{Body: &nodev1.Call_CatchUp{CatchUp: &nodev1.CatchUp{After: after}}})
	why, _ := errors.AsType[*rookeryv1.Error](err)
	switch {
	case why.GetRetry():
		time.Sleep(catchUpPause)
		st.Missed()
	case why != nil:
		st.fanOut([]*nodev1.Item{st.ending(why)})
	default:
		st.mu.Lock()
		st.head = answer.Head
		st.mu.Unlock()
		if st.fanOut(answer.Items) {
			st.Missed()
		}
	}
}
