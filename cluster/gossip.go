package cluster

import (
	"errors"
	"fmt"
	"log/slog"
	"maps"
	"net"
	"slices"
	"strconv"
	"sync"
	"sync/atomic"
	"time"

	protocluster "github.com/asynkron/protoactor-go/cluster"
	"github.com/hashicorp/memberlist"
	"golang.org/x/time/rate"
	"google.golang.org/protobuf/proto"

	"example.com/rookery/cluster/internal/peer"
	"example.com/rookery/cluster/internal/port"
	"example.com/rookery/persistence"
)

const (
	rejoinEvery = 200 * time.Millisecond
	// cardRoom is what a card's addresses may take of memberlist's 512 bytes.
	cardRoom = 320
)

// gossip is Proto.Actor's ClusterProvider over memberlist. It knows who is up
// and where, and decides nothing.
type gossip struct {
	gossipTransport
	node    *Node
	list    *memberlist.Memberlist
	cluster *protocluster.Cluster
	started chan struct{}

	live    atomic.Pointer[map[persistence.NodeID]*peer.Card]
	inviter atomic.Pointer[string]

	mu      sync.Mutex
	members map[string]*protocluster.Member
	joins   int
}

func newGossip(n *Node) *gossip {
	g := &gossip{node: n, members: map[string]*protocluster.Member{}, started: make(chan struct{})}
	g.gossipTransport = gossipTransport{n: n, packets: make(chan *memberlist.Packet), streams: make(chan net.Conn)}
	g.live.Store(&map[persistence.NodeID]*peer.Card{})
	return g
}

// cards are those of the nodes that are up, this one included.
func (g *gossip) cards() map[persistence.NodeID]*peer.Card { return *g.live.Load() }

func (g *gossip) isUp(address string) bool {
	return slices.ContainsFunc(slices.Collect(maps.Values(g.cards())), func(c *peer.Card) bool { return c.Address == address })
}

// invite notes that a cluster is calling on this empty node. It had this
// address before the disk was wiped, and the node must rejoin it.
func (g *gossip) invite(address string) { g.inviter.Store(&address) }

// StartMember implements protocluster.ClusterProvider.
func (g *gossip) StartMember(c *protocluster.Cluster) (err error) {
	n := g.node
	g.cluster, g.links = c, n.port.Links(n.ctx, port.GossipPackets, n.log)
	config := memberlist.DefaultLANConfig()
	config.Name = n.store.Node().String()
	config.Transport = &g.gossipTransport
	config.Delegate, config.Events, config.Alive = g, g, g
	config.Logger = slog.NewLogLogger(n.log.With("from", "memberlist").Handler(), slog.LevelDebug)
	config.TCPTimeout = 3 * time.Second
	config.DisableTcpPings = true // its packets go by TCP already
	config.EnableCompression = false
	config.DeadNodeReclaimTime = time.Millisecond // a node may come back at another address
	if g.list, err = memberlist.Create(config); err == nil {
		close(g.started)
	}
	return err
}

// StartClient implements protocluster.ClusterProvider.
func (*gossip) StartClient(*protocluster.Cluster) error { return errors.ErrUnsupported }

// Shutdown implements protocluster.ClusterProvider.
func (g *gossip) Shutdown(bool) error {
	if g.list == nil {
		return nil
	}
	return g.list.Shutdown()
}

// rejoin keeps calling every known address that is not up, since memberlist
// gives up on a node that was away for long.
func (g *gossip) rejoin() {
	n := g.node
	var calling sync.Map
	complaints := map[string]*rate.Sometimes{}
	for ok := true; ok; ok = n.config.Clock.Wait(n.ctx, rejoinEvery) {
		var addresses []string
		cluster, _ := n.store.Cluster()
		// Its seeds may be other names for nodes that are up.
		if cluster == "" || len(g.cards()) == 1 {
			addresses = slices.Clone(n.config.Join)
		}
		if inviter := g.inviter.Load(); inviter != nil && cluster == "" {
			addresses = append(addresses, *inviter)
		}
		for _, node := range n.directory.Load().GetNodes() {
			addresses = append(addresses, node.Address)
		}
		// The others ignore a node's new address until they have given up on its old one,
		// and then do not know where to call. So it is this node that must go on calling.
		if self := n.directory.Load().node(n.store.Node()); self == nil || self.Address == n.config.Advertise {
			addresses = slices.DeleteFunc(addresses, g.isUp)
		}
		for _, address := range addresses {
			if _, busy := calling.LoadOrStore(address, true); busy {
				continue
			}
			if complaints[address] == nil {
				complaints[address] = &rate.Sometimes{Interval: time.Minute}
			}
			complain := complaints[address]
			go func() {
				defer calling.Delete(address)
				if _, err := g.list.Join([]string{address}); err != nil && n.ctx.Err() == nil {
					complain.Do(func() { n.log.Warn("cannot reach a node; still trying", "address", address, "err", cause(err)) })
				}
			}()
		}
	}
}

// cause takes an error out of memberlist's list of one.
func cause(err error) error {
	if inner := errors.Unwrap(err); inner != nil {
		return inner
	}
	return err
}

// announce gossips this node's card again, after it has changed.
func (g *gossip) announce() {
	// With a timeout this short it only queues the news.
	_ = g.list.UpdateNode(time.Millisecond)
}

// NodeMeta implements memberlist.Delegate, whose other methods are not needed.
func (g *gossip) NodeMeta(int) []byte {
	c := g.node.config
	cluster, shards := g.node.store.Cluster()
	card, _ := proto.Marshal(&peer.Card{
		Id: uint64(g.node.store.Node()), Address: c.Advertise, Url: c.URL,
		Cluster: cluster, Shards: uint32(shards), Founder: len(c.Join) == 0,
		Zone: c.Zone, Stopping: g.node.stopping.Load(), ShortOfSpace: g.node.shortOfSpace.Load(), Build: c.build(),
	})
	return card
}

func (*gossip) NotifyMsg([]byte)                {}
func (*gossip) GetBroadcasts(int, int) [][]byte { return nil }
func (*gossip) LocalState(bool) []byte          { return nil }
func (*gossip) MergeRemoteState([]byte, bool)   {}

// NotifyAlive implements memberlist.AliveDelegate, to keep clusters apart and
// removed nodes out.
func (g *gossip) NotifyAlive(m *memberlist.Node) error {
	var card peer.Card
	if err := proto.Unmarshal(m.Meta, &card); err != nil {
		return err
	}
	if cluster, _ := g.node.store.Cluster(); cluster != "" && card.Cluster != "" && card.Cluster != cluster {
		return fmt.Errorf("%s belongs to another cluster", card.Address)
	}
	if id := persistence.NodeID(card.Id); id != g.node.store.Node() && g.node.directory.Load().removal(id) != nil {
		return fmt.Errorf("%s has been removed", card.Address)
	}
	return nil
}

func (g *gossip) NotifyJoin(m *memberlist.Node)   { g.notify(m, true) }
func (g *gossip) NotifyUpdate(m *memberlist.Node) { g.notify(m, true) }
func (g *gossip) NotifyLeave(m *memberlist.Node)  { g.notify(m, false) }

func (g *gossip) notify(m *memberlist.Node, up bool) {
	card := &peer.Card{}
	if proto.Unmarshal(m.Meta, card) != nil {
		return
	}
	g.mu.Lock()
	defer g.mu.Unlock()
	cards, id := maps.Clone(g.cards()), persistence.NodeID(card.Id)
	if cards[id] = card; !up {
		delete(cards, id)
	}
	g.live.Store(&cards)

	switch {
	case !up:
		delete(g.members, m.Name)
		g.node.log.Warn("a node is down", "node", id, "address", card.Address)
		if !g.isUp(card.Address) {
			g.node.links.Reset(card.Address)
			g.links.Reset(card.Address)
		}
	case g.members[m.Name] == nil:
		// Proto.Actor blocks a member that has left for ever, so each stay has its own id.
		g.joins++
		host, portText, _ := net.SplitHostPort(card.Address)
		number, _ := strconv.ParseInt(portText, 10, 32)
		g.members[m.Name] = &protocluster.Member{Id: fmt.Sprintf("%s-%d", m.Name, g.joins), Host: bracketed(host), Port: int32(number)}
		g.node.log.Info("a node is up", "node", id, "address", card.Address)
	}
	g.cluster.MemberList.UpdateClusterTopology(slices.Collect(maps.Values(g.members)))
}
