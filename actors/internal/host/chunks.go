package host

import (
	"fmt"
	"slices"

	"example.com/rookery/actors/internal/host/internal/stored"
	"example.com/rookery/internal/actor"
	"example.com/rookery/internal/grain"
)

// chunkSize is the most state in one commit. A larger snapshot takes several,
// so that the shard's other actors can commit in between.
const chunkSize = 256 << 10

// writeChunks returns a state that fits the snapshot's own commit, or else
// stores it ahead of that commit. It also returns the deletion of the old chunks.
func (j *journal) writeChunks(d *draft, state []byte) (inline []byte, deletion []actor.Row) {
	old := j.chunks
	if j.chunks = nil; old != nil {
		deletion = deleteRange(chunkRow(old, 0), chunkRow(old, chunksAtMost))
	}
	if len(state) <= chunkSize {
		return state, deletion
	}
	j.chunks = &stored.Chunks{SecondSet: old != nil && !old.SecondSet}
	for chunk := range slices.Chunk(state, chunkSize) {
		j.writeRows(d, []actor.Row{{Key: []byte(chunkRow(j.chunks, j.chunks.Count)), Value: chunk}})
		j.chunks.Count++
	}
	return nil, deletion
}

func (j *journal) readChunks(archive grain.Archive) ([]byte, error) {
	state := make([]byte, 0, int(j.chunks.Count)*chunkSize)
	for i := range j.chunks.Count {
		chunk, err := archive.Row([]byte(chunkRow(j.chunks, i)))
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
