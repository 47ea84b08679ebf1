package persistence

import (
	"encoding/binary"
	"errors"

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

// outbound gathers a turn's messages by node.
type outbound struct {
	store   *Store
	packets map[NodeID][]byte
}

func (o *outbound) add(g Group, m *raftpb.Message) {
	if o.packets == nil {
		o.packets = map[NodeID][]byte{}
	}
	to := NodeID(m.GetTo())
	o.packets[to] = appendMessage(o.packets[to], g, m)
	if len(o.packets[to]) >= packetSize {
		o.send(to)
	}
}

func (o *outbound) flush() {
	for to := range o.packets {
		o.send(to)
	}
}

func (o *outbound) send(to NodeID) {
	if !o.store.options.Transport.Send(to, o.packets[to]) {
		for _, r := range o.store.replicas {
			r.raft.ReportUnreachable(uint64(to))
		}
	}
	delete(o.packets, to)
}

func appendMessage(packet []byte, g Group, m *raftpb.Message) []byte {
	return protowire.AppendBytes(binary.BigEndian.AppendUint16(packet, uint16(g)), encode(m))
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
	return s.post(func() {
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
