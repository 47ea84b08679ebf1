package cluster

import (
	"bufio"
	"context"
	"fmt"
	"net"
	"time"

	"example.com/rookery/cluster/internal/port"
	"example.com/rookery/persistence"
)

// raftTransport carries the store's traffic over the cluster port.
type raftTransport struct{ node *Node }

func (t raftTransport) Send(to persistence.NodeID, packet []byte) bool {
	address := t.node.addressOf(to)
	return address != "" && t.node.links.Send(address, packet)
}

func (t raftTransport) Stream(to persistence.NodeID) (net.Conn, error) {
	conn, _, err := t.node.port.Dial(t.node.ctx, t.node.addressOf(to), port.Snapshot)
	return conn, err
}

// linkCheck is how often a Raft link is used even if Raft has nothing to say.
const linkCheck = 400 * time.Millisecond

// keepLinks sends every other node an empty packet. So a link to a node that has
// restarted is mended before a vote needs it, and a link closes only when its
// node does, even between nodes that share no group.
func (n *Node) keepLinks() {
	for n.config.Clock.Wait(n.ctx, linkCheck) {
		for id, card := range n.gossip.cards() {
			if id != n.store.Node() && n.directory.Load().node(id) != nil {
				n.links.Send(card.Address, nil)
			}
		}
	}
}

// addressOf prefers what a node says of itself to what the directory remembers.
func (n *Node) addressOf(id persistence.NodeID) string {
	if card := n.gossip.cards()[id]; card != nil {
		return card.Address
	}
	return n.directory.Load().node(id).GetAddress()
}

func (n *Node) greeting() port.Greeting {
	<-n.opened
	cluster, _ := n.store.Cluster()
	return port.Greeting{Node: uint64(n.store.Node()), Address: n.config.Advertise, Cluster: cluster, Version: n.Version()}
}

// serve takes a connection from another node, for anything but actors' calls.
func (n *Node) serve(conn net.Conn, peer port.Greeting) {
	if peer.Purpose == port.GossipStream {
		n.gossip.serveStream(conn)
		return
	}
	defer conn.Close()
	defer context.AfterFunc(n.ctx, func() { conn.Close() })()
	cluster, _ := n.store.Cluster()
	var err error
	switch {
	case peer.Purpose == port.GossipPackets:
		n.gossip.servePackets(conn, peer)
	case cluster == "" && peer.Cluster != "":
		n.gossip.invite(peer.Address)
	case cluster != peer.Cluster:
	case peer.Purpose == port.Standing:
		err = n.tellStanding(conn, peer)
	case n.directory.Load().removal(persistence.NodeID(peer.Node)) != nil:
	case peer.Purpose == port.Snapshot:
		err = n.store.ReceiveSnapshot(conn)
	case peer.Purpose == port.Raft:
		err = n.serveRaft(conn, peer)
	}
	if err != nil && n.ctx.Err() == nil {
		n.log.Warn("a connection from another node failed", "from", peer.Address, "for", peer.Purpose, "err", err)
	}
}

func (n *Node) serveRaft(conn net.Conn, peer port.Greeting) error {
	in := bufio.NewReaderSize(conn, 64<<10)
	var packet []byte
	for {
		var lost error
		if packet, lost = port.ReadPacket(in, packet, persistence.MaxPacket); lost != nil {
			break
		}
		if err := n.store.Receive(packet); err != nil {
			return fmt.Errorf("reading Raft's messages: %w", err)
		}
	}
	// A process that dies closes its connections, which is far quicker news
	// than a silence.
	n.store.Suspect(persistence.NodeID(peer.Node))
	for g := range n.groups {
		if s := n.groups[g].led.Load(); s != nil {
			s.feeds.lose(func(f *feed) bool { return f.address == peer.Address })
		}
	}
	return nil
}
