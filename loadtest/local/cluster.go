// Package local runs a cluster on this machine, each node a child process, and
// does to the nodes what an operator or an accident would.
package local

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"sync"
)

// MaxNodes is the most that the commands will start on one machine.
const MaxNodes = 32

// Config describes a local cluster.
type Config struct {
	// Binary is the path of the rookery program.
	Binary string
	// Dir holds each node's data and log. The default is a temporary folder,
	// which Close removes.
	Dir string
	// Ports are the first node's, and later nodes count up from them. The
	// default is any that are free.
	Ports Ports
	// Flags are added to every node's `rookery serve`.
	Flags []string
	// Added, if set, may change each new node before others learn its address.
	Added func(*Node) error
}

// Cluster is a set of nodes. It is safe for concurrent use.
type Cluster struct {
	config    Config
	temporary bool

	mu    sync.Mutex
	nodes []*Node
}

// New returns a cluster with no nodes.
func New(config Config) (c *Cluster, err error) {
	c = &Cluster{config: config, temporary: config.Dir == ""}
	if c.temporary {
		c.config.Dir, err = os.MkdirTemp("", "rookery-")
	} else {
		err = os.MkdirAll(config.Dir, 0o700)
	}
	if err != nil {
		return nil, fmt.Errorf("making the nodes' folder: %w", err)
	}
	return c, nil
}

// Found starts a cluster's first nodes together, and waits until they are ready.
func (c *Cluster) Found(ctx context.Context, size int) error {
	var peers []string
	for range size {
		n, err := c.Add()
		if err != nil {
			return err
		}
		peers = append(peers, n.Peer)
	}
	for _, n := range c.Nodes() {
		n.Join, n.Expect = peers, size
		if err := n.Start(); err != nil {
			return err
		}
	}
	return c.Ready(ctx)
}

// Add returns a node that is set to join the others, and has not been started.
func (c *Cluster) Add() (*Node, error) {
	c.mu.Lock()
	defer c.mu.Unlock()
	addresses, err := c.config.Ports.addresses(len(c.nodes))
	if err != nil {
		return nil, err
	}
	n := &Node{
		Name:   nodeName(len(c.nodes)),
		Listen: addresses[0], Peer: addresses[1], Admin: addresses[2],
		Flags:  slices.Clone(c.config.Flags),
		Binary: c.config.Binary,
	}
	n.dir = filepath.Join(c.config.Dir, n.Name)
	for _, other := range c.nodes {
		n.Join = append(n.Join, other.Peer)
	}
	if c.config.Added != nil {
		if err := c.config.Added(n); err != nil {
			return nil, err
		}
	}
	c.nodes = append(c.nodes, n)
	return n, nil
}

func nodeName(index int) string { return fmt.Sprint("node", index+1) }

// Nodes returns every node, running or not, in the order they were added.
func (c *Cluster) Nodes() []*Node {
	c.mu.Lock()
	defer c.mu.Unlock()
	return slices.Clone(c.nodes)
}

// URLs returns every node's WebSocket address.
func (c *Cluster) URLs() []string {
	var urls []string
	for _, n := range c.Nodes() {
		urls = append(urls, n.URL())
	}
	return urls
}

// Ready waits until every node that should be running says that it is ready.
func (c *Cluster) Ready(ctx context.Context) error {
	return poll(ctx, func() error {
		var first error
		for _, n := range c.Nodes() {
			if err := n.Crash(); err != nil {
				return final{err}
			}
			if first == nil && n.active() {
				first = n.ready(ctx)
			}
		}
		return first
	})
}

// Stop asks every node to stop, and waits until all have.
func (c *Cluster) Stop() error {
	nodes := c.Nodes()
	errs := make([]error, len(nodes))
	var stops sync.WaitGroup
	for i, n := range nodes {
		stops.Go(func() { errs[i] = n.Stop() })
	}
	stops.Wait()
	return errors.Join(errs...)
}

// Kill ends every node at once, as a power cut would.
func (c *Cluster) Kill() {
	var kills sync.WaitGroup
	for _, n := range c.Nodes() {
		kills.Go(n.Kill)
	}
	kills.Wait()
}

// Close kills the nodes, and removes their folder if it was temporary.
func (c *Cluster) Close() error {
	c.Kill()
	if c.temporary {
		return os.RemoveAll(c.config.Dir)
	}
	return nil
}
