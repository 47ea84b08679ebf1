package rpc

import (
	"context"
	"fmt"
	"time"

	"example.com/rookery/cluster/internal/peer"
	"example.com/rookery/internal/actor"
	"example.com/rookery/persistence"
	nodev1 "example.com/rookery/protos/rookery/node/v1"
)

const (
	// A request is sent again at once to a new leader. To the same one it waits
	// for leaderTimeout, since that is more often slow than deaf, and copies would
	// add to its load. A node that only guesses the leader moves on after guessTimeout.
	leaderTimeout = 3 * time.Second
	guessTimeout  = 750 * time.Millisecond
	// The wait after a request has been turned away doubles between these.
	minBackoff, maxBackoff = 5 * time.Millisecond, 200 * time.Millisecond
)

// AskNode makes a request of one node, once. It returns nil if ctx ends first.
func (e *Endpoint) AskNode(ctx context.Context, address string, request *peer.Request) *peer.Reply {
	envelope, replies := e.open(request)
	defer e.close(request)
	e.transport.Send(address, envelope)
	select {
	case reply := <-replies:
		return reply
	case <-ctx.Done():
		return nil
	}
}

// AskActor calls an actor, as AskLeader does. With mail, cut is the last that the
// sender's shard has taken.
func (e *Endpoint) AskActor(ctx context.Context, to actor.ID, call *nodev1.Call, cut uint64) (*peer.Reply, error) {
	g, err := e.GroupOf(to)
	if err != nil {
		return nil, err
	}
	return e.AskLeader(ctx, g, askOf(to, call, cut))
}

func askOf(to actor.ID, call *nodev1.Call, cut uint64) *peer.Request {
	return &peer.Request{Body: &peer.Request_Ask{Ask: &peer.Ask{Kind: to.Kind, Name: to.Name, Call: call, Cut: cut}}}
}

// AskLeader makes a request of a group's leader, and tries again until ctx ends.
// So the request may arrive more than once, and after an error it may have taken effect.
func (e *Endpoint) AskLeader(ctx context.Context, g persistence.Group, request *peer.Request) (*peer.Reply, error) {
	if _, shards := e.store.Cluster(); shards == 0 {
		return nil, ErrNoCluster
	}
	request.Group = uint32(g)
	envelope, replies := e.open(request)
	defer e.close(request)
	return e.await(ctx, g, envelope, replies, "")
}

// await sends a request until a leader answers. asked is the node that has it, if any.
func (e *Endpoint) await(ctx context.Context, g persistence.Group, envelope *peer.Envelope, replies <-chan *peer.Reply, asked string) (*peer.Reply, error) {
	var (
		sure    = asked != "" // that it leads
		due     = asked == "" // it is time to send
		backoff = minBackoff
		term    = e.Leaders.Belief(g).term
		timer   = time.NewTimer(maxBackoff)
	)
	defer timer.Stop()
	if sure {
		timer.Reset(leaderTimeout)
	}
	for {
		changed := e.Leaders.Changed()
		if latest := e.Leaders.Belief(g).term; latest != term {
			backoff, term, due = minBackoff, latest, due || asked == ""
		}
		if leader, known := e.Leaders.address(g); leader != "" && (due || asked != "" && leader != asked) {
			asked, sure, due = leader, known, false
			e.transport.Send(leader, envelope)
			if sure {
				timer.Reset(leaderTimeout)
			} else {
				timer.Reset(guessTimeout)
			}
		}
		select {
		case reply := <-replies:
			if reply.Body != nil {
				if !sure {
					e.Leaders.hit(g, asked)
				}
				return reply, nil
			}
			e.Leaders.miss(g, asked, persistence.NodeID(reply.Leader))
			e.retries.Inc()
			asked, due = "", false
			timer.Reset(backoff)
			backoff = min(2*backoff, maxBackoff)
		case <-timer.C:
			timer.Reset(maxBackoff)
			if asked == "" {
				due = true
			} else if asked != envelope.GetRequest().From { // Nothing is lost on the way to oneself.
				e.Leaders.miss(g, asked, 0)
				e.retries.Inc()
				due = true
			}
		case <-changed:
		case <-ctx.Done():
			return nil, fmt.Errorf("shard %d has no leader that answers: %w", g, context.Cause(ctx))
		}
	}
}
