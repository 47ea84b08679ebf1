package host

import (
	"cmp"
	"errors"
	"fmt"
	"time"

	"google.golang.org/protobuf/proto"

	"example.com/rookery/actors/internal/host/internal/stored"
	"example.com/rookery/internal/actor"
	"example.com/rookery/protos/oneof"
)

// load rebuilds the actor from its snapshot and the records since.
func (a *activation) load(history actor.History) (err error) {
	var snapshot stored.Snapshot
	if err := proto.Unmarshal(history.Snapshot, &snapshot); err != nil {
		return fmt.Errorf("reading the snapshot: %w", err)
	}
	if a.journal.chunks = snapshot.Chunks; a.journal.chunks != nil {
		if snapshot.State, err = a.journal.readChunks(a.archive); err != nil {
			return err
		}
	}
	if a.machine, err = a.kind.Open(a.archive.ID().Name, snapshot.State); err != nil {
		return fmt.Errorf("opening the snapshot: %w", err)
	}
	a.journal.seq, a.journal.wake, a.journal.term, a.journal.snapshotSize = history.Seq, history.Wake, snapshot.Term, len(snapshot.State)
	a.stream.head = snapshot.Head
	for _, letter := range snapshot.Outbox {
		a.outbox.add(letter)
	}
	a.outbox.last = snapshot.LastLetter
	a.senders.spilled, a.ledger.account = snapshot.Spilled, snapshot.Account
	for _, s := range snapshot.Senders {
		a.senders.merge(s)
	}
	for _, record := range history.Events {
		if err := a.replay(record); err != nil {
			return fmt.Errorf("replaying record %d after the snapshot: %w", a.journal.records+1, err)
		}
	}
	return nil
}

func (a *activation) replay(data []byte) error {
	if len(data) == 0 { // it only carried rows, ahead of a snapshot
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
			a.addUpdate(update, at)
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
	a.journal.term, a.ledger.account = record.Term, cmp.Or(record.Account, a.ledger.account)
	a.journal.snapshotWanted = a.journal.snapshotWanted || record.SnapshotWanted
	a.journal.records++
	a.journal.recordsSize += len(data)
	return nil
}
