package gateway

import (
	"context"
	"crypto/sha256"
	"fmt"
	"runtime/debug"
	"time"

	"google.golang.org/protobuf/proto"
	"google.golang.org/protobuf/types/known/anypb"

	"example.com/rookery/cluster"
	"example.com/rookery/protos/oneof"
	nodev1 "example.com/rookery/protos/rookery/node/v1"
	rookeryv1 "example.com/rookery/protos/rookery/v1"
)

// handle runs on the socket's reader, and so waits for nothing but a Hello.
func (s *socket) handle(request *rookeryv1.Request) {
	id, body := request.Id, oneof.Get(request)
	switch body := body.(type) {
	case *rookeryv1.Ping:
		s.reply(id, &rookeryv1.Pong{TimeMs: time.Now().UnixMilli(), Urls: s.gateway.node.URLs()}, nil)
		return
	case *rookeryv1.Hello:
		welcome, err := s.hello(body)
		s.reply(id, welcome, err)
		s.ping() // to learn the lag before the first move
		return
	case *rookeryv1.Unwatch:
		s.unwatch(body.Stream)
		s.reply(id, nil, nil)
		return
	}
	if s.session.Load() == nil {
		s.fail(id, rookeryv1.Code_CODE_UNAUTHENTICATED.Errorf("say hello first"))
		return
	}
	if s.revoked.Load() {
		return // The socket is closing, and the next Hello will say why.
	}
	if s.inFlight.Add(1) > inFlightLimit {
		s.finish(id, rookeryv1.Code_CODE_BUSY.Errorf("a socket may have %d requests in flight", inFlightLimit))
		return
	}
	switch body := body.(type) {
	case *rookeryv1.Vote:
		s.gateway.polls.cast(s, id, body)
	case *rookeryv1.Watch:
		s.watch(id, body)
	default:
		class := classOf(body)
		if !s.gateway.door.enter(class, s.address) {
			s.finish(id, errBusy)
			return
		}
		s.gateway.node.Scheduler().Go(func() {
			result, err := s.run(id, func(c *call) (proto.Message, error) { return c.route(body) })
			s.gateway.door.leave(class, s.address)
			s.inFlight.Add(-1)
			if reply := s.replyFrame(id, result, err); !s.sendWithUpdate(request.GetMove().GetTable(), reply) {
				s.write(reply)
			}
		})
	}
}

// finish answers, with no result, a request that was counted as in flight. The
// count falls first, as the client may send the next the moment that it hears.
func (s *socket) finish(id uint64, err error) {
	s.inFlight.Add(-1)
	s.reply(id, nil, err)
}

// sendWithUpdate has a move's reply share a write with the update that it has
// caused, if that is about to go.
func (s *socket) sendWithUpdate(table string, reply []byte) bool {
	s.mu.Lock()
	w := s.watchOf(cluster.ID{Kind: tableKind, Name: table})
	s.mu.Unlock()
	return w != nil && w.stream.carry(s, reply)
}

// call is one request on its way to actors.
type call struct {
	ctx    context.Context
	socket *socket
	caller *nodev1.Caller
}

func (s *socket) run(id uint64, work func(*call) (proto.Message, error)) (_ proto.Message, err error) {
	defer func() {
		if cause := recover(); cause != nil {
			err = fmt.Errorf("panic: %v\n%s", cause, debug.Stack())
		}
	}()
	start := time.Now()
	defer func() { s.gateway.metrics.latency.Observe(time.Since(start).Seconds()) }()
	who, lag := s.session.Load(), time.Duration(s.pulse.lag.Load())
	caller := &nodev1.Caller{Player: who.player, Session: who.id, SignIn: who.signIn, Request: id, LagMs: uint32(lag.Milliseconds())}
	return work(&call{ctx: s.gateway.deadlines.next(start), socket: s, caller: caller})
}

// ask gives an actor a command from this caller. Each actor takes a request
// once, so a route may ask several in turn.
func (c *call) ask(kind, name string, command proto.Message) (proto.Message, error) {
	return c.socket.gateway.command(c.ctx, cluster.ID{Kind: kind, Name: name}, c.caller, command)
}

// newName names the actor that this request makes, the same at each resend.
func (c *call) newName() string {
	sum := sha256.Sum256(fmt.Append(nil, c.caller.Player, " ", c.caller.Session, " ", c.caller.Request))
	return names.EncodeToString(sum[:])[:nameLength]
}

// mayCreate charges the caller's address for a new table or room.
func (c *call) mayCreate() error {
	if c.socket.address.creates.Allow() {
		return nil
	}
	return rookeryv1.Code_CODE_RATE_LIMITED.Errorf("an address may make %d tables and rooms a minute", c.socket.gateway.config.CreateRate)
}

func (g *Gateway) command(ctx context.Context, to cluster.ID, caller *nodev1.Caller, command proto.Message) (proto.Message, error) {
	packed, err := anypb.New(command)
	if err != nil {
		return nil, err
	}
	answer, err := g.ask(ctx, to, &nodev1.Call{Caller: caller, Body: &nodev1.Call_Command{Command: packed}})
	if err != nil || answer.Result == nil {
		return nil, err
	}
	return answer.Result.UnmarshalNew()
}

// ask returns only errors that a client may see.
func (g *Gateway) ask(ctx context.Context, to cluster.ID, call *nodev1.Call) (*nodev1.Answer, error) {
	if to.Name == "" {
		return nil, rookeryv1.Code_CODE_INVALID.Errorf("the request names no %s", to.Kind)
	} else if err := to.Check(); err != nil {
		return nil, rookeryv1.Code_CODE_INVALID.Errorf("%v", err)
	}
	answer, err := g.node.Ask(ctx, to, call)
	switch {
	case err != nil:
		return nil, rookeryv1.Code_CODE_UNAVAILABLE.Errorf("%v", err)
	case answer.Error != nil:
		return nil, answer.Error
	}
	return answer, nil
}
