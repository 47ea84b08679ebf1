package membership

import (
	"context"
	"encoding/binary"
	"errors"
	"fmt"
	"net"
	"slices"
	"time"

	"example.com/rookery/cluster/internal/port"
	"example.com/rookery/internal/clock"
	"example.com/rookery/persistence"
)

const (
	removalCheck = 600 * time.Millisecond
	// removalGrace is how long a node outlives its removal, so that a command which
	// is following the removal through this node sees it end.
	removalGrace = time.Second
)

// ErrRetired is why a node that has been removed while it ran has stopped.
var ErrRetired = errors.New("this node has handed over its work and left the cluster")

// WatchRemoval stops a node that has been removed. No leader tells it so, since
// none speaks to it any more: when the directory falls silent, it asks the others.
func (m *Member) WatchRemoval(ctx context.Context) {
	served := false
	for ok := true; ok; ok = m.Clock.Wait(ctx, removalCheck) {
		d, cluster := m.View.Directory(), m.View.Self().Cluster
		removed := d.Removal(m.View.ID()).GetTimeMs()
		if m.Store.Leader(persistence.DirectoryGroup) != 0 {
			served = true
		} else if removed == 0 && cluster != "" {
			removed = m.askRemoval(ctx, slices.Concat(m.Join, d.Addresses()))
		}
		switch self := d.Node(m.View.ID()); {
		case removed == 0:
			continue
		case served && (self == nil || self.Removing):
			clock.Sleep(ctx, removalGrace)
			m.Store.Halt(ErrRetired)
		default:
			m.Store.Halt(fmt.Errorf("node %s was removed from cluster %s at %s, and cannot come back; to join as a new node, start with an empty --data",
				m.View.ID(), cluster, time.UnixMilli(removed).UTC().Format(time.RFC3339)))
		}
		return
	}
}

// askRemoval returns when this node was removed, or 0. One node's word is
// enough, since a removal is committed before any knows of it, and is final.
func (m *Member) askRemoval(ctx context.Context, addresses []string) (timeMs int64) {
	slices.Sort(addresses)
	for _, address := range slices.Compact(addresses) {
		conn, _, err := m.Port.Dial(ctx, address, port.Removal)
		if err != nil {
			continue
		}
		_ = conn.SetReadDeadline(time.Now().Add(probeTimeout))
		err = binary.Read(conn, binary.BigEndian, &timeMs)
		if conn.Close(); err == nil && timeMs != 0 {
			return timeMs
		}
	}
	return 0
}

// ServeRemoval answers a connection for port.Removal.
func (m *Member) ServeRemoval(conn net.Conn, caller persistence.NodeID) error {
	return binary.Write(conn, binary.BigEndian, m.View.Directory().Removal(caller).GetTimeMs())
}
