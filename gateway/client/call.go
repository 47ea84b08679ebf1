package client

import (
	"context"
	"fmt"
	"slices"
	"time"

	"google.golang.org/protobuf/proto"

	"example.com/rookery/protos/oneof"
	rookeryv1 "example.com/rookery/protos/rookery/v1"
)

const (
	// maxInFlight leaves one of a socket's 16 places for the heartbeat.
	maxInFlight = 15
	// maxRequest is the server's limit. It would close the socket on a larger
	// request, which the client would then send again for ever.
	maxRequest = 16 << 10
)

// request is a call that has had no final answer.
type request struct {
	envelope *rookeryv1.Request // numbered when it is first sent
	data     []byte
	// stream is set on Watch and Unwatch, which must not overtake each other.
	stream string
	// done takes the final answer, under the client's lock.
	done func(*rookeryv1.Reply)

	inFlight   bool
	backingOff bool // pausing before a retry
	abandoned  bool // it keeps its place in flight, but is not sent again
	retries    int
	refusal    *rookeryv1.Error // the last one that said to retry
}

// Call makes a request and waits for its answer. The call is any message that
// rookeryv1.Request can hold, other than Hello, Watch and Unwatch. The reply
// is stored in result, which may be nil to ignore it.
//
// The request takes effect once, however often it has to be sent. A refusal is
// a *rookeryv1.Error, and means that nothing changed. If ctx or the client ends
// first, the outcome is unknown. Concurrent calls are not ordered.
func (c *Client) Call(ctx context.Context, call, result proto.Message) error {
	switch call.(type) {
	case nil, *rookeryv1.Hello, *rookeryv1.Watch, *rookeryv1.Unwatch:
		return fmt.Errorf("client: Call cannot send a %T", call)
	}
	if err := ctx.Err(); err != nil {
		return err
	}
	replies := make(chan *rookeryv1.Reply, 1)
	r := &request{envelope: new(rookeryv1.Request), done: func(reply *rookeryv1.Reply) { replies <- reply }}
	if err := oneof.Set(r.envelope, call); err != nil {
		return fmt.Errorf("client: %w", err)
	}
	c.mu.Lock()
	c.requests = append(c.requests, r)
	c.flushAndUnlock()

	select {
	case reply := <-replies:
		return unpack(reply, result)
	case <-ctx.Done():
		return c.giveUp(r, ctx.Err())
	case <-c.life.Done():
		return c.giveUp(r, context.Cause(c.life))
	}
}

func unpack(reply *rookeryv1.Reply, result proto.Message) error {
	if refusal := reply.GetError(); refusal != nil {
		return refusal
	}
	if result == nil {
		return nil
	}
	body := oneof.Get(reply)
	if body == nil || body.ProtoReflect().Descriptor() != result.ProtoReflect().Descriptor() {
		return fmt.Errorf("client: the call succeeded, but its result is %T and not %T", body, result)
	}
	proto.Reset(result)
	proto.Merge(result, body)
	return nil
}

func (c *Client) giveUp(r *request, why error) error {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.abandon(r)
	if r.refusal != nil {
		// As text only: an Error in the chain would say that nothing changed.
		return fmt.Errorf("%w; the last answer: %s", why, r.refusal.Error())
	}
	return why
}

func (c *Client) abandon(r *request) {
	if r.abandoned = true; !r.inFlight {
		c.forget(r)
	}
}

func (c *Client) forget(r *request) {
	c.requests = slices.DeleteFunc(c.requests, func(other *request) bool { return other == r })
}

// requeue takes back the requests that were on a lost socket.
func (c *Client) requeue() {
	c.requests = slices.DeleteFunc(c.requests, func(r *request) bool { return r.abandoned })
	for _, r := range c.requests {
		r.inFlight = false
	}
}

func (c *Client) nextID() uint64 {
	c.lastID++
	return c.lastID
}

// flushAndUnlock sends the requests for which there is room. It lets go of the
// lock first, since a write may block.
func (c *Client) flushAndUnlock() {
	l := c.link
	var frames [][]byte
	if l != nil {
		frames = c.takeSendable()
	}
	c.mu.Unlock()
	for _, data := range frames {
		l.write(data)
	}
}

func (c *Client) takeSendable() (frames [][]byte) {
	free := maxInFlight
	for _, r := range c.requests {
		if r.inFlight {
			free--
		}
	}
	for i := 0; i < len(c.requests) && free > 0; i++ {
		r := c.requests[i]
		sameStream := func(earlier *request) bool { return earlier.stream == r.stream }
		if r.inFlight || r.backingOff || r.stream != "" && slices.ContainsFunc(c.requests[:i], sameStream) {
			continue
		}
		if refusal := c.encode(r); refusal != nil {
			c.forget(r)
			r.done(&rookeryv1.Reply{Result: &rookeryv1.Reply_Error{Error: refusal}})
			i--
			continue
		}
		r.inFlight = true
		free--
		frames = append(frames, r.data)
	}
	return frames
}

func (c *Client) encode(r *request) *rookeryv1.Error {
	if r.data != nil {
		return nil
	}
	r.envelope.Id = c.nextID()
	data, err := c.options.encoding().marshal(r.envelope)
	if err != nil {
		return rookeryv1.Code_CODE_INVALID.Errorf("%v", err)
	}
	if len(data) > maxRequest {
		return rookeryv1.Code_CODE_TOO_LARGE.Errorf("the request has %d bytes, and the limit is %d", len(data), maxRequest)
	}
	r.data = data
	return nil
}

// answer settles the request that a reply names, or has it sent again.
func (c *Client) answer(l *link, reply *rookeryv1.Reply) {
	c.mu.Lock()
	defer c.flushAndUnlock()
	c.learn(l.url, reply.GetPong().GetUrls())
	at := slices.IndexFunc(c.requests, func(r *request) bool { return r.inFlight && r.envelope.Id == reply.Id })
	if at < 0 {
		return
	}
	r := c.requests[at]
	r.inFlight = false
	switch refusal := reply.GetError(); {
	case r.abandoned:
		c.forget(r)
	case refusal.GetRetry():
		c.retryLater(r, refusal)
		c.leaveIfUnavailable(refusal)
	default:
		c.forget(r)
		r.done(reply)
	}
}

// retryLater holds a request back for a while.
func (c *Client) retryLater(r *request, why *rookeryv1.Error) {
	r.backingOff, r.refusal = true, why
	r.retries++
	time.AfterFunc(backoff(r.retries), func() {
		c.mu.Lock()
		r.backingOff = false
		c.flushAndUnlock()
	})
}

// leaveIfUnavailable leaves a node that cannot reach a shard, as it may be the one that
// is cut off. It needs c.mu.
func (c *Client) leaveIfUnavailable(why *rookeryv1.Error) {
	if l := c.link; why.Code == rookeryv1.Code_CODE_UNAVAILABLE && l != nil && l.steady() && c.nodes.several() {
		go l.close()
	}
}

// ping provokes a frame. Any frame will do, so nothing waits for its reply.
func (c *Client) ping(l *link) {
	c.mu.Lock()
	id := c.nextID()
	c.mu.Unlock()
	if data, err := l.encoding.marshal(&rookeryv1.Request{Id: id, Call: &rookeryv1.Request_Ping{Ping: &rookeryv1.Ping{}}}); err == nil {
		l.write(data)
	}
}
