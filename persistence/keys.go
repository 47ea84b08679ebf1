package persistence

import (
	"encoding/binary"
	"strings"
)

// The keys of the database. Numbers are big-endian.
//
//	d <group>                       the index at which its replica was last dropped
//	g <group> a                     how far the group has been applied
//	g <group> w <time> <kind/name>  an actor to wake
//	h <group>                       Raft's term and vote
//	i                               this node's identity
//	l <group> <index>               a log entry
//	s <slot> <kind/name> 0 a        an actor's head,
//	                       b        its snapshot,
//	                       e <seq>  an event since,
//	                       r <key>  a row
//
// A group's replicated state is its g keys and the s keys of its slots.

var identityKey = []byte("i")

const (
	headPart     = 'a'
	snapshotPart = 'b'
	eventPart    = 'e'
	rowPart      = 'r'
)

// span is the keys from one up to, but not including, another.
type span struct{ from, to []byte }

func numbered(space byte, n uint16) []byte {
	return binary.BigEndian.AppendUint16(append(make([]byte, 0, 48), space), n)
}

func appliedKey(g Group) []byte   { return append(numbered('g', uint16(g)), 'a') }
func droppedKey(g Group) []byte   { return numbered('d', uint16(g)) }
func hardStateKey(g Group) []byte { return numbered('h', uint16(g)) }

func wakeKey(g Group, at Wake, actor string) []byte {
	return append(binary.BigEndian.AppendUint64(append(numbered('g', uint16(g)), 'w'), uint64(at)), actor...)
}

func actorOfWakeKey(key []byte) Actor {
	kind, name, _ := strings.Cut(string(key[1+2+1+8:]), "/")
	return Actor{Kind: kind, Name: name}
}

func logKey(g Group, index uint64) []byte {
	return binary.BigEndian.AppendUint64(numbered('l', uint16(g)), index)
}

func logSpan(g Group) span { return span{logKey(g, 0), logKey(g+1, 0)} }

// stateSpans are the group's replicated keys, in order.
func stateSpans(g Group, shards int) []span {
	from, to := g.span(shards)
	return []span{
		{numbered('g', uint16(g)), numbered('g', uint16(g)+1)},
		{numbered('s', from), numbered('s', to)},
	}
}

// actorKeys is the prefix of one actor's keys.
type actorKeys []byte

func keysOf(a Actor) actorKeys {
	return append(append(numbered('s', slotOf(a)), a.String()...), 0)
}

func actorOfKey(key []byte) Actor {
	id, _, _ := strings.Cut(string(key[1+2:]), "\x00")
	kind, name, _ := strings.Cut(id, "/")
	return Actor{Kind: kind, Name: name}
}

func (k actorKeys) part(part byte, rest ...byte) []byte {
	return append(append(append(make([]byte, 0, len(k)+1+len(rest)), k...), part), rest...)
}

func (k actorKeys) event(seq uint64) []byte {
	return k.part(eventPart, binary.BigEndian.AppendUint64(nil, seq)...)
}

func (k actorKeys) row(key []byte) []byte { return k.part(rowPart, key...) }
func (k actorKeys) history() span         { return span{k, k.part(rowPart)} }
func (k actorKeys) all() span             { return span{k, k.part(0xff)} }
