package table_test

import (
	"fmt"
	"runtime"
	"strings"
	"testing"

	"example.com/rookery/internal/actor"
	pb "example.com/rookery/protos/rookery/v1"
)

// ruyLopez is forty plies of a closed Ruy Lopez.
var ruyLopez = strings.Fields(`e2e4 e7e5 g1f3 b8c6 f1b5 a7a6 b5a4 g8f6 e1g1 f8e7 f1e1 b7b5 a4b3 d7d6 c2c3 e8g8 h2h3 c6b8 d2d4 b8d7
	b1d2 c8b7 b3c2 f8e8 d2f1 e7f8 f1g3 g7g6 a2a4 c7c5 d4d5 c5c4 c1g5 h7h6 g5e3 d7c5 d1d2 h6h5 e3g5 f8e7`)

// unwatched starts a game of chess whose players are there but are sent nothing.
func unwatched(c *club, n int) actor.ID {
	id := tableID(fmt.Sprint(n))
	c.Must("ann", id, &pb.CreateTable{})
	c.Must("bob", id, &pb.JoinTable{})
	c.SetPresence("ann", id, actor.Present)
	c.SetPresence("bob", id, actor.Present)
	return id
}

// BenchmarkMove is one chess move through the host: read, judged, stored in
// memory and encoded for watchers. It includes the simulation's own work.
func BenchmarkMove(b *testing.B) {
	b.ReportAllocs()
	var c *club
	var id actor.ID
	for n := 0; b.Loop(); n++ {
		ply := n % len(ruyLopez)
		if ply == 0 {
			b.StopTimer()
			c = newClub(b, noStockfish)
			id = unwatched(c, n)
			b.StartTimer()
		}
		c.Must(names[ply%2], id, &pb.Move{Ply: uint32(ply), Action: ruyLopez[ply]})
	}
}

// BenchmarkMemory is what a chess table holds in memory after forty plies, the
// host's share included.
func BenchmarkMemory(b *testing.B) {
	const tables = 200
	heap := func() float64 {
		var stats runtime.MemStats
		runtime.GC()
		runtime.ReadMemStats(&stats)
		return float64(stats.HeapAlloc)
	}
	for b.Loop() {
		c := newClub(b, noStockfish)
		for n := range tables {
			id := unwatched(c, n)
			for ply, move := range ruyLopez {
				c.Must(names[ply%2], id, &pb.Move{Ply: uint32(ply), Action: move})
			}
		}
		loaded := heap()
		c.Unload()
		b.ReportMetric((loaded-heap())/tables, "B/table")
		runtime.KeepAlive(c)
	}
}
