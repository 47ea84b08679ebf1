package wire

import (
	"bufio"
	"bytes"
	"encoding/binary"
	"errors"
	"fmt"
	"hash/crc32"
	"io"

	"github.com/cockroachdb/pebble/v2/objstorage/objstorageprovider"
	"github.com/cockroachdb/pebble/v2/sstable"
	"github.com/cockroachdb/pebble/v2/vfs"
	"go.etcd.io/raft/v3/raftpb"

	"example.com/rookery/persistence/internal/keys"
	"example.com/rookery/persistence/internal/stored"
)

// A snapshot travels on a connection of its own, as chunks that each follow
// their length: Raft's message, then keys and values in turn, then an empty key
// and a checksum. The receiver answers with one byte.
const streamBuffer = 64 << 10

var castagnoli = crc32.MakeTable(crc32.Castagnoli)

// WriteSnapshot streams a MsgSnap, and the keys and values that scan yields.
func WriteSnapshot(to io.Writer, header Message, scan func(yield func(key, value []byte) bool) error) error {
	out, sum := bufio.NewWriterSize(to, streamBuffer), crc32.New(castagnoli)
	// The writer keeps its first error, so only the last call needs a check.
	write := func(chunk []byte) bool {
		sum.Write(chunk)
		_, _ = out.Write(binary.AppendUvarint(nil, uint64(len(chunk))))
		_, err := out.Write(chunk)
		return err == nil
	}
	write(Append(nil, header))
	if err := scan(func(key, value []byte) bool { return write(key) && write(value) }); err != nil {
		return err
	}
	write(nil)
	write(sum.Sum(nil))
	return out.Flush()
}

// ReadSnapshot copies a stream to a file, which it closes, and returns the
// MsgSnap. The file is a table that replaces the group's state when it is ingested.
func ReadSnapshot(from io.Reader, shards int, file vfs.File, format sstable.TableFormat) (_ Message, err error) {
	table := sstable.NewWriter(objstorageprovider.NewFileWritable(file), sstable.WriterOptions{TableFormat: format})
	defer func() { err = errors.Join(err, table.Close()) }()
	in := &chunks{in: bufio.NewReaderSize(from, streamBuffer)}
	header, err := Parse(in.next())
	if err = errors.Join(in.err, err); err != nil {
		return Message{}, err
	} else if len(header) != 1 || header[0].GetType() != raftpb.MsgSnap || shards == 0 || int(header[0].Group) > shards {
		return Message{}, errors.New("the stream is not a snapshot of one of this cluster's groups")
	}
	return header[0], copyState(table, in, keys.State(header[0].Group, shards))
}

func copyState(table *sstable.Writer, in *chunks, state []keys.Span) error {
	for _, s := range state {
		if err := table.DeleteRange(s.From, s.To); err != nil {
			return err
		}
	}
	for key := in.next(); len(key) > 0; key = in.next() {
		if !keys.InState(state, key) {
			return errors.New("the snapshot has a key of another group")
		}
		if err := table.Set(key, in.next()); err != nil {
			return err
		}
	}
	want := binary.BigEndian.AppendUint32(nil, in.sum)
	if got := in.next(); in.err == nil && !bytes.Equal(got, want) {
		return errors.New("the snapshot was damaged on the way")
	}
	return in.err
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
	if c.err = err; size > stored.MaxCommand {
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
