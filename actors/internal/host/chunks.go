package host

import (
	"fmt"
	"slices"

	"example.com/rookery/actors/internal/host/internal/stored"
	"example.com/rookery/internal/actor"
)

// chunkSize is the most state in one commit. A larger snapshot takes several,
// so that the shard's other actors can commit in between.
const chunkSize = 256 << 10

// writeChunks returns a state that fits the snapshot's own commit, or else
// stores it ahead of that commit. It also returns the deletion of the old chunks.
func (a *activation) writeChunks(state []byte) (inline []byte, deletion []actor.Row) {
	old := a.chunks
	if a.chunks = nil; old != nil {
		deletion = deleteRange(chunkRow(old, 0), chunkRow(old, chunksAtMost))
	}
	if len(state) <= chunkSize {
		return state, deletion
	}
	a.chunks = &stored.Chunks{SecondSet: old != nil && !old.SecondSet}
	for chunk := range slices.Chunk(state, chunkSize) {
		a.writeRows([]actor.Row{{Key: []byte(chunkRow(a.chunks, a.chunks.Count)), Value: chunk}})
		a.chunks.Count++
	}
	return nil, deletion
}

func (a *activation) readChunks() ([]byte, error) {
	state := make([]byte, 0, int(a.chunks.Count)*chunkSize)
	for i := range a.chunks.Count {
		chunk, err := a.archive.Row([]byte(chunkRow(a.chunks, i)))
		if err != nil {
			return nil, err
		} else if chunk == nil {
			return nil, fmt.Errorf("chunk %d of the snapshot is missing", i)
		}
		state = append(state, chunk...)
	}
	return state, nil
}

const chunksAtMost = 999_999

func chunkRow(set *stored.Chunks, index uint32) string {
	return fmt.Sprintf("%s%t/%06d", chunkRows, set.SecondSet, index)
}
