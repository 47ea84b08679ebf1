package persistence

import (
	"crypto/sha256"
	"encoding/binary"

	"example.com/rookery/persistence/internal/stored"
)

// Digest hashes this node's replica of a group as it stood at a cut, and
// returns the cut's index in the log. Sound replicas agree on both.
func (s *Store) Digest(g Group, cut uint64) (index uint64, digest []byte, err error) {
	var applied stored.Applied
	hash := sha256.New()
	err = s.readCut(g, cut, func(r Reader) error {
		_, shards := s.Cluster()
		for _, keys := range stateSpans(g, shards) {
			err := r.scan(keys, false, func(key, value []byte) bool {
				for _, part := range [][]byte{key, value} {
					hash.Write(binary.AppendUvarint(nil, uint64(len(part))))
					hash.Write(part)
				}
				return true
			})
			if err != nil {
				return err
			}
		}
		return get(r.from, appliedKey(g), &applied)
	})
	return applied.Index, hash.Sum(nil), err
}
