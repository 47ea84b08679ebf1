package port

import (
	"log/slog"
	"net"
	"time"

	"golang.org/x/time/rate"
)

// Server greets the connections that arrive at a port.
type Server struct {
	port    *Port
	serve   func(net.Conn, Greeting)
	log     *slog.Logger
	warning rate.Sometimes
}

// Server returns one that gives each connection, and the caller's greeting, to serve.
func (p *Port) Server(serve func(net.Conn, Greeting), log *slog.Logger) *Server {
	return &Server{port: p, serve: serve, log: log, warning: rate.Sometimes{Interval: time.Minute}}
}

// Dispatch greets a caller, and serves it on a goroutine. A connection for
// Actors is returned instead, since that belongs to the owner of the listener.
func (s *Server) Dispatch(raw net.Conn) net.Conn {
	conn, peer, err := s.port.Accept(raw)
	switch {
	case err != nil:
		s.warning.Do(func() { s.log.Warn("refused a connection to the cluster port", "from", raw.RemoteAddr(), "err", err) })
	case peer.Purpose == Actors:
		return conn
	default:
		go s.serve(conn, peer)
	}
	return nil
}
