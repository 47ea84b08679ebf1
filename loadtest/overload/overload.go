// Package overload has the load tests that ask too much of a cluster: a surge of
// requests past its capacity, and a crowd that reconnects all at once. In both
// the nodes must turn work away rather than lose what they lead.
package overload

import (
	"context"
	"errors"
	"fmt"
	"net/http"
	"slices"
	"strconv"
	"strings"

	"example.com/rookery/gateway/client"
	"example.com/rookery/loadtest"
	"example.com/rookery/loadtest/internal/worker"
	"example.com/rookery/loadtest/local"
)

// firstLine keeps a crowd's source addresses apart from that of other clients.
const firstLine = 2000

// crowd is what both scenarios have: clients, their games, and the nodes' own
// account of how they fared.
type crowd struct {
	run     *loadtest.Run
	lines   []*worker.Line
	clients []*client.Client
	before  counters
}

// Configure refuses what would leave the count of elections without meaning.
func (*crowd) Configure(c *loadtest.Config) error {
	switch {
	case len(c.URLs) > 0:
		return errors.New("this scenario takes no --url: a load test overloads only nodes that it started")
	case c.Kill > 0:
		return errors.New("this scenario takes no --kill: it is there to show that no leader changes")
	}
	// Nobody moves until the whole crowd is seated.
	c.Rig = func(own *local.Config) { own.Flags = append(own.Flags, "--first-move-time", "10m") }
	return nil
}

func (*crowd) Target() string { return "" }
func (*crowd) MidPlay() bool  { return false }

func (c *crowd) connect(ctx context.Context, run *loadtest.Run, count int) error {
	workers, _, site, err := run.Spread(count)
	if err != nil {
		return err
	} else if workers > 1 {
		return fmt.Errorf("%d clients do not fit in one process, which holds 10,000 if `ulimit -n` allows", count)
	}
	run.Logf("connecting a crowd of %d", count)
	c.run, c.lines, c.clients = run, make([]*worker.Line, count), make([]*client.Client, count)
	run.AtEnd(func() {
		for _, member := range c.clients {
			if member != nil {
				member.Close()
			}
		}
	})
	return loadtest.Each(ctx, count, func(ctx context.Context, i int) (err error) {
		first := i % len(site.URLs)
		c.lines[i] = &worker.Line{Number: firstLine + i}
		options := client.Options{HTTPClient: &http.Client{Transport: c.lines[i]}}
		c.clients[i], err = client.Dial(ctx, slices.Concat(site.URLs[first:], site.URLs[:first]), options)
		return err
	})
}

// counters are the sums of the nodes' metrics, by name and labels.
type counters map[string]int

const (
	electionsMetric = "rookery_elections_won_total"
	busyMetric      = `rookery_replies_total{code="busy"}`
)

func (c *crowd) count(ctx context.Context) (counters, error) {
	sums := counters{}
	for _, n := range c.run.Cluster().Nodes() {
		page, err := n.Get(ctx, "/metrics")
		if err != nil {
			return nil, fmt.Errorf("reading the metrics of %s: %w", n.Name, err)
		}
		sums.add(page)
	}
	return sums, nil
}

func (sums counters) add(page string) {
	for line := range strings.Lines(page) {
		name, text, _ := strings.Cut(strings.TrimSpace(line), " ")
		if value, err := strconv.ParseFloat(text, 64); err == nil {
			sums[name] += int(value)
		}
	}
}

// since turns the counters into figures, and fails if any leader has changed.
func (sums counters) since(before counters) ([]loadtest.Figure, error) {
	elections := sums[electionsMetric] - before[electionsMetric]
	figures := []loadtest.Figure{{Name: "elections", Value: elections}, {Name: "busy", Value: sums[busyMetric] - before[busyMetric]}}
	for _, what := range []string{"playing", "following", "other", "socket", "connection"} {
		name := fmt.Sprintf("rookery_shed_total{what=%q}", what)
		figures = append(figures, loadtest.Figure{Name: "shed_" + what, Value: sums[name] - before[name]})
	}
	if elections > 0 {
		return figures, fmt.Errorf("there were %d elections, with no node failing", elections)
	}
	return figures, nil
}

// verify reads the nodes' counters, and then every game.
func (c *crowd) verify(ctx context.Context, games []*game) (found loadtest.Findings, after counters) {
	after, err := c.count(ctx)
	if err == nil {
		found.Figures, err = after.since(c.before)
	}
	if err != nil {
		c.run.Error(err)
	}
	held := make([][]string, len(games))
	if err := loadtest.Each(ctx, len(games), func(ctx context.Context, i int) (err error) {
		held[i], err = read(ctx, c.clients[i%len(c.clients)], games[i].table)
		return err
	}); err != nil {
		c.run.Error(err)
		return found, after
	}
	for i, g := range games {
		lost, doubled := g.compare(held[i])
		found.Lost, found.Doubled = found.Lost+lost, found.Doubled+doubled
	}
	return found, after
}
