package actorkv

import (
	"bytes"
	"errors"
	"time"

	"github.com/cockroachdb/pebble/v2"
	"google.golang.org/protobuf/proto"

	"example.com/rookery/internal/actor"
	"example.com/rookery/persistence/internal/datadir"
	"example.com/rookery/persistence/internal/keys"
	"example.com/rookery/persistence/internal/kv"
	"example.com/rookery/persistence/internal/stored"
	"example.com/rookery/persistence/internal/topology"
)

// Reader reads actors, as they are now or as they were at a cut.
type Reader struct {
	dir  *datadir.Dir
	from pebble.Reader
}

// NewReader reads a directory's database, or a snapshot of it, or a batch over it.
func NewReader(dir *datadir.Dir, from pebble.Reader) Reader { return Reader{dir, from} }

// Load reads an actor's history.
func (r Reader) Load(id actor.ID) (actor.History, error) {
	var (
		history actor.History
		head    stored.Head
		bad     error
	)
	k := keys.Of(id)
	err := r.scan(k.History(), false, func(key, value []byte) bool {
		switch key[len(k)] {
		case keys.HeadPart:
			bad = proto.Unmarshal(value, &head)
		case keys.SnapshotPart:
			history.Snapshot = bytes.Clone(value)
		case keys.EventPart:
			history.Events = append(history.Events, bytes.Clone(value))
		}
		return true
	})
	history.Seq, history.Wake = head.Seq, actor.Wake(head.WakeMs)
	return history, errors.Join(err, bad)
}

// Row reads one of an actor's rows, or nil if it is not there.
func (r Reader) Row(id actor.ID, key []byte) ([]byte, error) {
	if err := r.dir.DB.Acquire(); err != nil {
		return nil, err
	}
	defer r.dir.DB.Release()
	value, closer, err := r.from.Get(keys.Of(id).Row(key))
	if errors.Is(err, pebble.ErrNotFound) {
		return nil, nil
	} else if err != nil {
		return nil, err
	}
	defer closer.Close()
	return append([]byte{}, value...), nil
}

// Rows calls yield, which must not keep its arguments, until it returns false.
func (r Reader) Rows(id actor.ID, rows actor.Range, yield func(key, value []byte) bool) error {
	k := keys.Of(id)
	return r.scan(k.Rows(rows), rows.Reverse, func(key, value []byte) bool { return yield(key[len(k)+1:], value) })
}

// Due calls yield, until it returns false, with each actor of a group that
// must be running by a time, from those of one wake-up time on.
func (r Reader) Due(g topology.Group, from actor.Wake, by time.Time, yield func(actor.ID) bool) error {
	due := keys.Span{From: keys.Wake(g, from, ""), To: keys.Wake(g, max(actor.WakeAlways, actor.Wake(by.UnixMilli()))+1, "")}
	return r.scan(due, false, func(key, _ []byte) bool { return yield(keys.ActorOfWake(key)) })
}

// Actors calls yield, until it returns false, with each actor of a group that
// comes after the given one, or from the first if that is zero.
func (r Reader) Actors(g topology.Group, after actor.ID, yield func(actor.ID) bool) error {
	if err := r.dir.DB.Acquire(); err != nil {
		return err
	}
	defer r.dir.DB.Release()
	left := keys.Actors(g, r.dir.Shards())
	it, err := r.from.NewIter(&pebble.IterOptions{LowerBound: left.From, UpperBound: left.To})
	if err != nil {
		return err
	}
	if after != (actor.ID{}) {
		left.From = keys.Of(after).All().To
	}
	for it.SeekGE(left.From) {
		id := keys.ActorOf(it.Key())
		if left.From = keys.Of(id).All().To; !yield(id) {
			break
		}
	}
	return it.Close()
}

func (r Reader) scan(s keys.Span, reverse bool, yield func(key, value []byte) bool) error {
	if err := r.dir.DB.Acquire(); err != nil {
		return err
	}
	defer r.dir.DB.Release()
	return kv.Scan(r.from, s, reverse, yield)
}
