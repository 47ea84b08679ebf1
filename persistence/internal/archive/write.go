// Package archive writes, checks and restores backups.
//
// An archive is a line that names its layout, then frames, then the SHA-256 of
// all that. A frame is its body's length, the body and the body's CRC-32C. The
// first is the manifest, then come each group's pages, and the last is empty.
package archive

import (
	"crypto/sha256"
	"encoding/binary"
	"fmt"
	"hash"
	"hash/crc32"
	"io"
	"time"

	"example.com/rookery/persistence/internal/actorkv"
	"example.com/rookery/persistence/internal/datadir"
	"example.com/rookery/persistence/internal/stored"
	"example.com/rookery/persistence/internal/topology"
)

const (
	archiveLayout = 1
	archiveLine   = "rookery archive %d\n"
	frameLimit    = stored.MaxCommand + actorkv.PageBytes
)

var castagnoli = crc32.MakeTable(crc32.Castagnoli)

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
type Pager func(g topology.Group, from []byte) (page, next []byte, err error)

// Write writes every group, and holds one page at a time.
func Write(to io.Writer, m Manifest, pages Pager) error {
	w := archiveWriter{to: to, sum: sha256.New()}
	w.write(fmt.Appendf(nil, archiveLine, archiveLayout))
	w.frame(stored.Encode(&stored.Manifest{
		Format: datadir.Format, Cluster: m.Cluster, Shards: uint32(m.Shards), TakenMs: m.Taken.UnixMilli(), Release: m.Release, Salvaged: m.Salvaged,
	}))
	for g := range topology.Group(m.Shards + 1) {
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
