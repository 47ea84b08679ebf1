package replica

import (
	"encoding/binary"
	"slices"
	"time"

	"github.com/prometheus/client_golang/prometheus"
	"go.etcd.io/raft/v3"
	"go.etcd.io/raft/v3/raftpb"

	"example.com/rookery/persistence/internal/raftlog"
	"example.com/rookery/persistence/internal/topology"
)

// leader is the loop's side of a Leadership. It takes requests to Raft, and
// holds each until it has an outcome.
type leader struct {
	*Leadership
	self          topology.NodeID
	raft          *raft.RawNode
	log           *raftlog.Log
	peers         *peers
	commitSeconds prometheus.Observer

	// proposed is in the order of the log. So many at its front are applied.
	proposed     []request
	appliedCount int
	reads        []read // the oldest first
	lastRead     uint64

	// confIndex is an index that the last change of members is not after.
	confIndex uint64
	transfer  transfer
}

// read is the requests that share one ReadIndex, and so one round of heartbeats.
type read struct {
	id       uint64
	requests []request
	index    uint64 // 0 until a quorum has answered
}

// submit gives Raft the queued proposals as one message and the reads as
// another, and returns how many requests it took.
func (l *leader) submit() int {
	requests := l.queue.take()
	var (
		entries      []*raftpb.Entry
		reads, calls []request
	)
	for _, r := range requests {
		switch {
		case r.command != nil:
			entries, l.proposed = append(entries, &raftpb.Entry{Data: r.command}), append(l.proposed, r)
		case r.call != nil:
			calls = append(calls, r)
		default:
			reads = append(reads, r)
		}
	}
	if len(entries) > 0 && l.raft.Step(&raftpb.Message{Type: raftpb.MsgProp.Enum(), From: new(uint64(l.self)), Entries: entries}) != nil {
		kept := len(l.proposed) - len(entries)
		fail(l.proposed[kept:], l.whyDropped())
		l.proposed = l.proposed[:kept]
	}
	if len(reads) > 0 {
		l.lastRead++
		l.reads = append(l.reads, read{id: l.lastRead, requests: reads})
		// A follower would forward the question, and take its leader's yes for its own.
		if l.raft.BasicStatus().RaftState == raft.StateLeader {
			l.raft.ReadIndex(binary.BigEndian.AppendUint64(nil, l.lastRead))
		}
	}
	for _, r := range calls {
		r.done(r.call(l))
	}
	return len(requests)
}

func (l *leader) whyDropped() error {
	if status := l.raft.BasicStatus(); status.RaftState == raft.StateLeader && status.LeadTransferee == raft.None {
		return ErrBusy
	}
	return ErrNotLeader
}

func fail(requests []request, err error) {
	for _, r := range requests {
		r.done(err)
	}
}

// applied notes the result of a command of this term.
func (l *leader) applied(id uint64, result error) {
	if l.appliedCount < len(l.proposed) && l.proposed[l.appliedCount].id == id {
		l.proposed[l.appliedCount].result = result
		l.appliedCount++
	}
}

// confirmed notes the reads that a quorum has answered.
func (l *leader) confirmed(states []raft.ReadState) {
	for _, state := range states {
		id := binary.BigEndian.Uint64(state.RequestCtx)
		if i := slices.IndexFunc(l.reads, func(r read) bool { return r.id == id }); i >= 0 {
			l.reads[i].index = state.Index
		}
	}
}

// answer completes the requests whose outcome can now be read from the database.
func (l *leader) answer() {
	l.cut.Store(l.log.Applied.Cut)
	for _, r := range l.proposed[:l.appliedCount] {
		if !r.began.IsZero() {
			l.commitSeconds.Observe(time.Since(r.began).Seconds())
		}
		r.done(r.result)
	}
	l.proposed, l.appliedCount = slices.Delete(l.proposed, 0, l.appliedCount), 0
	for len(l.reads) > 0 && l.reads[0].index != 0 && l.reads[0].index <= l.log.Applied.Index {
		for _, r := range l.reads[0].requests {
			r.done(nil)
		}
		l.reads = slices.Delete(l.reads, 0, 1)
	}
}

func (l *leader) tick() {
	l.clock.advance()
	l.abortLateTransfer()
}

func (l *leader) end() {
	l.queue.close()
	close(l.done)
	fail(l.proposed, ErrNotLeader)
	for _, r := range l.reads {
		fail(r.requests, ErrNotLeader)
	}
	fail(l.queue.take(), ErrNotLeader)
}
