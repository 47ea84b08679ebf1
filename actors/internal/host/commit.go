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
	a.journal.term = a.env.Term()
	a.journal.snapshotWanted = a.journal.snapshotWanted || a.draft.record.SnapshotWanted
	due := a.journal.snapshotWanted || len(a.senders.recent) > snapshotSenders ||
		a.journal.records >= snapshotRecords && a.journal.recordsSize >= a.journal.snapshotSize
	// A snapshot holds the whole outbox, so it waits for a large one to drain.
	if due && !a.outbox.large() {
		a.writeSnapshot(now, wake)
	} else {
		a.journal.writeRecord(a.draft, now, a.stream.head, wake)
	}
}

func (a *activation) writeSnapshot(now actor.Moment, wake actor.Wake) {
	kept, spilled, expired := a.senders.spill(now)
	if a.draft.size+rowsSize(spilled) > draftFull {
		// The turn goes first, as a record. The senders' rows then only repeat
		// what is stored, so a crash between their commits does no harm.
		a.journal.writeRecord(a.draft, now, a.stream.head, actor.WakeAlways)
		a.journal.writeRows(a.draft, spilled)
		spilled = nil
	}
	state := encode(a.machine.Snapshot())
	a.journal.records, a.journal.recordsSize, a.journal.snapshotSize, a.journal.snapshotWanted = 0, 0, len(state), false
	inline, oldChunks := a.journal.writeChunks(a.draft, state)
	a.journal.write(a.draft, actor.Change{
		Snapshot: encode(&stored.Snapshot{
			State: inline, Chunks: a.journal.chunks, Term: a.journal.term, Head: a.stream.head, Account: a.ledger.account,
			Senders: kept, Spilled: a.senders.spilled, Outbox: a.outbox.letters, LastLetter: a.outbox.last,
		}),
		Rows: slices.Concat(expired, oldChunks, spilled, a.draft.takeRows()),
		Wake: wake,
	})
}
