package cluster

import (
	"context"
	"fmt"

	"github.com/cockroachdb/pebble/v2/vfs"

	"example.com/rookery/cluster/internal/port"
	"example.com/rookery/persistence"
)

// checkBelonging refuses, before anything is written, a data directory that is
// too new for this release or is not of the cluster that Join names, and a
// release that is too old for that cluster.
func (n *Node) checkBelonging() (err error) {
	c := n.config
	if n.label, err = persistence.ReadLabel(vfs.Default, c.Dir); err != nil {
		return err
	}
	if err := checkVersion(n.label.Version, c.version); err != nil {
		return fmt.Errorf("data directory %s: %w", c.Dir, err)
	}
	// The node has no id yet, so it calls as nobody.
	caller, err := port.New(c.Secrets, func() port.Greeting { return port.Greeting{} })
	if err != nil {
		return err
	}
	ctx, cancel := context.WithCancel(n.ctx)
	defer cancel()
	answers := make(chan port.Greeting, len(c.Join))
	for _, address := range c.Join {
		go func() { answers <- identify(ctx, caller, address) }()
	}
	// One node of its own cluster outweighs any stranger, and silence proves nothing.
	for range c.Join {
		switch there := <-answers; {
		case there.Cluster == "":
		case there.Cluster == n.label.Cluster || n.label.Cluster == "":
			return checkVersion(there.Version, c.version)
		default:
			err = fmt.Errorf("data directory %s belongs to cluster %s, but --join leads to %.80s of cluster %.32s; "+
				"start this node on an empty directory to join that one", c.Dir, n.label.Cluster, there.Address, there.Cluster)
		}
	}
	return err
}

// identify returns the greeting of whoever is at an address, or a blank one.
func identify(ctx context.Context, caller *port.Port, address string) port.Greeting {
	conn, there, err := caller.Dial(ctx, address, port.Identify)
	if err == nil {
		conn.Close()
	}
	return there
}
