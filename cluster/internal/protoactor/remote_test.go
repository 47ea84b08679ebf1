package protoactor

import (
	"context"
	"log/slog"
	"net"
	"testing"
	"time"

	"github.com/asynkron/protoactor-go/actor"
	"github.com/asynkron/protoactor-go/remote"
	"google.golang.org/grpc"
	"google.golang.org/protobuf/proto"

	"example.com/rookery/cluster/internal/peer"
	"example.com/rookery/cluster/internal/port"
	"example.com/rookery/internal/network"
	"example.com/rookery/internal/sched"
)

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// Proto.Actor reads its list of blocked members, with no lock, whenever a peer
// connects. So the loss of a node must not write to that list.
func TestPeersConnectWhileOthersGoDown(t *testing.T) {
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	must(t, err)
	address := listener.Addr().String()
	listener.Close()
	p, err := port.New(network.OS{}, nil, func() port.Greeting { return port.Greeting{Address: address} })
	must(t, err)
	scheduler := sched.New()
	defer scheduler.Close()
	r := NewSystem(scheduler.Actors).Remote(t.Context(), RemoteConfig{Listen: address, Advertise: address, Port: p})
	server, heard := p.Server(nil, slog.New(slog.DiscardHandler)), make(chan *peer.Envelope, 1)
	must(t, r.Start(server, func(e *peer.Envelope) { heard <- e }))
	defer r.Close()

	ctx, cancel := context.WithTimeout(t.Context(), time.Minute)
	defer cancel()
	go func() {
		for ctx.Err() == nil {
			r.Reset("127.0.0.1:1")
			time.Sleep(100 * time.Microsecond)
		}
	}()
	options := r.config(server).DialOptions
	conn, err := grpc.NewClient("passthrough:///"+address, options[:len(options)-1]...)
	must(t, err)
	defer conn.Close()
	for term := range uint64(20) {
		sent := &peer.Envelope{Body: &peer.Envelope_LeaderElected{LeaderElected: &peer.LeaderElected{Term: term}}}
		sendAsPeer(ctx, t, conn, sent)
		select {
		case got := <-heard:
			if !proto.Equal(got, sent) {
				t.Fatalf("heard %v, want %v", got, sent)
			}
		case <-ctx.Done():
			t.Fatal("the envelope never came")
		}
	}
	if blocked := r.remote.BlockList().Len(); blocked != 0 {
		t.Errorf("%d members are blocked", blocked)
	}
}

// sendAsPeer speaks remoting by hand, as two of Proto.Actor's servers in one process race on gRPC's logger.
func sendAsPeer(ctx context.Context, t *testing.T, conn *grpc.ClientConn, envelope *peer.Envelope) {
	stream, err := remote.NewRemotingClient(conn).Receive(ctx)
	must(t, err)
	hello := &remote.ConnectRequest_ServerConnection{ServerConnection: &remote.ServerConnection{SystemId: "peer", Address: "127.0.0.1:1"}}
	must(t, stream.Send(&remote.RemoteMessage{MessageType: &remote.RemoteMessage_ConnectRequest{ConnectRequest: &remote.ConnectRequest{ConnectionType: hello}}}))
	answer, err := stream.Recv()
	if must(t, err); answer.GetConnectResponse().GetBlocked() {
		t.Fatal("a node that has come back is blocked")
	}
	data, err := proto.Marshal(envelope)
	must(t, err)
	must(t, stream.Send(&remote.RemoteMessage{MessageType: &remote.RemoteMessage_MessageBatch{MessageBatch: &remote.MessageBatch{
		TypeNames: []string{"rookery.peer.v1.Envelope"}, Targets: []*actor.PID{actor.NewPID("nonhost", "door")},
		Envelopes: []*remote.MessageEnvelope{{MessageData: data}},
	}}}))
}
