package archive

import (
	"bufio"
	"bytes"
	"crypto/sha256"
	"encoding/binary"
	"errors"
	"fmt"
	"hash"
	"hash/crc32"
	"io"
	"time"

	"google.golang.org/protobuf/proto"

	"example.com/rookery/persistence/internal/datadir"
	"example.com/rookery/persistence/internal/keys"
	"example.com/rookery/persistence/internal/stored"
	"example.com/rookery/persistence/internal/topology"
)

// Contents describes an archive that has been found whole.
type Contents struct {
	Manifest
	// Actors counts those that are stored, by kind.
	Actors map[string]int
	Bytes  int64
	// Checksum is the one that ends the archive.
	Checksum [sha256.Size]byte
	// Directory is the snapshot of the Directory.
	Directory []byte
}

// kindsLimit bounds what an archive can make its reader remember.
const kindsLimit = 1024

// Verify reads an archive to its end, and holds one page at a time.
func Verify(archive io.Reader) (Contents, error) {
	return readArchive(archive, func(*stored.Page) error { return nil })
}

// readArchive visits pages as they come, so only its result says whether they
// were the whole archive.
func readArchive(archive io.Reader, visit func(*stored.Page) error) (Contents, error) {
	r := archiveReader{in: bufio.NewReader(archive), sum: sha256.New(), group: -1}
	r.Actors = map[string]int{}
	if err := r.open(); err != nil {
		return Contents{}, err
	}
	for {
		body, err := r.frame()
		if err != nil {
			return Contents{}, err
		} else if len(body) == 0 {
			err = r.seal()
			return r.Contents, err
		}
		page := &stored.Page{}
		if err = proto.Unmarshal(body, page); err == nil {
			err = r.check(page)
		}
		if err != nil {
			return Contents{}, r.damaged(err.Error())
		}
		if err := visit(page); err != nil {
			return Contents{}, err
		}
	}
}

type archiveReader struct {
	Contents
	in      *bufio.Reader
	sum     hash.Hash
	group   int
	lastKey []byte
}

func (r *archiveReader) damaged(how string) error {
	return fmt.Errorf("the archive is damaged before byte %d: %s", r.Bytes, how)
}

func (r *archiveReader) read(size int) ([]byte, error) {
	data := make([]byte, size)
	n, err := io.ReadFull(r.in, data)
	r.Bytes += int64(n)
	r.sum.Write(data)
	if errors.Is(err, io.EOF) || errors.Is(err, io.ErrUnexpectedEOF) {
		return nil, fmt.Errorf("the archive is cut short, at %d bytes", r.Bytes)
	}
	return data, err
}

func (r *archiveReader) frame() ([]byte, error) {
	head, err := r.read(4)
	if err != nil {
		return nil, err
	}
	size := binary.BigEndian.Uint32(head)
	if size > frameLimit {
		return nil, r.damaged(fmt.Sprintf("a frame claims %d bytes", size))
	}
	data, err := r.read(int(size) + 4)
	if err != nil {
		return nil, err
	}
	if crc32.Checksum(data[:size], castagnoli) != binary.BigEndian.Uint32(data[size:]) {
		return nil, r.damaged("a frame does not match its checksum")
	}
	return data[:size], nil
}

// open reads the first line and the manifest.
func (r *archiveReader) open() error {
	line, err := r.in.ReadSlice('\n')
	if err != nil && !errors.Is(err, io.EOF) && !errors.Is(err, bufio.ErrBufferFull) {
		return err
	}
	var layout int
	if _, err := fmt.Sscanf(string(line), archiveLine, &layout); err != nil {
		return errors.New("it is not an archive from `rookery backup`")
	} else if layout != archiveLayout {
		return fmt.Errorf("the archive has layout %d and this release reads layout %d; run the release that wrote it, or a later one", layout, archiveLayout)
	}
	r.Bytes += int64(len(line))
	r.sum.Write(line)
	body, err := r.frame()
	if err != nil {
		return err
	}
	var m stored.Manifest
	if proto.Unmarshal(body, &m) != nil || m.Shards < 1 || m.Shards > topology.MaxShards {
		return r.damaged("it has no manifest")
	}
	r.Manifest = Manifest{Cluster: m.Cluster, Shards: int(m.Shards), Taken: time.UnixMilli(m.TakenMs).UTC(), Release: m.Release, Salvaged: m.Salvaged}
	return datadir.CheckReadable(int(m.Format))
}

// check admits only what a store could have held, in the order that it would.
func (r *archiveReader) check(page *stored.Page) error {
	g := topology.Group(page.Group)
	switch {
	case page.Group > uint32(r.Shards) || len(page.Entries) == 0:
		return errors.New("a page belongs to no shard")
	case int(g) == r.group+1:
		r.group, r.lastKey = int(g), nil
		if first := page.Entries[0]; !bytes.Equal(first.Key, keys.Applied(g)) || proto.Unmarshal(first.Value, &stored.Applied{}) != nil {
			return fmt.Errorf("shard %d does not say how far it had come", g)
		}
	case int(g) != r.group:
		return fmt.Errorf("shard %d follows shard %d", g, r.group)
	}
	state, actors := keys.State(g, r.Shards), keys.Actors(g, r.Shards)
	for _, e := range page.Entries {
		if bytes.Compare(e.Key, r.lastKey) <= 0 || !keys.InState(state, e.Key) {
			return fmt.Errorf("shard %d has a key out of place", g)
		}
		if r.lastKey = e.Key; actors.Contains(e.Key) {
			if err := r.count(e); err != nil {
				return err
			}
		} else if !bytes.Equal(e.Key, keys.Applied(g)) && !keys.IsWake(e.Key) {
			// A split would not know which of the shard's children it belongs to.
			return fmt.Errorf("shard %d has a key of no known kind", g)
		}
	}
	return nil
}

func (r *archiveReader) count(e *stored.Entry) error {
	actor := keys.ActorOf(e.Key)
	part, ok := bytes.CutPrefix(e.Key, keys.Of(actor))
	switch {
	case !ok || len(part) == 0 || actor.Check() != nil:
		return errors.New("a key belongs to no actor")
	case actor == topology.Directory:
		if part[0] == keys.SnapshotPart {
			r.Directory = e.Value
		}
	case part[0] == keys.HeadPart:
		if r.Actors[actor.Kind]++; len(r.Actors) > kindsLimit {
			return errors.New("it has too many kinds of actor")
		}
	}
	return nil
}

func (r *archiveReader) seal() error {
	r.sum.Sum(r.Checksum[:0])
	given, err := r.read(sha256.Size)
	switch {
	case err != nil:
		return err
	case !bytes.Equal(given, r.Checksum[:]):
		return r.damaged("it does not match its checksum")
	case r.group != r.Shards || len(r.Directory) == 0:
		return r.damaged("it lacks a shard, or the cluster's directory")
	}
	if _, err := r.in.ReadByte(); err == nil {
		return fmt.Errorf("the archive is damaged: it goes on past its end, at byte %d", r.Bytes)
	} else if !errors.Is(err, io.EOF) {
		return err
	}
	return nil
}
