package persistence

import (
	"flag"
	"fmt"
	"math/rand/v2"
	"slices"
	"sync"
	"testing"

	"github.com/cockroachdb/pebble/v2/vfs"
	"github.com/cockroachdb/pebble/v2/vfs/errorfs"
	"go.etcd.io/raft/v3/raftpb"

	"example.com/rookery/persistence/internal/wire"
)

var everyWrite = flag.Bool("every-write", false, "lose power before every write, and not only a sample")

// sampled is how many writes there are to each that is tried by default.
const sampled = 16

// survivals are the percentages of unsynced blocks and names that outlast a
// blackout. With all of them it is a kill.
var survivals = []int{0, 50, 100}

// writes are the operations that change what a disk would be left with.
var writes = []errorfs.OpKind{
	errorfs.OpCreate, errorfs.OpLink, errorfs.OpRemove, errorfs.OpRemoveAll, errorfs.OpRename, errorfs.OpReuseForWrite, errorfs.OpMkdirAll,
	errorfs.OpFileWrite, errorfs.OpFileWriteAt, errorfs.OpFileSync, errorfs.OpFileSyncData, errorfs.OpFileSyncTo,
}

// promises are all that two nodes have acknowledged, to callers or to each other.
type promises struct {
	commits, cut uint64
	nodes        [2]nodePromises
}

type nodePromises struct {
	id              NodeID
	joined, dropped bool
	label           Label
	groups          [labShards + 1]struct{ term, vote, index uint64 }
}

// blackout is what a loss of power would have left at one moment.
type blackout struct {
	when  string
	disks [2]*vfs.MemFS
	promises
}

// grid powers the disks of two nodes. It never fails: it notes what a failure
// would have left, so that one run yields a blackout for each of its writes.
type grid struct {
	mu        sync.Mutex
	chance    *rand.Rand
	disks     [2]*vfs.MemFS
	promised  promises
	step      string
	writes    int
	blackouts []blackout
}

func newGrid() *grid {
	return &grid{chance: rand.New(rand.NewPCG(1, 1)), disks: [2]*vfs.MemFS{vfs.NewCrashableMem(), vfs.NewCrashableMem()}}
}

func (g *grid) with(change func()) {
	g.mu.Lock()
	defer g.mu.Unlock()
	change()
}

// watch holds up all writes while it copies, so the two disks are of one moment.
func (g *grid) watch(disk *vfs.MemFS) vfs.FS {
	return intercept(disk, func(op errorfs.Op) error {
		if slices.Contains(writes, op.Kind) {
			g.with(func() {
				g.writes++
				for i, percent := range survivals {
					if *everyWrite || g.writes%(sampled*len(survivals)) == i*sampled {
						g.blackouts = append(g.blackouts, g.fail(fmt.Sprintf("before write %d, to %s", g.writes, op.Path), percent))
					}
				}
			})
		}
		return nil
	})
}

// fail needs g.mu.
func (g *grid) fail(when string, percent int) blackout {
	b := blackout{when: fmt.Sprintf("%s, %s, with %d%% of what was not synced", g.step, when, percent), promises: g.promised}
	for i, disk := range g.disks {
		b.disks[i] = disk.CrashClone(vfs.CrashCloneCfg{UnsyncedDataPercent: percent, RNG: g.chance})
	}
	return b
}

// run takes a step, and returns the blackout at its end, which is also noted.
func (g *grid) run(step string, do func()) (end blackout) {
	g.with(func() { g.step = step })
	do()
	g.with(func() {
		end = g.fail("at its end", 0)
		g.blackouts = append(g.blackouts, end)
	})
	return end
}

// recorder notes what a node's messages bind it to under Raft.
type recorder struct {
	Transport
	grid *grid
	node int
}

func (e recorder) Send(to NodeID, packet []byte) bool {
	messages, _ := wire.Parse(packet)
	e.grid.with(func() {
		for _, m := range messages {
			if _, _, isStamp := m.Watermark(); isStamp {
				continue
			}
			kind, said := m.GetType(), &e.grid.promised.nodes[e.node].groups[m.Group]
			if kind != raftpb.MsgPreVote && kind != raftpb.MsgPreVoteResp && m.GetTerm() > said.term {
				said.term, said.vote = m.GetTerm(), 0
			}
			switch {
			case m.GetReject():
			case kind == raftpb.MsgVote:
				said.vote = m.GetFrom()
			case kind == raftpb.MsgVoteResp:
				said.vote = m.GetTo()
			case kind == raftpb.MsgAppResp:
				said.index = max(said.index, m.GetIndex())
			}
		}
	})
	return e.Transport.Send(to, packet)
}

// catcher turns a lab's first failure into an error, so that a test can expect one.
type catcher struct{ testing.TB }

type finding struct{ error }

func (catcher) Fatal(args ...any)                 { panic(finding{fmt.Errorf("%s", fmt.Sprint(args...))}) }
func (catcher) Fatalf(format string, args ...any) { panic(finding{fmt.Errorf(format, args...)}) }

// examine checks a copy of a blackout, in a lab of its own.
func (b blackout) examine(t *testing.T, check func(*lab, blackout)) (err error) {
	for i, disk := range b.disks {
		b.disks[i] = disk.CrashClone(vfs.CrashCloneCfg{})
	}
	l := &lab{t: catcher{t}}
	defer func() {
		cause := recover()
		if found, ok := cause.(finding); ok {
			err = fmt.Errorf("%s: %w", b.when, found.error)
		} else if cause != nil {
			panic(cause)
		}
		l.stopAll()
	}()
	check(l, b)
	return nil
}

func (g *grid) examineAll(t *testing.T, check func(*lab, blackout)) {
	for _, b := range g.blackouts {
		if err := b.examine(t, check); err != nil {
			t.Fatal(err)
		}
	}
	t.Logf("%d blackouts in %d writes", len(g.blackouts), g.writes)
}
