// Package actorkv is the replicated state machine: actors' histories, rows and
// wake-up times, as commands write them and as a node reads them.
package actorkv

import (
	"errors"

	"example.com/rookery/internal/actor"
	"example.com/rookery/persistence/internal/keys"
	"example.com/rookery/persistence/internal/kv"
	"example.com/rookery/persistence/internal/stored"
	"example.com/rookery/persistence/internal/topology"
)

// ErrConflict means that a Change's Seq was not the actor's, and nothing was written.
var ErrConflict = errors.New("the actor has changed since it was loaded")

// cachedHeads bounds a group's heads in memory.
const cachedHeads = 1 << 16

// Command is the log's form of a change.
func Command(id actor.ID, c actor.Change) *stored.Command {
	command := &stored.Command{Kind: id.Kind, Name: id.Name, Seq: c.Seq}
	switch {
	case c.Erase:
		command.Write = &stored.Command_Erase{Erase: true}
		return command
	case c.Snapshot != nil:
		command.Write = &stored.Command_Snapshot{Snapshot: c.Snapshot}
	default:
		command.Write = &stored.Command_Event{Event: c.Event}
	}
	command.WakeMs = int64(c.Wake)
	for _, row := range c.Rows {
		command.Rows = append(command.Rows, &stored.Row{Key: row.Key, Value: row.Value, End: row.End})
	}
	return command
}

// Machine applies one group's commands.
type Machine struct {
	group topology.Group
	// heads spares a read for each commit of the actors that are always running,
	// such as tables with a clock. It forgets each when it stops.
	heads map[actor.ID]*head
}

type head struct {
	stored.Head
	keys keys.Actor
}

// NewMachine returns a machine that has nothing cached.
func NewMachine(g topology.Group) *Machine { return &Machine{g, map[actor.ID]*head{}} }

// Apply writes a command to an indexed batch. It returns nil or ErrConflict,
// the same on every replica. A failure of this node's own is left in the batch.
func (m *Machine) Apply(b *kv.Batch, c *stored.Command) error {
	if c.Kind == "" {
		return nil
	}
	id := actor.ID{Kind: c.Kind, Name: c.Name}
	h, cached := m.heads[id]
	if !cached {
		h = &head{keys: keys.Of(id)}
		b.Fail(kv.Get(b.Reader(), h.keys.Head(), &h.Head))
	}
	if h.Seq != c.Seq {
		return ErrConflict
	}
	m.moveWake(b, id, actor.Wake(h.WakeMs), actor.Wake(c.WakeMs))
	h.Seq++
	h.WakeMs = c.WakeMs
	switch write := c.Write.(type) {
	case *stored.Command_Erase:
		delete(m.heads, id)
		b.Clear(h.keys.All())
		return nil
	case *stored.Command_Snapshot:
		if h.Seq-h.SnapshotSeq > 1 {
			b.Clear(keys.Span{From: h.keys.Event(h.SnapshotSeq + 1), To: h.keys.Event(h.Seq)})
		}
		h.SnapshotSeq = h.Seq
		b.Set(h.keys.Snapshot(), write.Snapshot)
	case *stored.Command_Event:
		b.Set(h.keys.Event(h.Seq), write.Event)
	default:
		b.Fail(errors.New("the log has a command from a later release; upgrade this node"))
	}
	b.Put(h.keys.Head(), &h.Head)
	writeRows(b, h.keys, c.Rows)
	if actor.Wake(h.WakeMs) != actor.WakeAlways {
		delete(m.heads, id)
	} else if !cached && len(m.heads) < cachedHeads {
		m.heads[id] = h
	}
	return nil
}

func (m *Machine) moveWake(b *kv.Batch, id actor.ID, from, to actor.Wake) {
	if from != to && from != actor.WakeNever {
		b.Delete(keys.Wake(m.group, from, id.String()))
	}
	if from != to && to != actor.WakeNever {
		b.Set(keys.Wake(m.group, to, id.String()), nil)
	}
}

func writeRows(b *kv.Batch, k keys.Actor, rows []*stored.Row) {
	for _, row := range rows {
		switch {
		case row.End != nil:
			b.Clear(k.Rows(actor.Range{From: row.Key, To: row.End}))
		case row.Value == nil:
			b.Delete(k.Row(row.Key))
		default:
			b.Set(k.Row(row.Key), row.Value)
		}
	}
}
