package cluster

import (
	"fmt"
	"math"

	"google.golang.org/protobuf/proto"

	"example.com/rookery/cluster/internal/peer"
	"example.com/rookery/cluster/internal/stored"
	"example.com/rookery/persistence"
	adminv1 "example.com/rookery/protos/rookery/admin/v1"
)

const (
	// Version is the highest cluster version that this release supports. A
	// release that can write what earlier ones cannot read (an event, a letter,
	// a kind of actor) raises it, and writes that only once the cluster has too.
	Version = 2
	// Format is the version of the data directory's layout.
	Format = persistence.Format

	// releaseRoom is what a release's name may take of a card.
	releaseRoom = 48
)

// Version is the cluster's, which every node supports. This node may learn
// late that it has risen; it never falls.
func (n *Node) Version() uint32 { return versionOf(n.directory.Load().Directory) }

func versionOf(d *stored.Directory) uint32 { return max(1, d.GetVersion()) }

func checkVersion(cluster, supported uint32) error {
	if cluster > supported {
		return fmt.Errorf("the cluster has reached version %d and this release supports up to %d; run a later release", cluster, supported)
	}
	return nil
}

// build is what this node gossips of its program.
func (c Config) build() *adminv1.Build {
	return &adminv1.Build{Release: fmt.Sprintf("%.*s", releaseRoom, c.Release), DataFormat: Format, Version: c.version, HoldsVersion: c.HoldVersion}
}

// keepVersion is a node's upkeep of the cluster's version: it writes it on the
// data directory, stops if it is too old for it, and as leader raises it.
func (n *Node) keepVersion() error {
	cluster, _ := n.store.Cluster()
	d := n.directory.Load()
	version := versionOf(d.Directory)
	if label := (persistence.Label{Cluster: cluster, Version: max(version, n.label.Version)}); label != n.label {
		if err := n.store.WriteLabel(label); err != nil {
			return err
		}
		n.label = label
	}
	if err := checkVersion(version, n.config.version); err != nil {
		n.store.Halt(err)
		return nil
	}
	reign := n.store.Leadership(persistence.DirectoryGroup)
	agreed := agreedVersion(d.GetNodes(), n.gossip.cards())
	if reign == nil || agreed <= version {
		return nil
	}
	next := proto.CloneOf(d.Directory)
	next.Version = agreed
	data, err := proto.Marshal(next)
	// From a stale copy this is a conflict, and the next round tries again.
	if err == nil && reign.Commit(persistence.Directory, Change{Seq: d.seq, Snapshot: data}) == nil {
		n.log.Info("raised the cluster's version", "version", agreed)
	}
	return err
}

// agreedVersion is the highest that all members and newcomers support, or 0 if
// one holds it back. So does a member that is down: it may return as it was.
func agreedVersion(members []*stored.Node, up map[persistence.NodeID]*peer.Card) uint32 {
	if len(members) == 0 {
		return 0
	}
	for _, member := range members {
		if up[persistence.NodeID(member.Id)] == nil {
			return 0
		}
	}
	agreed := uint32(math.MaxUint32)
	for _, card := range up {
		if card.Build.GetHoldsVersion() {
			return 0
		}
		agreed = min(agreed, card.Build.GetVersion())
	}
	return agreed
}
