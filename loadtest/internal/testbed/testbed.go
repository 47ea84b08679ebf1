// Package testbed is a cluster as a fault test sees it: nodes that can be
// broken, and a network between them. Real processes are one, and the
// simulation another.
package testbed

import (
	"context"
	"net"
	"net/http"

	"example.com/rookery/loadtest/chaos/mesh"
	"example.com/rookery/loadtest/chaos/sabotage"
	adminv1 "example.com/rookery/protos/rookery/admin/v1"
)

// Cluster is safe for concurrent use.
type Cluster interface {
	// Nodes returns all that were ever added, in order.
	Nodes() []Node
	// Add starts a new node, which joins the others.
	Add() (Node, error)
	// Cause troubles the links between nodes until mend is called.
	Cause(mesh.Trouble) (mend func())
	// Dial is a client's or an operator's way to a node.
	Dial(ctx context.Context, network, address string) (net.Conn, error)
}

// Addresses are those by which a node is known.
type Addresses struct {
	Name string
	// URL is for clients, Peer for nodes and Admin for operators.
	URL, Peer, Admin string
}

// Node is one machine. A fault that it cannot have gives errors.ErrUnsupported.
type Node interface {
	Addresses() Addresses
	Running() bool
	// Crash describes an end that nobody asked for, or is nil.
	Crash() error

	Start() error
	// Stop is the orderly way, as with SIGTERM.
	Stop() error
	Kill()
	// KillAt arranges a Kill at one of the writes of the running node, or else of its next start.
	KillAt(Write) error
	Pause() error
	Resume() error
	// Wipe erases the disk of a node that is not running.
	Wipe() error
	// CopyDisk takes a snapshot of a running node's disk, to be put back once it is not running.
	CopyDisk() (putBack func() error, _ error)
	// CutFiles cuts short the files of a stopped node's database that match a pattern, and fails if none does.
	CutFiles(pattern string) error
	// Sabotage changes what is wrong with the node's disk and clock.
	Sabotage(change func(*sabotage.Orders)) error
}

// Write is a moment in a node's writing to its disk: just before the next
// write, once so many writes and so many syncs have been made.
type Write struct{ AfterWrites, AfterSyncs int }

// HTTP returns a client that keeps no connection, so that none is stale after a restart.
func HTTP(c Cluster) *http.Client {
	return &http.Client{Transport: &http.Transport{DialContext: c.Dial, DisableKeepAlives: true}}
}

// API returns a node's admin API.
func API(client *http.Client, n Node) adminv1.AdminServiceClient {
	return adminv1.NewAdminServiceClient(client, "http://"+n.Addresses().Admin)
}

// URLs returns every node's WebSocket address.
func URLs(c Cluster) (urls []string) {
	for _, n := range c.Nodes() {
		urls = append(urls, n.Addresses().URL)
	}
	return urls
}
