//go:build unix

package e2e

import (
	"fmt"
	"os"
	"slices"
	"strconv"
	"strings"
	"testing"

	"example.com/rookery/loadtest/local"
	adminv1 "example.com/rookery/protos/rookery/admin/v1"
)

// cluster is a local cluster in a test's care.
type cluster struct{ *local.Cluster }

func newCluster(t *testing.T, size int, flags ...string) cluster {
	t.Helper()
	c := emptyCluster(t, flags...)
	check(t, c.Found(deadline(t), size))
	return c
}

// emptyCluster has no nodes yet.
func emptyCluster(t *testing.T, flags ...string) cluster {
	t.Helper()
	flags = append([]string{"--shards", "4", "--heartbeat", "1s", "--request-rate", "10000", "--create-rate", "10000"}, flags...)
	c, err := local.New(local.Config{Binary: rookery(t), Flags: flags})
	check(t, err)
	t.Cleanup(func() {
		c.Kill()
		for _, n := range c.Nodes() {
			if err := n.Crash(); err != nil {
				t.Error(err)
			}
		}
		for _, n := range c.Nodes() {
			inspectLog(t, n.LogFile())
		}
		check(t, c.Close())
	})
	return cluster{c}
}

// inspectLog fails on a race, and shows the end of the log if anything failed.
func inspectLog(t *testing.T, path string) {
	data, err := os.ReadFile(path)
	check(t, err)
	log := string(data)
	if _, report, found := strings.Cut(log, "DATA RACE"); found {
		t.Errorf("%s has a data race:%s", path, report)
	} else if t.Failed() {
		lines := strings.Split(log, "\n")
		t.Logf("the end of %s:\n%s", path, strings.Join(lines[max(0, len(lines)-60):], "\n"))
	}
}

// story is one of several tests that take turns on a cluster.
type story struct {
	name string
	tell func(*testing.T, cluster)
}

// tell runs the stories in turn, mending the cluster after each.
func (c cluster) tell(t *testing.T, stories []story) {
	for _, s := range stories {
		if !t.Run(s.name, func(t *testing.T) { s.tell(t, c); c.mend(t) }) {
			return // The cluster may be in any state.
		}
	}
}

// mend starts the nodes that are down, and waits until every shard has three
// living replicas that are up to date.
func (c cluster) mend(t *testing.T) {
	t.Helper()
	for _, n := range c.Nodes() {
		check(t, n.Crash())
		if n.PID() == 0 {
			check(t, n.Start())
		}
	}
	check(t, c.Ready(deadline(t)))
	var ids []string
	for _, n := range c.Nodes() {
		ids = append(ids, status(t, n).Node)
	}
	eventually(t, func() error {
		for _, shard := range status(t, c.Nodes()[0]).Shards {
			gone := slices.ContainsFunc(shard.Voters, func(id string) bool { return !slices.Contains(ids, id) })
			if gone || !shard.Settled || len(shard.InSync) != min(3, len(ids)) {
				return fmt.Errorf("with nodes %v, a shard is not whole: %v", ids, shard)
			}
		}
		return nil
	})
}

func status(t *testing.T, n *local.Node) *adminv1.StatusResponse {
	t.Helper()
	s, err := n.Status(deadline(t))
	check(t, err)
	return s
}

// host returns the node that runs a table, and the others.
func (c cluster) host(t *testing.T, g *game) (*local.Node, []*local.Node) {
	t.Helper()
	host, err := c.Host(deadline(t), g.stream())
	check(t, err)
	return host, slices.DeleteFunc(c.Nodes(), func(n *local.Node) bool { return n == host })
}

// metric returns the value of a metric that has no labels.
func metric(t *testing.T, n *local.Node, name string) float64 {
	t.Helper()
	page, err := n.Get(deadline(t), "/metrics")
	check(t, err)
	_, rest, _ := strings.Cut(page, "\n"+name+" ")
	text, _, _ := strings.Cut(rest, "\n")
	value, err := strconv.ParseFloat(text, 64)
	if err != nil {
		t.Fatalf("%s has no metric %s", n.Name, name)
	}
	return value
}
