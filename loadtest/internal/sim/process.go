package sim

import (
	"net/http"
	"sync"
	"time"

	"github.com/prometheus/client_golang/prometheus"

	"example.com/rookery/actors"
	"example.com/rookery/actors/player"
	"example.com/rookery/actors/pool"
	"example.com/rookery/actors/rating"
	"example.com/rookery/actors/review"
	"example.com/rookery/actors/seeker"
	"example.com/rookery/actors/table"
	"example.com/rookery/actors/tournament"
	"example.com/rookery/actors/turbo"
	"example.com/rookery/cluster"
	"example.com/rookery/gateway"
	pb "example.com/rookery/protos/rookery/v1"
)

// process is what `rookery serve` runs, with the flags that `loadtest chaos` gives it.
type process struct {
	node  *cluster.Node
	edge  *gateway.Gateway
	close func()
}

func startProcess(c cluster.Config, clients, operators string) (*process, error) {
	metrics := prometheus.NewRegistry()
	kinds := actors.Config{
		Log: c.Log, Metrics: metrics, Searches: 1, Stockfish: actors.NoStockfish,
		Tables: table.DefaultConfig(), Seekers: seeker.DefaultTimers(), Range: pool.DefaultRange(), Players: player.DefaultConfig(),
		Ratings: rating.DefaultConfig(), Tournaments: tournament.DefaultConfig(), Turbo: turbo.DefaultConfig(), Reviews: review.DefaultConfig(),
	}
	kinds.Players.DefaultTier, kinds.Tournaments.QueueWait = pb.Tier_TIER_MAX, 24*time.Hour
	limits := gateway.DefaultConfig()
	limits.Log, limits.Metrics = c.Log, metrics
	limits.RequestRate, limits.CreateRate, limits.SignUpRate = 10_000, 1_000_000, 1_000_000

	activator, stopEngines, err := actors.Start(kinds)
	if err != nil {
		return nil, err
	}
	c.Actors, c.Metrics = activator, metrics
	node, err := cluster.Start(c)
	if err != nil {
		stopEngines()
		return nil, err
	}
	p := &process{node: node, edge: gateway.New(node, limits)}
	servers := map[string]*http.Server{clients: p.edge.Server(), operators: p.edge.AdminServer("", metrics)}
	var closed sync.Once
	done := make(chan struct{})
	p.close = func() {
		// Not inside Do, where a second caller would wait on a mutex and stop the clock.
		closed.Do(func() {
			go func() {
				defer close(done)
				for _, server := range servers {
					server.Close()
				}
				p.edge.Close()
				node.Close()
				stopEngines()
			}()
		})
		<-done
	}
	for address, server := range servers {
		if listener, err := c.Network.Listen(address); err == nil { // It fails only if the power has gone.
			go server.Serve(listener) //nolint:errcheck // It ends when it is closed.
		}
	}
	return p, nil
}

// handOver is what SIGTERM begins with.
func (p *process) handOver() {
	p.node.HandOver()
	p.edge.SendAway()
	p.node.HandOver()
}
