package client

import (
	"context"
	"errors"
	"fmt"
	"time"

	"google.golang.org/protobuf/proto"

	"example.com/rookery/protos/oneof"
	rookeryv1 "example.com/rookery/protos/rookery/v1"
)

// maxUnread bounds the events that wait for Next.
const maxUnread = 256

// ErrGap ends a stream on which the server skipped or repeated an update.
var ErrGap = errors.New("client: an update came out of order")

// Event is an update or a notice.
type Event struct {
	// Body is a message that rookeryv1.Update or rookeryv1.Notice can hold, or
	// nil for one that is newer than this package.
	Body proto.Message
	// Notice marks passing or private news, which has no Seq or Time.
	Notice bool
	// Snapshot marks a Body that is the whole state, and replaces all before it.
	Snapshot bool
	// Seq is one more than the last update's, unless this is a snapshot.
	Seq uint64
	// Time is the server's wall clock, from which times left count down.
	Time time.Time
}

// Stream is a subscription. Its first update is a snapshot, and another may
// come at any time: after a long outage, say, or to a reader who fell behind.
type Stream struct {
	client *Client
	name   string
	wake   chan struct{}

	// The rest is under the client's lock.
	asking   *request // the Watch that has no answer yet
	admitted bool
	overrun  bool // unread was full, so the stream resumes once it is empty
	epoch    string
	seq      uint64
	based    bool // a snapshot has come in this epoch
	unread   []Event
	err      error
}

// Watch subscribes to a stream, such as "table/" and a table's id. A client
// can watch each stream once at a time. Once it has returned, ctx has no effect.
func (c *Client) Watch(ctx context.Context, stream string) (*Stream, error) {
	s := &Stream{client: c, name: stream, wake: make(chan struct{}, 1)}
	c.mu.Lock()
	if c.streams[stream] != nil {
		c.mu.Unlock()
		return nil, fmt.Errorf("client: already watching %s", stream)
	}
	c.streams[stream] = s
	s.resume()
	c.flushAndUnlock()

	if err := s.await(ctx, func() bool { return s.admitted }); err != nil {
		s.Close()
		return nil, err
	}
	return s, nil
}

// Next waits for the next event; one goroutine at a time may call it. If ctx
// ends, the stream goes on. Any other error is final: ErrClosed, ErrGap, or the
// *rookeryv1.Error with which the server ended the stream or the session.
func (s *Stream) Next(ctx context.Context) (Event, error) {
	var event Event
	err := s.await(ctx, func() bool {
		if len(s.unread) == 0 {
			return false
		}
		event, s.unread[0], s.unread = s.unread[0], Event{}, s.unread[1:]
		if len(s.unread) == 0 && s.overrun {
			s.overrun = false
			s.resume()
		}
		return true
	})
	return event, err
}

// Close ends the subscription.
func (s *Stream) Close() {
	s.client.mu.Lock()
	s.unread = nil
	s.unwatch(ErrClosed)
	s.client.flushAndUnlock()
}

// await calls ready under the client's lock, until it returns true.
func (s *Stream) await(ctx context.Context, ready func() bool) error {
	c := s.client
	for {
		c.mu.Lock()
		ok, err := ready(), s.err
		c.flushAndUnlock()
		if ok {
			return nil
		}
		if err != nil {
			return err
		}
		select {
		case <-s.wake:
		case <-ctx.Done():
			return ctx.Err()
		case <-c.life.Done():
			return context.Cause(c.life)
		}
	}
}

func (s *Stream) signal() {
	select {
	case s.wake <- struct{}{}:
	default:
	}
}

// resume asks for all that follows the last update. Until the answer comes,
// frames are ignored, so that number stays the last.
func (s *Stream) resume() {
	if s.asking != nil || s.err != nil {
		return
	}
	watch := &rookeryv1.Watch{Stream: s.name}
	if s.based {
		watch.Epoch, watch.After = s.epoch, s.seq
	}
	s.asking = &request{
		envelope: &rookeryv1.Request{Call: &rookeryv1.Request_Watch{Watch: watch}},
		stream:   s.name,
		done:     s.answered,
	}
	s.client.requests = append(s.client.requests, s.asking)
}

func (s *Stream) answered(reply *rookeryv1.Reply) {
	s.asking = nil
	if refusal := reply.GetError(); refusal != nil {
		s.finish(refusal)
		return
	}
	if epoch := reply.GetWatching().GetEpoch(); epoch != s.epoch {
		s.epoch, s.seq, s.based = epoch, 0, false
	}
	s.admitted = true
	s.signal()
}

// finish ends the stream, after the events that are still unread.
func (s *Stream) finish(why error) {
	s.err = why
	delete(s.client.streams, s.name)
	s.signal()
}

// unwatch finishes a stream that the server may still be sending.
func (s *Stream) unwatch(why error) {
	if s.err != nil {
		return
	}
	s.finish(why)
	if s.asking != nil {
		s.client.abandon(s.asking)
	}
	s.client.requests = append(s.client.requests, &request{
		envelope: &rookeryv1.Request{Call: &rookeryv1.Request_Unwatch{Unwatch: &rookeryv1.Unwatch{Stream: s.name}}},
		stream:   s.name,
		done:     func(*rookeryv1.Reply) {},
	})
}

// deliver hands an update or a notice to its stream.
func (c *Client) deliver(frame *rookeryv1.Frame) {
	update, notice := frame.GetUpdate(), frame.GetNotice()
	c.mu.Lock()
	defer c.flushAndUnlock()
	s := c.streams[update.GetStream()+notice.GetStream()]
	switch {
	case s == nil || s.asking != nil || s.overrun:
	case len(s.unread) == maxUnread:
		s.overrun = true
	case update != nil:
		s.update(update)
	case notice != nil:
		s.notice(notice)
	}
}

func (s *Stream) update(u *rookeryv1.Update) {
	if follows := u.Snapshot && u.Seq >= s.seq || s.based && u.Seq == s.seq+1; !follows {
		s.unwatch(fmt.Errorf("%w: %s sent number %d after %d", ErrGap, s.name, u.Seq, s.seq))
		return
	}
	s.seq, s.based = u.Seq, true
	s.unread = append(s.unread, Event{Body: oneof.Get(u), Snapshot: u.Snapshot, Seq: u.Seq, Time: time.UnixMilli(u.TimeMs)})
	s.signal()
}

func (s *Stream) notice(n *rookeryv1.Notice) {
	switch why := n.GetEnded(); {
	case why == nil:
		s.unread = append(s.unread, Event{Body: oneof.Get(n), Notice: true})
		s.signal()
	case why.Retry:
		s.resume()
		s.client.retryLater(s.asking, why)
		s.client.leaveIfUnavailable(why)
	default:
		s.finish(why)
	}
}
