package actorkv

import (
	"bytes"
	"crypto/sha256"
	"encoding/binary"
	"errors"

	"example.com/rookery/persistence/internal/keys"
	"example.com/rookery/persistence/internal/kv"
	"example.com/rookery/persistence/internal/stored"
	"example.com/rookery/persistence/internal/topology"
)

// PageBytes is what a page holds at most, unless one entry alone is larger.
const PageBytes = 512 << 10

// ScanState calls yield, until it returns false, with a group's replicated
// keys in order, starting at a key.
func ScanState(r Reader, g topology.Group, from []byte, yield func(key, value []byte) bool) error {
	more := true
	for _, s := range keys.State(g, r.dir.Shards()) {
		if bytes.Compare(from, s.From) > 0 {
			s.From = from
		}
		err := r.scan(s, false, func(key, value []byte) bool {
			more = yield(key, value)
			return more
		})
		if err != nil || !more {
			return err
		}
	}
	return nil
}

// Page returns the page of a group's state that starts at a key, or at nil the
// first, and the key at which the next starts, or nil after the last.
func (r Reader) Page(g topology.Group, from []byte) (_, next []byte, _ error) {
	const entryOverhead = 12 // tags and lengths
	page, size := &stored.Page{Group: uint32(g)}, 0
	err := ScanState(r, g, from, func(key, value []byte) bool {
		if size += len(key) + len(value) + entryOverhead; size > PageBytes && len(page.Entries) > 0 {
			next = bytes.Clone(key)
			return false
		}
		page.Entries = append(page.Entries, &stored.Entry{Key: bytes.Clone(key), Value: bytes.Clone(value)})
		return true
	})
	return stored.Encode(page), next, err
}

// Digest hashes a group's state, and returns the log index that it stands at.
// The database must be acquired.
func Digest(r Reader, g topology.Group) (index uint64, digest []byte, _ error) {
	hash := sha256.New()
	err := ScanState(r, g, nil, func(key, value []byte) bool {
		for _, part := range [][]byte{key, value} {
			hash.Write(binary.AppendUvarint(nil, uint64(len(part))))
			hash.Write(part)
		}
		return true
	})
	var applied stored.Applied
	err = errors.Join(err, kv.Get(r.from, keys.Applied(g), &applied))
	return applied.Index, hash.Sum(nil), err
}
