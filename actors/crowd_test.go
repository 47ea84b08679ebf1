package actors_test

import (
	"fmt"
	"testing"

	"example.com/rookery/actors/internal/mail"
	"example.com/rookery/internal/address"
	pb "example.com/rookery/protos/rookery/v1"
)

// BenchmarkCrowd shows what the number of accounts does to the cost of a call.
// Each has left its mark on the only actors that players share here: it has a
// place on the leaderboard, and the pool remembers its letters.
func BenchmarkCrowd(b *testing.B) {
	for _, accounts := range []int{10_000, 100_000} {
		l, board := newLobby(b), actorOf("ladder", address.SpeedLadder(pb.Speed_SPEED_BLITZ))
		l.signUp("ann")
		l.ok(l.seek("ann", ratedBlitz))
		l.Must("ann", actorOf("seeker", "ann"), &pb.CancelSeek{})
		pool := l.Actors("pool")[0]
		for i := range accounts {
			who := fmt.Sprint("account", i)
			l.Send(actorOf("rating", who), board, &mail.Rank{Player: who, Score: new(uint32(800 + i*7919%2000))})
			l.Send(actorOf("seeker", who), pool, &mail.WithdrawSeek{})
		}
		l.Must("ann", board, &pb.GetLeaderboard{}) // which has the simulated store sort its rows
		measure := func(name string, call func(i int)) {
			b.Run(fmt.Sprintf("%s/accounts=%d", name, accounts), func(b *testing.B) {
				b.ReportAllocs()
				for i := 0; b.Loop(); i++ {
					call(i)
				}
			})
		}
		measure("top10", func(int) { l.Must("ann", board, &pb.GetLeaderboard{}) })
		measure("rank", func(i int) { l.Must(fmt.Sprint("account", i*31%accounts), board, &pb.GetLeaderboard{Limit: 1}) })
		measure("seek", func(int) {
			l.ok(l.seek("ann", ratedBlitz))
			l.Must("ann", actorOf("seeker", "ann"), &pb.CancelSeek{})
		})
	}
}
