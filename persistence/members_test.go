package persistence

import (
	"errors"
	"fmt"
	"math/rand/v2"
	"slices"
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"

	"github.com/cockroachdb/pebble/v2/vfs"
	"go.etcd.io/raft/v3/raftpb"
	"google.golang.org/protobuf/proto"

	"example.com/rookery/persistence/internal/actorkv"
	"example.com/rookery/persistence/internal/keys"
	"example.com/rookery/persistence/internal/kv"
	"example.com/rookery/persistence/internal/replica"
	"example.com/rookery/persistence/internal/stored"
	"example.com/rookery/persistence/internal/wire"
)

func idsOf(nodes ...*node) (ids []NodeID) {
	for _, n := range nodes {
		ids = append(ids, n.Node())
	}
	return ids
}

// drop asks the table's leader, as a node with a spare replica does.
func (l *lab) drop(n *node) error {
	// A last heartbeat may still be held for it, and would rightly call the drop off.
	time.Sleep(replica.HeartbeatTicks * tick)
	return n.Drop(tableGroup, func() (uint64, error) {
		_, lead := l.leader(tableGroup)
		return lead.ApproveDrop(n.Node())
	})
}

func (l *lab) keysOfGroup(n *node) (count int) {
	for _, s := range append(keys.State(tableGroup, labShards), keys.Log(tableGroup)) {
		l.must(kv.Scan(n.dir.DB, s, false, func(_, _ []byte) bool { count++; return true }))
	}
	return count
}

func TestDroppedReplicaIsErasedAndCanReturn(t *testing.T) {
	inLab(t, 4, func(t *testing.T, l *lab) {
		a, b, c, d := l.nodes[0], l.nodes[1], l.nodes[2], l.nodes[3]
		l.append(5)
		if err := l.drop(d); !errors.Is(err, ErrStillMember) {
			t.Fatalf("dropping a voter gave %v", err)
		}
		l.place(a, b, c)
		l.must(l.drop(d))
		d = l.start(l.stop(d))
		if keys := l.keysOfGroup(d); keys > 0 || d.HasReplica(tableGroup) {
			t.Fatalf("after a drop and a loss of power, %d keys are left", keys)
		}
		l.append(5)
		l.place(d, a, b)
		l.wantEvents(d, 10)
	})
}

func TestDropGivesWayToAReturn(t *testing.T) {
	inLab(t, 4, func(t *testing.T, l *lab) {
		a, b, c, d := l.nodes[0], l.nodes[1], l.nodes[2], l.nodes[3]
		l.append(5)
		l.place(a, b, c)
		err := d.Drop(tableGroup, func() (uint64, error) {
			_, lead := l.leader(tableGroup)
			defer l.place(a, b, d) // while the answer is on its way
			return lead.ApproveDrop(d.Node())
		})
		if !errors.Is(err, ErrStillMember) {
			t.Fatalf("a late release gave %v", err)
		}
		l.wantEvents(d, 5)
	})
}

// A node that slept through a move still takes the old voters for a quorum.
func TestDroppedReplicasElectNobody(t *testing.T) {
	inLab(t, 5, func(t *testing.T, l *lab) {
		a, b, sleeper, d, e := l.nodes[0], l.nodes[1], l.nodes[2], l.nodes[3], l.nodes[4]
		l.place(a, b, sleeper)
		l.isolate(sleeper, true)
		l.append(5)
		l.place(d, e)
		l.must(l.drop(a))
		l.must(l.drop(b))
		l.isolate(sleeper, false)
		for range 200 {
			if time.Sleep(tick); sleeper.Leader(tableGroup) == sleeper.Node() {
				t.Fatal("the sleeper was elected beside the real leader")
			}
		}
	})
}

func TestReconfiguringKeepsAVoterThatTheQuorumNeeds(t *testing.T) {
	inLab(t, 3, func(_ *testing.T, l *lab) {
		want := idsOf(l.nodes[0], l.nodes[1])
		l.stop(l.nodes[1])
		time.Sleep(time.Second)
		for range 40 {
			_, lead := l.leader(tableGroup)
			l.must(lead.Reconfigure(want))
			time.Sleep(tick)
		}
		l.append(1)
	})
}

// The lab's time passes only while everything waits for a timer.
func TestTransferWaitsForNoTimer(t *testing.T) {
	inLab(t, 3, func(t *testing.T, l *lab) {
		l.append(3)
		time.Sleep(time.Second)
		_, lead := l.leader(tableGroup)
		target, began := l.nodes[2], time.Now()
		if begun, err := lead.TransferLeader(target.Node()); !begun {
			t.Fatalf("no transfer began: %v", err)
		}
		for changed := target.Changed(); target.Leadership(tableGroup) == nil; changed = target.Changed() {
			<-changed
		}
		if took := time.Since(began); took > 0 {
			t.Fatalf("the transfer waited for %v", took)
		}
	})
}

func TestTransferToTheDeadIsCalledOff(t *testing.T) {
	inLab(t, 3, func(t *testing.T, l *lab) {
		time.Sleep(time.Second)
		_, lead := l.leader(tableGroup)
		dead := l.nodes[2]
		l.isolate(dead, true)
		if begun, err := lead.TransferLeader(dead.Node()); !begun {
			t.Fatalf("no transfer began: %v", err)
		}
		time.Sleep(replica.TransferTimeout + tick)
		l.must(lead.CommitTime())
		if begun, _ := lead.TransferLeader(dead.Node()); begun {
			t.Fatal("it was tried again")
		}
	})
}

func TestCrashesInMidMoveLoseNothing(t *testing.T) {
	for seed := range uint64(4) {
		t.Run(fmt.Sprint("seed ", seed), func(t *testing.T) {
			inLab(t, 5, func(t *testing.T, l *lab) {
				// Slow disks put crashes and elections in the middle of syncs.
				l.syncTime = time.Duration(seed%4) * 7 * time.Millisecond
				for range l.nodes {
					l.start(l.stop(l.nodes[0]), func(o *Options) { o.MemTableBytes = 16 << 10 })
				}
				chance, ids := rand.New(rand.NewPCG(seed, 0)), idsOf(l.nodes...)
				want, total, drops := slices.Clone(ids[:3]), 0, 0
				for range 80 {
					// Often the goal changes before the last one is reached.
					if chance.IntN(6) == 0 {
						chance.Shuffle(len(ids), func(i, j int) { ids[i], ids[j] = ids[j], ids[i] })
						want = slices.Clone(ids[:3])
					}
					leader, lead := l.leader(tableGroup)
					// A leader that was just isolated may not know yet that it has been replaced.
					for lead.Confirm() != nil {
						time.Sleep(tick)
						leader, lead = l.leader(tableGroup)
					}
					// A commit that failed may have taken effect; one that succeeded must have.
					seq := int(l.load(leader).Seq)
					if seq < total {
						t.Fatalf("the leader has %d of %d events", seq, total)
					}
					if lead.Commit(table, Change{Seq: uint64(seq), Event: fmt.Append(nil, seq)}) == nil {
						total = seq + 1
					}
					if _ = lead.Reconfigure(want); chance.IntN(3) == 0 {
						_, _ = lead.TransferLeader(want...)
					}
					switch victim := l.nodes[chance.IntN(len(l.nodes))]; chance.IntN(8) {
					case 0:
						l.start(l.stop(victim))
					case 1:
						l.start(l.stop(leader))
					case 2:
						l.isolate(victim, true)
						time.Sleep(time.Duration(chance.IntN(1500)) * time.Millisecond)
						l.isolate(victim, false)
					default:
						time.Sleep(3 * tick)
						for _, n := range l.nodes {
							if n.HasReplica(tableGroup) && l.drop(n) == nil {
								drops++
							}
						}
					}
				}
				l.place(l.nodes...)
				events := int(l.load(l.nodes[0]).Seq)
				if events < total || total < 40 || drops < 3 {
					t.Fatalf("%d events are held of %d acknowledged, after %d drops", events, total, drops)
				}
				for _, n := range l.nodes {
					l.awaitEvents(n, events)
				}
			})
		})
	}
}

// The follower is sent more than Raft applies at once, and after it two changes
// of members. It loses power at the moment that it acknowledges them.
func TestRestartDoesNotBringBackVotersTwoChangesOld(t *testing.T) {
	inLab(t, 4, func(t *testing.T, l *lab) {
		one, two, follower, four := l.nodes[0], l.nodes[1], l.nodes[2], l.nodes[3]
		// A small memtable would be flushed, and so sync what the follower applies.
		follower = l.start(l.stop(follower), func(o *Options) { o.MemTableBytes = 32 << 20 })
		l.place(two, one, follower)
		_, lead := l.leader(tableGroup)
		l.must(lead.Reconfigure(idsOf(two, one, follower), four.Node()))
		time.Sleep(time.Second)
		m, err := lead.Members()
		l.must(err)
		for _, n := range l.nodes {
			l.isolate(n, true)
		}

		term := lead.Term()
		var entries []*raftpb.Entry
		add := func(kind raftpb.EntryType, body proto.Message) {
			entries = append(entries, &raftpb.Entry{Term: &term, Index: new(m.Applied + 1 + uint64(len(entries))), Type: &kind, Data: stored.Encode(body)})
		}
		for seq := range uint64(3) {
			add(raftpb.EntryNormal, actorkv.Command(table, Change{Seq: seq, Event: make([]byte, 500<<10)}))
		}
		add(raftpb.EntryConfChange, &raftpb.ConfChange{Type: raftpb.ConfChangeAddNode.Enum(), NodeId: new(uint64(four.Node()))})
		add(raftpb.EntryConfChange, &raftpb.ConfChange{Type: raftpb.ConfChangeRemoveNode.Enum(), NodeId: new(uint64(one.Node()))})
		last := m.Applied + uint64(len(entries))

		disks := make(chan *vfs.MemFS, 1)
		l.observe(follower, func(m wire.Message) {
			if m.GetType() == raftpb.MsgAppResp && m.GetIndex() == last && len(disks) == 0 {
				disks <- follower.disk.CrashClone(vfs.CrashCloneCfg{})
			}
		})
		l.must(follower.Receive(wire.Append(nil, wire.Message{Group: tableGroup, Message: &raftpb.Message{
			Type: raftpb.MsgApp.Enum(), From: new(uint64(two.Node())), To: new(uint64(follower.Node())),
			Term: &term, LogTerm: &term, Index: &m.Applied, Entries: entries, Commit: new(last - 1),
		}})))
		disk := <-disks
		l.stop(follower)

		var asked atomic.Bool
		l.observe(l.start(disk), func(m wire.Message) {
			if m.GetType() == raftpb.MsgPreVote && NodeID(m.GetTo()) == four.Node() {
				asked.Store(true)
			}
		})
		if time.Sleep(2 * time.Second); !asked.Load() {
			t.Fatal("it stands for election among the old voters, without the promoted one")
		}
	})
}

func TestElectionTimeoutsComeFromEntropy(t *testing.T) {
	inLab(t, 3, func(t *testing.T, l *lab) {
		time.Sleep(time.Second)
		disk := l.stop(l.nodes[2])
		l.stopAll()
		campaigns := func(seed byte) (times []time.Duration) {
			began := time.Now()
			n := l.start(disk.CrashClone(vfs.CrashCloneCfg{}), func(o *Options) { o.Entropy = rand.NewChaCha8([32]byte{seed}) })
			l.observe(n, func(wire.Message) { times = append(times, time.Since(began)) })
			time.Sleep(10*time.Second + tick/2)
			l.stop(n)
			return times
		}
		if first, again, other := campaigns(1), campaigns(1), campaigns(2); !slices.Equal(first, again) || slices.Equal(first, other) {
			t.Fatalf("one seed gave %v and %v, and another %v", first, again, other)
		}
	})
}

func TestADeadLeaderIsReplacedAtOnceAndWithNoTie(t *testing.T) {
	// A survivor that has yet to hear the news ignores the other's first campaign.
	for _, late := range []time.Duration{0, 20 * time.Millisecond, -20 * time.Millisecond} {
		inLab(t, 3, func(t *testing.T, l *lab) {
			for range 10 {
				l.append(3)
				time.Sleep(time.Second)
				dead, _ := l.leader(tableGroup)
				term, began := dead.Term(tableGroup), time.Now()
				others := slices.DeleteFunc(slices.Clone(l.nodes), func(n *node) bool { return n == dead })
				if late < 0 {
					slices.Reverse(others)
				}
				l.isolate(dead, true)
				synctest.Wait() // A connection's end comes after its last packet.
				others[0].Suspect(dead.Node())
				time.Sleep(late.Abs())
				others[1].Suspect(dead.Node())
				for others[0].Leadership(tableGroup) == nil && others[1].Leadership(tableGroup) == nil {
					time.Sleep(time.Millisecond)
				}
				if took, terms := time.Since(began), others[0].Term(tableGroup)-term; took > late.Abs()+3*tick || terms > 1 {
					t.Fatalf("with news %v apart, the election took %v and %d terms", late, took, terms)
				}
				l.isolate(dead, false)
				time.Sleep(time.Second)
			}
		})
	}
}
