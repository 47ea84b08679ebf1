package persistence

import (
	"cmp"
	"crypto/rand"
	"encoding/binary"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"path/filepath"
	"slices"
	"syscall"
	"time"

	"github.com/cockroachdb/pebble/v2"
	"github.com/cockroachdb/pebble/v2/bloom"
	"github.com/cockroachdb/pebble/v2/vfs"
	"google.golang.org/protobuf/proto"

	"example.com/rookery/persistence/internal/stored"
)

// Format is the version of the data that this release writes.
const Format = 1

// The contents of a data directory. The format is in a file of its own, so
// that a directory can be refused without being touched.
const (
	formatFile  = "FORMAT"
	formatDraft = "FORMAT.new"
	formatLine  = "rookery data format %d\n"
	pebbleDir   = "pebble"
	stagingDir  = "incoming"
	// restoringFile becomes the formatFile as the last step of a restore.
	restoringFile = "RESTORING"
)

// litter is what file systems and their browsers leave in an empty directory.
var litter = []string{"lost+found", ".snapshot", ".zfs", ".DS_Store"}

func openDirectory(o Options) (*pebble.DB, *stored.Identity, error) {
	err := checkFormat(o.FS, o.Dir)
	if errors.Is(err, errBlank) {
		err = writeFormat(o.FS, o.Dir)
	}
	if err != nil {
		return nil, nil, err
	}
	db, err := openDatabase(o, false)
	if err != nil {
		return nil, nil, err
	}
	staging := o.FS.PathJoin(o.Dir, stagingDir)
	identity, err := loadIdentity(db, o.Entropy)
	if err = errors.Join(err, o.FS.RemoveAll(staging), o.FS.MkdirAll(staging, 0o700)); err != nil {
		return nil, nil, errors.Join(err, db.Close())
	}
	return db, identity, nil
}

var (
	errBlank = errors.New("it holds no data")
	errInUse = errors.New("another process is using it; stop that, or give each node its own --data")
)

func openDatabase(o Options, readOnly bool) (*pebble.DB, error) {
	options := &pebble.Options{
		FS:       orderedMarkers{o.FS},
		Logger:   libraryLog{o.Log.With("from", "pebble")},
		ReadOnly: readOnly,
		// Named, so that a newer Pebble does not change the format unasked.
		FormatMajorVersion: pebble.FormatTableFormatV6,
		MemTableSize:       uint64(cmp.Or(o.MemTableBytes, 32<<20)),
		// Two memtables are charged to the cache, and the rest is for blocks.
		CacheSize: int64(cmp.Or(o.CacheBytes, 160<<20)),
	}
	newCompactor().install(options)
	options.Levels[0].FilterPolicy = bloom.FilterPolicy(10)
	// Pebble takes its lock before it writes anything.
	db, err := pebble.Open(o.FS.PathJoin(o.Dir, pebbleDir), options)
	if errors.Is(err, syscall.EAGAIN) {
		return nil, errInUse
	}
	return db, err
}

// checkFormat writes nothing. It returns errBlank for a directory that is free
// to be taken.
func checkFormat(disk vfs.FS, dir string) error {
	file, err := disk.Open(disk.PathJoin(dir, formatFile))
	if errors.Is(err, fs.ErrNotExist) {
		return checkBlank(disk, dir)
	} else if err != nil {
		return err
	}
	defer file.Close()
	var format int
	if _, err := fmt.Fscanf(io.LimitReader(file, 64), formatLine, &format); err != nil {
		return fmt.Errorf("its %s file is not Rookery's: %w", formatFile, err)
	}
	return checkReadable(format)
}

func checkReadable(format int) error {
	if format != Format {
		return fmt.Errorf("it is in data format %d and this release reads format %d; run the release that wrote it, or a later one", format, Format)
	}
	return nil
}

func checkBlank(disk vfs.FS, dir string) error {
	names, err := listData(disk, dir)
	switch names = slices.DeleteFunc(names, func(name string) bool { return name == formatDraft }); {
	case err != nil:
		return err
	case slices.Contains(names, restoringFile):
		return errors.New("a restore into it has not finished; if that was interrupted, empty the directory and restore again")
	case len(names) > 0:
		return fmt.Errorf("it holds %q but no %s file; name an empty directory, or one of Rookery's", names[0], formatFile)
	}
	return errBlank
}

// listData names what a directory holds, litter apart, if it exists.
func listData(disk vfs.FS, dir string) ([]string, error) {
	names, err := disk.List(dir)
	if errors.Is(err, fs.ErrNotExist) {
		return nil, nil
	}
	slices.Sort(names)
	return slices.DeleteFunc(names, func(name string) bool { return slices.Contains(litter, name) }), err
}

func writeFormat(disk vfs.FS, dir string) error {
	if err := makeDir(disk, dir); err != nil {
		return err
	}
	if err := writeFile(disk, dir, formatDraft, fmt.Sprintf(formatLine, Format)); err != nil {
		return err
	}
	return rename(disk, dir, formatDraft, formatFile)
}

// makeDir syncs the name of each directory that it makes, since a loss of power
// that took any of them would take all the data.
func makeDir(disk vfs.FS, dir string) error {
	parent := disk.PathDir(filepath.Clean(dir))
	if _, err := disk.Stat(parent); errors.Is(err, fs.ErrNotExist) && parent != dir {
		if err := makeDir(disk, parent); err != nil {
			return err
		}
	}
	if err := disk.MkdirAll(dir, 0o700); err != nil {
		return err
	}
	return syncDir(disk, parent)
}

func writeFile(disk vfs.FS, dir, name, text string) error {
	file, err := disk.Create(disk.PathJoin(dir, name), vfs.WriteCategoryUnspecified)
	if err != nil {
		return err
	}
	_, err = file.Write([]byte(text))
	return errors.Join(err, file.Sync(), file.Close())
}

func rename(disk vfs.FS, dir, from, to string) error {
	if err := disk.Rename(disk.PathJoin(dir, from), disk.PathJoin(dir, to)); err != nil {
		return err
	}
	return syncDir(disk, dir)
}

func syncDir(disk vfs.FS, path string) error {
	dir, err := disk.OpenDir(path)
	if err != nil {
		return err
	}
	return errors.Join(dir.Sync(), dir.Close())
}

func loadIdentity(db *pebble.DB, entropy io.Reader) (*stored.Identity, error) {
	identity := &stored.Identity{}
	if err := get(db, identityKey, identity); err != nil || identity.Node != 0 {
		return identity, err
	}
	node, err := drawNodeID(entropy)
	if err != nil {
		return nil, err
	}
	identity.Node = uint64(node)
	return identity, db.Set(identityKey, encode(identity), pebble.Sync)
}

// drawNodeID avoids 0 and the top of the range, which Raft reserves.
func drawNodeID(entropy io.Reader) (NodeID, error) {
	if entropy == nil {
		entropy = rand.Reader
	}
	var n uint64
	err := binary.Read(entropy, binary.BigEndian, &n)
	return NodeID(1 + n>>1), err
}

// Join makes an empty store part of a cluster, whose leaders can then give it
// replicas.
func (s *Store) Join(cluster string, shards int) error {
	return s.belong(cluster, shards, func(*pebble.Batch) error { return nil })
}

// Bootstrap makes an empty store the only replica of every group of a new cluster,
// with a first snapshot of the Directory.
func (s *Store) Bootstrap(cluster string, shards int, directory []byte) error {
	return s.belong(cluster, shards, func(b *pebble.Batch) error {
		// The log starts past index 1, so every other replica begins by snapshot.
		first := &stored.Applied{Index: 1, Term: 1, Voters: []uint64{uint64(s.Node())}, ShardTimeNs: int64(time.Second)}
		for g := range Group(shards + 1) {
			if err := b.Set(appliedKey(g), encode(first), nil); err != nil {
				return err
			}
		}
		return applyCommand(b, nil, DirectoryGroup, commandOf(Directory, Change{Snapshot: directory}))
	})
}

func (s *Store) belong(cluster string, shards int, seed func(*pebble.Batch) error) error {
	if shards < 1 || shards > MaxShards {
		return fmt.Errorf("a cluster has 1 to %d shards, not %d", MaxShards, shards)
	}
	return s.await(func() error {
		if current, _ := s.Cluster(); current != "" {
			return fmt.Errorf("this node already belongs to cluster %s", current)
		}
		identity := &stored.Identity{Node: uint64(s.Node()), Cluster: cluster, Shards: uint32(shards)}
		b := s.db.NewIndexedBatch()
		defer b.Close()
		if err := errors.Join(b.Set(identityKey, encode(identity), nil), seed(b)); err != nil {
			return err
		}
		if err := b.Commit(pebble.Sync); err != nil {
			return err
		}
		s.identity.Store(identity)
		return s.loadReplicas()
	})
}

// get reads a message, and leaves it blank if the key is not there.
func get(from pebble.Reader, key []byte, into proto.Message) error {
	value, closer, err := from.Get(key)
	if errors.Is(err, pebble.ErrNotFound) {
		return nil
	} else if err != nil {
		return err
	}
	defer closer.Close()
	return proto.Unmarshal(value, into)
}

// encode cannot fail on the store's messages, whose only strings are checked.
func encode(m proto.Message) []byte {
	data, err := proto.Marshal(m)
	if err != nil {
		panic(err)
	}
	return data
}
