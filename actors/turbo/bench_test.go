package turbo

import (
	"fmt"
	"math/rand/v2"
	"runtime"
	"testing"
	"time"

	"google.golang.org/protobuf/proto"

	"example.com/rookery/actors/internal/hosttest"
	"example.com/rookery/actors/internal/machine"
	"example.com/rookery/actors/turbo/internal/stored"
	adminv1 "example.com/rookery/protos/rookery/admin/v1"
	nodev1 "example.com/rookery/protos/rookery/node/v1"
	pb "example.com/rookery/protos/rookery/v1"
)

func heap() float64 {
	var stats runtime.MemStats
	runtime.GC()
	runtime.GC()
	runtime.ReadMemStats(&stats)
	return float64(stats.HeapAlloc)
}

func playerNumbered(n int) string { return fmt.Sprintf("%016x", uint64(n)*0x9e3779b97f4a7c15) }

// BenchmarkRoom has a whole team vote in each round, in a random order and in a
// gateway's batches, on the real host with storage in memory. The cost of a vote
// takes in decoding, judging, its event, closing its round, and snapshots.
func BenchmarkRoom(b *testing.B) {
	for _, voters := range []int{10_000, 100_000, 1_000_000} {
		b.Run(fmt.Sprint("voters=", voters), func(b *testing.B) {
			terms, _ := DefaultConfig().complete(&adminv1.TurboTerms{DurationMs: 1_800_000, WindowMs: 200})
			kind := Kind(Config{}, nil)
			m, _ := kind.Open(id.Name, nil)
			m.Apply(&stored.Created{Kind: pb.RoomKind_ROOM_KIND_PRIVATE, Terms: terms, StartsMs: hosttest.Start.UnixMilli()}, machine.Moment{})
			for n := range voters {
				m.Apply(&stored.Joined{Player: playerNumbered(n), Team: white + pb.Team(n%2)}, machine.Moment{})
			}
			kind.Open = func(string, []byte) (machine.Machine, error) { return m, nil }
			w := hosttest.New(b, kind)

			var teams [2][]*nodev1.Ballot
			vote := &pb.Vote{Revision: 1}
			for _, n := range rand.New(rand.NewPCG(1, 1)).Perm(voters) {
				teams[n%2] = append(teams[n%2], &nodev1.Ballot{Player: playerNumbered(n), Vote: vote})
			}
			var closing time.Duration
			for b.Loop() {
				vote.Move = foolsMate[vote.Round%4]
				team := teams[vote.Round%2]
				vote.Round++
				for from := 0; from < len(team); from += 2048 {
					verdicts := w.Must("", id, &nodev1.Ballots{Ballots: team[from:min(from+2048, len(team))]})
					if refused := verdicts.(*nodev1.Verdicts).Refused; len(refused) > 0 {
						b.Fatal(refused[0])
					}
				}
				start := time.Now()
				w.Advance(span(terms.WindowMs))
				closing += time.Since(start)
			}
			b.ReportMetric(float64(b.Elapsed())/float64(b.N*voters/2), "ns/vote")
			b.ReportMetric(closing.Seconds()*1000/float64(b.N), "ms/close")
			b.ReportMetric(float64(w.Stored(id).LargestCommit), "B/largest-commit")
			b.ReportMetric(float64(proto.Size(m.Snapshot()))/float64(voters), "stored-B/voter")

			// The room's weight, standings included, is what emptying it frees.
			r := m.(*room)
			r.ranked()
			full := heap()
			*r = room{}
			b.ReportMetric((full-heap())/float64(voters), "B/voter")
			runtime.KeepAlive([]any{w, teams, r})
		})
	}
}
