package persistence

import (
	"bufio"
	"bytes"
	"context"
	"encoding/binary"
	"errors"
	"fmt"
	"hash/crc32"
	"io"
	"net"
	"slices"
	"time"

	"github.com/cockroachdb/pebble/v2/objstorage/objstorageprovider"
	"github.com/cockroachdb/pebble/v2/sstable"
	"github.com/cockroachdb/pebble/v2/vfs"
	"go.etcd.io/raft/v3"
	"go.etcd.io/raft/v3/raftpb"

	"example.com/rookery/persistence/internal/stored"
)

// A snapshot travels on a connection of its own, off the loop, as chunks that
// each follow their length: Raft's message, then keys and values in turn, then
// an empty key and a checksum. The receiver answers with one byte.
const (
	snapshotsAtOnce = 4
	snapshotStall   = 10 * time.Second
)

func (s *Store) sendSnapshot(r *replica, m *raftpb.Message) {
	if s.use() != nil {
		return
	}
	go func() {
		defer s.users.Done()
		status := raft.SnapshotFinish
		if err := s.streamSnapshot(r.group, m); err != nil {
			s.options.Log.Warn("could not send a snapshot", "group", r.group, "to", NodeID(m.GetTo()), "err", err)
			status = raft.SnapshotFailure
		} else {
			s.metrics.snapshotsSent.Inc()
		}
		_ = s.post(func() { r.raft.ReportSnapshot(m.GetTo(), status) })
	}()
}

func (s *Store) streamSnapshot(g Group, m *raftpb.Message) error {
	select {
	case s.sending <- struct{}{}:
		defer func() { <-s.sending }()
	case <-s.closing:
		return ErrClosed
	}
	conn, err := s.options.Transport.Stream(NodeID(m.GetTo()))
	if err != nil {
		return err
	}
	defer conn.Close()

	// The state may have moved on since Raft asked, which Raft allows.
	view := s.db.NewSnapshot()
	defer view.Close()
	var applied stored.Applied
	if err := get(view, appliedKey(g), &applied); err != nil {
		return err
	}
	header := &raftpb.Message{Type: m.Type, To: m.To, From: m.From, Term: m.Term, Snapshot: snapshotOf(&applied)}

	peer, sum := patient{conn, s.closing}, crc32.New(castagnoli)
	out := bufio.NewWriterSize(peer, 64<<10)
	// The writer keeps its first error, so only the last call needs a check.
	write := func(chunk []byte) bool {
		sum.Write(chunk)
		_, _ = out.Write(binary.AppendUvarint(nil, uint64(len(chunk))))
		_, err := out.Write(chunk)
		return err == nil
	}
	write(appendMessage(nil, g, header))
	_, shards := s.Cluster()
	for _, keys := range stateSpans(g, shards) {
		if err := scan(view, keys, false, func(key, value []byte) bool { return write(key) && write(value) }); err != nil {
			return err
		}
	}
	write(nil)
	write(sum.Sum(nil))
	if err := out.Flush(); err != nil {
		return err
	}
	_, err = io.ReadFull(peer, make([]byte, 1))
	return err
}

// ReceiveSnapshot takes a snapshot from another node of the same cluster, and
// closes the connection.
func (s *Store) ReceiveSnapshot(conn net.Conn) error {
	defer conn.Close()
	if err := s.use(); err != nil {
		return err
	}
	defer s.users.Done()
	select {
	case s.receiving <- struct{}{}:
		defer func() { <-s.receiving }()
	default:
		return errors.New("too many snapshots are arriving at once")
	}

	disk, peer := s.options.FS, patient{conn, s.closing}
	path := disk.PathJoin(s.options.Dir, stagingDir, fmt.Sprintf("%d.sst", s.staged.Add(1)))
	defer func() { _ = disk.Remove(path) }() // if it was not ingested
	m, err := s.stageSnapshot(&chunks{in: bufio.NewReaderSize(peer, 64<<10)}, path)
	if err != nil {
		return err
	}
	err = s.await(func() error {
		r := s.addressee(m)
		if r == nil {
			return errors.New("the snapshot is for another node")
		}
		r.incoming = path
		if err := r.step(m.Message); err != nil {
			return err
		}
		// At once, while the file is there and before another can follow it.
		_, err := s.turn()
		s.failure = errors.Join(s.failure, err)
		return err
	})
	if err != nil {
		return err
	}
	_, err = peer.Write([]byte{1})
	return err
}

// stageSnapshot writes a stream as a table that replaces the group's state
// when it is ingested.
func (s *Store) stageSnapshot(in *chunks, path string) (m message, err error) {
	header, err := parsePacket(in.next())
	_, shards := s.Cluster()
	if err = errors.Join(in.err, err); err != nil {
		return m, err
	} else if len(header) != 1 || header[0].GetType() != raftpb.MsgSnap || shards == 0 || int(header[0].group) > shards {
		return m, errors.New("the stream is not a snapshot of one of this cluster's groups")
	}
	file, err := s.options.FS.Create(path, vfs.WriteCategoryUnspecified)
	if err != nil {
		return m, err
	}
	table := sstable.NewWriter(objstorageprovider.NewFileWritable(file), sstable.WriterOptions{TableFormat: s.db.TableFormat()})
	defer func() { err = errors.Join(err, table.Close()) }()
	spans := stateSpans(header[0].group, shards)
	for _, keys := range spans {
		if err := table.DeleteRange(keys.from, keys.to); err != nil {
			return m, err
		}
	}
	for key := in.next(); len(key) > 0; key = in.next() {
		if !slices.ContainsFunc(spans, func(s span) bool { return bytes.Compare(s.from, key) <= 0 && bytes.Compare(key, s.to) < 0 }) {
			return m, errors.New("the snapshot has a key of another group")
		}
		if err := table.Set(key, in.next()); err != nil {
			return m, err
		}
	}
	want := binary.BigEndian.AppendUint32(nil, in.sum)
	if got := in.next(); in.err == nil && !bytes.Equal(got, want) {
		return m, errors.New("the snapshot was damaged on the way")
	}
	return header[0], in.err
}

// restore replaces the replica's state with the staged snapshot.
func (r *replica) restore(w *writer, snapshot *raftpb.Snapshot) error {
	s := r.store
	if err := s.db.Ingest(context.Background(), []string{r.incoming}); err != nil {
		return err
	}
	w.deleteRange(logSpan(r.group))
	r.log.bytes = 0
	clear(r.heads)
	s.metrics.snapshotsReceived.Inc()
	return errors.Join(get(s.db, appliedKey(r.group), r.log.applied), r.log.ApplySnapshot(snapshot))
}

// chunks reads a snapshot's stream. After an error it reads only empty chunks.
type chunks struct {
	in  *bufio.Reader
	sum uint32
	err error
}

func (c *chunks) next() []byte {
	if c.err != nil {
		return nil
	}
	size, err := binary.ReadUvarint(c.in)
	if c.err = err; size > MaxChange {
		c.err = fmt.Errorf("the snapshot has a chunk of %d bytes", size)
		return nil
	}
	chunk := make([]byte, size)
	if _, err := io.ReadFull(c.in, chunk); err != nil {
		c.err = err
		return nil
	}
	c.sum = crc32.Update(c.sum, castagnoli, chunk)
	return chunk
}

// patient is a connection that may take any time, as long as it keeps moving
// and the store is open.
type patient struct {
	net.Conn
	closing <-chan struct{}
}

func (p patient) Read(b []byte) (int, error)  { return p.try(p.Conn.Read, b) }
func (p patient) Write(b []byte) (int, error) { return p.try(p.Conn.Write, b) }

func (p patient) try(transfer func([]byte) (int, error), b []byte) (int, error) {
	select {
	case <-p.closing:
		return 0, ErrClosed
	default:
		_ = p.SetDeadline(time.Now().Add(snapshotStall))
		return transfer(b)
	}
}
