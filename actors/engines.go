package actors

import (
	"cmp"
	"fmt"
	"os/exec"
	"runtime"

	"github.com/prometheus/client_golang/prometheus"
	"github.com/prometheus/client_golang/prometheus/promauto"

	"example.com/rookery/actors/table"
	"example.com/rookery/games/engine"
	"example.com/rookery/games/uci"
)

// NoStockfish is the Config.Stockfish of a node that is to use none.
const NoStockfish = "none"

// searchQueue is how many searches may wait for each engine. A table
// that finds the queue full tries again in a second.
const searchQueue = 4096

// Engine names what will play and review chess on the node: "stockfish" or "built-in".
func (c Config) Engine() string {
	if path, _ := c.findStockfish(); path != "" {
		return "stockfish"
	}
	return "built-in"
}

// findStockfish returns no path if the node is to do without.
func (c Config) findStockfish() (string, error) {
	switch c.Stockfish {
	case NoStockfish:
		return "", nil
	case "":
		return uci.Find()
	}
	return exec.LookPath(c.Stockfish)
}

func (c Config) startEngines() (_ table.Engines, stop func(), _ error) {
	path, err := c.findStockfish()
	if err != nil && c.Stockfish != "" {
		return table.Engines{}, nil, fmt.Errorf("cannot run Stockfish: %w", err)
	} else if err != nil {
		c.Log.Info("the built-in engine will play for Stockfish, and the strongest rooms are reduced", "cause", err)
	}
	metrics := promauto.With(c.Metrics)
	metrics.NewGauge(prometheus.GaugeOpts{
		Name: "rookery_engine_info", Help: "1, with the node's chess engine as a label: stockfish or built-in.",
		ConstLabels: prometheus.Labels{"engine": c.Engine()},
	}).Set(1)
	failures := metrics.NewCounter(prometheus.CounterOpts{
		Name: "rookery_engine_failures_total", Help: "Stockfish processes that would not start, hung, died or gave an illegal move.",
	})

	searches := max(cmp.Or(c.Searches, runtime.GOMAXPROCS(0)/2), 1)
	engines := table.Engines{BuiltIn: engine.NewPool(searches, searchQueue)}
	if path == "" {
		return engines, func() {}, nil
	}
	engines.Stockfish = uci.NewPool(uci.Config{Path: path, Size: searches, Queue: searchQueue, OnFailure: func(err error) {
		failures.Inc()
		c.Log.Warn("a Stockfish process failed and was replaced", "err", err)
	}})
	return engines, engines.Stockfish.Close, nil
}
