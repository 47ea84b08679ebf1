package cluster

import (
	"time"

	"github.com/cockroachdb/pebble/v2/vfs"
	"github.com/prometheus/client_golang/prometheus"
	"github.com/prometheus/client_golang/prometheus/promauto"

	"example.com/rookery/cluster/internal/peer"
	"example.com/rookery/persistence"
)

const diskEvery = 2 * time.Second

// ShortOfSpace reports whether this node should start nothing new: its own disk
// is nearly full, or some shard's quorum depends on a disk that is. One such
// disk in three stops only its own node, or it would do more harm than a dead one.
func (n *Node) ShortOfSpace() bool {
	if n.shortOfSpace.Load() {
		return true
	}
	d, cards := n.directory.Load(), n.gossip.cards()
	for g := range d.GetPlacements() {
		if quorumIsShort(d.voters(persistence.Group(g)), cards) {
			return true
		}
	}
	return false
}

func quorumIsShort(voters []persistence.NodeID, up map[persistence.NodeID]*peer.Card) bool {
	short, roomy := 0, 0
	for _, id := range voters {
		if card := up[id]; card.GetShortOfSpace() {
			short++
		} else if card != nil {
			roomy++
		}
	}
	return short > 0 && roomy <= len(voters)/2
}

// watchDisk measures the data folder's disk now, and then until the node stops.
func (n *Node) watchDisk() {
	gauge := func(name, help string) prometheus.Gauge {
		return promauto.With(n.config.Metrics).NewGauge(prometheus.GaugeOpts{Name: name, Help: help})
	}
	freeBytes := gauge("rookery_disk_free_bytes", "Free space on the disk of the data folder.")
	sizeBytes := gauge("rookery_disk_size_bytes", "Size of the disk of the data folder.")
	nearlyFull := gauge("rookery_disk_nearly_full", "1 while the free space is below --min-free-disk.")
	measure := func() {
		free, size, err := persistence.DiskSpace(vfs.Default, n.config.Dir)
		if err != nil {
			n.complain.Do(func() { n.log.Error("could not measure the disk", "err", err) })
			return
		}
		freeBytes.Set(float64(free))
		sizeBytes.Set(float64(size))
		switch short := free < n.config.MinFreeDisk; {
		case n.shortOfSpace.Swap(short) == short:
			return
		case short:
			nearlyFull.Set(1)
			n.log.Error("the disk is nearly full, so this node starts no new games", "free", free, "min-free-disk", n.config.MinFreeDisk)
		default:
			nearlyFull.Set(0)
			n.log.Info("the disk has space again", "free", free)
		}
		n.gossip.announce()
	}
	measure()
	n.tasks.Go(func() {
		for n.config.Clock.Wait(n.ctx, diskEvery) {
			measure()
		}
	})
}
