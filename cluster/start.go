package cluster

import (
	"context"
	"errors"
	"fmt"

	"github.com/prometheus/client_golang/prometheus"
	"github.com/prometheus/client_golang/prometheus/promauto"

	"example.com/rookery/cluster/internal/backup"
	"example.com/rookery/cluster/internal/diskspace"
	"example.com/rookery/cluster/internal/feeds"
	"example.com/rookery/cluster/internal/gossip"
	"example.com/rookery/cluster/internal/inspect"
	"example.com/rookery/cluster/internal/keys"
	"example.com/rookery/cluster/internal/membership"
	"example.com/rookery/cluster/internal/peer"
	"example.com/rookery/cluster/internal/placement"
	"example.com/rookery/cluster/internal/port"
	"example.com/rookery/cluster/internal/protoactor"
	"example.com/rookery/cluster/internal/recovery"
	"example.com/rookery/cluster/internal/router"
	"example.com/rookery/cluster/internal/rpc"
	"example.com/rookery/cluster/internal/runtime"
	"example.com/rookery/cluster/internal/status"
	"example.com/rookery/cluster/internal/topology"
	"example.com/rookery/cluster/internal/transport"
	"example.com/rookery/cluster/internal/vitals"
	"example.com/rookery/internal/entropy"
	"example.com/rookery/internal/network"
	"example.com/rookery/internal/sched"
	"example.com/rookery/persistence"
)

// Start opens the data directory and the cluster port. The node then finds its
// cluster, or founds one, by itself; Ready says when.
func Start(c Config) (*Node, error) {
	if err := c.complete(); err != nil {
		return nil, err
	}
	ctx, cancel := context.WithCancel(context.Background())
	n := &Node{config: c, cancel: cancel, scheduler: sched.New()}
	n.parts = router.Router{Context: ctx, Log: c.Log, View: topology.NewView(c.meta())}
	if err := n.start(ctx); err != nil {
		return nil, errors.Join(err, n.Close())
	}
	return n, nil
}

func (n *Node) start(ctx context.Context) error {
	c, p := &n.config, &n.parts
	label, err := c.preflight(ctx)
	if err != nil {
		return err
	}
	if n.port, err = port.New(c.Network, c.Secrets, p.View.Greeting); err != nil {
		return err
	}
	raft := transport.NewRaft(ctx, p.View, n.port, c.Log)
	if err = n.openStore(raft); errors.Is(err, persistence.ErrDamaged) {
		if err = c.site(n.port, label).Rebuild(ctx, err); err == nil {
			err = n.openStore(raft)
		}
	}
	if err != nil {
		return err
	}
	actors := protoactor.NewSystem(n.scheduler.Actors)
	calls := transport.NewBundles(n.callTransport(ctx, actors), c.Advertise, p.View.Version, n.scheduler.Actors)
	p.Gossip, err = gossip.Start(ctx, gossip.Config{
		View: p.View, Port: n.port, Seeds: c.Join, Log: c.Log,
		AddressDown: func(address string) { raft.Reset(address); calls.Reset(address) },
	})
	if err != nil {
		return err
	}
	n.assemble(ctx, label, actors, calls)
	if err := calls.Start(n.port.Server(p.Serve, c.Log), p.Receive); err != nil {
		return fmt.Errorf("--cluster: %w", err)
	}
	n.closePort = calls.Close

	disk := diskspace.NewMonitor(diskspace.Config{
		Disk: c.Disk, Dir: c.Dir, MinFree: c.MinFreeDisk, Log: c.Log, Metrics: c.Metrics,
		Changed: func(short bool) { p.Gossip.Announce(func(self *peer.NodeMeta) { self.ShortOfSpace = short }) },
	})
	for _, loop := range []func(context.Context){
		p.Runtime.Run, p.Member.Follow, p.Member.Control, p.Member.WatchRemoval, p.Placement.Run, p.Status.AwaitReady, p.Recovery.Run, n.vitals.Run, n.measureLoad,
		func(ctx context.Context) { p.Status.WatchHealth(ctx, c.Release) },
		func(ctx context.Context) { p.Gossip.Rejoin(ctx, c.Clock) },
		func(ctx context.Context) { disk.Run(ctx, c.Clock) },
		func(context.Context) { raft.KeepAlive(c.Clock) },
	} {
		n.tasks.Go(func() { loop(ctx) })
	}
	return nil
}

// preflight writes nothing.
func (c *Config) preflight(ctx context.Context) (persistence.Label, error) {
	label, err := persistence.ReadLabel(c.Disk, c.Dir)
	if err != nil {
		return label, err
	}
	// The node has no id yet, so it calls as nobody.
	caller, err := port.New(c.Network, c.Secrets, func() port.Greeting { return port.Greeting{} })
	if err != nil {
		return label, err
	}
	return label, membership.Preflight(ctx, c.Dir, label, c.version, caller, c.Join)
}

func (c *Config) site(caller *port.Port, label persistence.Label) recovery.Site {
	return recovery.Site{Disk: c.Disk, Dir: c.Dir, Label: label, Address: c.Advertise, Join: c.Join, Port: caller, Log: c.Log}
}

// openStore also tells the view who the node is. Until then it has no address to call.
func (n *Node) openStore(raft persistence.Transport) (err error) {
	c, p := &n.config, &n.parts
	p.Store, err = persistence.Open(persistence.Options{
		Dir: c.Dir, Transport: raft, FS: c.Disk, Clock: c.Clock, Entropy: c.Entropy, Log: c.Log, Metrics: c.Metrics,
		LogEntries: c.LogEntries, MemTableBytes: c.MemTableBytes, CacheBytes: c.CacheBytes, Paused: true,
	})
	if err != nil {
		return err
	}
	cluster, shards := p.Store.Cluster()
	p.View.EditSelf(func(self *peer.NodeMeta) {
		self.Id, self.Cluster, self.Shards = uint64(p.Store.Node()), cluster, uint32(shards)
	})
	// Damage has stopped the store, and is then dealt with as it is in a running node.
	if err := p.View.Cache.Refresh(p.Store); !errors.Is(err, persistence.ErrDamaged) {
		return err
	}
	return nil
}

// callTransport is Proto.Actor's remoting, unless that cannot use the network.
func (n *Node) callTransport(ctx context.Context, actors *protoactor.System) rpc.Transport {
	c := &n.config
	if c.Network != (network.OS{}) {
		return transport.NewEnvelopes(ctx, c.Network, c.Advertise, n.port, c.Log)
	}
	return actors.Remote(ctx, protoactor.RemoteConfig{Listen: c.Listen, Advertise: c.Advertise, Port: n.port, Known: n.parts.View.Knows})
}

// assemble makes the parts that cannot fail, each after those that it uses.
func (n *Node) assemble(ctx context.Context, label persistence.Label, actors *protoactor.System, calls rpc.Transport) {
	c, p, random := &n.config, &n.parts, entropy.Rand(n.config.Entropy)
	p.Endpoint = rpc.New(rpc.Config{Transport: calls, Store: p.Store, View: p.View, FirstID: random.Uint64(), Metrics: c.Metrics})
	p.Subscriber = feeds.NewSubscriber(ctx, p.Endpoint, p.View, random)
	p.Runtime = runtime.New(runtime.Config{
		Activator: c.Actors, System: actors, Queue: n.scheduler.Actors, Store: p.Store, Endpoint: p.Endpoint, View: p.View,
		Clock: c.Clock, Rand: random, Load: &n.load, Log: c.Log, Metrics: c.Metrics,
	})
	p.Status = status.NewReporter(status.Config{View: p.View, Endpoint: p.Endpoint, Clock: c.Clock, Metrics: c.Metrics, Expect: c.Expect})
	p.Member = &membership.Member{Config: membership.Config{
		Join: c.Join, Expect: c.Expect, Shards: c.Shards, ShardsChosen: c.ShardsChosen, ReplaceAfter: c.ReplaceAfter, Label: label,
		View: p.View, Store: p.Store, Port: n.port, Gossip: p.Gossip, Endpoint: p.Endpoint, DescribeShards: p.Status.Shards,
		Clock: c.Clock, Entropy: c.Entropy, Log: c.Log,
	}}
	n.vitals = &vitals.Monitor{View: p.View, Store: p.Store, Gossip: p.Gossip, Rand: entropy.Rand(c.Entropy), Log: c.Log}
	p.Recovery = recovery.NewGuard(recovery.Config{
		Site: c.site(n.port, label), ConfirmWait: c.ConfirmWait, View: p.View, Store: p.Store, Gossip: p.Gossip,
		DescribeShards: p.Status.Shards, Restarted: n.vitals.Restarted, Metrics: c.Metrics,
	})
	p.Placement = &placement.Reconciler{View: p.View, Store: p.Store, Endpoint: p.Endpoint, MayLead: n.vitals.MayLead, Clock: c.Clock, Rand: random, Log: c.Log}
	p.Keys = &keys.Ring{View: p.View, Store: p.Store, Endpoint: p.Endpoint, Entropy: c.Entropy, Log: c.Log}
	p.Backup = &backup.Coordinator{View: p.View, Store: p.Store, Endpoint: p.Endpoint, Activator: c.Actors, Clock: c.Clock, Release: c.Release}
	p.Inspector = inspect.New(p.Store, p.Endpoint, c.Actors)
}

func (n *Node) measureLoad(ctx context.Context) {
	c := &n.config
	promauto.With(c.Metrics).NewGaugeFunc(prometheus.GaugeOpts{
		Name: "rookery_load_delay_seconds", Help: "How long work has lately waited for this process, up to 0.4.",
	}, func() float64 { return n.load.Delay().Seconds() })
	if err := n.load.Run(ctx, c.Clock, n.scheduler, c.Network); err != nil {
		c.Log.Error("could not measure the load, so the limits on work no longer follow it", "err", err)
	}
}
