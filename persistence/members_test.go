package persistence

import (
	"errors"
	"fmt"
	"math/rand/v2"
	"slices"
	"testing"
	"time"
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
	time.Sleep(heartbeatTicks * tick)
	return n.Drop(tableGroup, func() (uint64, error) {
		_, reign := l.leader(tableGroup)
		return reign.ApproveDrop(n.Node())
	})
}

func (l *lab) keysOfGroup(n *node) (keys int) {
	for _, s := range append(stateSpans(tableGroup, labShards), logSpan(tableGroup)) {
		l.must(n.scan(s, false, func(_, _ []byte) bool { keys++; return true }))
	}
	return keys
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
			_, reign := l.leader(tableGroup)
			defer l.place(a, b, d) // while the answer is on its way
			return reign.ApproveDrop(d.Node())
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
		l.setCut(sleeper, true)
		l.append(5)
		l.place(d, e)
		l.must(l.drop(a))
		l.must(l.drop(b))
		l.setCut(sleeper, false)
		for range 200 {
			if time.Sleep(tick); sleeper.Leader(tableGroup) == sleeper.Node() {
				t.Fatal("the sleeper was elected beside the real leader")
			}
		}
	})
}

func TestSteeringKeepsAVoterThatTheQuorumNeeds(t *testing.T) {
	inLab(t, 3, func(_ *testing.T, l *lab) {
		want := idsOf(l.nodes[0], l.nodes[1])
		l.stop(l.nodes[1])
		time.Sleep(time.Second)
		for range 40 {
			_, reign := l.leader(tableGroup)
			l.must(reign.Reconfigure(want))
			time.Sleep(tick)
		}
		l.append(1)
	})
}

// The lab's time passes only while everything waits for a timer.
func TestHandoverWaitsForNoTimer(t *testing.T) {
	inLab(t, 3, func(t *testing.T, l *lab) {
		l.append(3)
		time.Sleep(time.Second)
		_, reign := l.leader(tableGroup)
		heir, began := l.nodes[2], time.Now()
		if begun, err := reign.TransferLeader(heir.Node()); !begun {
			t.Fatalf("no handover began: %v", err)
		}
		for changed := heir.Changed(); heir.Leadership(tableGroup) == nil; changed = heir.Changed() {
			<-changed
		}
		if took := time.Since(began); took > 0 {
			t.Fatalf("the handover waited for %v", took)
		}
	})
}

func TestHandoverToTheDeadIsCalledOff(t *testing.T) {
	inLab(t, 3, func(t *testing.T, l *lab) {
		time.Sleep(time.Second)
		_, reign := l.leader(tableGroup)
		dead := l.nodes[2]
		l.setCut(dead, true)
		if begun, err := reign.TransferLeader(dead.Node()); !begun {
			t.Fatalf("no handover began: %v", err)
		}
		time.Sleep((handoverTicks + 1) * tick)
		l.must(reign.CommitTime())
		if begun, _ := reign.TransferLeader(dead.Node()); begun {
			t.Fatal("it was tried again")
		}
	})
}

func TestCrashesInMidMoveLoseNothing(t *testing.T) {
	for seed := range uint64(4) {
		t.Run(fmt.Sprint("seed ", seed), func(t *testing.T) {
			inLab(t, 5, func(t *testing.T, l *lab) {
				chance, ids := rand.New(rand.NewPCG(seed, 0)), idsOf(l.nodes...)
				want, total, drops := slices.Clone(ids[:3]), 0, 0
				for range 80 {
					// Often the goal changes before the last one is reached.
					if chance.IntN(6) == 0 {
						chance.Shuffle(len(ids), func(i, j int) { ids[i], ids[j] = ids[j], ids[i] })
						want = slices.Clone(ids[:3])
					}
					leader, reign := l.leader(tableGroup)
					// A leader that was just cut off may not know yet that it has been replaced.
					for reign.Confirm() != nil {
						time.Sleep(tick)
						leader, reign = l.leader(tableGroup)
					}
					// A commit that failed may have taken effect; one that succeeded must have.
					seq := int(l.load(leader).Seq)
					if seq < total {
						t.Fatalf("the leader has %d of %d events", seq, total)
					}
					if reign.Commit(table, Change{Seq: uint64(seq), Event: fmt.Append(nil, seq)}) == nil {
						total = seq + 1
					}
					if _ = reign.Reconfigure(want); chance.IntN(3) == 0 {
						_, _ = reign.TransferLeader(want...)
					}
					switch victim := l.nodes[chance.IntN(len(l.nodes))]; chance.IntN(8) {
					case 0:
						l.start(l.stop(victim))
					case 1:
						l.start(l.stop(leader))
					case 2:
						l.setCut(victim, true)
						time.Sleep(time.Duration(chance.IntN(1500)) * time.Millisecond)
						l.setCut(victim, false)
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
