// Package backfill remembers how far the backfill of the lists of games has come.
// Under cluster version 1 an account kept only its last 50 games, but their tables
// were all kept. Once the version has risen, one gateway at a time goes through
// the stored tables, and has each send its game to its players again.
package backfill

import (
	"cmp"
	"time"

	"google.golang.org/protobuf/proto"

	"example.com/rookery/actors/backfill/internal/stored"
	"example.com/rookery/actors/internal/machine"
	"example.com/rookery/internal/address"
	nodev1 "example.com/rookery/protos/rookery/node/v1"
	pb "example.com/rookery/protos/rookery/v1"
)

// lease is how long a gateway may be silent before another takes over. Two at
// once would only repeat work.
const lease = 15 * time.Second

// Kind describes the backfill to the host.
func Kind() machine.Kind {
	return machine.Kind{Name: address.BackfillKind, Event: &stored.Event{}, Open: func(_ string, snapshot []byte) (machine.Machine, error) {
		b := &backfill{&stored.State{}}
		return b, proto.Unmarshal(snapshot, b.State)
	}}
}

type backfill struct{ *stored.State }

func (b *backfill) Decide(t *machine.Turn, command proto.Message) (proto.Message, error) {
	asked, ok := command.(*nodev1.LeaseBackfill)
	switch {
	case !ok || t.Caller != nil:
		return nil, machine.ErrUnknown
	case b.Progress.GetDone():
		return b.Progress, nil
	case asked.Holder != b.Holder && int64(t.Now.Shard) < b.UntilNs:
		return nil, pb.Code_CODE_BUSY.Errorf("another gateway is doing the backfill")
	}
	progress := cmp.Or(asked.Progress, b.Progress, &nodev1.BackfillProgress{})
	t.Emit(&stored.State{Progress: progress, Holder: asked.Holder, UntilNs: int64(t.Now.Shard + lease)})
	return progress, nil
}

func (b *backfill) Apply(event proto.Message, _ machine.Moment) proto.Message {
	b.State = event.(*stored.State)
	return nil
}

func (b *backfill) Snapshot() proto.Message { return b.State }
