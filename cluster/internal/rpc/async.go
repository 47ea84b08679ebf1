package rpc

import (
	"context"
	"time"

	"example.com/rookery/cluster/internal/peer"
	"example.com/rookery/internal/actor"
	"example.com/rookery/persistence"
	nodev1 "example.com/rookery/protos/rookery/node/v1"
)

// sweepEvery is how often calls that are still unanswered get a goroutine. Each does at its second sweep.
const sweepEvery = 50 * time.Millisecond

// asyncCall is a call that a known leader has, and for which no goroutine waits.
type asyncCall struct {
	ctx      context.Context
	envelope *peer.Envelope
	leader   string
	done     func(*peer.Reply, error)
	swept    bool
}

// AskActorAsync is AskActor that does not wait. It calls done once, perhaps before
// it returns and perhaps on the transport's goroutine, so done must not block.
// Nearly every call is answered at the first try, and needs no goroutine or timer.
func (e *Endpoint) AskActorAsync(ctx context.Context, to actor.ID, call *nodev1.Call, cut uint64, done func(*peer.Reply, error)) {
	g, err := e.GroupOf(to)
	if err != nil {
		done(nil, err)
		return
	}
	leader, sure := e.Leaders.address(g)
	if leader == "" || !sure {
		go func() { done(e.AskActor(ctx, to, call, cut)) }()
		return
	}
	request := askOf(to, call, cut)
	request.Group = uint32(g)
	e.mu.Lock()
	envelope := e.number(request)
	e.async[request.Id] = &asyncCall{ctx: ctx, envelope: envelope, leader: leader, done: done}
	if !e.sweeping {
		e.sweeping = true
		time.AfterFunc(sweepEvery, e.sweep)
	}
	e.mu.Unlock()
	e.transport.Send(leader, envelope)
}

func (e *Endpoint) sweep() {
	e.mu.Lock()
	defer e.mu.Unlock()
	for _, c := range e.async {
		if c.swept {
			e.followUp(c)
		}
		c.swept = true
	}
	if e.sweeping = len(e.async) > 0; e.sweeping {
		time.AfterFunc(sweepEvery, e.sweep)
	}
}

// followUp gives a call a goroutine, to take it through resends and failovers. It needs e.mu.
func (e *Endpoint) followUp(c *asyncCall) {
	request := c.envelope.GetRequest()
	delete(e.async, request.Id)
	replies := e.expect(request)
	go func() {
		reply, err := e.await(c.ctx, persistence.Group(request.Group), c.envelope, replies, c.leader)
		e.close(request)
		c.done(reply, err)
	}()
}
