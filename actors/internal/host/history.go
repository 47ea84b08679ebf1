package host

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"slices"
	"time"

	"google.golang.org/protobuf/proto"

	"example.com/rookery/actors/internal/host/internal/stored"
	"example.com/rookery/internal/actor"
	"example.com/rookery/protos/oneof"
	nodev1 "example.com/rookery/protos/rookery/node/v1"
)

// A snapshot is due after snapshotRecords records, once they also outweigh the
// last one, so that writing it costs a fixed share however large the state.
// Many senders bring it forward, since only a snapshot moves them out of memory.
const (
	snapshotRecords = 64
	snapshotSenders = 1024
)

// draft is what the current turn has done so far.
type draft struct {
	record  stored.Record
	rows    map[string][]byte // nil for a deleted row
	ranges  []actor.Row
	items   []*nodev1.Item
	view    *nodev1.Item
	parked  []*stored.Parked
	compact bool

	changes []actor.Change
	plan    plan
}

func (d *draft) put(key string, value []byte) {
	if d.rows == nil {
		d.rows = map[string][]byte{}
	}
	d.rows[key] = value
}

func (d *draft) deleteRange(from, to string) {
	d.ranges = append(d.ranges, actor.Row{Key: []byte(from), End: []byte(to)})
}

func (d *draft) empty() bool {
	r := &d.record
	return len(r.Events)+len(r.Senders)+len(r.Sent)+len(r.Delivered)+len(d.rows) == 0 && r.Account == nil && !d.compact
}

// load rebuilds the actor from its snapshot and the records since.
func (a *activation) load(history actor.History) (err error) {
	var snapshot stored.Snapshot
	if err := proto.Unmarshal(history.Snapshot, &snapshot); err != nil {
		return fmt.Errorf("reading the snapshot: %w", err)
	}
	if a.chunks = snapshot.Chunks; a.chunks != nil {
		if snapshot.State, err = a.readChunks(); err != nil {
			return err
		}
	}
	if a.machine, err = a.kind.Open(a.archive.ID().Name, snapshot.State); err != nil {
		return fmt.Errorf("opening the snapshot: %w", err)
	}
	a.seq, a.wake, a.term, a.snapshotSize = history.Seq, history.Wake, snapshot.Term, len(snapshot.State)
	a.stream.head = snapshot.Head
	a.outbox.letters, a.outbox.last = snapshot.Outbox, snapshot.LastLetter
	a.senders.spilled, a.account = snapshot.Spilled, snapshot.Account
	for _, s := range snapshot.Senders {
		a.senders.merge(s)
	}
	for _, record := range history.Events {
		if err := a.replay(record); err != nil {
			return fmt.Errorf("replaying record %d after the snapshot: %w", a.records+1, err)
		}
	}
	return nil
}

func (a *activation) replay(data []byte) error {
	if len(data) == 0 { // it only carried a chunk
		return nil
	}
	var record stored.Record
	if err := proto.Unmarshal(data, &record); err != nil {
		return err
	}
	at := actor.Moment{Shard: time.Duration(record.ShardTimeNs), Wall: time.UnixMilli(record.WallTimeMs).UTC()}
	for _, data := range record.Events {
		envelope := a.kind.Event.ProtoReflect().New().Interface()
		if err := proto.Unmarshal(data, envelope); err != nil {
			return err
		}
		event := oneof.Get(envelope)
		if event == nil {
			return errors.New("it has an event from a later release; upgrade this node")
		}
		if update := a.machine.Apply(event, at); update != nil {
			a.stream.add(update, at)
		}
	}
	a.stream.seek(record.Head)
	for _, s := range record.Senders {
		a.senders.merge(s)
	}
	for _, letter := range record.Sent {
		a.outbox.add(letter)
	}
	for _, d := range record.Delivered {
		a.outbox.remove(d)
	}
	a.term, a.account = record.Term, cmp.Or(record.Account, a.account)
	a.records++
	a.recordsSize += len(data)
	return nil
}

// commit stores the draft: as a record, or as a snapshot when one is due.
func (a *activation) commit(now actor.Moment, wake actor.Wake) {
	change := actor.Change{Wake: wake}
	a.term = a.env.Term()
	due := a.records >= snapshotRecords && a.recordsSize >= a.snapshotSize
	if due || a.draft.compact || len(a.senders.recent) > snapshotSenders {
		state, kept := encode(a.machine.Snapshot()), a.spill(now)
		a.records, a.recordsSize, a.snapshotSize = 0, 0, len(state)
		state = a.writeChunks(state)
		change.Snapshot = encode(&stored.Snapshot{
			State: state, Chunks: a.chunks, Term: a.term, Head: a.stream.head, Account: a.account,
			Senders: kept, Spilled: a.senders.spilled, Outbox: a.outbox.letters, LastLetter: a.outbox.last,
		})
	} else {
		r := &a.draft.record
		r.ShardTimeNs, r.WallTimeMs, r.Term, r.Head = int64(now.Shard), now.Wall.UnixMilli(), a.term, a.stream.head
		change.Event = encode(r)
		a.records++
		a.recordsSize += len(change.Event)
	}
	change.Rows = a.draft.ranges
	for _, key := range slices.Sorted(maps.Keys(a.draft.rows)) {
		change.Rows = append(change.Rows, actor.Row{Key: []byte(key), Value: a.draft.rows[key]})
	}
	a.write(change)
}

func (a *activation) write(change actor.Change) {
	change.Seq = a.seq
	a.seq++
	a.wake = change.Wake
	a.draft.changes = append(a.draft.changes, change)
}
