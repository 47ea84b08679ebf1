// Package persistence stores actors in Raft groups over Pebble.
//
// One loop drives all of a node's groups. Their logs and their state share one
// database, so a turn of the loop is one batch and at most one fsync. Whoever
// leads a group holds its [Leadership], the only way to write to it.
package persistence

import (
	"errors"
	"fmt"
	"io"
	"log/slog"
	"net"
	"sync"
	"sync/atomic"
	"time"

	"github.com/cockroachdb/pebble/v2"
	"github.com/cockroachdb/pebble/v2/vfs"
	"github.com/prometheus/client_golang/prometheus"

	"example.com/rookery/internal/clock"
	"example.com/rookery/persistence/internal/stored"
)

// NodeID identifies a data directory, for as long as it lives. It is drawn by
// lot, so a wiped node comes back as a stranger, as Raft requires.
type NodeID uint64

func (n NodeID) String() string { return fmt.Sprintf("%016x", uint64(n)) }

// Transport carries a store's traffic to other nodes.
type Transport interface {
	// Send has a packet passed to the other node's Receive, or drops it and
	// returns false. It must not block.
	Send(to NodeID, packet []byte) bool
	// Stream opens a connection that the other node passes to ReceiveSnapshot.
	Stream(to NodeID) (net.Conn, error)
}

// Options configure a store.
type Options struct {
	Dir       string
	Transport Transport
	Log       *slog.Logger
	// Metrics may be nil.
	Metrics prometheus.Registerer
	// Clock lines the loop up with the node's other periodic work. It is a new one by default.
	Clock *clock.Clock
	// FS is the real disk by default.
	FS vfs.FS
	// LogEntries is how many applied entries a group keeps for followers that
	// lag, 4,096 by default. One that is further behind is sent a snapshot.
	LogEntries int
	// Entropy is the source of node ids and election timeouts, crypto/rand by default.
	Entropy io.Reader
	// MemTableBytes and CacheBytes size Pebble's memtables and its block cache,
	// 32 and 160 MiB by default. Two memtables are charged to the cache.
	MemTableBytes, CacheBytes int
}

// ErrClosed means that the store has been closed, or has failed.
var ErrClosed = errors.New("the store is closed")

// Store is one node's replicas.
type Store struct {
	// Reader reads this node's replicas. They are up to date during a Leadership, and may lag otherwise.
	Reader

	options Options
	db      *pebble.DB
	metrics metrics

	identity atomic.Pointer[stored.Identity]
	groups   [MaxShards + 1]groupView
	changed  atomic.Pointer[chan struct{}]

	work      chan func()
	wake      chan struct{}
	sending   chan struct{} // a slot for each snapshot on its way out
	receiving chan struct{}
	staged    atomic.Uint64 // names the files of incoming snapshots

	// Owned by the loop.
	replicas map[Group]*replica
	readies  []ready // room for a turn's
	ticks    int
	pace     *pace
	outbound outbound

	mu      sync.Mutex
	users   sync.WaitGroup // of db, outside the loop
	closing chan struct{}
	stopped chan struct{}
	failure error
}

// groupView is what the loop shows the rest of the node about a group.
type groupView struct {
	leader atomic.Uint64
	term   atomic.Uint64
	held   atomic.Bool
	reign  atomic.Pointer[Leadership]
	cut    atomic.Uint64
}

// Open opens a data directory, or makes one, and starts its replicas.
func Open(o Options) (*Store, error) {
	if o.FS == nil {
		o.FS = vfs.Default
	}
	if o.Clock == nil {
		o.Clock = clock.New()
	}
	if o.LogEntries == 0 {
		o.LogEntries = 4096
	}
	db, identity, err := openDirectory(o)
	if err != nil {
		return nil, fmt.Errorf("data directory %s: %w", o.Dir, err)
	}
	s := &Store{
		options: o, db: db, metrics: newMetrics(o.Metrics),
		work:      make(chan func(), workLimit),
		wake:      make(chan struct{}, 1),
		sending:   make(chan struct{}, snapshotsAtOnce),
		receiving: make(chan struct{}, 4*snapshotsAtOnce),
		replicas:  map[Group]*replica{},
		closing:   make(chan struct{}),
		stopped:   make(chan struct{}),
	}
	s.pace, s.outbound = newPace(o.Clock), outbound{store: s, packets: map[NodeID]*packet{}}
	s.Reader = Reader{store: s, from: db}
	s.identity.Store(identity)
	s.changed.Store(new(make(chan struct{})))
	if err := s.loadReplicas(); err != nil {
		return nil, errors.Join(fmt.Errorf("data directory %s: %w", o.Dir, err), db.Close())
	}
	s.exportMemory()
	go s.run()
	return s, nil
}

// Close stops the replicas and closes the database.
func (s *Store) Close() error {
	s.mu.Lock()
	close(s.closing)
	s.mu.Unlock()
	<-s.stopped
	s.users.Wait()
	for _, r := range s.replicas {
		r.dropAllCheckpoints()
	}
	return s.db.Close()
}

// Stopped is closed when the store is, or when it fails. Err then says why.
func (s *Store) Stopped() <-chan struct{} { return s.stopped }

// Err is the failure that stopped the store, if one did.
func (s *Store) Err() error {
	select {
	case <-s.stopped:
		return s.failure
	default:
		return nil
	}
}

// Node is this store's id.
func (s *Store) Node() NodeID { return NodeID(s.identity.Load().Node) }

// Cluster is the id of the cluster to which the store belongs, and its number
// of shards. Both are zero until Bootstrap or Join.
func (s *Store) Cluster() (id string, shards int) {
	identity := s.identity.Load()
	return identity.Cluster, int(identity.Shards)
}

// Leader is who this node believes leads a group, or 0.
func (s *Store) Leader(g Group) NodeID { return NodeID(s.groups[g].leader.Load()) }

// Term is the latest of a group's terms that this node has heard of.
func (s *Store) Term(g Group) uint64 { return s.groups[g].term.Load() }

// HasReplica reports whether this node has a group's state, as a member or a former one.
func (s *Store) HasReplica(g Group) bool { return s.groups[g].held.Load() }

// Leadership is this node's leadership of a group, or nil.
func (s *Store) Leadership(g Group) *Leadership { return s.groups[g].reign.Load() }

// Changed is closed when any group's Leader or Leadership next changes.
func (s *Store) Changed() <-chan struct{} { return *s.changed.Load() }

func (s *Store) announce() { close(*s.changed.Swap(new(make(chan struct{})))) }

// Suspect hastens an election in each group that a node leads. A false alarm
// does no harm, as the other followers will not agree to one.
func (s *Store) Suspect(node NodeID) {
	_ = s.post(func() {
		for _, r := range s.replicas {
			if s.Leader(r.group) == node {
				for range electionTicks {
					r.raft.Tick()
				}
				r.heard[node] = s.ticks - electionTicks
				s.pace.wind(false)
			}
		}
	})
}

// use holds the database open for a reader, who must call s.users.Done.
func (s *Store) use() error {
	s.mu.Lock()
	defer s.mu.Unlock()
	select {
	case <-s.closing:
		return ErrClosed
	default:
		s.users.Add(1)
		return nil
	}
}

// post hands work to the loop, waiting if that is behind.
func (s *Store) post(work func()) error {
	err := s.leave(work)
	select {
	case s.wake <- struct{}{}:
	default:
	}
	return err
}

// leave is like post, for work that can wait until the loop next wakes.
func (s *Store) leave(work func()) error {
	select {
	case s.work <- work:
		return nil
	case <-s.stopped:
		return ErrClosed
	}
}

// await runs work on the loop and waits for it.
func (s *Store) await(work func() error) error {
	done := make(chan error, 1)
	if err := s.post(func() { done <- work() }); err != nil {
		return err
	}
	select {
	case err := <-done:
		return err
	case <-s.stopped:
		return ErrClosed
	}
}

// Raft's timing. An election follows 10 to 20 ticks of silence.
const (
	tick           = 50 * time.Millisecond
	electionTicks  = 10
	heartbeatTicks = 2
)
