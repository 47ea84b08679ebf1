// Package eventfeed is the operator's feed of finished games and changes to
// wallets. An event is a letter that is committed with its cause, so the feed has
// it exactly once, and nothing waits for the feed. Each partition numbers the
// events as they come.
package eventfeed

import (
	"cmp"
	"errors"
	"fmt"
	"sort"
	"time"

	"google.golang.org/protobuf/proto"

	"example.com/rookery/actors/eventfeed/internal/stored"
	"example.com/rookery/actors/internal/machine"
	"example.com/rookery/internal/address"
	adminv1 "example.com/rookery/protos/rookery/admin/v1"
	nodev1 "example.com/rookery/protos/rookery/node/v1"
	pb "example.com/rookery/protos/rookery/v1"
)

const (
	// version is the cluster version that brought the feed.
	version = 2
	// dropEvery gathers the events that expire into few commits, of dropRows at most.
	dropEvery = time.Minute
	dropRows  = 512
)

// Config holds what an operator may change. A zero field takes its default.
type Config struct {
	// Keep is how long an event is kept. The default is 7 days.
	Keep time.Duration
}

// DefaultConfig returns the defaults.
func DefaultConfig() Config { return Config{Keep: 7 * 24 * time.Hour} }

// Check reports a setting that cannot work.
func (c Config) Check() error {
	if c.Keep < 0 {
		return errors.New("--keep-events cannot be negative")
	}
	return nil
}

// Game adds the deciding table's finished game to the feed.
func Game(t *machine.Turn, game *pb.PlayedGame) {
	send(t, &adminv1.FeedEvent{Body: &adminv1.FeedEvent_Game{Game: game}})
}

// Wallet adds a change to the deciding player's wallet.
func Wallet(t *machine.Turn, change *pb.TokenChange) {
	send(t, &adminv1.FeedEvent{Body: &adminv1.FeedEvent_Wallet{Wallet: &adminv1.WalletChange{Player: t.Self().Name, Change: change}}})
}

func send(t *machine.Turn, event *adminv1.FeedEvent) {
	if t.Version() >= version {
		t.Send(address.FeedPartition(address.FeedPartitionOf(t.Self())), event)
	}
}

// Kind describes the partitions to the host. It calls count, which may be nil,
// with each event that this node has committed.
func Kind(config Config, count func(*adminv1.FeedEvent)) machine.Kind {
	keep := cmp.Or(config.Keep, DefaultConfig().Keep)
	return machine.Kind{
		Name: address.EventFeedKind, Event: &stored.Event{},
		Open: func(_ string, snapshot []byte) (machine.Machine, error) {
			p := &partition{State: &stored.State{}, keep: keep}
			return p, proto.Unmarshal(snapshot, p.State)
		},
		Committed: func(event proto.Message) {
			if entry, ok := event.(*nodev1.FeedEntry); ok && count != nil {
				count(entry.Event)
			}
		},
	}
}

type partition struct {
	*stored.State
	keep time.Duration
}

func row(number uint64) string { return fmt.Sprintf("%020d", number) }

func (p *partition) Snapshot() proto.Message { return p.State }

func (p *partition) Decide(t *machine.Turn, command proto.Message) (proto.Message, error) {
	switch c := command.(type) {
	case *adminv1.FeedEvent:
		c.Partition, c.Number, c.TimeMs = uint32(address.FeedPartitionOf(t.Self())), p.Last+1, max(p.LastMs, t.Now.Wall.UnixMilli())
		entry := &nodev1.FeedEntry{Event: c, Mark: t.Rand().Uint32()}
		t.Put(row(c.Number), entry)
		t.Emit(entry)
		return nil, nil
	case *nodev1.ReadPartition:
		return p.read(t, c)
	}
	return nil, machine.ErrUnknown
}

func (p *partition) Apply(event proto.Message, _ machine.Moment) proto.Message {
	switch e := event.(type) {
	case *nodev1.FeedEntry:
		p.Last, p.LastMs, p.OldestMs = e.Event.Number, e.Event.TimeMs, cmp.Or(p.OldestMs, e.Event.TimeMs)
	case *stored.Dropped:
		p.Dropped, p.OldestMs = e.Through, e.OldestMs
	}
	return nil
}

func (p *partition) read(t *machine.Turn, r *nodev1.ReadPartition) (proto.Message, error) {
	start := r.After
	switch {
	case start == nil:
		start = p.positionPast(t, p.lastBefore(t, r.SinceMs))
	case start.Number < p.Dropped.GetNumber():
		return nil, pb.Code_CODE_NOT_FOUND.Errorf("events past that cursor are no longer kept, since they are older than %v; read from a time instead", p.keep)
	case start.Number > p.Last || start.Mark != p.positionPast(t, start.Number).Mark:
		return nil, pb.Code_CODE_FORBIDDEN.Errorf("that cursor has seen events that this cluster does not have: it was restored from an earlier backup, or is another cluster; read from a time instead")
	}
	page := &nodev1.PartitionPage{Start: start}
	for _, entry := range machine.Scan[nodev1.FeedEntry](t, machine.Span{After: row(start.Number)}) {
		if page.More = len(page.Entries) >= int(r.Limit); page.More {
			break
		}
		page.Entries = append(page.Entries, entry)
	}
	return page, nil
}

// lastBefore is the number that the events from a time on come after.
func (p *partition) lastBefore(t *machine.Turn, ms int64) uint64 {
	dropped := p.Dropped.GetNumber()
	return dropped + uint64(sort.Search(int(p.Last-dropped), func(i int) bool { return load(t, dropped+1+uint64(i)).Event.TimeMs >= ms }))
}

func (p *partition) positionPast(t *machine.Turn, number uint64) *nodev1.FeedPosition {
	if number == p.Dropped.GetNumber() {
		return &nodev1.FeedPosition{Number: number, Mark: p.Dropped.GetMark()}
	}
	return &nodev1.FeedPosition{Number: number, Mark: load(t, number).Mark}
}

func load(t *machine.Turn, number uint64) *nodev1.FeedEntry {
	entry := &nodev1.FeedEntry{}
	t.Get(row(number), entry)
	return entry
}

func (p *partition) Alarm() machine.Alarm {
	if p.OldestMs == 0 {
		return machine.Alarm{}
	}
	return machine.Alarm{Wall: time.UnixMilli(p.OldestMs).Add(p.keep + dropEvery)}
}

func (p *partition) Ring(t *machine.Turn) {
	dropped, cutoff := &stored.Dropped{Through: p.Dropped}, t.Now.Wall.Add(-p.keep).UnixMilli()
	for key, entry := range machine.Scan[nodev1.FeedEntry](t, machine.Span{After: row(p.Dropped.GetNumber())}) {
		if entry.Event.TimeMs > cutoff || entry.Event.Number > p.Dropped.GetNumber()+dropRows {
			dropped.OldestMs = entry.Event.TimeMs
			break
		}
		t.Delete(key)
		dropped.Through = &nodev1.FeedPosition{Number: entry.Event.Number, Mark: entry.Mark}
	}
	t.Emit(dropped)
	t.Compact() // The journal has copies of the entries.
}
