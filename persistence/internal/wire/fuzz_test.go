package wire

import (
	"bytes"
	cryptorand "crypto/rand"
	"encoding/binary"
	"hash/crc32"
	"log/slog"
	"slices"
	"testing"

	"github.com/cockroachdb/pebble/v2/vfs"
	"go.etcd.io/raft/v3/raftpb"
	"google.golang.org/protobuf/proto"

	"example.com/rookery/internal/actor"
	"example.com/rookery/persistence/internal/datadir"
	"example.com/rookery/persistence/internal/keys"
	"example.com/rookery/persistence/internal/kv"
	"example.com/rookery/persistence/internal/stored"
	"example.com/rookery/persistence/internal/topology"
)

func FuzzPacket(f *testing.F) {
	beat := Append(nil, Message{1, &raftpb.Message{Type: raftpb.MsgHeartbeat.Enum(), Term: new(uint64(2))}})
	f.Add(Append(beat, Message{2, &raftpb.Message{Type: raftpb.MsgApp.Enum(), Entries: []*raftpb.Entry{{Data: []byte("x")}}}}))
	f.Add([]byte("\x00\x01\xff\xff\xff\xff\x0f"))
	f.Fuzz(func(t *testing.T, data []byte) {
		messages, err := Parse(data)
		if err != nil {
			return
		}
		var packet []byte
		for _, m := range messages {
			packet = Append(packet, m)
		}
		again, err := Parse(packet)
		if err != nil || !slices.EqualFunc(messages, again, func(a, b Message) bool { return a.Group == b.Group && proto.Equal(a.Message, b.Message) }) {
			t.Fatalf("%v came back as %v, %v", messages, again, err)
		}
		if len(data) > 0 {
			if _, err := Parse(data[:len(data)-1]); err == nil {
				t.Fatal("the packet was taken without its last byte")
			}
		}
	})
}

// streamOf frames a snapshot's chunks, and gives them the right checksum.
func streamOf(parts ...[]byte) (stream []byte) {
	sum := crc32.Checksum(slices.Concat(parts...), castagnoli)
	for _, chunk := range append(parts, nil, binary.BigEndian.AppendUint32(nil, sum)) {
		stream = append(binary.AppendUvarint(stream, uint64(len(chunk))), chunk...)
	}
	return stream
}

// FuzzSnapshot reads its input as a stream, and as an entry of one that is
// otherwise sound. What is taken must be fit to ingest, and keep to its group.
func FuzzSnapshot(f *testing.F) {
	const shards = 2
	table := actor.ID{Kind: "table", Name: "one"}
	tableGroup := topology.GroupOf(table, shards)
	header := Append(nil, Message{tableGroup, &raftpb.Message{Type: raftpb.MsgSnap.Enum()}})
	f.Add(streamOf(header, keys.Applied(tableGroup), []byte("applied")), []byte{})
	f.Add(keys.Of(table).Head(), []byte("head"))
	f.Add(keys.Identity(), []byte("another node"))
	f.Add([]byte("\xff\xff\xff\xff\x7f"), []byte{})
	f.Fuzz(func(t *testing.T, key, value []byte) {
		dir, err := datadir.Open("/data", kv.Options{FS: vfs.NewMem(), Log: slog.New(slog.DiscardHandler)}, cryptorand.Reader)
		if err != nil {
			t.Fatal(err)
		}
		db, identity := dir.DB, &stored.Identity{Node: uint64(dir.Node())}
		defer db.Close()
		for _, stream := range [][]byte{key, streamOf(header, key, value)} {
			file, path, err := dir.Stage()
			if err != nil {
				t.Fatal(err)
			}
			m, err := ReadSnapshot(bytes.NewReader(stream), shards, file, db.TableFormat())
			if err != nil {
				continue
			}
			if err := db.Ingest(path); err != nil {
				t.Fatal(err)
			}
			spans := keys.State(m.Group, shards)
			for _, s := range spans {
				if err := db.DeleteRange(s.From, s.To, nil); err != nil {
					t.Fatal(err)
				}
			}
			var left [][]byte
			err = kv.Scan(db, keys.Span{From: []byte{0}, To: []byte{0xff, 0xff}}, false, func(key, value []byte) bool {
				left = append(left, slices.Concat(key, value))
				return true
			})
			if err != nil || len(left) != 1 || !bytes.Equal(left[0], slices.Concat(keys.Identity(), stored.Encode(identity))) {
				t.Fatalf("outside group %d it left %q: %v", m.Group, left, err)
			}
		}
	})
}
