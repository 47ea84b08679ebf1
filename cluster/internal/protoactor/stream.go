package protoactor

import (
	"context"
	"fmt"
	"io"
	"sync/atomic"
	"time"

	"github.com/asynkron/protoactor-go/remote"
	"google.golang.org/grpc"
	"google.golang.org/grpc/connectivity"
)

// openStream waits for a node for as long as it belongs to the cluster, since
// Proto.Actor answers a failure by sleeping for two seconds.
func (r *Remote) openStream(ctx context.Context, desc *grpc.StreamDesc, conn *grpc.ClientConn, method string, open grpc.Streamer, options ...grpc.CallOption) (grpc.ClientStream, error) {
	address := conn.Target()
	for state := conn.GetState(); state != connectivity.Ready; state = conn.GetState() {
		if r.ctx.Err() != nil || state == connectivity.TransientFailure && !r.Known(address) {
			return nil, fmt.Errorf("%s has left the cluster", address)
		}
		conn.Connect()
		wait, cancel := context.WithTimeout(ctx, time.Second)
		conn.WaitForStateChange(wait, state)
		cancel()
	}
	stream, err := open(ctx, desc, conn, method, options...)
	return &quietStream{ClientStream: stream, backlog: r.backlog(address)}, err
}

// quietStream does not report its own closing as a lost connection. Proto.Actor
// would close that address's next stream in answer, and so on without end.
type quietStream struct {
	grpc.ClientStream
	backlog        *atomic.Int64
	broken, closed atomic.Bool
}

func (s *quietStream) SendMsg(m any) error {
	err := s.ClientStream.SendMsg(m)
	for _, sent := range m.(*remote.RemoteMessage).GetMessageBatch().GetEnvelopes() {
		s.backlog.Add(-weight(len(sent.MessageData)))
	}
	if err != nil {
		s.broken.Store(true)
	}
	return err
}

func (s *quietStream) CloseSend() error {
	s.closed.Store(!s.broken.Load())
	return s.ClientStream.CloseSend()
}

func (s *quietStream) RecvMsg(m any) error {
	err := s.ClientStream.RecvMsg(m)
	if err != nil && s.closed.Load() {
		return io.EOF
	}
	return err
}
