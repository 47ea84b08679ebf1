package persistence

import (
	"errors"

	"github.com/cockroachdb/pebble/v2"

	"example.com/rookery/persistence/internal/stored"
)

// ErrConflict means that a Change's Seq was not the actor's, and nothing was written.
var ErrConflict = errors.New("the actor has changed since it was loaded")

// pointDeletes is how many keys are deleted one by one before a range takes
// over. Each range slows every read until it is compacted away.
const pointDeletes = 256

func commandOf(a Actor, c Change) *stored.Command {
	command := &stored.Command{Kind: a.Kind, Name: a.Name, Seq: c.Seq, WakeMs: int64(c.Wake)}
	switch {
	case c.Erase:
		return &stored.Command{Kind: a.Kind, Name: a.Name, Seq: c.Seq, Write: &stored.Command_Erase{Erase: true}}
	case c.Snapshot != nil:
		command.Write = &stored.Command_Snapshot{Snapshot: c.Snapshot}
	default:
		command.Write = &stored.Command_Event{Event: c.Event}
	}
	for _, row := range c.Rows {
		command.Rows = append(command.Rows, &stored.Row{Key: row.Key, Value: row.Value, End: row.End})
	}
	return command
}

// applyCommand is the replicated state machine. ErrConflict is an outcome,
// the same on every replica; any other error is this node's own failure.
func applyCommand(b *pebble.Batch, known heads, g Group, c *stored.Command) error {
	actor := Actor{Kind: c.Kind, Name: c.Name}
	keys := keysOf(actor)
	headKey := keys.part(headPart)
	head, err := known.get(b, actor, headKey)
	if err != nil {
		return err
	}
	if head.Seq != c.Seq {
		return ErrConflict
	}
	w := writer{batch: b}
	if head.WakeMs != c.WakeMs {
		if head.WakeMs != 0 {
			w.delete(wakeKey(g, Wake(head.WakeMs), actor.String()))
		}
		if c.WakeMs != 0 {
			w.set(wakeKey(g, Wake(c.WakeMs), actor.String()), nil)
		}
	}
	head.Seq++
	head.WakeMs = c.WakeMs
	switch write := c.Write.(type) {
	case *stored.Command_Erase:
		delete(known, actor)
		w.clear(keys.all())
		return w.err
	case *stored.Command_Snapshot:
		if head.Seq-head.SnapshotSeq > 1 {
			w.clear(span{keys.event(head.SnapshotSeq + 1), keys.event(head.Seq)})
		}
		head.SnapshotSeq = head.Seq
		w.set(keys.part(snapshotPart), write.Snapshot)
	case *stored.Command_Event:
		w.set(keys.event(head.Seq), write.Event)
	default:
		return errors.New("the log has a command from a later release; upgrade this node")
	}
	known.put(actor, head)
	w.set(headKey, encode(head))
	for _, row := range c.Rows {
		switch {
		case row.End != nil:
			w.clear(span{keys.row(row.Key), keys.row(row.End)})
		case row.Value == nil:
			w.delete(keys.row(row.Key))
		default:
			w.set(keys.row(row.Key), row.Value)
		}
	}
	return w.err
}

// writer writes to a batch and keeps the errors for one check at the end.
type writer struct {
	batch *pebble.Batch
	err   error
}

func (w *writer) note(err error) {
	if w.err == nil {
		w.err = err
	}
}

func (w *writer) set(key, value []byte) { w.note(w.batch.Set(key, value, nil)) }
func (w *writer) delete(key []byte)     { w.note(w.batch.Delete(key, nil)) }
func (w *writer) deleteRange(s span)    { w.note(w.batch.DeleteRange(s.from, s.to, nil)) }

// clear deletes a span that most likely holds few keys.
func (w *writer) clear(s span) {
	left := pointDeletes
	w.note(scan(w.batch, s, false, func(key, _ []byte) bool {
		w.delete(key)
		left--
		return left > 0
	}))
	if left == 0 {
		w.deleteRange(s)
	}
}
