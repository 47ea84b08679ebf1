package eventfeed_test

import (
	"testing"
	"time"

	"example.com/rookery/actors/eventfeed"
	"example.com/rookery/actors/internal/hosttest"
	"example.com/rookery/internal/address"
	adminv1 "example.com/rookery/protos/rookery/admin/v1"
	nodev1 "example.com/rookery/protos/rookery/node/v1"
	pb "example.com/rookery/protos/rookery/v1"
)

type feed struct {
	*hosttest.World
	t       *testing.T
	counted int
}

func newFeed(t *testing.T) *feed {
	f := &feed{t: t}
	f.World = hosttest.New(t, eventfeed.Kind(eventfeed.Config{Keep: time.Hour}, func(*adminv1.FeedEvent) { f.counted++ }))
	return f
}

func (f *feed) add(events int) {
	for range events {
		f.Send(address.Table("t"), address.FeedPartition(1), &adminv1.FeedEvent{})
	}
}

// expect reads, checks the numbers of the events, and returns the position past them.
func (f *feed) expect(r *nodev1.ReadPartition, first, last uint64) *nodev1.FeedPosition {
	f.t.Helper()
	r.Limit = 10_000
	page := f.Must("", address.FeedPartition(1), r).(*nodev1.PartitionPage)
	at := page.Start
	for _, entry := range page.Entries {
		if entry.Event.Number != at.Number+1 {
			f.t.Fatalf("event %d follows %d", entry.Event.Number, at.Number)
		}
		at = &nodev1.FeedPosition{Number: entry.Event.Number, Mark: entry.Mark}
	}
	if page.Start.Number+1 != first || at.Number != last {
		f.t.Fatalf("{%v} read %d to %d, want %d to %d", r, page.Start.Number+1, at.Number, first, last)
	}
	return at
}

func (f *feed) refuses(after *nodev1.FeedPosition, want pb.Code) {
	f.t.Helper()
	if _, err := f.Ask("", address.FeedPartition(1), &nodev1.ReadPartition{After: after}); pb.CodeOf(err) != want {
		f.t.Fatalf("after {%v}: got %v, want %v", after, err, want)
	}
}

func TestEventsAreKeptForASetTime(t *testing.T) {
	f := newFeed(t)
	empty := f.expect(&nodev1.ReadPartition{}, 1, 0)
	f.add(1)
	one := f.expect(&nodev1.ReadPartition{After: empty}, 1, 1)
	f.add(599) // more than one commit drops
	early := f.expect(&nodev1.ReadPartition{After: one}, 2, 600)
	f.Advance(30 * time.Minute)
	f.add(2)
	f.expect(&nodev1.ReadPartition{SinceMs: f.Now().Wall.UnixMilli()}, 601, 602)
	f.expect(&nodev1.ReadPartition{SinceMs: f.Now().Wall.UnixMilli() + 1}, 603, 602)
	f.Advance(29 * time.Minute)
	f.expect(&nodev1.ReadPartition{}, 1, 602)

	f.Advance(3 * time.Minute)
	f.expect(&nodev1.ReadPartition{}, 601, 602)
	late := f.expect(&nodev1.ReadPartition{After: early}, 601, 602)
	f.refuses(one, pb.Code_CODE_NOT_FOUND)
	f.refuses(empty, pb.Code_CODE_NOT_FOUND)

	f.Advance(time.Hour)
	if rows := f.Stored(address.FeedPartition(1)).Rows; rows != 0 {
		t.Errorf("%d rows are left", rows)
	}
	f.Outage(0)
	f.add(1)
	f.expect(&nodev1.ReadPartition{After: late}, 603, 603)
	if f.counted != 603 {
		t.Errorf("counted %d events", f.counted)
	}
}

// Two worlds with one seed are the same until one is seeded afresh, as a
// cluster and its restored backup are.
func TestACursorFromBeforeARestore(t *testing.T) {
	old, restored := newFeed(t), newFeed(t)
	old.add(3)
	restored.add(3)
	atBackup := old.expect(&nodev1.ReadPartition{}, 1, 3)
	old.add(2)
	lost := old.expect(&nodev1.ReadPartition{After: atBackup}, 4, 5)

	restored.Seed(2)
	restored.refuses(lost, pb.Code_CODE_FORBIDDEN)
	restored.add(4)
	restored.refuses(lost, pb.Code_CODE_FORBIDDEN)
	restored.expect(&nodev1.ReadPartition{After: atBackup}, 4, 7)
}
