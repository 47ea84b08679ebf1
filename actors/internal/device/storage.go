package device

import (
	"bytes"
	"slices"

	"example.com/rookery/actors/internal/device/internal/stored"
	"example.com/rookery/internal/actor"
)

// An actor is kept whole in memory, and saved whole: one player's are small.

func (p *place) Load() (actor.History, error) {
	return actor.History{Seq: p.Seq, Snapshot: p.Snapshot, Events: p.Events, Wake: actor.Wake(p.Wake)}, nil
}

func (p *place) find(key []byte) (int, bool) {
	return slices.BinarySearchFunc(p.Actor.Rows, key, func(row *stored.Row, key []byte) int { return bytes.Compare(row.Key, key) })
}

func (p *place) Row(key []byte) ([]byte, error) {
	at, found := p.find(key)
	if !found {
		return nil, nil
	}
	return valueOf(p.Actor.Rows[at]), nil
}

// valueOf is never nil, which stands for no row, though that is how an empty value is decoded.
func valueOf(row *stored.Row) []byte {
	if row.Value == nil {
		return []byte{}
	}
	return row.Value
}

func (p *place) Rows(r actor.Range, yield func(key, value []byte) bool) error {
	from, _ := p.find(r.From)
	to := len(p.Actor.Rows)
	if r.To != nil {
		to, _ = p.find(r.To)
	}
	rows := p.Actor.Rows[from:max(from, to)]
	inOrder := slices.All(rows)
	if r.Reverse {
		inOrder = slices.Backward(rows)
	}
	for _, row := range inOrder {
		if !yield(row.Key, valueOf(row)) {
			break
		}
	}
	return nil
}

func (p *place) commit(c actor.Change) {
	p.Seq, p.Wake = c.Seq+1, int64(c.Wake)
	switch {
	case c.Erase:
		p.Actor = &stored.Actor{}
	case c.Snapshot != nil:
		p.Snapshot, p.Events = c.Snapshot, nil
	default:
		p.Events = append(p.Events, c.Event)
	}
	for _, row := range c.Rows {
		p.write(row)
	}
	p.stamp()
}

func (p *place) write(row actor.Row) {
	from, found := p.find(row.Key)
	to := from
	if row.End != nil {
		to, _ = p.find(row.End)
	} else if found {
		to++
	}
	var added []*stored.Row
	if row.Value != nil {
		added = append(added, &stored.Row{Key: row.Key, Value: row.Value})
	}
	p.Actor.Rows = slices.Replace(p.Actor.Rows, from, to, added...)
}

// stamp has the actor saved, with the clocks as they stand.
func (p *place) stamp() {
	now := p.Now()
	p.ShardNs, p.SavedMs = int64(now.Shard), now.Wall.UnixMilli()
	p.runtime.unsaved[p] = true
}

// encode returns nil for an actor that has been erased.
func (p *place) encode() []byte {
	if p.Seq == 0 {
		return nil
	}
	return encode(p.Actor)
}
