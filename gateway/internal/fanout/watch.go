package fanout

import (
	"context"
	"slices"
	"sync"
	"time"

	"example.com/rookery/gateway/internal/codec"
	"example.com/rookery/internal/actor"
	nodev1 "example.com/rookery/protos/rookery/node/v1"
	pb "example.com/rookery/protos/rookery/v1"
)

// Sink is a client's connection. Its methods do not block, and do not keep their argument.
type Sink interface {
	// Send writes whole messages, after any that are held.
	Send(messages []byte)
	// Hold keeps messages for the next Send, which may be of nothing.
	Hold(messages []byte)
}

// Watcher is one client's set of watches.
type Watcher struct {
	Hub      *Hub
	Sink     Sink
	Encoding codec.Encoding

	mu       sync.Mutex
	watches  []*Watch // few, and a map would be a tenth of a socket's memory
	greeting greeting
}

// Watch joins one Watcher to one stream.
type Watch struct {
	watcher *Watcher
	stream  *stream
	player  string

	stopwatch stopwatch

	// Guarded by stream.mu.
	seen  uint64 // the last number that the client has
	place int    // in stream.watches, from 1; 0 if it is not there
	ended bool
}

// Add makes a watch, in place of any other of that stream. It does not block,
// so that a client's Watch and Unwatch keep their order. The watch is sent
// nothing until Begin.
func (wr *Watcher) Add(stream, player string) (*Watch, error) {
	id, err := actor.ParseID(stream)
	if err != nil {
		return nil, pb.Code_CODE_INVALID.Errorf("that is no stream: %v", err)
	}
	wr.mu.Lock()
	old := wr.find(id)
	if limit := wr.Hub.maxWatches; old == nil && len(wr.watches) >= limit {
		wr.mu.Unlock()
		return nil, pb.Code_CODE_LIMIT_REACHED.Errorf("a socket may watch %d streams; unwatch one first", limit)
	}
	w := &Watch{watcher: wr, player: player}
	if w.stream, err = wr.Hub.acquire(id, player); err == nil {
		wr.forget(old)
		wr.watches = append(wr.watches, w)
	}
	wr.mu.Unlock()
	if err != nil {
		return nil, err
	}
	// Only now, so that the actor never sees the player leave.
	if old != nil {
		old.End()
	}
	return w, nil
}

// Remove ends the watch of a stream, if there is one.
func (wr *Watcher) Remove(stream string) {
	id, _ := actor.ParseID(stream)
	wr.mu.Lock()
	w := wr.find(id)
	wr.mu.Unlock()
	if w != nil {
		w.End()
	}
}

// RemoveAll ends every watch.
func (wr *Watcher) RemoveAll() { wr.removeAll(wr.Hub.release) }

// Lose is RemoveAll for a client whose connection has ended unasked.
func (wr *Watcher) Lose() {
	if wr.Hub.crowd.lose() {
		wr.removeAll(wr.Hub.releaseLater)
	} else {
		wr.RemoveAll()
	}
}

func (wr *Watcher) removeAll(release func(*stream, string)) {
	wr.mu.Lock()
	watches := wr.watches
	wr.watches = nil
	wr.mu.Unlock()
	for _, w := range watches {
		w.end(release)
	}
}

// Piggyback sends a reply in one write with a stream's update, and reports
// false, having sent nothing, unless such an update is about to go.
func (wr *Watcher) Piggyback(stream actor.ID, reply []byte) bool {
	wr.mu.Lock()
	w := wr.find(stream)
	wr.mu.Unlock()
	return w != nil && w.stream.piggyback(wr.Sink, reply)
}

// find needs wr.mu.
func (wr *Watcher) find(id actor.ID) *Watch {
	if at := slices.IndexFunc(wr.watches, func(w *Watch) bool { return w.stream.id == id }); at >= 0 {
		return wr.watches[at]
	}
	return nil
}

// forget needs wr.mu.
func (wr *Watcher) forget(w *Watch) {
	wr.watches = slices.DeleteFunc(wr.watches, func(other *Watch) bool { return other == w })
}

// Begin has the actor admit the caller, and then sends the reply, which encode
// makes, followed by what the client lacks. It waits for the subscription first,
// so that no update falls between the two. After an error the watch must be ended.
func (w *Watch) Begin(ctx context.Context, caller *nodev1.Caller, r *pb.Watch, encode func(*pb.Watching) []byte) error {
	wr, st, asked := w.watcher, w.stream, time.Now()
	select {
	case <-st.subscription.Live():
	case <-ctx.Done():
		return pb.Code_CODE_UNAVAILABLE.Errorf("the shard of %s has no leader that answers", r.Stream)
	}
	epoch, after := wr.Hub.cluster.Epoch(), uint64(0)
	if r.Epoch == epoch {
		after = r.After
	}
	answer, err := st.actors.CatchUp(ctx, st.id, caller, after)
	if err != nil {
		return err
	}
	messages := encode(&pb.Watching{Stream: r.Stream, Epoch: epoch, Seq: answer.Head, HomeUrl: wr.Hub.cluster.HomeURL(st.id)})
	replyLength := len(messages)
	for _, item := range answer.Items {
		messages = wr.Encoding.Append(messages, item.Frame)
	}
	waited := wr.waited(asked)
	st.mu.Lock()
	defer st.mu.Unlock()
	if w.ended {
		wr.Sink.Send(messages[:replyLength])
		return nil
	}
	w.stopwatch.show(lessWait(answer.Stopwatch, waited))
	wr.Sink.Send(messages)
	w.seen = answer.Head
	st.add(w)
	if w.seen < st.head {
		st.Missed()
	}
	return nil
}

// End is safe to call more than once.
func (w *Watch) End() { w.end(w.watcher.Hub.release) }

func (w *Watch) end(release func(*stream, string)) {
	wr, st := w.watcher, w.stream
	st.mu.Lock()
	again := w.ended
	w.ended = true
	st.remove(w)
	st.mu.Unlock()
	if again {
		return
	}
	wr.mu.Lock()
	wr.forget(w)
	wr.mu.Unlock()
	wr.Hub.watches.Dec()
	release(st, w.player)
}
