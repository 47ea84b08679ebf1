package persistence

import (
	"encoding/binary"
	"errors"
	"slices"

	"go.etcd.io/raft/v3/raftpb"
	"google.golang.org/protobuf/encoding/protowire"
	"google.golang.org/protobuf/proto"
)

// A packet is a run of Raft messages, each after its group and its length. A
// turn's messages to one node share a packet, whatever their groups.
const (
	packetSize = 1 << 20
	// MaxPacket is the size of the largest packet.
	MaxPacket = 3*packetSize + MaxChange
)

// outbound gathers messages by node. Those that nobody waits for stay until
// another goes the same way, or until the next beat: so all of a node's idle
// groups share one packet, and news of a commit rides with the next entries.
type outbound struct {
	store   *Store
	packets map[NodeID]*packet
	// beat is set when all that is held must go.
	beat bool
}

type packet struct {
	data   []byte
	urgent bool
}

func (o *outbound) add(g Group, m *raftpb.Message) {
	to := NodeID(m.GetTo())
	p := o.packets[to]
	if p == nil {
		p = &packet{}
		o.packets[to] = p
	}
	p.data, p.urgent = appendMessage(p.data, g, m), p.urgent || urgent(m)
	if len(p.data) >= packetSize {
		o.send(to)
	}
}

func urgent(m *raftpb.Message) bool {
	switch m.GetType() {
	case raftpb.MsgHeartbeat, raftpb.MsgHeartbeatResp:
		return len(m.Context) > 0 // It confirms a reign.
	case raftpb.MsgApp:
		return len(m.Entries) > 0
	default:
		return true
	}
}

// outdated reports whether a message only tells of a commit, as a later one does too.
func outdated(m *raftpb.Message, later []*raftpb.Message) bool {
	return m.GetType() == raftpb.MsgApp && len(m.Entries) == 0 &&
		slices.ContainsFunc(later, func(next *raftpb.Message) bool { return next.GetType() == raftpb.MsgApp && next.GetTo() == m.GetTo() })
}

func (o *outbound) flush() {
	for to, p := range o.packets {
		if p.urgent || o.beat {
			o.send(to)
		}
	}
	o.beat = false
}

func (o *outbound) send(to NodeID) {
	if !o.store.options.Transport.Send(to, o.packets[to].data) {
		for _, r := range o.store.replicas {
			r.raft.ReportUnreachable(uint64(to))
		}
	}
	delete(o.packets, to)
}

func appendMessage(packet []byte, g Group, m *raftpb.Message) []byte {
	packet = protowire.AppendVarint(binary.BigEndian.AppendUint16(packet, uint16(g)), uint64(proto.Size(m)))
	packet, err := proto.MarshalOptions{UseCachedSize: true}.MarshalAppend(packet, m)
	if err != nil {
		panic(err) // It has no strings to be invalid.
	}
	return packet
}

type message struct {
	group Group
	*raftpb.Message
}

var errBadPacket = errors.New("a Raft packet is cut short")

func parsePacket(packet []byte) ([]message, error) {
	var messages []message
	for len(packet) > 0 {
		if len(packet) < 2 {
			return nil, errBadPacket
		}
		data, n := protowire.ConsumeBytes(packet[2:])
		if n < 0 {
			return nil, errBadPacket
		}
		m := message{Group(binary.BigEndian.Uint16(packet)), &raftpb.Message{}}
		if err := proto.Unmarshal(data, m.Message); err != nil {
			return nil, err
		}
		messages, packet = append(messages, m), packet[2+n:]
	}
	return messages, nil
}

// Receive takes a packet from another node of the same cluster, and does not keep it.
func (s *Store) Receive(packet []byte) error {
	messages, err := parsePacket(packet)
	if err != nil {
		return err
	}
	hand := s.leave
	if slices.ContainsFunc(messages, func(m message) bool { return m.GetType() == raftpb.MsgApp || urgent(m.Message) }) {
		hand = s.post
	}
	return hand(func() {
		for _, m := range messages {
			if r := s.addressee(m); r != nil && m.GetType() != raftpb.MsgSnap {
				// Raft refuses only messages from strangers, which are best ignored.
				_ = r.step(m.Message)
			}
		}
	})
}

// addressee is nil for a message to the node that had this address before.
func (s *Store) addressee(m message) *replica {
	if NodeID(m.GetTo()) != s.Node() {
		return nil
	}
	return s.replicas[m.group]
}
