// Command bench runs the same workloads against Rookery, centrifuge and Colyseus
// on loopback, and compares what each costs. `make bench` builds them all, and
// docs/performance.md has the method.
package main

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"io"
	"os"
	"os/signal"
	"regexp"
	"runtime/debug"
	"slices"
	"time"
)

// trialLimit ends a trial that has hung.
const trialLimit = 5 * time.Minute

type workload interface {
	measure(context.Context, starter) (figures, error)
}

// trial is one workload on one server, which is started afresh for it.
type trial struct {
	name     string
	workload workload
	server   starter
}

// programs are the paths of the servers.
type programs struct{ rookery, centrifuge, colyseus string }

// built is where the Makefile puts them.
var built = programs{"../../bin/rookery", "../../bin/centrifuge", "colyseus/build/server.js"}

func (p programs) trials() []trial {
	one, three := startRookery(p.rookery, 1), startRookery(p.rookery, 3)
	room := votes{voters: 10_000, rounds: 3, window: 5 * time.Second}
	hall := func(count int) tables {
		return tables{count: count, rate: 2000, warmUp: 4 * time.Second, duration: 12 * time.Second}
	}
	return []trial{
		{"votes/rookery", room, one},
		{"votes/centrifuge", room, startCentrifuge(p.centrifuge)},
		{"votes/colyseus", room, startColyseus(p.colyseus)},
		{"tables/rookery", hall(2000), one},
		{"tables/centrifuge", hall(2000), startCentrifuge(p.centrifuge)},
		{"tables/rookery-three-nodes", hall(2000), three},
		{"tables/colyseus", hall(2000), startColyseus(p.colyseus)},
		{"tables/rookery-800", hall(800), one},
		{"tables/rookery-8000", hall(8000), one},
		{"idle/rookery-three-nodes", idle{settle: 2 * time.Second, duration: 10 * time.Second}, three},
		{"ceiling/rookery-three-nodes", ceiling{tables: 2000, step: 500, each: 4 * time.Second, bound: 100 * time.Millisecond}, three},
	}
}

func main() {
	runs := flag.Int("runs", 3, "times to run each trial")
	only := regexp.MustCompile("")
	flag.TextVar(only, "only", only, "`pattern` of the trials to run, such as votes/ (default all)")
	flag.Parse()

	// The clients' own collections would show in the servers' latencies.
	debug.SetGCPercent(400)
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt)
	trials := slices.DeleteFunc(built.trials(), func(t trial) bool { return !only.MatchString(t.name) })
	all, err := run(ctx, trials, *runs, os.Stderr)
	if stop(); err == nil {
		all.print(os.Stdout)
		err = all.fair()
	}
	if err != nil {
		fmt.Fprintln(os.Stderr, "bench:", err)
		os.Exit(1)
	}
}

// run takes the trials in turn, and then again, so that a noisy spell falls on all alike.
func run(ctx context.Context, trials []trial, runs int, progress io.Writer) (results, error) {
	if len(trials) == 0 || runs < 1 {
		return nil, errors.New("-only and -runs leave nothing to run")
	}
	all := results{}
	for run := range runs {
		for _, t := range trials {
			limited, cancel := context.WithTimeout(ctx, trialLimit)
			measured, err := t.workload.measure(limited, t.server)
			if cancel(); err != nil {
				return nil, fmt.Errorf("%s: %w", t.name, err)
			}
			fmt.Fprintf(progress, "run %d  %-28s %v\n", run+1, t.name, measured)
			all[t.name] = append(all[t.name], measured)
			debug.FreeOSMemory()
		}
	}
	return all, nil
}
