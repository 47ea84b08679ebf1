package wire

import (
	"slices"

	"go.etcd.io/raft/v3/raftpb"

	"example.com/rookery/persistence/internal/topology"
)

// Outbox puts all groups' messages to one node in one packet. Those that are not
// urgent wait for one that is, or for the next FlushAll, so idle groups share a packet.
type Outbox struct {
	transport   Transport
	peers       []*peer
	flushAll    bool
	unreachable []topology.NodeID
}

type peer struct {
	node   topology.NodeID
	packet []byte
	urgent bool
	// emptyAppends has at most one for each group, since any later append says as
	// much. A busy group so sends none, and its followers have none to answer.
	emptyAppends []Message
}

// NewOutbox returns an empty outbox.
func NewOutbox(t Transport) *Outbox { return &Outbox{transport: t} }

// Add queues a message.
func (o *Outbox) Add(m Message) {
	p := o.peer(topology.NodeID(m.GetTo()))
	if m.GetType() == raftpb.MsgApp {
		p.emptyAppends = slices.DeleteFunc(p.emptyAppends, func(older Message) bool { return older.Group == m.Group })
		if len(m.Entries) == 0 {
			p.emptyAppends = append(p.emptyAppends, m)
			return
		}
	}
	p.packet, p.urgent = Append(p.packet, m), p.urgent || m.Urgent()
	if len(p.packet) >= PacketSize {
		o.send(p)
	}
}

func (o *Outbox) peer(node topology.NodeID) *peer {
	for _, p := range o.peers {
		if p.node == node {
			return p
		}
	}
	o.peers = append(o.peers, &peer{node: node})
	return o.peers[len(o.peers)-1]
}

// FlushAll has the next Flush send what is not urgent, too.
func (o *Outbox) FlushAll() { o.flushAll = true }

// Flush sends what is due, and returns the nodes to which a packet has been
// dropped since the last Flush.
func (o *Outbox) Flush() (unreachable []topology.NodeID) {
	for _, p := range o.peers {
		if o.flushAll {
			for _, m := range p.emptyAppends {
				p.packet = Append(p.packet, m)
			}
		}
		if p.urgent || o.flushAll && len(p.packet) > 0 {
			o.send(p)
		}
	}
	if o.flushAll {
		o.peers, o.flushAll = nil, false
	}
	unreachable, o.unreachable = o.unreachable, nil
	return unreachable
}

func (o *Outbox) send(p *peer) {
	if !o.transport.Send(p.node, p.packet) {
		o.unreachable = append(o.unreachable, p.node)
	}
	p.packet, p.urgent = nil, false
}
