// Package transport carries Raft's packets and snapshots over the cluster port,
// and envelopes too on a network that Proto.Actor cannot use. It also bundles envelopes.
package transport

import (
	"bufio"
	"context"
	"fmt"
	"log/slog"
	"net"
	"time"

	"example.com/rookery/cluster/internal/port"
	"example.com/rookery/cluster/internal/topology"
	"example.com/rookery/internal/clock"
	"example.com/rookery/persistence"
)

// keepAliveEvery is how often a link is used even if Raft has nothing to say.
const keepAliveEvery = 400 * time.Millisecond

// Raft implements persistence.Transport.
type Raft struct {
	ctx   context.Context
	view  *topology.View
	port  *port.Port
	links *port.Links
}

// NewRaft returns a transport that lasts as long as ctx.
func NewRaft(ctx context.Context, view *topology.View, p *port.Port, log *slog.Logger) *Raft {
	return &Raft{ctx: ctx, view: view, port: p, links: p.Links(ctx, port.Raft, log)}
}

// Send queues a packet, or returns false.
func (t *Raft) Send(to persistence.NodeID, packet []byte) bool {
	address := t.view.AddressOf(to)
	return address != "" && t.links.Send(address, packet)
}

// Stream opens a connection for a snapshot.
func (t *Raft) Stream(to persistence.NodeID) (net.Conn, error) {
	address := t.view.AddressOf(to)
	if address == "" {
		return nil, fmt.Errorf("the address of node %s is not known", to)
	}
	conn, _, err := t.port.Dial(t.ctx, address, port.Snapshot)
	return conn, err
}

// Reset drops the link to an address.
func (t *Raft) Reset(address string) { t.links.Reset(address) }

// KeepAlive sends every other member an empty packet, again and again. So a link
// to a node that has restarted is mended before a vote needs it, and a link
// closes only when its node does, even between nodes that share no group.
func (t *Raft) KeepAlive(clock *clock.Clock) {
	for clock.Wait(t.ctx, keepAliveEvery) {
		for _, node := range t.view.Directory().GetNodes() {
			if id := persistence.NodeID(node.Id); id != t.view.ID() && t.view.Live()[id] != nil {
				t.Send(id, nil)
			}
		}
	}
}

// ReadPackets gives a link's packets to receive, which must not keep them. It
// returns nil when the link closes.
func ReadPackets(conn net.Conn, receive func([]byte) error) error {
	in := bufio.NewReaderSize(conn, 64<<10)
	for packet, closed := port.ReadPacket(in, nil, persistence.MaxPacket); closed == nil; packet, closed = port.ReadPacket(in, packet, persistence.MaxPacket) {
		if err := receive(packet); err != nil {
			return err
		}
	}
	return nil
}
