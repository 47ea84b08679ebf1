package cluster

import (
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"strconv"
	"sync"
	"time"

	"github.com/asynkron/protoactor-go/actor"
	protocluster "github.com/asynkron/protoactor-go/cluster"

	"example.com/rookery/cluster/internal/peer"
	"example.com/rookery/persistence"
	nodev1 "example.com/rookery/protos/rookery/node/v1"
)

const (
	// A request is sent again at once to a new leader. To the same one it waits
	// for sureTry, as that is more often slow than deaf and copies would bury
	// it. A node that only guesses the leader moves on after guessTry.
	sureTry  = 3 * time.Second
	guessTry = 750 * time.Millisecond
	// firstPause doubles up to longestPause between tries that were turned away.
	firstPause   = 5 * time.Millisecond
	longestPause = 200 * time.Millisecond
)

// Ask calls an actor, wherever it runs, and tries again through failovers until
// ctx ends. So the call may arrive more than once, and after an error it may
// have taken effect.
func (n *Node) Ask(ctx context.Context, to ID, call *nodev1.Call) (*nodev1.Answer, error) {
	if err := to.Check(); err != nil {
		return nil, err
	}
	body := &peer.Request_Ask{Ask: &peer.Ask{Kind: to.Kind, Name: to.Name, Call: call}}
	reply, err := n.request(ctx, to.Kind, to.Name, &peer.Request{Body: body})
	return reply.GetAnswer(), err
}

// askLeader makes a request of a group's leader itself.
func (n *Node) askLeader(ctx context.Context, g persistence.Group, request *peer.Request) (*peer.Reply, error) {
	return n.request(ctx, groupKind, strconv.Itoa(int(g)), request)
}

// askNode makes a request of one node, once. It returns nil if ctx ends first.
func (n *Node) askNode(ctx context.Context, address string, request *peer.Request) *peer.Reply {
	id, replies := n.remoting.requests.expect()
	defer n.remoting.requests.forget(id)
	request.Id, request.From = id, n.config.Advertise
	n.remoting.send(n.remoting.doorAt(address), &peer.Envelope{Body: &peer.Envelope_Request{Request: request}})
	select {
	case reply := <-replies:
		return reply
	case <-ctx.Done():
		return nil
	}
}

func (n *Node) request(ctx context.Context, kind, name string, request *peer.Request) (*peer.Reply, error) {
	reply, err := n.remoting.cluster.Request(name, kind, bounded{ctx, request})
	if err != nil {
		return nil, err
	}
	return reply.(*peer.Reply), nil
}

// bounded gets a context through Proto.Actor's interface, which has no place for one.
type bounded struct {
	ctx     context.Context
	request *peer.Request
}

// requester is Proto.Actor's request Context. The stock one spends seconds on
// a dead leader, and its futures cannot be abandoned when a new one is elected.
type requester struct {
	node *Node

	mu      sync.Mutex
	lastID  uint64
	waiting map[uint64]chan *peer.Reply
}

func newRequester(n *Node) *requester {
	// From a random id, so that a reply to this node's last life matches nothing.
	return &requester{node: n, lastID: rand.Uint64(), waiting: map[uint64]chan *peer.Reply{}}
}

func (r *requester) Request(name, kind string, message any, _ ...protocluster.GrainCallOption) (any, error) {
	e, ok := message.(bounded)
	if !ok {
		return nil, errors.ErrUnsupported
	}
	n := r.node
	g, ok := n.groupOf(kind, name)
	if !ok {
		return nil, errors.New("this node has not joined a cluster yet")
	}
	id, replies := r.expect()
	defer r.forget(id)
	e.request.Id, e.request.From, e.request.Group = id, n.config.Advertise, uint32(g)
	envelope := &peer.Envelope{Body: &peer.Envelope_Request{Request: e.request}}

	var asked *actor.PID // the door that has the request, if any
	pause, term := firstPause, n.groups[g].heard().term
	timer := time.NewTimer(longestPause)
	defer timer.Stop()
	for due, sure := true, false; ; {
		changed := n.nextChange()
		if latest := n.groups[g].heard().term; latest != term {
			pause, term, due = firstPause, latest, due || asked == nil
		}
		if leader := n.remoting.cluster.Get(name, kind); leader != nil && (due || asked != nil && leader != asked) {
			asked, due = leader, false
			n.remoting.send(leader, envelope)
			if _, sure = n.leaderOf(g); sure {
				timer.Reset(sureTry)
			} else {
				timer.Reset(guessTry)
			}
		}
		select {
		case reply := <-replies:
			if reply.Body != nil {
				if !sure {
					n.reassured(g, asked)
				}
				return reply, nil
			}
			n.misled(g, asked, persistence.NodeID(reply.Leader))
			n.metrics.retries.Inc()
			asked, due = nil, false
			timer.Reset(pause)
			pause = min(2*pause, longestPause)
		case <-timer.C:
			timer.Reset(longestPause)
			if asked == nil {
				due = true
			} else if asked.Address != n.config.Advertise { // nothing is lost on the way to oneself
				n.misled(g, asked, 0)
				n.metrics.retries.Inc()
				due = true
			}
		case <-changed:
		case <-e.ctx.Done():
			return nil, fmt.Errorf("shard %d has no leader that answers: %w", g, context.Cause(e.ctx))
		}
	}
}

func (*requester) RequestFuture(string, string, any, ...protocluster.GrainCallOption) (*actor.Future, error) {
	return nil, errors.ErrUnsupported
}

func (r *requester) expect() (uint64, chan *peer.Reply) {
	replies := make(chan *peer.Reply, 2)
	r.mu.Lock()
	defer r.mu.Unlock()
	r.lastID++
	r.waiting[r.lastID] = replies
	return r.lastID, replies
}

func (r *requester) forget(id uint64) {
	r.mu.Lock()
	defer r.mu.Unlock()
	delete(r.waiting, id)
}

func (r *requester) resolve(reply *peer.Reply) {
	r.mu.Lock()
	replies := r.waiting[reply.Id]
	r.mu.Unlock()
	select {
	case replies <- reply:
	default:
	}
}

// handle takes a request at the door.
func (n *Node) handle(request *peer.Request) {
	if asked := request.GetHash(); asked != nil {
		go n.hash(request, asked)
		return
	}
	if request.GetMeasure() != nil {
		go n.measure(request)
		return
	}
	var s *shard
	if int(request.Group) < len(n.groups) {
		s = n.groups[request.Group].led.Load()
	}
	if s == nil || s.ctx.Err() != nil {
		n.reply(request, &peer.Reply{})
		return
	}
	switch body := request.Body.(type) {
	case *peer.Request_Ask:
		s.deliver(ID{Kind: body.Ask.Kind, Name: body.Ask.Name}, delivery{call: body.Ask.Call, request: request, cut: body.Ask.Cut})
	case *peer.Request_Sync:
		s.feeds.sync(request, body.Sync)
	case *peer.Request_Claim:
		go s.yield(request, persistence.NodeID(body.Claim.Node))
	case *peer.Request_Release:
		go s.release(request, persistence.NodeID(body.Release.Node))
	case *peer.Request_Drain, *peer.Request_Remove:
		go s.rule(request)
	case *peer.Request_Describe:
		go s.describe(request)
	case *peer.Request_MakeCut:
		go s.makeCut(request, body.MakeCut.Cut)
	case *peer.Request_AskKeys:
		go s.answerKeys(request, body.AskKeys)
	case *peer.Request_Survey:
		go s.survey(request, body.Survey)
	case *peer.Request_Inspect:
		go s.inspect(request, body.Inspect)
	case *peer.Request_Export:
		go s.export(request, body.Export)
	}
}

func (n *Node) reply(to *peer.Request, reply *peer.Reply) {
	reply.Id = to.Id
	if reply.Body == nil && int(to.Group) < len(n.groups) {
		reply.Leader = uint64(n.store.Leader(persistence.Group(to.Group)))
	}
	n.remoting.send(n.remoting.doorAt(to.From), &peer.Envelope{Body: &peer.Envelope_Reply{Reply: reply}})
}
