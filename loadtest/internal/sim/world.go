// Package sim runs whole clusters and their clients in one testing/synctest
// bubble, under the faults and the checkers of package chaos. It is the
// product's own code that runs: only the network, the disks, the clock and
// chance are replaced. docs/simulation.md says how to use it.
package sim

import (
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"net"
	"net/netip"
	"os"
	"path/filepath"
	"slices"
	"sync"
	"time"

	"example.com/rookery/internal/memnet"
	"example.com/rookery/loadtest/chaos/mesh"
	"example.com/rookery/loadtest/internal/testbed"
)

const foundingTime = time.Minute

// settings are the flags that a story chooses for its nodes.
type settings struct {
	shards, logEntries        int
	replaceAfter, confirmWait time.Duration
}

// world is a simulated cluster. It implements testbed.Cluster.
type world struct {
	settings
	seed    uint64
	random  *rand.Rand
	network *memnet.Network
	clients *memnet.Host

	mu    sync.Mutex
	nodes []*node
}

// Node number i, from 0, is at 127.0.1.i+1. Loopback addresses need no secret.
func addressOf(number int) netip.Addr { return netip.AddrFrom4([4]byte{127, 0, 1, byte(number + 1)}) }

// numberOf is negative for the clients' address.
func numberOf(ip netip.Addr) int { return int(ip.As4()[3]) - 1 }

func newWorld(seed uint64, s settings) *world {
	network := memnet.New(seed)
	return &world{settings: s, seed: seed, random: rand.New(rand.NewPCG(seed, seed)), network: network, clients: network.Host(addressOf(-1))}
}

// found starts the first nodes together.
func (w *world) found(size int) error {
	var peers []string
	for range size {
		peers = append(peers, w.newNode().Addresses().Peer)
	}
	for _, n := range w.nodes {
		n.join, n.expect = peers, size
	}
	return w.start()
}

// start starts every node, and waits until all are ready.
func (w *world) start() error {
	for _, n := range w.nodes {
		if err := n.Start(); err != nil {
			return err
		}
		// Or their ticks would coincide, as no real nodes' do.
		time.Sleep(time.Duration(w.random.Int64N(int64(200 * time.Millisecond))))
	}
	return w.awaitReady()
}

func (w *world) awaitReady() (err error) {
	for end := time.Now().Add(foundingTime); ; time.Sleep(100 * time.Millisecond) {
		err = nil
		for _, n := range w.nodes {
			err = errors.Join(err, n.ready())
		}
		if err == nil || time.Now().After(end) {
			return err
		}
	}
}

func (w *world) newNode() *node {
	w.mu.Lock()
	defer w.mu.Unlock()
	number := len(w.nodes)
	n := newNode(fmt.Sprint("node", number+1), w.network, addressOf(number), w.settings, rand.New(rand.NewPCG(w.seed, uint64(number))))
	for _, other := range w.nodes {
		n.join = append(n.join, other.Addresses().Peer)
	}
	w.nodes = append(w.nodes, n)
	return n
}

func (w *world) Nodes() (nodes []testbed.Node) {
	w.mu.Lock()
	defer w.mu.Unlock()
	for _, n := range w.nodes {
		nodes = append(nodes, n)
	}
	return nodes
}

func (w *world) Add() (testbed.Node, error) {
	n := w.newNode()
	return n, n.Start()
}

// Cause leaves the clients' links sound, as the mesh does.
func (w *world) Cause(t mesh.Trouble) (mend func()) {
	return w.network.Cause(memnet.Fault{Cut: t.Cut, Delay: t.Delay, Loss: t.Loss, On: func(from, to netip.Addr) bool {
		return numberOf(from) >= 0 && numberOf(to) >= 0 && t.On(numberOf(from), numberOf(to))
	}})
}

func (w *world) Dial(ctx context.Context, _, address string) (net.Conn, error) {
	return w.clients.Dial(ctx, address)
}

// powerOff stops every node, and waits until the last of their goroutines can have ended.
func (w *world) powerOff() {
	for _, n := range w.Nodes() {
		n.Kill()
	}
	time.Sleep(time.Minute)
}

func (w *world) saveLogs(dir string) (err error) {
	w.mu.Lock()
	nodes := slices.Clone(w.nodes)
	w.mu.Unlock()
	for _, n := range nodes {
		err = errors.Join(err, os.WriteFile(filepath.Join(dir, n.name+".log"), n.log.bytes(), 0o600))
	}
	return err
}
