package wire

import (
	"math"

	"go.etcd.io/raft/v3/raftpb"

	"example.com/rookery/persistence/internal/topology"
)

// stampGroup is no group's number.
const stampGroup = math.MaxUint16

// Stamp ends a packet with its sender's watermark. It is a message to nobody,
// so a release that keeps no watermarks ignores it.
func Stamp(from topology.NodeID, watermark uint64) Message {
	return Message{stampGroup, &raftpb.Message{Type: raftpb.MsgHeartbeat.Enum(), From: new(uint64(from)), Index: &watermark}}
}

// Watermark reads a Stamp.
func (m Message) Watermark() (from topology.NodeID, watermark uint64, isStamp bool) {
	return topology.NodeID(m.GetFrom()), m.GetIndex(), m.Group == stampGroup
}
