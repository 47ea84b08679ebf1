package archive

import (
	"cmp"
	"fmt"
	"io"
	"time"

	"go.etcd.io/raft/v3/raftpb"
	"google.golang.org/protobuf/proto"

	"example.com/rookery/persistence/internal/actorkv"
	"example.com/rookery/persistence/internal/datadir"
	"example.com/rookery/persistence/internal/keys"
	"example.com/rookery/persistence/internal/kv"
	"example.com/rookery/persistence/internal/raftlog"
	"example.com/rookery/persistence/internal/stored"
	"example.com/rookery/persistence/internal/topology"
)

// Survivor is the data directory of a stopped node.
type Survivor struct {
	Path    string
	Options kv.Options
}

// Salvage writes an archive from stopped nodes' directories, which it leaves as
// they are. Each group comes from the one whose log is the most up to date.
func Salvage(to io.Writer, release string, survivors []Survivor) error {
	m := Manifest{Taken: time.Now(), Release: release, Salvaged: true}
	best := map[topology.Group]replica{}
	for _, s := range survivors {
		dir, err := datadir.OpenReadOnly(s.Path, s.Options)
		if err != nil {
			return fmt.Errorf("data directory %s: %w", s.Path, err)
		}
		defer dir.DB.Close()
		if dir.Cluster() == "" {
			return fmt.Errorf("data directory %s: its node never joined a cluster", s.Path)
		} else if m.Cluster != "" && m.Cluster != dir.Cluster() {
			return fmt.Errorf("%s and %s belong to different clusters", survivors[0].Path, s.Path)
		}
		m.Cluster, m.Shards = dir.Cluster(), dir.Shards()
		for g := range topology.Group(m.Shards + 1) {
			r, err := readReplica(dir, g)
			if err != nil {
				return fmt.Errorf("data directory %s: shard %d: %w", s.Path, g, err)
			}
			if cmp.Or(cmp.Compare(r.end.GetTerm(), best[g].end.GetTerm()), cmp.Compare(r.end.GetIndex(), best[g].end.GetIndex())) > 0 {
				best[g] = r
			}
		}
	}
	var missing []topology.Group
	for g := range topology.Group(m.Shards + 1) {
		if best[g].dir == nil {
			missing = append(missing, g)
		}
	}
	if len(missing) > 0 {
		return fmt.Errorf("these nodes have no replica of shards %v; add a directory that has, or restore a backup", missing)
	}

	var state *kv.Batch
	return Write(to, m, func(g topology.Group, from []byte) (page, next []byte, err error) {
		if from == nil {
			state = best[g].replay(g)
		}
		if err = state.Err(); err == nil {
			page, next, err = actorkv.NewReader(best[g].dir, state.Reader()).Page(g, from)
		}
		if next == nil {
			state.Discard()
		}
		return page, next, err
	})
}

// replica is what one node has of a group.
type replica struct {
	dir *datadir.Dir
	// tail is the log past the applied state. The node may not have heard, or
	// not have stored, that these entries were committed and acknowledged.
	tail []*raftpb.Entry
	// end has the index and the term of the log's last entry.
	end *stored.Applied
}

func readReplica(dir *datadir.Dir, g topology.Group) (replica, error) {
	log, _, err := raftlog.Load(dir.DB, g)
	if err != nil || log.Applied.Index == 0 {
		return replica{}, err
	}
	r := replica{dir: dir, end: log.Applied}
	r.tail, err = log.Unapplied()
	for _, entry := range r.tail {
		r.end.Index, r.end.Term = entry.GetIndex(), entry.GetTerm()
	}
	return r, err
}

// replay applies the tail to a batch that is never committed.
func (r replica) replay(g topology.Group) *kv.Batch {
	state, machine := r.dir.DB.IndexedBatch(), actorkv.NewMachine(g)
	for _, entry := range r.tail {
		if entry.GetType() == raftpb.EntryNormal {
			var command stored.Command
			state.Fail(proto.Unmarshal(entry.Data, &command))
			r.end.ShardTimeNs = max(r.end.ShardTimeNs, command.ShardTimeNs)
			_ = machine.Apply(state, &command) // A conflict writes nothing, as on every replica.
		}
	}
	state.Put(keys.Applied(g), r.end)
	return state
}
