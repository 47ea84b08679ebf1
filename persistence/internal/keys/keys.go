// Package keys lays out the database. Numbers are big-endian.
//
//	c <syncs>                       the latest sync of the log, and no other
//	d <group>                       the index at which its replica was last dropped
//	g <group> a                     how far the group has been applied
//	g <group> w <time> <kind/name>  an actor to wake
//	h <group>                       Raft's term, vote and commit index
//	i                               this node's identity
//	l <group> <index>               a log entry
//	m <node>                        how far a node, or this one, is known to have got
//	s <slot> <kind/name> 0 a        an actor's head,
//	                       b        its snapshot,
//	                       e <seq>  an event since,
//	                       r <key>  a row
//
// A group's replicated state is its g keys and the s keys of its slots.
package keys

import (
	"bytes"
	"encoding/binary"
	"strings"

	"example.com/rookery/internal/actor"
	"example.com/rookery/persistence/internal/topology"
)

// Span is the keys from one up to, but not including, another.
type Span struct{ From, To []byte }

// Contains reports whether a key is in the span.
func (s Span) Contains(key []byte) bool {
	return bytes.Compare(s.From, key) <= 0 && bytes.Compare(key, s.To) < 0
}

func numbered(space byte, n uint16) []byte {
	return binary.BigEndian.AppendUint16(append(make([]byte, 0, 48), space), n)
}

// Identity holds a stored.Identity.
func Identity() []byte { return []byte("i") }

// Applied holds a stored.Applied.
func Applied(g topology.Group) []byte { return append(numbered('g', uint16(g)), 'a') }

// Dropped holds a stored.Applied with only an index.
func Dropped(g topology.Group) []byte { return numbered('d', uint16(g)) }

// HardState holds a raftpb.HardState.
func HardState(g topology.Group) []byte { return numbered('h', uint16(g)) }

// Entry holds a raftpb.Entry.
func Entry(g topology.Group, index uint64) []byte {
	return binary.BigEndian.AppendUint64(numbered('l', uint16(g)), index)
}

// Log is all of a group's entries.
func Log(g topology.Group) Span { return Span{Entry(g, 0), Entry(g+1, 0)} }

// Watermark holds a stored.Watermark.
func Watermark(node topology.NodeID) []byte {
	return binary.BigEndian.AppendUint64([]byte("m"), uint64(node))
}

// Sync holds nothing.
func Sync(number uint64) []byte { return binary.BigEndian.AppendUint64([]byte("c"), number) }

// Watermarks is those of all nodes.
func Watermarks() Span { return Span{[]byte("m"), []byte("n")} }

// NodeOfWatermark is the node that a Watermark key names.
func NodeOfWatermark(key []byte) topology.NodeID {
	return topology.NodeID(binary.BigEndian.Uint64(key[1:]))
}

// Wake holds nothing. It indexes an actor, given as kind/name, by its wake-up time.
func Wake(g topology.Group, at actor.Wake, id string) []byte {
	return append(binary.BigEndian.AppendUint64(append(numbered('g', uint16(g)), 'w'), uint64(at)), id...)
}

// wakeHead is the length of a Wake key before its actor.
const wakeHead = 1 + 2 + 1 + 8

// IsWake reports whether a key is a Wake key.
func IsWake(key []byte) bool { return len(key) > wakeHead && key[0] == 'g' && key[1+2] == 'w' }

// MoveWake is a Wake key as another group would have it.
func MoveWake(key []byte, to topology.Group) []byte {
	return append(numbered('g', uint16(to)), key[1+2:]...)
}

// ActorOfWake is the actor that a Wake key names.
func ActorOfWake(key []byte) actor.ID {
	kind, name, _ := strings.Cut(string(key[wakeHead:]), "/")
	return actor.ID{Kind: kind, Name: name}
}

// Actors is the keys of all of a group's actors.
func Actors(g topology.Group, shards int) Span {
	from, to := topology.SlotsOf(g, shards)
	return Span{numbered('s', from), numbered('s', to)}
}

// State is a group's replicated keys, in order.
func State(g topology.Group, shards int) []Span {
	return []Span{{numbered('g', uint16(g)), numbered('g', uint16(g)+1)}, Actors(g, shards)}
}

// InState reports whether a key is one of a group's replicated keys.
func InState(state []Span, key []byte) bool { return state[0].Contains(key) || state[1].Contains(key) }

// Actor is the prefix of one actor's keys.
type Actor []byte

// The byte that follows an Actor prefix.
const (
	HeadPart     = 'a'
	SnapshotPart = 'b'
	EventPart    = 'e'
	RowPart      = 'r'
)

// Of is an actor's prefix.
func Of(id actor.ID) Actor {
	k := append(numbered('s', topology.SlotOf(id)), id.Kind...)
	return append(append(append(k, '/'), id.Name...), 0)
}

// ActorOf is the actor to which a key belongs.
func ActorOf(key []byte) actor.ID {
	id, _, _ := strings.Cut(string(key[1+2:]), "\x00")
	kind, name, _ := strings.Cut(id, "/")
	return actor.ID{Kind: kind, Name: name}
}

func (k Actor) part(part byte, rest ...byte) []byte {
	return append(append(append(make([]byte, 0, len(k)+1+len(rest)), k...), part), rest...)
}

// Head holds a stored.Head.
func (k Actor) Head() []byte { return k.part(HeadPart) }

// Snapshot holds the actor's snapshot.
func (k Actor) Snapshot() []byte { return k.part(SnapshotPart) }

// Event holds the event that brought the actor to a sequence number.
func (k Actor) Event(seq uint64) []byte {
	return k.part(EventPart, binary.BigEndian.AppendUint64(make([]byte, 0, 8), seq)...)
}

// Row holds one of the actor's rows.
func (k Actor) Row(key []byte) []byte { return k.part(RowPart, key...) }

// Rows is the rows that a range selects.
func (k Actor) Rows(r actor.Range) Span {
	if r.To == nil {
		return Span{k.Row(r.From), k.part(RowPart + 1)}
	}
	return Span{k.Row(r.From), k.Row(r.To)}
}

// History is the head, the snapshot and the events.
func (k Actor) History() Span { return Span{k, k.part(RowPart)} }

// All is every key of the actor.
func (k Actor) All() Span { return Span{k, k.part(0xff)} }
