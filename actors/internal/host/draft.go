package host

import (
	"fmt"
	"maps"
	"slices"

	"google.golang.org/protobuf/proto"

	"example.com/rookery/actors/internal/host/internal/stored"
	"example.com/rookery/internal/actor"
	nodev1 "example.com/rookery/protos/rookery/node/v1"
)

const (
	// draftFull is the size at which a turn takes no more work. The callers that
	// are left try again.
	draftFull = 512 << 10
	// draftLimit leaves room for a record's other fields.
	draftLimit = actor.MaxChange - 128<<10
	// framing is an upper bound on what the encoding adds to one event, row, letter or receipt.
	framing = 64
)

// draft is what the current turn has done so far.
type draft struct {
	record stored.Record
	rows   map[string][]byte // nil for a deleted row
	size   int               // of those two, or a little more
	items  []*nodev1.Item
	view   *nodev1.Item
	parked []*stored.Parked
	events []proto.Message // only if the kind wants to hear of their commit
	// awaitsDelivery is set if a call has been put off until letters are delivered.
	awaitsDelivery bool

	changes []actor.Change
	plan    plan
}

// grow panics if no commit could hold the draft. That fails the one request, or
// parks the one letter, which would otherwise fail every turn that it was in.
func (d *draft) grow(bytes int) {
	if d.size += bytes; d.size > draftLimit {
		panic(fmt.Sprintf("the turn has written %d bytes, and a commit holds %d", d.size, draftLimit))
	}
}

func (d *draft) full() bool { return d.size >= draftFull }

func (d *draft) empty() bool {
	r := &d.record
	return len(r.Events)+len(r.Senders)+len(r.Sent)+len(r.Delivered)+len(d.rows) == 0 && r.Account == nil && !r.SnapshotWanted
}

func (d *draft) put(key string, value []byte) {
	if d.rows == nil {
		d.rows = map[string][]byte{}
	}
	if old, written := d.rows[key]; written {
		d.grow(len(value) - len(old))
	} else {
		d.grow(len(key) + len(value) + framing)
	}
	d.rows[key] = value
}

// takeRows returns the rows in order, for one commit.
func (d *draft) takeRows() (rows []actor.Row) {
	if len(d.rows) == 0 {
		return nil
	}
	for _, key := range slices.Sorted(maps.Keys(d.rows)) {
		rows = append(rows, actor.Row{Key: []byte(key), Value: d.rows[key]})
	}
	d.rows = nil
	return rows
}
