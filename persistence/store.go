// Package persistence stores actors in Raft groups over Pebble.
//
// One loop drives all of a node's groups. Their logs and their state share one
// database, and so each fsync. Whoever leads a group holds its [Leadership], the
// only way to write to it.
package persistence

import (
	"cmp"
	"context"
	cryptorand "crypto/rand"
	"errors"
	"fmt"
	"io"
	"log/slog"
	"math/rand/v2"
	"net"
	"time"

	"github.com/cockroachdb/pebble/v2/vfs"
	"github.com/prometheus/client_golang/prometheus"

	"example.com/rookery/internal/clock"
	"example.com/rookery/persistence/internal/actorkv"
	"example.com/rookery/persistence/internal/datadir"
	"example.com/rookery/persistence/internal/kv"
	"example.com/rookery/persistence/internal/metrics"
	"example.com/rookery/persistence/internal/multiraft"
)

// Options configure a store.
type Options struct {
	Dir       string
	Transport Transport
	Log       *slog.Logger
	// Metrics may be nil.
	Metrics prometheus.Registerer
	// FS is the real disk by default.
	FS vfs.FS
	// Clock lines the loop up with the node's other periodic work. It is a new one by default.
	Clock *clock.Clock
	// Entropy is the source of node ids and election timeouts, crypto/rand by
	// default. It is not read after Open returns.
	Entropy io.Reader
	// LogEntries is how many applied entries a group keeps for followers that
	// lag, 4,096 by default. One that is further behind is sent a snapshot.
	LogEntries int
	// MemTableBytes and CacheBytes size Pebble's memtables and its block cache,
	// 32 and 160 MiB by default. Two memtables are charged to the cache.
	MemTableBytes, CacheBytes int
	// Paused keeps a store that belongs to a cluster out of Raft until Resume, so
	// that its Watermark can first be checked against what other nodes remember.
	Paused bool
}

func (o Options) database() kv.Options {
	return kv.Options{FS: cmp.Or(o.FS, vfs.Default), Log: o.Log, MemTableBytes: o.MemTableBytes, CacheBytes: o.CacheBytes}
}

func (o Options) entropy() io.Reader { return cmp.Or(o.Entropy, cryptorand.Reader) }

// Store is one node's replicas.
type Store struct {
	// Reader reads this node's replicas. They are up to date during a Leadership, and may lag otherwise.
	Reader

	dir     *datadir.Dir
	node    *multiraft.Node
	metrics *metrics.Metrics
}

// Open opens a data directory, or makes one, and starts its replicas.
func Open(o Options) (*Store, error) {
	var seed [32]byte
	if _, err := io.ReadFull(o.entropy(), seed[:]); err != nil {
		return nil, fmt.Errorf("reading entropy: %w", err)
	}
	dir, err := datadir.Open(o.Dir, o.database(), o.entropy())
	if err != nil {
		return nil, fmt.Errorf("data directory %s: %w", o.Dir, err)
	}
	// The metrics are registered last, so that an Open that fails can be tried again.
	registry := prometheus.NewRegistry()
	s := &Store{Reader: actorkv.NewReader(dir, dir.DB), dir: dir, metrics: metrics.New(registry, dir.DB.MemoryBytes)}
	s.node, err = multiraft.Start(multiraft.Config{
		Dir: dir, Transport: o.Transport, Log: o.Log, Metrics: s.metrics, Paused: o.Paused,
		Clock: cmp.Or(o.Clock, clock.New()), Rand: rand.New(rand.NewChaCha8(seed)), LogEntries: cmp.Or(o.LogEntries, 4096),
	})
	if err != nil {
		return nil, errors.Join(fmt.Errorf("data directory %s: %w", o.Dir, err), dir.DB.Close())
	}
	if o.Metrics != nil {
		o.Metrics.MustRegister(registry)
	}
	return s, nil
}

// Close stops the replicas and closes the database. It ends every goroutine of
// the store, after a failure too, but waits for a disk that hangs.
func (s *Store) Close() error {
	s.node.Stop()
	return s.dir.DB.Close()
}

// Resume ends the pause that Options.Paused asked for.
func (s *Store) Resume() { s.node.Resume() }

// Watermark counts the syncs that a node is known to have made. This node's own
// is below what another remembers of it only if its disk has gone back in time.
func (s *Store) Watermark(node NodeID) uint64 { return s.node.Watermark(node) }

// SyncTime is how long the latest sync took, or how long one has now been under way.
func (s *Store) SyncTime() time.Duration { return s.dir.DB.SyncTime() }

// ProbeDisk brings about a sync soon, for SyncTime to measure. It never blocks.
func (s *Store) ProbeDisk() { s.node.ProbeDisk() }

// SetUsualSyncTime says how long other nodes take over a sync, so that the store
// does not fall silent for being as slow as they are. It never blocks.
func (s *Store) SetUsualSyncTime(d time.Duration) { s.node.SetUsualSyncTime(d) }

// Scrub slowly checks all that is stored in tables. If it returns ErrDamaged the
// store goes on, until some read meets the damage.
func (s *Store) Scrub(ctx context.Context) error { return s.dir.DB.Scrub(ctx) }

// Halt stops the store for a reason that Err will give.
func (s *Store) Halt(why error) { s.node.Halt(why) }

// Stopped is closed when the store is, or when it fails. Err then says why.
func (s *Store) Stopped() <-chan struct{} { return s.node.Stopped() }

// Err is the failure that stopped the store, if one did.
func (s *Store) Err() error { return s.node.Err() }

// Node is this store's id.
func (s *Store) Node() NodeID { return s.dir.Node() }

// Cluster is the id of the cluster to which the store belongs, and its number
// of shards. Both are zero until Bootstrap or Join.
func (s *Store) Cluster() (id string, shards int) {
	// They are set together, once, so the number cannot be zero after the id is not.
	if id = s.dir.Cluster(); id == "" {
		return "", 0
	}
	return id, s.dir.Shards()
}

// Bootstrap makes an empty store the only replica of every group of a new
// cluster, with a first snapshot of the Directory.
func (s *Store) Bootstrap(cluster string, shards int, directory []byte) error {
	return s.node.Bootstrap(cluster, shards, directory)
}

// Join makes an empty store part of a cluster, whose leaders can then give it replicas.
func (s *Store) Join(cluster string, shards int) error { return s.node.Join(cluster, shards) }

// WriteLabel replaces the directory's label.
func (s *Store) WriteLabel(label Label) error { return s.dir.WriteLabel(label) }

// Leader is who this node believes leads a group, or 0.
func (s *Store) Leader(g Group) NodeID { return s.node.View(g).Leader() }

// Term is the latest of a group's terms that this node has heard of.
func (s *Store) Term(g Group) uint64 { return s.node.View(g).Term() }

// HasReplica reports whether this node has a group's state, as a member or a former one.
func (s *Store) HasReplica(g Group) bool { return s.node.View(g).HasState() }

// Leadership is this node's leadership of a group, or nil.
func (s *Store) Leadership(g Group) *Leadership { return s.node.View(g).Leadership() }

// Changed is closed when any group's Leader or Leadership next changes.
func (s *Store) Changed() <-chan struct{} { return s.node.Changed() }

// Receive takes a packet from another node of the same cluster, and does not keep it.
func (s *Store) Receive(packet []byte) error { return s.node.Receive(packet) }

// ReceiveSnapshot takes a snapshot from another node of the same cluster, and
// closes the connection.
func (s *Store) ReceiveSnapshot(conn net.Conn) error { return s.node.ReceiveSnapshot(conn) }

// Suspect hastens an election in each group that a node leads. A false alarm
// does no harm, as the other followers will not agree to one.
func (s *Store) Suspect(node NodeID) { s.node.Suspect(node) }

// Drop erases this node's replica of a group. It calls approve, which must get
// the answer of the leader's ApproveDrop, and gives up if any leader has sent the
// replica a message meanwhile: that one may be counting on what it holds.
func (s *Store) Drop(g Group, approve func() (index uint64, _ error)) error {
	return s.node.Drop(g, approve)
}

// Digest hashes this node's replica of a group as it stood at a cut, and
// returns the cut's index in the log. Sound replicas agree on both.
func (s *Store) Digest(g Group, cut uint64) (index uint64, digest []byte, _ error) {
	if int(g) > MaxShards {
		return 0, nil, ErrNoCheckpoint
	}
	err := s.node.View(g).Checkpoints.Read(cut, func(r Reader) (err error) {
		index, digest, err = actorkv.Digest(r, g)
		return err
	})
	return index, digest, err
}
