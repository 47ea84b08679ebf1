package gateway

import (
	"slices"

	"google.golang.org/protobuf/proto"

	"example.com/rookery/cluster"
	nodev1 "example.com/rookery/protos/rookery/node/v1"
	rookeryv1 "example.com/rookery/protos/rookery/v1"
)

// watch is one socket's subscription to one stream.
type watch struct {
	socket *socket
	stream *stream
	player string

	// Guarded by stream.mu.
	seen  uint64 // the last number that the client has
	place int    // in stream.watches, from 1; 0 if it is not there
	ended bool
}

// watch takes the subscription's place at once, so that Watch and Unwatch
// keep their order, and asks the actor off the reader's goroutine.
func (s *socket) watch(request uint64, r *rookeryv1.Watch) {
	door := s.gateway.door
	if !door.enter(following, s.address) {
		s.finish(request, errBusy)
		return
	}
	w, err := s.enlist(r.Stream)
	if err != nil {
		door.leave(following, s.address)
		s.finish(request, err)
		return
	}
	go func() {
		defer door.leave(following, s.address)
		if _, err := s.run(request, func(c *call) (proto.Message, error) { return nil, w.begin(c, r) }); err != nil {
			w.end()
			s.finish(request, err)
		}
	}()
}

func (s *socket) enlist(name string) (*watch, error) {
	id, err := cluster.ParseID(name)
	if err != nil {
		return nil, rookeryv1.Code_CODE_INVALID.Errorf("that is no stream: %v", err)
	}
	s.mu.Lock()
	old := s.watchOf(id)
	if limit := s.gateway.config.MaxWatches; old == nil && len(s.watches) >= limit {
		s.mu.Unlock()
		return nil, rookeryv1.Code_CODE_LIMIT_REACHED.Errorf("a socket may watch %d streams; unwatch one first", limit)
	}
	w := &watch{socket: s, player: s.session.Load().player}
	if w.stream, err = s.gateway.hub.enter(id, w.player); err == nil {
		s.forget(old)
		s.watches = append(s.watches, w)
	}
	s.mu.Unlock()
	if err != nil {
		return nil, err
	}
	// Only now, so that the player is never seen to leave.
	if old != nil {
		old.end()
	}
	return w, nil
}

// begin has the actor admit the player, and then sends the reply and what the
// client lacks. The stream is live first, so nothing falls between the two.
func (w *watch) begin(c *call, r *rookeryv1.Watch) error {
	s, st := w.socket, w.stream
	select {
	case <-st.subscription.Live():
	case <-c.ctx.Done():
		return rookeryv1.Code_CODE_UNAVAILABLE.Errorf("the shard of %s has no leader that answers", r.Stream)
	}
	epoch, catchUp := s.gateway.node.Epoch(), &nodev1.CatchUp{}
	if r.Epoch == epoch {
		catchUp.After = r.After
	}
	answer, err := s.gateway.ask(c.ctx, st.id, &nodev1.Call{Caller: c.caller, Body: &nodev1.Call_CatchUp{CatchUp: catchUp}})
	if err != nil {
		return err
	}
	frames := s.replyFrame(c.caller.Request, &rookeryv1.Watching{Stream: r.Stream, Epoch: epoch, Seq: answer.Head}, nil)
	replyLength := len(frames)
	for _, item := range answer.Items {
		frames = append(frames, reframe(item.Frame, s.json)...)
	}
	s.inFlight.Add(-1)
	st.mu.Lock()
	defer st.mu.Unlock()
	if w.ended {
		s.write(frames[:replyLength])
		return nil
	}
	s.write(frames)
	w.seen = answer.Head
	st.add(w)
	if w.seen < st.head {
		st.Missed()
	}
	return nil
}

// end is safe to call more than once.
func (w *watch) end() {
	st, s := w.stream, w.socket
	st.mu.Lock()
	again := w.ended
	w.ended = true
	st.remove(w)
	st.mu.Unlock()
	if again {
		return
	}
	s.mu.Lock()
	s.forget(w)
	s.mu.Unlock()
	s.gateway.hub.leave(st, w.player)
}

func (s *socket) unwatch(name string) {
	id, _ := cluster.ParseID(name)
	s.mu.Lock()
	w := s.watchOf(id)
	s.mu.Unlock()
	if w != nil {
		w.end()
	}
}

func (s *socket) unwatchAll() {
	s.mu.Lock()
	watches := s.watches
	s.watches = nil
	s.mu.Unlock()
	for _, w := range watches {
		w.end()
	}
}

// watchOf needs s.mu.
func (s *socket) watchOf(id cluster.ID) *watch {
	if at := slices.IndexFunc(s.watches, func(w *watch) bool { return w.stream.id == id }); at >= 0 {
		return s.watches[at]
	}
	return nil
}

// forget needs s.mu.
func (s *socket) forget(w *watch) {
	s.watches = slices.DeleteFunc(s.watches, func(other *watch) bool { return other == w })
}
