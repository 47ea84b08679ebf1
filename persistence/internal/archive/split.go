package archive

import (
	"bytes"
	"fmt"

	"google.golang.org/protobuf/proto"

	"example.com/rookery/persistence/internal/keys"
	"example.com/rookery/persistence/internal/kv"
	"example.com/rookery/persistence/internal/stored"
	"example.com/rookery/persistence/internal/topology"
)

// split takes an archive's shards to a multiple of their number, which may be
// the same number. Each new shard then has part of the slots of one parent, and
// so its actors all share one clock. Their keys begin with their slot, and do not change.
type split struct{ from, to int }

func (s split) check() error {
	if s.to < s.from || s.to > topology.MaxShards || s.to%s.from != 0 {
		return fmt.Errorf("the archive has %d shards, so --shards must be a multiple of %d, up to %d, and not %d", s.from, s.from, topology.MaxShards, s.to)
	}
	return nil
}

// children are the groups that share out a parent's slots.
func (s split) children(parent topology.Group) (first, last topology.Group) {
	if parent == topology.DirectoryGroup {
		return parent, parent
	}
	each := topology.Group(s.to / s.from)
	return (parent-1)*each + 1, parent * each
}

// restorePage writes a page to the groups of which self is the only voter.
func (s split) restorePage(b *kv.Batch, page *stored.Page, self topology.NodeID) error {
	parent := topology.Group(page.Group)
	applied := keys.Applied(parent)
	for _, e := range page.Entries {
		switch {
		case bytes.Equal(e.Key, applied):
			var old stored.Applied
			b.Fail(proto.Unmarshal(e.Value, &old))
			// Actors tell an outage by a term that differs from their last, and
			// number their letters by shard time: neither may go back.
			start := &stored.Applied{Index: 1, Term: old.Term + 1, Voters: []uint64{uint64(self)}, ShardTimeNs: old.ShardTimeNs}
			for g, last := s.children(parent); g <= last; g++ {
				b.Put(keys.Applied(g), start)
			}
		case keys.IsWake(e.Key):
			b.Set(keys.MoveWake(e.Key, topology.GroupOf(keys.ActorOfWake(e.Key), s.to)), e.Value)
		default:
			b.Set(e.Key, e.Value)
		}
	}
	return b.Commit()
}
