package host

import (
	"slices"

	"example.com/rookery/actors/internal/host/internal/stored"
	"example.com/rookery/internal/actor"
)

// A snapshot is due after snapshotRecords records, once they also outweigh the
// last one, so that writing it costs a fixed share however large the state.
// Many senders bring it forward, since only a snapshot moves them out of memory.
const (
	snapshotRecords = 64
	snapshotSenders = 1024
)

// commit stores the draft: as a record, or as a snapshot when one is due.
func (a *activation) commit(now actor.Moment, wake actor.Wake) {
	a.term = a.env.Term()
	a.snapshotWanted = a.snapshotWanted || a.draft.record.SnapshotWanted
	due := a.snapshotWanted || len(a.senders.recent) > snapshotSenders ||
		a.records >= snapshotRecords && a.recordsSize >= a.snapshotSize
	// A snapshot holds the whole outbox, so it waits for a large one to drain.
	if due && !a.outbox.large() {
		a.writeSnapshot(now, wake)
	} else {
		a.writeRecord(now, wake)
	}
}

func (a *activation) writeRecord(now actor.Moment, wake actor.Wake) {
	r := &a.draft.record
	r.ShardTimeNs, r.WallTimeMs, r.Term, r.Head = int64(now.Shard), now.Wall.UnixMilli(), a.term, a.stream.head
	event := encode(r)
	a.records++
	a.recordsSize += len(event)
	a.write(actor.Change{Event: event, Rows: a.draft.takeRows(), Wake: wake})
}

func (a *activation) writeSnapshot(now actor.Moment, wake actor.Wake) {
	kept, spilled, expired := a.senders.spill(now)
	if a.draft.size+rowsSize(spilled) > draftFull {
		// The turn goes first, as a record. The senders' rows then only repeat
		// what is stored, so a crash between their commits does no harm.
		a.writeRecord(now, actor.WakeAlways)
		a.writeRows(spilled)
		spilled = nil
	}
	state := encode(a.machine.Snapshot())
	a.records, a.recordsSize, a.snapshotSize, a.snapshotWanted = 0, 0, len(state), false
	inline, oldChunks := a.writeChunks(state)
	a.write(actor.Change{
		Snapshot: encode(&stored.Snapshot{
			State: inline, Chunks: a.chunks, Term: a.term, Head: a.stream.head, Account: a.account,
			Senders: kept, Spilled: a.senders.spilled, Outbox: a.outbox.letters, LastLetter: a.outbox.last,
		}),
		Rows: slices.Concat(expired, oldChunks, spilled, a.draft.takeRows()),
		Wake: wake,
	})
}

// writeRows stores rows ahead of a snapshot, in commits of about chunkSize.
func (a *activation) writeRows(rows []actor.Row) {
	from, size := 0, 0
	for i := range rows {
		if size += rowsSize(rows[i : i+1]); size >= chunkSize || i == len(rows)-1 {
			a.write(actor.Change{Rows: rows[from : i+1], Wake: a.wake})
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

func (a *activation) write(change actor.Change) {
	change.Seq = a.seq
	a.seq++
	a.wake = change.Wake
	a.draft.changes = append(a.draft.changes, change)
}
