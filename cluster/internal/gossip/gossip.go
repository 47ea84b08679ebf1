// Package gossip keeps a node's view of who is up and where, by memberlist over
// the cluster port. It decides nothing.
package gossip

import (
	"context"
	"fmt"
	"log/slog"
	"net"
	"os"
	"sync/atomic"
	"time"

	"github.com/hashicorp/memberlist"
	"google.golang.org/protobuf/proto"

	"example.com/rookery/cluster/internal/peer"
	"example.com/rookery/cluster/internal/port"
	"example.com/rookery/cluster/internal/topology"
	"example.com/rookery/persistence"
)

// What a node's addresses and its release's name may take of the 512 bytes that
// memberlist carries for each node.
const (
	MaxAddresses = 320
	MaxRelease   = 48
)

// Config is what gossip needs of its node.
type Config struct {
	View *topology.View
	Port *port.Port
	// Seeds are the addresses in --join.
	Seeds []string
	// AddressDown is called when the last node at an address has gone down.
	AddressDown func(address string)
	Log         *slog.Logger
}

// Gossip is a node's part in memberlist.
type Gossip struct {
	Config
	transport *transport
	list      *memberlist.Memberlist
	inviter   atomic.Pointer[string]
	// announcing is held around UpdateNode, so that an older change cannot overtake a newer one.
	announcing chan struct{}
}

// Start begins to gossip, until ctx ends and Close is called.
func Start(ctx context.Context, c Config) (_ *Gossip, err error) {
	g := &Gossip{Config: c, transport: newTransport(ctx, c), announcing: make(chan struct{}, 1)}
	config := memberlist.DefaultLANConfig()
	config.Name = c.View.ID().String()
	config.Transport = g.transport
	d := delegate{c, g.transport.links}
	config.Delegate, config.Events, config.Alive = d, d, d
	config.Logger = slog.NewLogLogger(c.Log.With("from", "memberlist").Handler(), slog.LevelDebug)
	config.TCPTimeout = 3 * time.Second
	config.DisableTcpPings = true // its packets go by TCP already
	// Given a name server, memberlist would ask it first, and so pass over /etc/hosts.
	config.DNSConfigPath = os.DevNull
	config.EnableCompression = false
	config.DeadNodeReclaimTime = time.Millisecond // a node may come back at another address
	if g.list, err = memberlist.Create(config); err != nil {
		return nil, err
	}
	return g, nil
}

// Close stops gossiping, without a goodbye.
func (g *Gossip) Close() error { return g.list.Shutdown() }

// Announce changes what this node says of itself, and spreads the news.
func (g *Gossip) Announce(edit func(*peer.NodeMeta)) {
	g.announcing <- struct{}{}
	defer func() { <-g.announcing }()
	if g.View.EditSelf(edit) {
		// With a timeout this short it only queues the news.
		_ = g.list.UpdateNode(time.Millisecond)
	}
}

// Invite notes that a cluster is calling on this empty node. It had this
// address before the disk was wiped, and the node must rejoin it.
func (g *Gossip) Invite(address string) { g.inviter.Store(&address) }

// Invited reports whether Invite has been called.
func (g *Gossip) Invited() bool { return g.inviter.Load() != nil }

// ServeStream takes over a connection for port.GossipStream.
func (g *Gossip) ServeStream(conn net.Conn) { g.transport.serveStream(conn) }

// ServePackets reads a connection for port.GossipPackets to its end.
func (g *Gossip) ServePackets(conn net.Conn, from string) { g.transport.servePackets(conn, from) }

// delegate has memberlist's callbacks.
type delegate struct {
	Config
	links *port.Links
}

func (d delegate) NodeMeta(int) []byte {
	meta, _ := proto.Marshal(d.View.Self())
	return meta
}

func (delegate) NotifyMsg([]byte)                {}
func (delegate) GetBroadcasts(int, int) [][]byte { return nil }
func (delegate) LocalState(bool) []byte          { return nil }
func (delegate) MergeRemoteState([]byte, bool)   {}

// NotifyAlive keeps clusters apart, and removed nodes out.
func (d delegate) NotifyAlive(m *memberlist.Node) error {
	var meta peer.NodeMeta
	if err := proto.Unmarshal(m.Meta, &meta); err != nil {
		return err
	}
	if own := d.View.Self().Cluster; own != "" && meta.Cluster != "" && meta.Cluster != own {
		return fmt.Errorf("%s belongs to another cluster", meta.Address)
	}
	if id := persistence.NodeID(meta.Id); id != d.View.ID() && d.View.Directory().Removal(id) != nil {
		return fmt.Errorf("%s has been removed", meta.Address)
	}
	return nil
}

func (d delegate) NotifyJoin(m *memberlist.Node)   { d.notify(m, true) }
func (d delegate) NotifyUpdate(m *memberlist.Node) { d.notify(m, true) }
func (d delegate) NotifyLeave(m *memberlist.Node)  { d.notify(m, false) }

func (d delegate) notify(m *memberlist.Node, up bool) {
	meta := &peer.NodeMeta{}
	if proto.Unmarshal(m.Meta, meta) != nil {
		return
	}
	switch id, was := persistence.NodeID(meta.Id), d.View.SetLive(meta, up); {
	case !up:
		d.Log.Warn("a node is down", "node", id, "address", meta.Address)
		if !d.View.Live().At(meta.Address) {
			d.links.Reset(meta.Address)
			d.AddressDown(meta.Address)
		}
	case !was:
		d.Log.Info("a node is up", "node", id, "address", meta.Address)
	}
}
