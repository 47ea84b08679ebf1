package persistence

import (
	"bytes"
	"errors"
	"time"

	"github.com/cockroachdb/pebble/v2"
	"google.golang.org/protobuf/proto"

	"example.com/rookery/persistence/internal/stored"
)

// Reader reads actors, as they are now or as they were at a cut.
type Reader struct {
	store *Store
	from  pebble.Reader
}

// Load reads an actor's history.
func (s Reader) Load(a Actor) (History, error) {
	var (
		history History
		head    stored.Head
		bad     error
	)
	keys := keysOf(a)
	err := s.scan(keys.history(), false, func(key, value []byte) bool {
		switch key[len(keys)] {
		case headPart:
			bad = proto.Unmarshal(value, &head)
		case snapshotPart:
			history.Snapshot = bytes.Clone(value)
		case eventPart:
			history.Events = append(history.Events, bytes.Clone(value))
		}
		return true
	})
	history.Seq, history.Wake = head.Seq, Wake(head.WakeMs)
	return history, errors.Join(err, bad)
}

// Row reads one of an actor's rows, or nil if it is not there.
func (s Reader) Row(a Actor, key []byte) ([]byte, error) {
	if err := s.store.use(); err != nil {
		return nil, err
	}
	defer s.store.users.Done()
	value, closer, err := s.from.Get(keysOf(a).row(key))
	if errors.Is(err, pebble.ErrNotFound) {
		return nil, nil
	} else if err != nil {
		return nil, err
	}
	defer closer.Close()
	return append([]byte{}, value...), nil
}

// Rows calls yield, which must not keep its arguments, until it returns false.
func (s Reader) Rows(a Actor, r Range, yield func(key, value []byte) bool) error {
	keys := keysOf(a)
	rows := span{keys.row(r.From), keys.part(rowPart + 1)}
	if r.To != nil {
		rows.to = keys.row(r.To)
	}
	return s.scan(rows, r.Reverse, func(key, value []byte) bool { return yield(key[len(keys)+1:], value) })
}

// Due calls yield, until it returns false, with each actor of a group that
// must be running by a time, from those of one wake-up time on.
func (s Reader) Due(g Group, from Wake, by time.Time, yield func(Actor) bool) error {
	due := span{wakeKey(g, from, ""), wakeKey(g, max(WakeAlways, Wake(by.UnixMilli()))+1, "")}
	return s.scan(due, false, func(key, _ []byte) bool { return yield(actorOfWakeKey(key)) })
}

// Actors calls yield, until it returns false, with each actor of a group that
// comes after the given one, or from the first if that is zero.
func (s Reader) Actors(g Group, after Actor, yield func(Actor) bool) error {
	if err := s.store.use(); err != nil {
		return err
	}
	defer s.store.users.Done()
	_, shards := s.store.Cluster()
	keys := stateSpans(g, shards)[1]
	it, err := s.from.NewIter(&pebble.IterOptions{LowerBound: keys.from, UpperBound: keys.to})
	if err != nil {
		return err
	}
	if after != (Actor{}) {
		keys.from = keysOf(after).all().to
	}
	for it.SeekGE(keys.from) {
		actor := actorOfKey(it.Key())
		if keys.from = keysOf(actor).all().to; !yield(actor) {
			break
		}
	}
	return it.Close()
}

func (s Reader) scan(keys span, reverse bool, yield func(key, value []byte) bool) error {
	if err := s.store.use(); err != nil {
		return err
	}
	defer s.store.users.Done()
	return scan(s.from, keys, reverse, yield)
}

func scan(from pebble.Reader, keys span, reverse bool, yield func(key, value []byte) bool) (err error) {
	if bytes.Compare(keys.from, keys.to) >= 0 {
		return nil
	}
	it, err := from.NewIter(&pebble.IterOptions{LowerBound: keys.from, UpperBound: keys.to})
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, it.Close()) }()
	first, next := it.First, it.Next
	if reverse {
		first, next = it.Last, it.Prev
	}
	for ok := first(); ok; ok = next() {
		value, err := it.ValueAndErr()
		if err != nil || !yield(it.Key(), value) {
			return err
		}
	}
	return nil
}
