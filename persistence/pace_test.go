package persistence

import (
	"fmt"
	"sync"
	"testing"
	"time"

	"example.com/rookery/internal/clock"
)

// packets counts what the nodes send each other while something happens.
func (l *lab) packets(during func()) (sent int) {
	tally := func(sign int) {
		l.mu.Lock()
		defer l.mu.Unlock()
		for _, n := range l.nodes {
			sent += sign * n.sent
		}
	}
	tally(-1)
	during()
	tally(+1)
	return sent
}

func TestIdleNodesSendOnePacketEachWayForEachHeartbeat(t *testing.T) {
	inLab(t, 3, func(t *testing.T, l *lab) {
		const beats, ways = 100, 4 // One node leads everything.
		time.Sleep(time.Second + tick/2)
		leader, reign := l.leader(tableGroup)
		if sent := l.packets(func() { time.Sleep(beats * heartbeatTicks * tick) }); sent > beats*ways || sent < beats*ways/2 {
			t.Errorf("%d packets in %d heartbeats", sent, beats)
		}
		if m, err := reign.Members(); err != nil || len(m.InSync) != 3 || leader.Leadership(tableGroup) != reign {
			t.Errorf("after a quiet spell the members are %+v (%v)", m, err)
		}
	})
}

func TestALoneCommitDoesNotWaitAndACrowdSharesPackets(t *testing.T) {
	inLab(t, 3, func(t *testing.T, l *lab) {
		time.Sleep(time.Second)
		began := time.Now()
		if l.append(3); time.Since(began) != 0 {
			t.Errorf("lone commits waited %v", time.Since(began))
		}
		const commits = 2000
		second := func(number int) {
			var all sync.WaitGroup
			for i := range commits {
				a := Actor{Kind: "table", Name: fmt.Sprint(number, "-", i)}
				_, reign := l.leader(GroupOf(a, labShards))
				all.Go(func() {
					began := time.Now()
					if err := reign.Commit(a, Change{Event: []byte("moved")}); err != nil || time.Since(began) > 3*clock.GatherTime {
						t.Errorf("a commit took %v (%v)", time.Since(began), err)
					}
				})
				time.Sleep(time.Second / commits)
			}
			all.Wait()
		}
		// The nodes need up to two to find that they are busy.
		second(1)
		second(2)
		sent := l.packets(func() { second(3) })
		if sent > commits/3 {
			t.Errorf("%d commits took %d packets", commits, sent)
		}
	})
}

func TestHeadsInMemoryFollowSnapshotsAndErasure(t *testing.T) {
	inLab(t, 3, func(_ *testing.T, l *lab) {
		_, reign := l.leader(tableGroup)
		laggard, seq := l.nodes[2], uint64(0)
		commit := func(count int) {
			for range count {
				l.must(reign.Commit(table, Change{Seq: seq, Event: fmt.Append(nil, seq), Wake: WakeAlways}))
				seq++
			}
		}
		commit(2)
		l.awaitEvents(laggard, 2)
		l.setCut(laggard, true)
		commit(100)
		l.setCut(laggard, false)
		l.awaitEvents(laggard, 102)
		commit(1)
		l.awaitEvents(laggard, 103)

		l.must(reign.Commit(table, Change{Seq: seq, Erase: true}))
		seq = 0
		commit(1)
		l.awaitEvents(laggard, 1)
	})
}
