package socket

import (
	"math"
	"time"

	"github.com/coder/websocket"

	"example.com/rookery/gateway/internal/auth"
	"example.com/rookery/gateway/internal/codec"
	"example.com/rookery/gateway/internal/wire"
	"example.com/rookery/internal/clock"
	pb "example.com/rookery/protos/rookery/v1"
)

const (
	// Clients are sent away one every drainPace, so that the other nodes can greet
	// them and not hold up play, or faster if that would take over drainTime.
	drainPace = 5 * time.Millisecond
	drainTime = 5 * time.Second
	// serviceCheck is how often a server looks whether its node still takes clients.
	serviceCheck = 400 * time.Millisecond
	// closeTimeout is how long a client has to answer a close frame.
	closeTimeout = time.Second

	// statusRevoked tells a client that its token may have been revoked. Hello says for sure.
	statusRevoked websocket.StatusCode = 4001
	// inFlightCheck is how often a revoked socket looks whether its requests are answered.
	inFlightCheck = 100 * time.Millisecond
)

// closing is made only when a socket closes, so that an open one does not pay for it.
type closing struct {
	timeout *time.Timer // nil if the socket ended of itself
	ended   chan struct{}
}

// close begins the closing handshake from outside the reader, and cuts the
// connection if the client does not answer. The channel is closed once the socket has ended.
func (s *socket) close(code websocket.StatusCode, reason string) <-chan struct{} {
	s.Send(wire.Close(uint16(code), reason))
	c := &closing{timeout: time.AfterFunc(closeTimeout, s.conn.Cut), ended: make(chan struct{})}
	if !s.closing.CompareAndSwap(nil, c) {
		c.timeout.Stop()
	}
	return s.closing.Load().ended
}

// drop closes the socket from its reader, for a cause that the metrics count.
func (s *socket) drop(code websocket.StatusCode, cause, reason string) {
	s.metrics.dropped.WithLabelValues(cause).Inc()
	// The library reads on for a few seconds, to find the client's close frame.
	s.input.left = math.MaxInt / 2
	_ = s.ws.Close(code, reason)
}

// end is the reader's last step.
func (s *socket) end() {
	if s.input.left <= 0 {
		s.metrics.dropped.WithLabelValues("endless").Inc()
	}
	_ = s.ws.CloseNow()
	if s.closing.Load() == nil {
		s.watcher.Lose()
	} else {
		s.watcher.RemoveAll()
	}
	s.open.remove(s)
	s.Addresses.Leave(s.from)
	s.metrics.sockets.Dec()
	if !s.closing.CompareAndSwap(nil, &closing{ended: make(chan struct{})}) {
		s.closing.Load().timeout.Stop()
	}
	close(s.closing.Load().ended)
}

// SendAway tells every client to go to another node, and returns when all have
// gone. Each is served until it is told.
func (srv *Server) SendAway() {
	srv.draining <- struct{}{}
	defer func() { <-srv.draining }()
	sockets := srv.open.all()
	if len(sockets) == 0 {
		return
	}
	leaving := &pb.Frame{Body: &pb.Frame_Leaving{Leaving: &pb.Leaving{Urls: srv.Node.URLs()}}}
	var encoded [codec.Encodings][]byte
	for e := range codec.Encodings {
		encoded[e] = e.Encode(leaving)
	}
	began, pace := time.Now(), min(drainPace, drainTime/time.Duration(len(sockets)))
	ends := make([]<-chan struct{}, len(sockets))
	for i, s := range sockets {
		clock.Sleep(srv.ctx, time.Until(began.Add(time.Duration(i)*pace)))
		s.Send(encoded[s.watcher.Encoding])
		ends[i] = s.close(websocket.StatusGoingAway, "this node is going out of service; connect to another")
	}
	for _, ended := range ends {
		<-ended
	}
}

// drainWhenClosed sends the clients away whenever the node stops taking them.
func (srv *Server) drainWhenClosed() {
	for srv.Clock.Wait(srv.ctx, serviceCheck) {
		if !srv.Node.Open() {
			srv.SendAway()
		}
	}
}

// Revoke closes the sockets of revoked sign-ins. It must not overlap Close.
func (srv *Server) Revoke(revoked auth.Revoked) {
	for _, s := range srv.open.all() {
		if who := s.session.Load(); who != nil && revoked.Covers(who) && !s.revoked.Swap(true) {
			srv.loops.Go(s.signOut)
		}
	}
}

// signOut lets the requests in flight be answered first, since one of them may
// be what revoked the sign-in.
func (s *socket) signOut() {
	s.watcher.RemoveAll()
	for busy := true; busy; {
		busy = s.inFlight.Load() > 0
		// Also after the last of them, whose reply is written just after the count falls.
		if !clock.Sleep(s.ctx, inFlightCheck) {
			return
		}
	}
	s.metrics.dropped.WithLabelValues("revoked").Inc()
	s.close(statusRevoked, "this sign-in may no longer stand")
}
