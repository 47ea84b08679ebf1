// Command bench runs the same workloads against Rookery and its peers on loopback,
// and compares their latency, cost and ceiling. `make bench` builds them all, and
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

func main() {
	if err := bench(); err != nil {
		fmt.Fprintln(os.Stderr, "bench:", err)
		os.Exit(1)
	}
}

func bench() error {
	servers, only, skip := built, regexp.MustCompile("."), regexp.MustCompile("^$")
	runs := flag.Int("runs", 3, "times to run each trial; with 0, only -results is read")
	flag.TextVar(only, "only", only, "`pattern` of the trials to run, such as votes/")
	flag.TextVar(skip, "skip", skip, "`pattern` of the trials to leave out")
	flag.StringVar(&servers.rookery, "rookery", servers.rookery, "the `program` to measure")
	flag.StringVar(&servers.older, "older", "", "an older Rookery `program` to compare with")
	streams := flag.Int("streams", 1, "streams among which JetStream's tables are shared")
	file := flag.String("results", "", "JSON `file` that the runs are added to; the report covers all that it holds")
	plot := flag.String("plot", "", "SVG `file` to draw the ceiling's latencies in")
	flag.Parse()

	trials := slices.DeleteFunc(servers.trials(*streams), func(t trial) bool { return !only.MatchString(t.name) || skip.MatchString(t.name) })
	all, err := load(*file)
	switch {
	case err != nil:
		return err
	case *streams < 1:
		return errors.New("-streams must be at least 1")
	case len(trials) == 0 || *runs < 1 && len(all) == 0:
		return errors.New("-only, -skip and -runs leave nothing to run")
	}
	// The clients' own collections would show in the servers' latencies.
	debug.SetGCPercent(400)
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt)
	defer stop()
	err = all.run(ctx, trials, *runs, os.Stderr)
	all.print(os.Stdout)
	if *plot != "" {
		err = errors.Join(err, os.WriteFile(*plot, []byte(all.plot()), 0o600))
	}
	return errors.Join(err, all.save(*file), all.fair())
}

// run takes the trials in turn, and then again, so that a noisy spell falls on
// all alike. A trial that fails does not cost the others their figures.
func (r results) run(ctx context.Context, trials []trial, runs int, progress io.Writer) (failures error) {
	for run := range runs {
		for _, t := range trials {
			began := time.Now()
			limited, cancel := context.WithTimeout(ctx, trialLimit)
			measured, err := t.workload.measure(limited, t.server)
			if cancel(); ctx.Err() != nil {
				return errors.Join(failures, context.Cause(ctx))
			} else if err != nil {
				fmt.Fprintf(progress, "run %d  %-28s failed: %v\n", run+1, t.name, err)
				failures = errors.Join(failures, fmt.Errorf("%s: %w", t.name, err))
				continue
			}
			fmt.Fprintf(progress, "run %d  %-28s %v  (%.0f s)\n", run+1, t.name, measured, time.Since(began).Seconds())
			r[t.name] = append(r[t.name], measured)
			debug.FreeOSMemory()
		}
	}
	return failures
}
