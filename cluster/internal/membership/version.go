package membership

import (
	"math"

	"example.com/rookery/cluster/internal/directory"
	"example.com/rookery/cluster/internal/stored"
	"example.com/rookery/cluster/internal/topology"
	"example.com/rookery/persistence"
)

// recordVersion writes the cluster's version on the data directory, and stops
// the node if it is too old for that.
func (m *Member) recordVersion() error {
	version := m.View.Version()
	if label := (persistence.Label{Cluster: m.View.Self().Cluster, Version: max(version, m.Label.Version)}); label != m.Label {
		if err := m.Store.WriteLabel(label); err != nil {
			return err
		}
		m.Label = label
	}
	m.supports(version)
	return nil
}

// supports stops the node if its release is too old for a version.
func (m *Member) supports(version uint32) bool {
	err := directory.CheckVersion(version, m.View.Self().Build.GetVersion())
	if err != nil {
		m.Store.Halt(err)
	}
	return err == nil
}

func (c *controller) raiseVersion() {
	var agreed uint32
	raise := func(d *stored.Directory) {
		agreed = agreedVersion(d.Nodes, c.View.Live())
		d.Version = max(d.Version, agreed)
	}
	if agreedVersion(c.View.Directory().Nodes, c.View.Live()) > c.View.Version() && c.update(raise) && agreed > 0 {
		c.Log.Info("raised the cluster's version", "version", agreed)
	}
}

// agreedVersion is the highest that all members and newcomers support, or 0 if
// one holds it back. So does a member that is down: it may return as it was.
func agreedVersion(members []*stored.Node, live topology.Live) uint32 {
	if len(members) == 0 {
		return 0
	}
	for _, member := range members {
		if live[persistence.NodeID(member.Id)] == nil {
			return 0
		}
	}
	agreed := uint32(math.MaxUint32)
	for _, meta := range live {
		if meta.Build.GetHoldsVersion() {
			return 0
		}
		agreed = min(agreed, meta.Build.GetVersion())
	}
	return agreed
}
