package host

import (
	"example.com/rookery/actors/internal/host/internal/stored"
	"example.com/rookery/internal/actor"
)

// journal is where an actor's stored history stands, counting the changes that
// it has added to the present draft.
type journal struct {
	seq            uint64
	term           uint64 // of the last commit, or of the last turn
	wake           actor.Wake
	records        int // since the snapshot
	recordsSize    int
	snapshotSize   int
	snapshotWanted bool // by the machine, and not yet written
	chunks         *stored.Chunks
}

func (j *journal) write(d *draft, change actor.Change) {
	change.Seq = j.seq
	j.seq++
	j.wake = change.Wake
	d.changes = append(d.changes, change)
}

// writeRecord takes the number of the stream's last update.
func (j *journal) writeRecord(d *draft, now actor.Moment, head uint64, wake actor.Wake) {
	r := &d.record
	r.ShardTimeNs, r.WallTimeMs, r.Term, r.Head = int64(now.Shard), now.Wall.UnixMilli(), j.term, head
	event := encode(r)
	j.records++
	j.recordsSize += len(event)
	j.write(d, actor.Change{Event: event, Rows: d.takeRows(), Wake: wake})
}

// writeRows stores rows ahead of a snapshot, in commits of about chunkSize.
func (j *journal) writeRows(d *draft, rows []actor.Row) {
	from, size := 0, 0
	for i := range rows {
		if size += rowsSize(rows[i : i+1]); size >= chunkSize || i == len(rows)-1 {
			j.write(d, actor.Change{Rows: rows[from : i+1], Wake: j.wake})
			from, size = i+1, 0
		}
	}
}

func rowsSize(rows []actor.Row) (size int) {
	for _, row := range rows {
		size += len(row.Key) + len(row.Value) + framing
	}
	return size
}
