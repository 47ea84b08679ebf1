package cluster

import (
	"encoding/binary"
	"errors"
	"fmt"
	"net"
	"slices"
	"time"

	"example.com/rookery/cluster/internal/port"
	"example.com/rookery/persistence"
)

const (
	standingEvery = 600 * time.Millisecond
	// lastCalls is how long a node outlives its removal, for the sake of a
	// command that is following the removal through it.
	lastCalls = time.Second
)

// ErrRetired is the Err of a node that has been removed while it ran.
var ErrRetired = errors.New("this node has handed over its work and left the cluster")

func (n *Node) removedError(timeMs int64) error {
	cluster, _ := n.store.Cluster()
	return fmt.Errorf("node %s was removed from cluster %s at %s, and cannot come back; to join as a new node, start with an empty --data",
		n.store.Node(), cluster, time.UnixMilli(timeMs).UTC().Format(time.RFC3339))
}

// watchStanding stops a node that has been removed. No leader tells it so, since
// none speaks to it any more: when the directory falls silent, it asks around.
func (n *Node) watchStanding() {
	served := false
	for ok := true; ok; ok = n.config.Clock.Wait(n.ctx, standingEvery) {
		d := n.directory.Load()
		removed := d.removal(n.store.Node()).GetTimeMs()
		if n.store.Leader(persistence.DirectoryGroup) != 0 {
			served = true
		} else if cluster, _ := n.store.Cluster(); removed == 0 && cluster != "" {
			removed = n.askStanding(d)
		}
		switch self := d.node(n.store.Node()); {
		case removed == 0:
			continue
		case served && (self == nil || self.Removing):
			sleep(n.ctx, lastCalls)
			n.store.Halt(ErrRetired)
		default:
			n.store.Halt(n.removedError(removed))
		}
		return
	}
}

// askStanding returns when this node was removed, or 0. One node's word is
// enough, since a removal is committed before any knows of it, and is final.
func (n *Node) askStanding(d *directory) (timeMs int64) {
	addresses := slices.Clone(n.config.Join)
	for _, node := range d.GetNodes() {
		addresses = append(addresses, node.Address)
	}
	slices.Sort(addresses)
	for _, address := range slices.Compact(addresses) {
		conn, _, err := n.port.Dial(n.ctx, address, port.Standing)
		if err != nil {
			continue
		}
		_ = conn.SetReadDeadline(time.Now().Add(rollCallTime))
		err = binary.Read(conn, binary.BigEndian, &timeMs)
		if conn.Close(); err == nil && timeMs != 0 {
			return timeMs
		}
	}
	return 0
}

func (n *Node) tellStanding(conn net.Conn, caller port.Greeting) error {
	return binary.Write(conn, binary.BigEndian, n.directory.Load().removal(persistence.NodeID(caller.Node)).GetTimeMs())
}
