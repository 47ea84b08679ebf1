// Package raftlog is a group's raft.Storage: entries in memory, written through
// to the database. The log is short, since the applied state stands in for its past.
package raftlog

import (
	"errors"
	"fmt"
	"math"
	"slices"

	"go.etcd.io/raft/v3"
	"go.etcd.io/raft/v3/raftpb"
	"google.golang.org/protobuf/proto"

	"example.com/rookery/persistence/internal/keys"
	"example.com/rookery/persistence/internal/kv"
	"example.com/rookery/persistence/internal/stored"
	"example.com/rookery/persistence/internal/topology"
)

// maxBytes bounds the applied entries that a group keeps, beside their count.
const maxBytes = 8 << 20

// Log is one group's log.
type Log struct {
	*raft.MemoryStorage
	// Applied is how far the state machine has come. Whoever applies entries updates it.
	Applied *stored.Applied
	// Hard is the latest term, vote and commit index that Save was given.
	Hard *raftpb.HardState

	group topology.Group
	bytes int // of the entries, roughly
}

// Load reads a log, and writes nothing. If a snapshot has replaced the stored
// entries, which a crash can leave behind, they are ignored and stale is set.
func Load(db *kv.DB, g topology.Group) (_ *Log, stale bool, _ error) {
	l := &Log{MemoryStorage: raft.NewMemoryStorage(), group: g, Hard: &raftpb.HardState{}, Applied: &stored.Applied{}}
	entries, err := l.readEntries(db)
	if err = errors.Join(err, kv.Get(db, keys.Applied(g), l.Applied), kv.Get(db, keys.HardState(g), l.Hard)); err != nil {
		return nil, false, err
	}
	if l.Hard.GetTerm() < l.Applied.Term {
		l.Hard = &raftpb.HardState{Term: new(l.Applied.Term)}
	}
	l.Hard.Commit = new(max(l.Hard.GetCommit(), l.Applied.Index))

	index, term := l.Applied.Index, l.Applied.Term
	switch {
	case len(entries) == 0 || entries[0].GetIndex() == index+1:
	case index-entries[0].GetIndex() < uint64(len(entries)) && entries[index-entries[0].GetIndex()].GetTerm() == term:
		index, term, entries = entries[0].GetIndex(), entries[0].GetTerm(), entries[1:]
	default:
		entries, l.bytes, stale = nil, 0, true
	}
	if last := index + uint64(len(entries)); l.Hard.GetCommit() > last {
		return nil, false, fmt.Errorf("%w: the log ends at entry %d, but entry %d was committed", kv.ErrDamaged, last, l.Hard.GetCommit())
	}
	if err := l.ApplySnapshot(&raftpb.Snapshot{Metadata: &raftpb.SnapshotMetadata{Index: &index, Term: &term}}); err != nil {
		return nil, false, err
	}
	return l, stale, l.Append(entries)
}

func (l *Log) readEntries(db *kv.DB) (entries []*raftpb.Entry, bad error) {
	err := kv.Scan(db, keys.Log(l.group), false, func(_, value []byte) bool {
		entry := &raftpb.Entry{}
		bad = proto.Unmarshal(value, entry)
		entries = append(entries, entry)
		l.bytes += len(entry.Data)
		return bad == nil
	})
	return entries, errors.Join(err, bad)
}

// InitialState implements raft.Storage.
func (l *Log) InitialState() (*raftpb.HardState, *raftpb.ConfState, error) {
	return l.Hard, SnapshotAt(l.Applied).Metadata.ConfState, nil
}

// Snapshot implements raft.Storage.
func (l *Log) Snapshot() (*raftpb.Snapshot, error) { return SnapshotAt(l.Applied), nil }

// SnapshotAt describes a snapshot. It has no data: that is streamed.
func SnapshotAt(a *stored.Applied) *raftpb.Snapshot {
	conf := raftpb.EnsureConfState(&raftpb.ConfState{Voters: a.Voters, Learners: a.Learners})
	return &raftpb.Snapshot{Metadata: &raftpb.SnapshotMetadata{Index: new(a.Index), Term: new(a.Term), ConfState: conf}}
}

// Save adds a Ready's hard state and entries to a batch, which must be synced
// if it is not empty. It reports whether the term or the vote changed.
//
// The commit index is stored only with those, and with a change of members. Raft
// needs that: a node must not restart with two changes of members in its log and
// know neither to be committed, or its quorum need not overlap the real one.
func (l *Log) Save(b *kv.Batch, hard *raftpb.HardState, entries []*raftpb.Entry) (newTermOrVote bool) {
	if !raft.IsEmptyHardState(hard) {
		newTermOrVote = hard.GetTerm() != l.Hard.GetTerm() || hard.GetVote() != l.Hard.GetVote()
		l.Hard = hard
	}
	if newTermOrVote || slices.ContainsFunc(entries, changesMembers) {
		b.Put(keys.HardState(l.group), l.Hard)
	}
	if len(entries) == 0 {
		return newTermOrVote
	}
	for _, entry := range entries {
		b.Put(keys.Entry(l.group, entry.GetIndex()), entry)
		l.bytes += len(entry.Data)
	}
	// A new leader may have overwritten a longer tail.
	last, _ := l.LastIndex()
	for stale := entries[len(entries)-1].GetIndex() + 1; stale <= last; stale++ {
		b.Delete(keys.Entry(l.group, stale))
	}
	b.Fail(l.Append(entries))
	return newTermOrVote
}

func changesMembers(e *raftpb.Entry) bool { return e.GetType() == raftpb.EntryConfChange }

// Restore empties the log, once the database has ingested a snapshot.
func (l *Log) Restore(db *kv.DB, b *kv.Batch, snapshot *raftpb.Snapshot) {
	b.DeleteRange(keys.Log(l.group))
	l.bytes = 0
	b.Fail(errors.Join(kv.Get(db, keys.Applied(l.group), l.Applied), l.ApplySnapshot(snapshot)))
}

// Erase deletes the log. It keeps the term and the vote, which Raft must never forget.
func (l *Log) Erase(b *kv.Batch) {
	b.DeleteRange(keys.Log(l.group))
	b.Put(keys.HardState(l.group), &raftpb.HardState{Term: l.Hard.Term, Vote: l.Hard.Vote})
}

// Exceeds reports whether the applied entries are over so many times their limits.
func (l *Log) Exceeds(keep, times int) bool {
	first, _ := l.FirstIndex()
	held := l.Applied.Index + 1 - first
	return held > uint64(times*keep) || held > 1 && l.bytes > times*maxBytes
}

// Truncate drops the older half of the applied entries. Its batch must be the
// one with the state that replaces them, so that no crash can part the two.
func (l *Log) Truncate(b *kv.Batch) {
	first, _ := l.FirstIndex()
	upTo := first + (l.Applied.Index-first)/2
	dropped, err := l.Entries(first, upTo+1, math.MaxUint64)
	b.Fail(err)
	for _, entry := range dropped {
		l.bytes -= len(entry.Data)
	}
	b.Fail(l.Compact(upTo))
	b.DeleteRange(keys.Span{From: keys.Entry(l.group, 0), To: keys.Entry(l.group, upTo)})
}

// Unapplied is the entries after the applied state, committed or not.
func (l *Log) Unapplied() ([]*raftpb.Entry, error) {
	last, _ := l.LastIndex()
	if last == l.Applied.Index {
		return nil, nil
	}
	return l.Entries(l.Applied.Index+1, last+1, math.MaxUint64)
}
