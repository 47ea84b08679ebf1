// Package wire is what stores send each other: packets of Raft messages, and
// streams that each carry a snapshot.
package wire

import (
	"encoding/binary"
	"errors"
	"net"

	"go.etcd.io/raft/v3/raftpb"
	"google.golang.org/protobuf/encoding/protowire"
	"google.golang.org/protobuf/proto"

	"example.com/rookery/persistence/internal/stored"
	"example.com/rookery/persistence/internal/topology"
)

// A packet is a run of Raft messages, each after its group and its length.
const (
	// PacketSize is the size at which a packet is sent without waiting for more.
	PacketSize = 1 << 20
	// MaxPacket is the size of the largest packet.
	MaxPacket = 3*PacketSize + stored.MaxCommand
)

// Transport carries a store's traffic to other nodes.
type Transport interface {
	// Send has a packet passed to the other node's Receive, or drops it and
	// returns false. It must not block.
	Send(to topology.NodeID, packet []byte) bool
	// Stream opens a connection that the other node passes to ReceiveSnapshot.
	Stream(to topology.NodeID) (net.Conn, error)
}

// Message is a Raft message of one group.
type Message struct {
	Group topology.Group
	*raftpb.Message
}

// Urgent reports whether anybody waits for the message. Nobody does for a plain
// heartbeat, its answer, or an append that only brings the commit index.
func (m Message) Urgent() bool {
	switch m.GetType() {
	case raftpb.MsgHeartbeat, raftpb.MsgHeartbeatResp:
		return len(m.Context) > 0 // It serves a ReadIndex.
	case raftpb.MsgApp:
		return len(m.Entries) > 0
	default:
		return true
	}
}

// Append adds a message to a packet.
func Append(packet []byte, m Message) []byte {
	packet = protowire.AppendVarint(binary.BigEndian.AppendUint16(packet, uint16(m.Group)), uint64(proto.Size(m.Message)))
	packet, err := proto.MarshalOptions{UseCachedSize: true}.MarshalAppend(packet, m.Message)
	if err != nil {
		panic(err) // It has no strings to be invalid.
	}
	return packet
}

var errShortPacket = errors.New("a Raft packet is truncated")

// Parse reads a packet, and does not keep it.
func Parse(packet []byte) ([]Message, error) {
	var messages []Message
	for len(packet) > 0 {
		if len(packet) < 2 {
			return nil, errShortPacket
		}
		data, n := protowire.ConsumeBytes(packet[2:])
		if n < 0 {
			return nil, errShortPacket
		}
		m := Message{topology.Group(binary.BigEndian.Uint16(packet)), &raftpb.Message{}}
		if err := proto.Unmarshal(data, m.Message); err != nil {
			return nil, err
		}
		messages, packet = append(messages, m), packet[2+n:]
	}
	return messages, nil
}
