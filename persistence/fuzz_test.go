package persistence

import (
	"bufio"
	"bytes"
	"encoding/binary"
	"hash/crc32"
	"slices"
	"testing"

	"github.com/cockroachdb/pebble/v2/vfs"
	"go.etcd.io/raft/v3/raftpb"
	"google.golang.org/protobuf/proto"

	"example.com/rookery/internal/actor"
	"example.com/rookery/persistence/internal/stored"
)

func FuzzActor(f *testing.F) {
	f.Add("table/one")
	f.Add("cluster/directory")
	f.Add("a/b/\x00c")
	f.Fuzz(func(t *testing.T, text string) {
		a, err := actor.ParseID(text)
		if err != nil {
			return
		}
		key := keysOf(a).row([]byte(text))
		if a.String() != text || actorOfKey(key) != a || actorOfWakeKey(wakeKey(1, 1, text)) != a {
			t.Fatalf("%q reads as %+v, which its keys do not give back", text, a)
		}
		if keys := stateSpans(GroupOf(a, labShards), labShards)[1]; bytes.Compare(key, keys.from) < 0 || bytes.Compare(key, keys.to) >= 0 {
			t.Fatalf("%q is stored outside its group", text)
		}
	})
}

func FuzzPacket(f *testing.F) {
	beat := appendMessage(nil, 1, &raftpb.Message{Type: raftpb.MsgHeartbeat.Enum(), Term: new(uint64(2))})
	f.Add(appendMessage(beat, 2, &raftpb.Message{Type: raftpb.MsgApp.Enum(), Entries: []*raftpb.Entry{{Data: []byte("x")}}}))
	f.Add([]byte("\x00\x01\xff\xff\xff\xff\x0f"))
	f.Fuzz(func(t *testing.T, data []byte) {
		messages, err := parsePacket(data)
		if err != nil {
			return
		}
		var packet []byte
		for _, m := range messages {
			packet = appendMessage(packet, m.group, m.Message)
		}
		again, err := parsePacket(packet)
		if err != nil || !slices.EqualFunc(messages, again, func(a, b message) bool { return a.group == b.group && proto.Equal(a.Message, b.Message) }) {
			t.Fatalf("%v came back as %v, %v", messages, again, err)
		}
		if len(data) > 0 {
			if _, err := parsePacket(data[:len(data)-1]); err == nil {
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
	header := appendMessage(nil, tableGroup, &raftpb.Message{Type: raftpb.MsgSnap.Enum()})
	f.Add(streamOf(header, appliedKey(tableGroup), []byte("applied")), []byte{})
	f.Add(keysOf(table).part(headPart), []byte("head"))
	f.Add(identityKey, []byte("another node"))
	f.Add([]byte("\xff\xff\xff\xff\x7f"), []byte{})
	f.Fuzz(func(t *testing.T, key, value []byte) {
		o := on(vfs.NewMem())
		db, identity, err := openDirectory(o)
		if err != nil {
			t.Fatal(err)
		}
		defer db.Close()
		s := &Store{options: o, db: db}
		s.identity.Store(&stored.Identity{Shards: labShards})
		for _, stream := range [][]byte{key, streamOf(header, key, value)} {
			m, err := s.stageSnapshot(&chunks{in: bufio.NewReader(bytes.NewReader(stream))}, "/staged.sst")
			if err != nil {
				continue
			}
			if err := db.Ingest(t.Context(), []string{"/staged.sst"}); err != nil {
				t.Fatal(err)
			}
			spans := stateSpans(m.group, labShards)
			for _, keys := range spans {
				if err := db.DeleteRange(keys.from, keys.to, nil); err != nil {
					t.Fatal(err)
				}
			}
			var left [][]byte
			err = scan(db, span{[]byte{0}, []byte{0xff, 0xff}}, false, func(key, value []byte) bool {
				left = append(left, slices.Concat(key, value))
				return true
			})
			if err != nil || len(left) != 1 || !bytes.Equal(left[0], slices.Concat(identityKey, encode(identity))) {
				t.Fatalf("outside group %d it left %q: %v", m.group, left, err)
			}
		}
	})
}

// FuzzDirectoryFiles reads any text as a FORMAT file and as a CLUSTER file.
func FuzzDirectoryFiles(f *testing.F) {
	const format = "rookery data format 1\n"
	f.Add(format, "cluster lab\nversion 2\n")
	f.Add("rookery data format 11\n", "cluster \nversion -1")
	f.Fuzz(func(t *testing.T, formatText, labelText string) {
		disk := vfs.NewMem()
		for name, text := range map[string]string{formatFile: formatText, labelFile: labelText} {
			if err := writeFile(disk, "/", name, text); err != nil {
				t.Fatal(err)
			}
		}
		label, err := ReadLabel(disk, "/")
		if err != nil {
			return
		}
		if label.Cluster == "" {
			t.Fatalf("%q and %q pass for a directory with no label", formatText, labelText)
		}
		if err := writeLabel(disk, "/", label); err != nil {
			t.Fatal(err)
		}
		if again, err := ReadLabel(disk, "/"); again != label {
			t.Fatalf("%+v came back as %+v, %v", label, again, err)
		}
	})
}
