package socket

import (
	"context"
	"time"

	"google.golang.org/protobuf/proto"

	"example.com/rookery/gateway/internal/limits"
	"example.com/rookery/gateway/internal/routes"
	"example.com/rookery/gateway/internal/rpc"
	"example.com/rookery/internal/address"
	"example.com/rookery/protos/oneof"
	nodev1 "example.com/rookery/protos/rookery/node/v1"
	pb "example.com/rookery/protos/rookery/v1"
)

// inFlightLimit is how many of a socket's requests may be unanswered.
const inFlightLimit = 16

// handle runs on the socket's reader, and so waits for nothing but a Hello.
func (s *socket) handle(id uint64, request proto.Message) {
	switch r := request.(type) {
	case *pb.Ping:
		s.respond(id, &pb.Pong{TimeMs: s.Clock.Wall().UnixMilli(), Urls: s.Node.URLs()}, nil)
		return
	case *pb.Hello:
		welcome, err := s.hello(r)
		s.Hold(s.encodeReply(id, welcome, err))
		s.ping() // to learn the lag before the first move; the reply shares its write
		return
	case *pb.Unwatch:
		s.watcher.Remove(r.Stream)
		s.respond(id, nil, nil)
		return
	}
	who := s.session.Load()
	if who == nil {
		s.respond(id, nil, pb.Code_CODE_UNAUTHENTICATED.Errorf("say hello first"))
		return
	}
	if s.revoked.Load() {
		return // The socket is closing, and the next Hello will say why.
	}
	if s.inFlight.Add(1) > inFlightLimit {
		s.Reply(id, request, nil, pb.Code_CODE_BUSY.Errorf("a socket may have %d requests in flight", inFlightLimit))
		return
	}
	client := routes.Client{Session: who, Address: s.from, Barred: s.barred, Rate: s.rate, Lag: time.Duration(s.liveness.lag.Load())}
	client.Refusals, client.Stopwatch = &s.refusals, s.timeMove(id, request)
	if r, ok := request.(*pb.Watch); ok {
		s.watch(client, id, r)
	} else {
		s.Router.Start(client, id, request, s)
	}
}

// hello holds up the reader while it checks a token, so that the requests behind
// it keep their place.
func (s *socket) hello(r *pb.Hello) (*pb.Welcome, error) {
	if s.session.Load() != nil {
		return nil, pb.Code_CODE_INVALID.Errorf("this socket has said hello already")
	}
	class := routes.ClassOf(r)
	if !s.Shedder.Enter(class, s.from) {
		return nil, limits.ErrBusy
	}
	defer s.Shedder.Leave(class, s.from)
	defer s.watcher.Greeted(time.Now())
	ctx, cancel := context.WithTimeout(s.ctx, rpc.Timeout)
	defer cancel()
	who, token, err := s.Auth.Identify(ctx, r)
	if err != nil {
		return nil, err
	}
	// Set before the check, so that a revocation just after it finds this socket.
	s.session.Store(who)
	if r.Token != "" {
		if err := s.Auth.CheckSignIn(ctx, who); err != nil {
			s.session.Store(nil)
			return nil, err
		}
	}
	return &pb.Welcome{Player: who.Player, Token: token, Session: who.ID, Urls: s.Node.URLs(), HeartbeatMs: uint32(s.Heartbeat.Milliseconds())}, nil
}

// watch adds the watch at once, and asks the actor off the reader's goroutine.
func (s *socket) watch(client routes.Client, id uint64, r *pb.Watch) {
	if err := routes.Permit(client.Session, r); err != nil {
		s.Reply(id, r, nil, err)
		return
	}
	class := routes.ClassOf(r)
	if !s.Shedder.Enter(class, s.from) {
		s.Reply(id, r, nil, limits.ErrBusy)
		return
	}
	w, err := s.watcher.Add(r.Stream, client.Session.Player)
	if err != nil {
		s.Shedder.Leave(class, s.from)
		s.Reply(id, r, nil, err)
		return
	}
	s.Scheduler.Go(func() {
		defer s.Shedder.Leave(class, s.from)
		err := s.Router.Run(client, id, func(ctx context.Context, caller *nodev1.Caller) error {
			return w.Begin(ctx, caller, r, func(result *pb.Watching) []byte {
				s.inFlight.Add(-1)
				return s.encodeReply(id, result, nil)
			})
		})
		if err != nil {
			w.End()
			s.Reply(id, r, nil, err)
		}
	})
}

// Reply answers a request that was counted as in flight. The count falls first,
// as the client may send the next one the moment that it hears.
func (s *socket) Reply(id uint64, request, result proto.Message, err error) {
	s.inFlight.Add(-1)
	reply := s.encodeReply(id, result, err)
	if move, ok := request.(*pb.Move); !ok || !s.watcher.Piggyback(address.Table(move.Table), reply) {
		s.Send(reply)
	}
}

// respond answers a request that was not counted as in flight.
func (s *socket) respond(id uint64, result proto.Message, err error) {
	s.Send(s.encodeReply(id, result, err))
}

// encodeReply encodes the outcome of a request: an error, a result, or neither.
func (s *socket) encodeReply(id uint64, result proto.Message, err error) []byte {
	reply := &pb.Reply{Id: id}
	if err == nil && result != nil {
		err = oneof.Set(reply, result)
	}
	if err != nil {
		reply.Result = &pb.Reply_Error{Error: rpc.Refusal(s.Log, err)}
	}
	s.metrics.replied(reply.GetError())
	return s.watcher.Encoding.Encode(&pb.Frame{Body: &pb.Frame_Reply{Reply: reply}})
}
