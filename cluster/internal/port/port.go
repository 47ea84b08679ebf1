// Package port is the one TCP port by which nodes reach each other.
//
// Every connection opens with a greeting that says who is calling and what
// for, under mutual TLS if the cluster has a secret. So gossip, Raft, snapshots
// and actors' calls need one address, one firewall rule and one check of trust.
package port

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"net"
	"time"

	"example.com/rookery/internal/admission"
	"example.com/rookery/internal/network"
	"example.com/rookery/internal/rawtcp"
)

// Purpose is what a connection is for.
type Purpose string

// The purposes.
const (
	Actors Purpose = "actors"
	// Envelopes stands in for Actors on a network that Proto.Actor cannot use.
	Envelopes     Purpose = "envelopes"
	Raft          Purpose = "raft"
	Snapshot      Purpose = "snapshot"
	GossipPackets Purpose = "gossip-packets"
	GossipStream  Purpose = "gossip-stream"
	// identify only exchanges greetings.
	identify Purpose = "identify"
	// Removal asks whether the caller has been removed from the cluster.
	Removal Purpose = "standing"
	// Watermark asks how far the caller is known to have got, and Soundness how
	// the groups stand. Only a Witness answers them.
	Watermark Purpose = "watermark"
	Soundness Purpose = "soundness"
)

const (
	magic         = "rookery1"
	greetingLimit = 1024
	greetingTime  = 3 * time.Second
)

// Greeting is what each end says first.
type Greeting struct {
	Node    uint64 `json:"node,string"`
	Address string `json:"address"`
	// Cluster is empty while the node belongs to none.
	Cluster string `json:"cluster,omitempty"`
	// Version is that cluster's.
	Version uint32  `json:"version,omitempty"`
	Purpose Purpose `json:"purpose,omitempty"`
	// Witness is unset by a release that keeps no watermarks.
	Witness bool `json:"witness,omitempty"`
}

// Port opens and accepts connections for one node.
type Port struct {
	network network.Network
	self    func() Greeting
	keys    *keyring // nil without a secret
	lobby   *admission.Lobby
}

// New returns the port of a node that introduces itself by self.
func New(network network.Network, secrets []string, self func() Greeting) (*Port, error) {
	p := &Port{network: network, self: self, lobby: admission.NewLobby(1024, 100)}
	if len(secrets) == 0 {
		return p, nil
	}
	p.keys = &keyring{open: map[*secured]struct{}{}}
	return p, p.SetSecrets(secrets)
}

// SetSecrets replaces the secrets, and ends the connections that rest on one
// which is gone.
func (p *Port) SetSecrets(secrets []string) error {
	if p.keys == nil || len(secrets) == 0 {
		return errors.New("a running node cannot change between having a secret and having none")
	}
	return p.keys.replace(secrets)
}

// Dial connects to another node, and returns its greeting.
func (p *Port) Dial(ctx context.Context, address string, purpose Purpose) (net.Conn, Greeting, error) {
	ctx, cancel := context.WithTimeout(ctx, greetingTime)
	defer cancel()
	conn, err := p.network.Dial(ctx, address)
	if err != nil {
		return nil, Greeting{}, err
	}
	if conn = rawtcp.Wrap(conn); p.keys != nil {
		conn = p.keys.client(conn)
	}
	peer, err := p.greet(conn, purpose)
	if err != nil {
		conn.Close()
		return nil, peer, fmt.Errorf("greeting %s: %w", address, err)
	}
	return conn, peer, nil
}

// Identify returns the greeting of whoever is at an address, or a blank one.
func (p *Port) Identify(ctx context.Context, address string) Greeting {
	conn, there, err := p.Dial(ctx, address, identify)
	if err == nil {
		conn.Close()
	}
	return there
}

// Accept answers another node's Dial.
func (p *Port) Accept(conn net.Conn) (net.Conn, Greeting, error) {
	if surplus := p.lobby.Enter(conn); surplus != nil {
		surplus.Close()
	}
	defer p.lobby.Leave(conn)
	if conn = rawtcp.Wrap(conn); p.keys != nil {
		conn = p.keys.server(conn)
	}
	peer, err := p.greet(conn, "")
	if err != nil {
		conn.Close()
	}
	return conn, peer, err
}

func (p *Port) greet(conn net.Conn, purpose Purpose) (peer Greeting, err error) {
	_ = conn.SetDeadline(time.Now().Add(greetingTime))
	defer func() { _ = conn.SetDeadline(time.Time{}) }()
	self := p.self()
	self.Purpose = purpose
	text, err := json.Marshal(self)
	if err != nil {
		return peer, err
	}
	if _, err := conn.Write(appendPacket(nil, append([]byte(magic), text...))); err != nil {
		return peer, mistrust(err)
	}
	text, err = ReadPacket(conn, nil, greetingLimit)
	if err == nil && string(text[:min(len(text), len(magic))]) != magic {
		err = errors.New("no greeting")
	}
	if err != nil {
		return peer, mistrust(err)
	}
	if err := json.Unmarshal(text[len(magic):], &peer); err != nil {
		return peer, err
	}
	if self.Cluster != "" && peer.Cluster != "" && peer.Cluster != self.Cluster {
		return peer, fmt.Errorf("it belongs to cluster %.32q and this node to %q", peer.Cluster, self.Cluster)
	}
	return peer, nil
}

func mistrust(err error) error {
	return fmt.Errorf("%w (is it the --cluster address of a running node with the same --secret?)", err)
}
