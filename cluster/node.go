// Package cluster joins nodes into one host for virtual actors.
//
// An actor runs on the leader of its shard, so placement, fencing and data
// locality are one fact, which Raft alone decides. memberlist says who is
// there, and Proto.Actor runs the actors and carries the calls between nodes.
package cluster

import (
	"cmp"
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"io"
	"log/slog"
	"net"
	"regexp"
	"sync"
	"sync/atomic"
	"time"

	"github.com/prometheus/client_golang/prometheus"
	"golang.org/x/time/rate"

	"example.com/rookery/cluster/internal/port"
	"example.com/rookery/internal/admission"
	"example.com/rookery/internal/clock"
	"example.com/rookery/internal/sched"
	"example.com/rookery/persistence"
)

// Config describes a node.
type Config struct {
	Dir string
	// Listen is the address of the cluster port, and Advertise the one by which
	// other nodes reach it, if that differs.
	Listen, Advertise string
	// URL is where clients reach this node's gateway.
	URL string
	// Join lists other nodes' cluster addresses. With none, an empty node founds
	// a cluster.
	Join []string
	// Expect is how many empty nodes with Join must meet to found a cluster, and
	// how many replicas, up to three, readiness waits for.
	Expect int
	// Zone names the nodes that may fail together with this one.
	Zone string
	// ReplaceAfter is how long a node may be down before others take its
	// replicas, while this one leads the directory. With 0 they never do.
	ReplaceAfter time.Duration
	// Shards matters only to the node that founds the cluster.
	Shards int
	// Secrets admit the nodes that have one of them, and encrypt their traffic.
	// Off loopback one is required.
	Secrets []string
	// LogEntries is as in persistence.Options.
	LogEntries int
	// MinFreeDisk is the bytes below which the disk of Dir is nearly full.
	MinFreeDisk uint64
	// Release names this build.
	Release string
	// HoldVersion keeps the cluster's version from rising while this node runs.
	HoldVersion bool
	version     uint32 // Version, unless a test plays another release

	// Clock is a new one by default.
	Clock *clock.Clock

	Actors  Activator
	Log     *slog.Logger
	Metrics prometheus.Registerer
}

// upkeepEvery paces a node's look at the directory and at its own groups.
const upkeepEvery = 200 * time.Millisecond

var zoneName = regexp.MustCompile(`^[\w.-]{0,63}$`)

// Node is this process's part in a cluster.
type Node struct {
	config  Config
	log     *slog.Logger
	metrics metrics
	ctx     context.Context
	cancel  func()
	tasks   sync.WaitGroup

	port     *port.Port
	links    *port.Links // for Raft
	store    *persistence.Store
	opened   chan struct{}     // closed once store is set
	label    persistence.Label // as written; upkeep owns it
	gossip   *gossip
	remoting *remoting

	directory    atomic.Pointer[directory]
	groups       [persistence.MaxShards + 1]group
	kinds        []string
	actors       atomic.Int64 // in memory
	complain     rate.Sometimes
	readiness    readiness
	scheduler    *sched.Scheduler
	stopping     atomic.Bool
	changed      atomic.Pointer[chan struct{}] // closed when any group's leader next changes
	shortOfSpace atomic.Bool
	load         admission.Gauge
	clientCalls  *admission.Gate
}

// group is what a node keeps about one Raft group.
type group struct {
	led    atomic.Pointer[shard]
	hint   atomic.Pointer[hint]
	errand atomic.Bool // one is under way
	line   line
}

// Start opens the data directory and the cluster port. The node then finds its
// cluster, or founds one, by itself; Ready says when.
func Start(c Config) (_ *Node, err error) {
	if err := c.complete(); err != nil {
		return nil, err
	}
	n := &Node{config: c, log: c.Log, metrics: newMetrics(c.Metrics), opened: make(chan struct{}), scheduler: sched.New()}
	n.kinds, n.complain.Interval = c.Actors.Kinds(), time.Second
	n.ctx, n.cancel = context.WithCancel(context.Background())
	n.directory.Store(&directory{})
	n.changed.Store(new(make(chan struct{})))
	n.gossip = newGossip(n)
	defer func() {
		if err != nil {
			err = errors.Join(err, n.Close())
		}
	}()
	if n.port, err = port.New(c.Secrets, n.greeting); err != nil {
		return nil, err
	}
	if err := n.checkBelonging(); err != nil {
		return nil, err
	}
	n.links = n.port.Links(n.ctx, port.Raft, n.log)
	n.store, err = persistence.Open(persistence.Options{
		Dir: c.Dir, Transport: raftTransport{n}, Log: n.log, Metrics: c.Metrics, LogEntries: c.LogEntries, Clock: c.Clock,
	})
	if err != nil {
		return nil, err
	}
	close(n.opened)
	if err := n.readDirectory(); err != nil {
		return nil, err
	}
	d := n.directory.Load()
	n.readiness.open.Store(len(d.GetNodes()) >= max(1, n.expected(d)))
	n.watchLoad()
	if err := n.startRemoting(); err != nil {
		return nil, err
	}
	n.tasks.Go(n.followLeadership)
	n.tasks.Go(n.upkeep)
	n.tasks.Go(n.awaitReadiness)
	n.tasks.Go(n.gossip.rejoin)
	n.tasks.Go(n.keepLinks)
	n.tasks.Go(n.watchStanding)
	n.watchDisk()
	return n, nil
}

func (c *Config) complete() error {
	c.version, c.Clock = cmp.Or(c.version, Version), cmp.Or(c.Clock, clock.New())
	if c.Advertise == "" {
		c.Advertise = c.Listen
	}
	listen, err := net.ResolveTCPAddr("tcp", c.Listen)
	if err != nil {
		return fmt.Errorf("--cluster: %w", err)
	}
	advertised, err := net.ResolveTCPAddr("tcp", c.Advertise)
	switch {
	case err != nil:
		return fmt.Errorf("--advertise: %w", err)
	case listen.Port == 0:
		return errors.New("--cluster needs a fixed port, since other nodes remember it")
	case !listen.IP.IsLoopback() && len(c.Secrets) == 0:
		return fmt.Errorf("--cluster %s is open to other machines, so it needs --secret or --secret-file, the same on every node", c.Listen)
	case advertised.IP == nil || advertised.IP.IsUnspecified():
		return fmt.Errorf("other nodes cannot dial %s; say with --advertise how they reach this one", c.Advertise)
	case len(c.Advertise)+len(c.URL) > cardRoom:
		return fmt.Errorf("--advertise and --public-url may have %d characters between them", cardRoom)
	case c.Shards < 1 || c.Shards > persistence.MaxShards:
		return fmt.Errorf("--shards must be from 1 to %d", persistence.MaxShards)
	case !zoneName.MatchString(c.Zone):
		return fmt.Errorf("--zone %.80q must be at most 63 letters, digits, dots, dashes and underscores", c.Zone)
	case c.ReplaceAfter < 0:
		return errors.New("--replace-after cannot be negative")
	case c.Expect < 0:
		return errors.New("--expect cannot be negative")
	}
	for _, address := range c.Join {
		if _, _, err := net.SplitHostPort(address); err != nil {
			return fmt.Errorf("--join takes host:port addresses: %w", err)
		}
	}
	return nil
}

// Close stops the node. What it still leads has an election, so call HandOver first.
func (n *Node) Close() (err error) {
	n.cancel()
	if n.remoting != nil {
		n.remoting.stop()
	}
	n.tasks.Wait()
	n.scheduler.Close()
	if n.store != nil {
		err = n.store.Close()
	}
	return errors.Join(err, n.gossip.Shutdown(false))
}

// Failed is closed if the node cannot go on. Err then says why.
func (n *Node) Failed() <-chan struct{} { return n.store.Stopped() }

// Err is why the node cannot go on, such as a failure of its storage.
func (n *Node) Err() error { return n.store.Err() }

// followLeadership runs a shard for each reign that the store begins.
func (n *Node) followLeadership() {
	for {
		changed := n.store.Changed()
		for g := range n.groups {
			reign, led := n.store.Leadership(persistence.Group(g)), n.groups[g].led.Load()
			if reign != nil && (led == nil || led.reign != reign) {
				s := newShard(n, persistence.Group(g), reign)
				n.groups[g].led.Store(s)
				n.tasks.Go(s.run)
				n.proclaim(s)
			}
		}
		n.leadersChanged()
		select {
		case <-changed:
		case <-n.ctx.Done():
			return
		}
	}
}

// upkeep finds the node a cluster, and then keeps its groups in their places.
func (n *Node) upkeep() {
	started := time.Now()
	for n.config.Clock.Wait(n.ctx, upkeepEvery) {
		var err error
		if cluster, _ := n.store.Cluster(); cluster == "" {
			err = n.findCluster(time.Since(started))
		} else {
			err = errors.Join(n.readDirectory(), n.keepVersion(), n.steer())
		}
		if err != nil {
			n.log.Error("cluster upkeep failed", "err", err)
		}
	}
}

// sleep reports whether the time passed before ctx ended.
func sleep(ctx context.Context, d time.Duration) bool {
	select {
	case <-time.After(d):
		return true
	case <-ctx.Done():
		return false
	}
}

// Clock is the node's wall clock, and the pace of its periodic work.
func (n *Node) Clock() *clock.Clock { return n.config.Clock }

// Scheduler runs the node's short pieces of work.
func (n *Node) Scheduler() *sched.Scheduler { return n.scheduler }

// Entropy is the source of ids and secrets.
func (n *Node) Entropy() io.Reader { return rand.Reader }

// Admin makes the operator's calls.
func (n *Node) Admin() *Node { return n }

// Keys are the keys that sign players' tokens.
func (n *Node) Keys() *Node { return n }
