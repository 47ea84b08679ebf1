package main_test

import (
	"errors"
	"log/slog"
	"net/http"
	"net/http/httptest"
	"testing"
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
	"example.com/rookery/cluster/stack" //nolint:staticcheck // deprecated, and still promised
	"example.com/rookery/gateway"
	"example.com/rookery/internal/freeport"
)

// TestANodeStartsFromGoAsInTheFirstRelease makes the calls, and names the fields,
// that `rookery serve` did then. Other programs do too, so never adapt it to a change.
func TestANodeStartsFromGoAsInTheFirstRelease(t *testing.T) {
	must := func(err error) {
		t.Helper()
		if err != nil {
			t.Fatal(err)
		}
	}
	free, err := freeport.Address()
	must(err)
	log, metrics := slog.New(slog.DiscardHandler), prometheus.NewRegistry()

	kindsConfig := actors.Config{
		Log: log, Metrics: metrics, Searches: 1, Stockfish: actors.NoStockfish,
		Tables: table.DefaultConfig(), Seekers: seeker.DefaultTimers(), Range: pool.DefaultRange(), Players: player.DefaultConfig(),
		Ratings: rating.DefaultConfig(), Tournaments: tournament.DefaultConfig(), Turbo: turbo.DefaultConfig(), Reviews: review.DefaultConfig(),
	}
	usual := gateway.DefaultConfig()
	edgeConfig := gateway.Config{
		Log: log, Metrics: metrics, Origins: usual.Origins, Heartbeat: usual.Heartbeat, RequestRate: usual.RequestRate,
		CreateRate: usual.CreateRate, SignUpRate: usual.SignUpRate, RecoveryRate: usual.RecoveryRate, ReportRate: usual.ReportRate,
		ReviewRate: usual.ReviewRate, MaxSockets: usual.MaxSockets, SocketsPerAddress: usual.SocketsPerAddress, MaxWatches: usual.MaxWatches,
		Proxies: gateway.Proxies{Trusted: []string{}, CountryHeader: "", Countries: []string{}},
	}
	must(errors.Join(kindsConfig.Check(), edgeConfig.Check()))

	stack.Hire() //nolint:staticcheck // deprecated, and still promised
	kinds, stopEngines, err := actors.Start(kindsConfig)
	must(err)
	defer stopEngines()
	secrets := []string{"a secret that the nodes of this test share"}
	node, err := cluster.Start(cluster.Config{
		Log: log, Metrics: metrics, Actors: kinds, Release: "embedded", Dir: t.TempDir(), URL: "ws://127.0.0.1/ws",
		Listen: free, Advertise: free, Join: []string{}, Expect: 1, Zone: "a", Secrets: secrets,
		ReplaceAfter: time.Hour, Shards: 1, LogEntries: 4096, MinFreeDisk: 1, HoldVersion: false,
	})
	must(err)
	defer func() { must(node.Close()) }()
	must(node.SetSecrets(secrets))
	edge := gateway.New(node, edgeConfig)
	defer edge.Close()

	answers := func(server *http.Server, path string) bool {
		response := httptest.NewRecorder()
		server.Handler.ServeHTTP(response, httptest.NewRequest(http.MethodGet, "http://127.0.0.1"+path, nil))
		return response.Code == http.StatusOK
	}
	public, admin := edge.Server(), edge.AdminServer("", metrics)
	for deadline := time.After(time.Minute); !answers(public, "/readyz") || !answers(admin, "/metrics"); {
		select {
		case <-node.Failed():
			t.Fatalf("it failed (retired: %t): %v", errors.Is(node.Err(), cluster.ErrRetired), node.Err())
		case <-deadline:
			t.Fatal("it never became ready")
		case <-time.After(20 * time.Millisecond):
		}
	}
	node.HandOver()
	edge.SendAway()
}
