package persistence

import (
	"bytes"
	"crypto/sha256"
	"encoding/binary"
	"fmt"
	"hash"
	"hash/crc32"
	"io"
	"time"

	"github.com/cockroachdb/pebble/v2"

	"example.com/rookery/persistence/internal/stored"
)

// An archive is a line that names its layout, then frames, then the SHA-256 of
// all that. A frame is its body's length, the body and the body's CRC-32C. The
// first is the manifest, then come each group's pages, and the last is empty.
const (
	archiveLayout = 1
	archiveLine   = "rookery archive %d\n"
	// pageBytes is what a page holds at most, unless one entry alone is larger.
	pageBytes  = 512 << 10
	frameLimit = MaxChange + pageBytes
)

// Manifest says what an archive is a copy of.
type Manifest struct {
	Cluster string
	Shards  int
	Taken   time.Time
	// Release is the one that wrote the archive.
	Release string
	// Salvaged archives come from stopped nodes' disks, and are not one cut.
	Salvaged bool
}

// Pager returns the page of a group that starts at a key, or at nil the first,
// and the key at which the next starts, or nil after the last.
type Pager func(g Group, from []byte) (page, next []byte, err error)

// WriteArchive writes every group, and holds one page at a time.
func WriteArchive(to io.Writer, m Manifest, pages Pager) error {
	w := archiveWriter{to: to, sum: sha256.New()}
	w.write(fmt.Appendf(nil, archiveLine, archiveLayout))
	w.frame(encode(&stored.Manifest{
		Format: Format, Cluster: m.Cluster, Shards: uint32(m.Shards), TakenMs: m.Taken.UnixMilli(), Release: m.Release, Salvaged: m.Salvaged,
	}))
	for g := range Group(m.Shards + 1) {
		var from []byte
		for more := true; more && w.err == nil; more = len(from) > 0 {
			var page []byte
			page, from, w.err = pages(g, from)
			w.frame(page)
		}
	}
	w.frame(nil)
	w.write(w.sum.Sum(nil))
	return w.err
}

// archiveWriter writes nothing after an error, so a failed archive is never sealed.
type archiveWriter struct {
	to  io.Writer
	sum hash.Hash
	err error
}

func (w *archiveWriter) write(data []byte) {
	if w.err == nil {
		w.sum.Write(data)
		_, w.err = w.to.Write(data)
	}
}

func (w *archiveWriter) frame(body []byte) {
	frame := append(binary.BigEndian.AppendUint32(make([]byte, 0, len(body)+8), uint32(len(body))), body...)
	w.write(binary.BigEndian.AppendUint32(frame, crc32.Checksum(body, castagnoli)))
}

// Page is a Pager.
func (s Reader) Page(g Group, from []byte) (page, next []byte, err error) {
	if err := s.store.use(); err != nil {
		return nil, nil, err
	}
	defer s.store.users.Done()
	_, shards := s.store.Cluster()
	return readPage(s.from, shards, g, from)
}

func readPage(state pebble.Reader, shards int, g Group, from []byte) (_, next []byte, err error) {
	const entryOverhead = 12 // tags and lengths
	page, size := &stored.Page{Group: uint32(g)}, 0
	for _, keys := range stateSpans(g, shards) {
		if bytes.Compare(from, keys.from) > 0 {
			keys.from = from
		}
		err = scan(state, keys, false, func(key, value []byte) bool {
			if size += len(key) + len(value) + entryOverhead; size > pageBytes && len(page.Entries) > 0 {
				next = bytes.Clone(key)
				return false
			}
			page.Entries = append(page.Entries, &stored.Entry{Key: bytes.Clone(key), Value: bytes.Clone(value)})
			return true
		})
		if err != nil || next != nil {
			break
		}
	}
	return encode(page), next, err
}
