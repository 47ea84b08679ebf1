// Package datadir is a node's data directory: its format, its label, its
// database and the identity kept there.
package datadir

import (
	"encoding/binary"
	"errors"
	"fmt"
	"io"
	"sync/atomic"
	"syscall"

	"github.com/cockroachdb/pebble/v2/vfs"

	"example.com/rookery/persistence/internal/keys"
	"example.com/rookery/persistence/internal/kv"
	"example.com/rookery/persistence/internal/stored"
	"example.com/rookery/persistence/internal/topology"
)

const (
	pebbleDir  = "pebble"
	stagingDir = "incoming"
)

var errInUse = errors.New("another process is using it; stop that, or give each node its own --data")

// Dir is an open data directory. Closing its DB closes it.
type Dir struct {
	DB *kv.DB

	fs       vfs.FS
	path     string
	identity atomic.Pointer[stored.Identity]
	staged   atomic.Uint64
}

// Open opens a directory, or makes one, with a node id from entropy.
func Open(path string, o kv.Options, entropy io.Reader) (*Dir, error) {
	err := CheckFormat(o.FS, path)
	if errors.Is(err, ErrBlank) {
		err = writeFormat(o.FS, path)
	}
	if err != nil {
		return nil, err
	}
	// A label is written once the database has a cluster, and outlives it only if that is set aside.
	o.MustExist = exists(o.FS, o.FS.PathJoin(path, labelFile)) && !exists(o.FS, AsidePath(o.FS, path))
	d, err := open(path, o)
	if err != nil {
		return nil, err
	}
	if o.MustExist && d.Cluster() == "" {
		return nil, errors.Join(fmt.Errorf("%w: the database has lost the node's identity", kv.ErrDamaged), d.DB.Close())
	}
	staging := o.FS.PathJoin(path, stagingDir)
	if err := errors.Join(d.ensureNodeID(entropy), o.FS.RemoveAll(staging), o.FS.MkdirAll(staging, 0o700)); err != nil {
		return nil, errors.Join(err, d.DB.Close())
	}
	return d, nil
}

// OpenReadOnly opens the directory of a stopped node, and leaves it as it is.
func OpenReadOnly(path string, o kv.Options) (*Dir, error) {
	if err := CheckFormat(o.FS, path); err != nil {
		return nil, err
	}
	o.ReadOnly = true
	return open(path, o)
}

func open(path string, o kv.Options) (*Dir, error) {
	// Pebble takes its lock before it writes anything.
	db, err := kv.Open(o.FS.PathJoin(path, pebbleDir), o)
	if errors.Is(err, syscall.EAGAIN) {
		return nil, errInUse
	} else if err != nil {
		return nil, err
	}
	identity := &stored.Identity{}
	if err := kv.Get(db, keys.Identity(), identity); err != nil {
		return nil, errors.Join(err, db.Close())
	}
	d := &Dir{DB: db, fs: o.FS, path: path}
	d.identity.Store(identity)
	return d, nil
}

func (d *Dir) ensureNodeID(entropy io.Reader) error {
	if d.Node() != 0 {
		return nil
	}
	node, err := NewNodeID(entropy)
	if err != nil {
		return err
	}
	return d.SetIdentity(d.DB.Batch(), node, "", 0)
}

// NewNodeID avoids 0 and the top of the range, which Raft reserves.
func NewNodeID(entropy io.Reader) (topology.NodeID, error) {
	var n uint64
	err := binary.Read(entropy, binary.BigEndian, &n)
	return topology.NodeID(1 + n>>1), err
}

// SetIdentity records whose data this is, atomically with a batch, and syncs.
func (d *Dir) SetIdentity(with *kv.Batch, node topology.NodeID, cluster string, shards int) error {
	identity := &stored.Identity{Node: uint64(node), Cluster: cluster, Shards: uint32(shards)}
	with.Put(keys.Identity(), identity)
	if err := with.CommitSync(); err != nil {
		return err
	}
	d.identity.Store(identity)
	return nil
}

// Node is the id of the directory's node.
func (d *Dir) Node() topology.NodeID { return topology.NodeID(d.identity.Load().Node) }

// Cluster is the id of the node's cluster, or "" before it has one.
func (d *Dir) Cluster() string { return d.identity.Load().Cluster }

// Shards is how many shards that cluster has.
func (d *Dir) Shards() int { return int(d.identity.Load().Shards) }

// Stage makes a file for an incoming snapshot. The next Open deletes any that are left.
func (d *Dir) Stage() (_ vfs.File, path string, _ error) {
	path = d.fs.PathJoin(d.path, stagingDir, fmt.Sprintf("%d.sst", d.staged.Add(1)))
	file, err := d.fs.Create(path, vfs.WriteCategoryUnspecified)
	return file, path, err
}

// Unstage deletes a staged file, unless the database has ingested it.
func (d *Dir) Unstage(path string) { _ = d.fs.Remove(path) }
