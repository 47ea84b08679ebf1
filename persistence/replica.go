package persistence

import (
	"encoding/binary"
	"errors"
	"fmt"
	"maps"
	"slices"

	"go.etcd.io/raft/v3"
	"go.etcd.io/raft/v3/raftpb"
	"go.etcd.io/raft/v3/tracker"
	"google.golang.org/protobuf/proto"

	"example.com/rookery/persistence/internal/stored"
)

// replica is this node's member of one group. Only the loop touches it.
type replica struct {
	store *Store
	group Group
	raft  *raft.RawNode
	log   *log
	heads heads
	reign *Leadership
	// heard is the tick at which each other member last spoke.
	heard map[NodeID]int
	// fed counts the messages that leaders have sent it.
	fed uint64
	// reconfigured is an index that the last change of members is not after.
	reconfigured uint64
	// floor is the index at which it was last dropped.
	floor uint64
	// summons is a leader's word to take over, until Raft can act on it.
	summons *raftpb.Message
	// incoming is the file of the snapshot that Raft has just been told of.
	incoming    string
	checkpoints []*checkpoint // the oldest first

	// What the reign asked for since the last turn, to go to Raft together.
	proposals []proposal
	confirms  []func(error)
	// What it is waiting for.
	proposed   map[uint64]func(error)
	confirming map[uint64][]func(error)
	round      uint64
}

type proposal struct {
	id   uint64
	data []byte
	done func(error)
}

// outcome is an answer that waits for the turn's batch to be written.
type outcome struct {
	to  func(error)
	err error
}

func (s *Store) loadReplicas() error {
	cluster, shards := s.Cluster()
	if cluster == "" {
		return nil
	}
	for g := range Group(shards + 1) {
		if err := s.loadReplica(g); err != nil {
			return fmt.Errorf("loading group %d: %w", g, err)
		}
	}
	return nil
}

func (s *Store) loadReplica(g Group) error {
	l, err := loadLog(s.db, g)
	if err != nil {
		return err
	}
	var dropped stored.Applied
	if err := get(s.db, droppedKey(g), &dropped); err != nil {
		return err
	}
	// With no state, a replica is silent until a leader sends it a snapshot.
	config := &raft.Config{
		ID:                        uint64(s.Node()),
		Storage:                   l,
		Applied:                   l.applied.Index,
		ElectionTick:              electionTicks,
		HeartbeatTick:             heartbeatTicks,
		MaxSizePerMsg:             packetSize,
		MaxInflightMsgs:           256,
		MaxInflightBytes:          2 * MaxChange,
		MaxUncommittedEntriesSize: 8 * MaxChange,
		PreVote:                   true,
		CheckQuorum:               true,
		DisableProposalForwarding: true,
		StepDownOnRemoval:         true,
		Logger:                    libraryLog{s.options.Log.With("from", "raft", "group", g)},
	}
	node, err := raft.NewRawNode(config)
	if err != nil {
		return err
	}
	r := &replica{store: s, group: g, raft: node, log: l, heads: heads{}, heard: map[NodeID]int{}, reconfigured: l.applied.Index, floor: dropped.Index}
	s.replicas[g] = r
	s.groups[g].held.Store(!r.empty())
	if voters := l.applied.Voters; len(voters) == 1 && voters[0] == uint64(s.Node()) {
		return node.Campaign()
	}
	return nil
}

// step gives Raft a message from another node.
func (r *replica) step(m *raftpb.Message) error {
	r.heard[NodeID(m.GetFrom())] = r.store.ticks
	switch m.GetType() {
	case raftpb.MsgVote, raftpb.MsgPreVote:
		// Raft lets anyone vote, and an empty log approves of every candidate. One
		// that is far behind may still count a dropped replica among its voters.
		if r.empty() {
			return nil
		}
	case raftpb.MsgHeartbeat:
		// Raft panics at a commit index that it does not have.
		if r.fed++; r.empty() {
			m.Commit = nil
		}
	case raftpb.MsgSnap:
		if r.fed++; m.GetSnapshot().GetMetadata().GetIndex() < r.floor {
			return errors.New("the snapshot is older than the replica that this node dropped")
		}
	case raftpb.MsgTimeoutNow:
		r.summons = m
		return nil
	case raftpb.MsgApp:
		r.fed++
	default:
	}
	return r.raft.Step(m)
}

func (r *replica) empty() bool { return r.log.applied.Index == 0 }

// submit gives Raft the reign's proposals as one message, and its requests
// for confirmation as one round of heartbeats.
func (r *replica) submit() {
	r.answerSummons()
	if r.reign == nil {
		return
	}
	for _, p := range r.reign.take(false) {
		if p.data == nil {
			r.confirms = append(r.confirms, p.done)
		} else {
			r.proposals = append(r.proposals, p)
		}
	}
	if len(r.proposals) > 0 {
		entries := make([]*raftpb.Entry, len(r.proposals))
		for i, p := range r.proposals {
			entries[i] = &raftpb.Entry{Data: p.data}
		}
		err := r.raft.Step(&raftpb.Message{Type: raftpb.MsgProp.Enum(), From: new(uint64(r.store.Node())), Entries: entries})
		for _, p := range r.proposals {
			if err != nil {
				p.done(ErrNotLeader)
			} else {
				r.proposed[p.id] = p.done
			}
		}
		r.proposals = nil
	}
	// A follower would forward the question, and take its leader's yes for its own.
	if len(r.confirms) > 0 && r.raft.BasicStatus().RaftState == raft.StateLeader {
		r.round++
		r.confirming[r.round], r.confirms = r.confirms, nil
		r.raft.ReadIndex(binary.BigEndian.AppendUint64(nil, r.round))
	}
}

// stage adds a Ready's writes to the turn's batch.
func (r *replica) stage(t *turn, rd *raft.Ready) {
	if !raft.IsEmptySnap(rd.Snapshot) {
		t.note(r.restore(&t.writer, rd.Snapshot))
		t.sync = true
	}
	r.log.save(&t.writer, rd)
	t.sync = t.sync || rd.MustSync
	r.store.pace.logged(len(rd.Entries))
	for _, entry := range rd.CommittedEntries {
		t.note(r.apply(t, entry))
	}
	if len(rd.CommittedEntries) > 0 {
		t.set(appliedKey(r.group), encode(r.log.applied))
		keep := r.store.options.LogEntries
		// A follower that is taking a snapshot will need the entries after it.
		if r.log.overgrown(keep, 2) && (!r.sendingSnapshot() || r.log.overgrown(keep, 16)) {
			r.log.truncate(&t.writer)
		}
	}
	for _, state := range rd.ReadStates {
		round := binary.BigEndian.Uint64(state.RequestCtx)
		for _, done := range r.confirming[round] {
			t.outcomes = append(t.outcomes, outcome{to: done})
		}
		delete(r.confirming, round)
	}
}

func (r *replica) apply(t *turn, entry *raftpb.Entry) error {
	applied := r.log.applied
	applied.Index, applied.Term = entry.GetIndex(), entry.GetTerm()
	if entry.GetType() == raftpb.EntryConfChange {
		var change raftpb.ConfChange
		if err := proto.Unmarshal(entry.Data, &change); err != nil {
			return err
		}
		conf := r.raft.ApplyConfChange(&change)
		applied.Voters, applied.Learners, r.reconfigured = conf.Voters, conf.Learners, applied.Index
		// A restart must not bring back a set of voters that is two changes old.
		t.sync = true
		// Until the others hear, they cannot elect a leader without the old voters.
		r.store.outbound.beat = true
		return nil
	}
	var command stored.Command
	if err := proto.Unmarshal(entry.Data, &command); err != nil {
		return err
	}
	applied.ShardTimeNs = max(applied.ShardTimeNs, command.ShardTimeNs)
	if command.Cut > applied.Cut {
		r.cut(t, command.Cut)
	}
	r.holdCheckpoint(command.HoldCut)
	var result error
	if command.Kind != "" {
		if result = applyCommand(t.batch, r.heads, r.group, &command); result != nil && !errors.Is(result, ErrConflict) {
			return result
		}
	}
	if done := r.proposed[command.Proposal]; done != nil && entry.GetTerm() == r.reign.term {
		delete(r.proposed, command.Proposal)
		t.outcomes = append(t.outcomes, outcome{done, result})
	}
	return nil
}

func (r *replica) sendingSnapshot() (sending bool) {
	r.raft.WithProgress(func(_ uint64, _ raft.ProgressType, p tracker.Progress) {
		sending = sending || p.State == tracker.StateSnapshot
	})
	return sending
}

// review ends or begins a reign as Raft's state requires, and reports whether
// the rest of the node should hear of a change.
func (r *replica) review() (changed bool) {
	status, view := r.raft.BasicStatus(), &r.store.groups[r.group]
	leading := status.RaftState == raft.StateLeader
	if r.reign != nil && (!leading || r.reign.term != status.GetTerm()) {
		r.abdicate()
		changed = true
	}
	// Once an entry of its own term is applied, so is all that earlier leaders committed.
	if r.reign == nil && leading && r.log.applied.Term == status.GetTerm() {
		r.reign = newLeadership(r)
		view.cut.Store(r.log.applied.Cut)
		r.proposed, r.confirming = map[uint64]func(error){}, map[uint64][]func(error){}
		view.reign.Store(r.reign)
		r.store.metrics.led.Inc()
		r.store.metrics.reigns.Inc()
		changed = true
	}
	view.term.Store(status.GetTerm())
	view.held.Store(!r.empty())
	return view.leader.Swap(status.Lead) != status.Lead || changed
}

func (r *replica) abdicate() {
	r.store.groups[r.group].reign.Store(nil)
	r.store.metrics.led.Dec()
	close(r.reign.done)
	waiting := slices.AppendSeq(r.confirms, maps.Values(r.proposed))
	for _, round := range r.confirming {
		waiting = append(waiting, round...)
	}
	for _, p := range r.reign.take(true) {
		waiting = append(waiting, p.done)
	}
	for _, done := range waiting {
		done(ErrNotLeader)
	}
	r.reign, r.proposals, r.confirms, r.proposed, r.confirming = nil, nil, nil, nil, nil
}
