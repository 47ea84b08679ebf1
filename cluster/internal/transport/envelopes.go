package transport

import (
	"context"
	"log/slog"
	"net"

	"google.golang.org/protobuf/proto"

	"example.com/rookery/cluster/internal/peer"
	"example.com/rookery/cluster/internal/port"
	"example.com/rookery/internal/network"
)

// Envelopes stands in for Proto.Actor's remoting on a simulated network. It
// makes the same promises: in order while all goes well, and otherwise dropped.
type Envelopes struct {
	network  network.Network
	address  string
	links    *port.Links
	listener net.Listener
	receive  func(*peer.Envelope)
}

// NewEnvelopes returns the transport of the node at an address, which lasts as long as ctx.
func NewEnvelopes(ctx context.Context, network network.Network, address string, p *port.Port, log *slog.Logger) *Envelopes {
	return &Envelopes{network: network, address: address, links: p.Links(ctx, port.Envelopes, log)}
}

// Start opens the cluster port.
func (t *Envelopes) Start(server *port.Server, receive func(*peer.Envelope)) (err error) {
	t.receive = receive
	if t.listener, err = t.network.Listen(t.address); err != nil {
		return err
	}
	go func() {
		for conn, err := t.listener.Accept(); err == nil; conn, err = t.listener.Accept() {
			go server.Dispatch(conn)
		}
	}()
	return nil
}

// Close closes the port.
func (t *Envelopes) Close() { t.listener.Close() }

// Send queues an envelope, or drops it if too much is waiting.
func (t *Envelopes) Send(address string, envelope *peer.Envelope) {
	if address == t.address {
		t.receive(envelope)
	} else if packet, err := proto.Marshal(envelope); err == nil {
		t.links.Send(address, packet)
	}
}

// Reset drops the link to an address.
func (t *Envelopes) Reset(address string) { t.links.Reset(address) }

// ReadEnvelopes reads a connection for port.Envelopes to its end.
func ReadEnvelopes(conn net.Conn, receive func(*peer.Envelope)) error {
	return ReadPackets(conn, func(packet []byte) error {
		envelope := &peer.Envelope{}
		err := proto.Unmarshal(packet, envelope)
		if err == nil {
			receive(envelope)
		}
		return err
	})
}
