package fanout

import (
	"context"
	"errors"
	"math"
	"slices"
	"sync"
	"sync/atomic"
	"time"

	"google.golang.org/protobuf/proto"

	"example.com/rookery/gateway/internal/rpc"
	"example.com/rookery/internal/actor"
	"example.com/rookery/internal/clock"
	nodev1 "example.com/rookery/protos/rookery/node/v1"
	pb "example.com/rookery/protos/rookery/v1"
)

const (
	// inboxLimit bounds the items that wait for fan-out. Past it they are
	// dropped, and the stream catches up instead.
	inboxLimit   = 1024
	catchUpPause = 100 * time.Millisecond
	// inlineWatches is the most that are written to from the run queue, which more would hold up.
	inlineWatches = 32
	// announceGap is how far apart, for each watch, a stream's announcements
	// begin. A write costs some 10 µs, so announcements take at most a quarter
	// of a core however large the crowd, and 10,000 hear them twice a second.
	announceGap = 40 * time.Microsecond
)

// stream fans one actor's items out to this node's watches. Each watch is sent
// only the number that it expects next, or a snapshot, so whatever is lost or
// repeated on the way here, no client sees a gap or a duplicate.
type stream struct {
	*env
	id           actor.ID
	subscription Subscription
	references   int // guarded by Hub.mu

	inbox struct {
		sync.Mutex
		items          []*nodev1.Item
		missed, closed bool
		// running is set while a goroutine empties the inbox, and starting until
		// that has taken its first items.
		running, starting bool
		// throttle holds back announcements while it runs, unless other items go with them.
		throttle *time.Timer
		// holding are the sinks that hold a reply to go out with the first items.
		holding []Sink
	}

	mu      sync.Mutex
	head    uint64 // the highest number heard of
	watches []*Watch
	size    atomic.Int32 // of watches, for those who cannot wait for mu
}

func (st *stream) Hear(items []*nodev1.Item) {
	st.post(func() {
		if len(st.inbox.items) < inboxLimit {
			st.inbox.items = append(st.inbox.items, items...)
		} else {
			st.inbox.missed = true
		}
	})
}

func (st *stream) Missed() { st.post(func() { st.inbox.missed = true }) }

func (st *stream) Lost() {
	why := pb.Code_CODE_UNAVAILABLE.Errorf("this node has lost touch with %s; watch it again, from another node if you can", st.id)
	st.post(func() { st.inbox.items = append(st.inbox.items, st.ending(why)) })
}

func (st *stream) close() {
	st.post(func() {
		if st.inbox.closed = true; st.inbox.throttle != nil {
			st.inbox.throttle.Stop()
		}
	})
}

func (st *stream) ending(why *pb.Error) *nodev1.Item {
	notice := &pb.Notice{Stream: st.id.String(), Body: &pb.Notice_Ended{Ended: why}}
	frame, _ := proto.Marshal(&pb.Frame{Body: &pb.Frame_Notice{Notice: notice}})
	return &nodev1.Item{Frame: frame, Last: true}
}

// post changes the inbox, and sees that a goroutine is emptying it.
func (st *stream) post(change func()) {
	st.inbox.Lock()
	defer st.inbox.Unlock()
	if change(); !st.inbox.running && !st.inbox.closed {
		st.inbox.running, st.inbox.starting = true, true
		if st.size.Load() <= inlineWatches {
			st.scheduler.Actors.Queue(st.run)
		} else {
			st.scheduler.Go(st.run)
		}
	}
}

// piggyback has a reply go out in one write with items that are about to be
// sent. It reports false if the reply might have to wait for them.
func (st *stream) piggyback(to Sink, reply []byte) bool {
	st.inbox.Lock()
	defer st.inbox.Unlock()
	if st.inbox.starting {
		to.Hold(reply)
		st.inbox.holding = append(st.inbox.holding, to)
	}
	return st.inbox.starting
}

func (st *stream) run() {
	for {
		in := &st.inbox
		in.Lock()
		items, missed, holding := st.takeItems(), in.missed, in.holding
		in.missed, in.starting, in.holding = false, false, nil
		in.running = (len(items) > 0 || missed) && !in.closed && st.ctx.Err() == nil
		running := in.running
		in.Unlock()
		if running && slices.ContainsFunc(items, isAnnouncement) {
			st.throttle()
		}
		behind := running && st.fanOut(items)
		for _, sink := range holding {
			sink.Send(nil) // in case none of the items was for it
		}
		if !running {
			return
		}
		if behind || missed {
			st.scheduler.Go(func() { // It waits for the actor.
				st.catchUp()
				st.run()
			})
			return
		}
	}
}

// takeItems empties the inbox, whose lock it needs, of what is to be sent now.
func (st *stream) takeItems() (items []*nodev1.Item) {
	in := &st.inbox
	if in.items = dropOutdated(in.items); in.throttle != nil && len(in.items) == 1 && isAnnouncement(in.items[0]) {
		return nil
	}
	items, in.items = in.items, nil
	return items
}

// throttle holds back the next announcement, for longer in a larger crowd.
func (st *stream) throttle() {
	pause := time.Duration(st.size.Load()) * announceGap
	in := &st.inbox
	in.Lock()
	defer in.Unlock()
	if in.throttle == nil && !in.closed {
		in.throttle = time.AfterFunc(pause, func() { st.post(func() { in.throttle = nil }) })
	}
}

// isAnnouncement reports whether an item is a notice for everyone.
func isAnnouncement(item *nodev1.Item) bool { return item.Seq == 0 && item.To == "" && !item.Last }

// dropOutdated keeps only the newest announcement.
func dropOutdated(items []*nodev1.Item) []*nodev1.Item {
	for _, newest := range slices.Backward(items) {
		if isAnnouncement(newest) {
			return slices.DeleteFunc(items, func(item *nodev1.Item) bool { return item != newest && isAnnouncement(item) })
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
	ctx, cancel := context.WithTimeout(st.ctx, rpc.Timeout)
	defer cancel()
	answer, err := st.actors.CatchUp(ctx, st.id, nil, after)
	why, _ := errors.AsType[*pb.Error](err)
	switch {
	case why.GetRetry():
		clock.Sleep(st.ctx, catchUpPause)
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
