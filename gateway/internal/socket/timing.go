package socket

import (
	"time"

	"google.golang.org/protobuf/proto"

	"example.com/rookery/internal/address"
	"example.com/rookery/internal/rawtcp"
	nodev1 "example.com/rookery/protos/rookery/node/v1"
	pb "example.com/rookery/protos/rookery/v1"
)

// timedMove is a socket's last move. If the cluster cannot take it and it is
// sent again, it counts from when it first came.
type timedMove struct {
	id   uint64
	move *pb.Move
	took *nodev1.Stopwatch
}

// timeMove returns how long the client took over a request, if that is a move.
// It runs on the socket's reader.
func (s *socket) timeMove(id uint64, request proto.Message) *nodev1.Stopwatch {
	switch r := request.(type) {
	case *pb.Premove:
		return s.readStopwatch(r.Table)
	case *pb.Move:
		if last := s.lastMove; last.id != id || !proto.Equal(last.move, r) {
			s.lastMove = timedMove{id, r, s.readStopwatch(r.Table)}
		}
		return s.lastMove.took
	}
	return nil
}

// readStopwatch reads it as of when the request reached this machine, which on
// a busy one is well before now.
func (s *socket) readStopwatch(table string) *nodev1.Stopwatch {
	// In this order, a pause between the two calls cannot count against the client.
	now := time.Now()
	return s.watcher.Stopwatch(address.Table(table), now.Add(-rawtcp.SinceReceived(s.conn.Conn)))
}
