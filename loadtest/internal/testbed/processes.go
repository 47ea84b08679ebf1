package testbed

import (
	"context"
	"errors"
	"net"
	"os"
	"slices"
	"sync"

	"github.com/cockroachdb/pebble/v2/vfs"

	"example.com/rookery/loadtest/chaos/mesh"
	"example.com/rookery/loadtest/chaos/sabotage"
	"example.com/rookery/loadtest/internal/faultfs"
	"example.com/rookery/loadtest/local"
)

// Processes is a local cluster whose nodes reach each other through a mesh of proxies.
type Processes struct {
	*mesh.Mesh
	cluster *local.Cluster

	mu    sync.Mutex
	nodes []Node // those that have been started
}

// NewProcesses returns one with no nodes. It must be closed.
func NewProcesses() *Processes { return &Processes{Mesh: mesh.New()} }

// Rig is for local.Config.Added. It puts a new node behind a proxy, and tells
// it where to find its orders.
func (p *Processes) Rig(node *local.Node) (err error) {
	if node.Bind, err = local.FreeAddress(); err != nil {
		return err
	}
	node.Env = []string{sabotage.Variable + "=" + ordersFile(node)}
	return p.Mesh.Add(node.Peer, node.Bind)
}

func ordersFile(node *local.Node) string { return node.LogFile() + ".orders" }

// Adopt takes the cluster, once it has been founded.
func (p *Processes) Adopt(cluster *local.Cluster) {
	p.cluster = cluster
	for _, node := range cluster.Nodes() {
		p.nodes = append(p.nodes, &process{Node: node})
	}
}

// Nodes implements Cluster.
func (p *Processes) Nodes() []Node {
	p.mu.Lock()
	defer p.mu.Unlock()
	return slices.Clone(p.nodes)
}

// Add implements Cluster.
func (p *Processes) Add() (Node, error) {
	added, err := p.cluster.Add()
	if err == nil {
		err = added.Start()
	}
	if err != nil {
		return nil, err
	}
	p.mu.Lock()
	defer p.mu.Unlock()
	p.nodes = append(p.nodes, &process{Node: added})
	return p.nodes[len(p.nodes)-1], nil
}

// Dial implements Cluster.
func (*Processes) Dial(ctx context.Context, network, address string) (net.Conn, error) {
	return (&net.Dialer{}).DialContext(ctx, network, address)
}

type process struct {
	*local.Node
	mu     sync.Mutex
	orders sabotage.Orders
}

func (p *process) Addresses() Addresses {
	return Addresses{Name: p.Name, URL: p.URL(), Peer: p.Peer, Admin: p.Admin}
}

func (p *process) Running() bool    { return p.PID() != 0 }
func (*process) KillAt(Write) error { return errors.ErrUnsupported }

func (p *process) CopyDisk() (putBack func() error, _ error) {
	copied := p.Dir() + ".copy"
	if err := errors.Join(os.RemoveAll(copied), p.Pause()); err != nil {
		return nil, err
	}
	return func() error {
		return errors.Join(os.RemoveAll(p.Dir()), os.Rename(copied, p.Dir()))
	}, errors.Join(os.CopyFS(copied, os.DirFS(p.Dir())), p.Resume())
}

func (p *process) CutFiles(pattern string) error { return faultfs.Cut(vfs.Default, p.Dir(), pattern) }

func (p *process) Sabotage(change func(*sabotage.Orders)) error {
	p.mu.Lock()
	defer p.mu.Unlock()
	change(&p.orders)
	return p.orders.Write(ordersFile(p.Node))
}
