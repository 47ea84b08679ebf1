package cluster

import (
	"cmp"
	"crypto/rand"
	"errors"
	"fmt"
	"io"
	"log/slog"
	"net"
	"regexp"
	"time"

	"github.com/cockroachdb/pebble/v2/vfs"
	"github.com/prometheus/client_golang/prometheus"

	"example.com/rookery/cluster/internal/gossip"
	"example.com/rookery/cluster/internal/peer"
	"example.com/rookery/internal/clock"
	"example.com/rookery/internal/network"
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
)

// DefaultConfirmWait stands for a Config.ConfirmWait of 0.
const DefaultConfirmWait = 10 * time.Second

// Config describes a node.
type Config struct {
	Dir string
	// Listen is the address of the cluster port, and Advertise the one by which
	// other nodes reach it, if that differs.
	Listen, Advertise string
	// URL is where clients reach this node's gateway.
	URL string
	// Join lists other nodes' cluster addresses. With none, an empty node founds
	// a cluster.
	Join []string
	// Expect is how many empty nodes with Join must meet to found a cluster, and
	// how many replicas, up to three, readiness waits for.
	Expect int
	// Zone names the nodes that may fail together with this one.
	Zone string
	// ReplaceAfter is how long a node may be down before others take its
	// replicas, while this one leads the directory. With 0 they never do.
	ReplaceAfter time.Duration
	// ConfirmWait is how long a node that starts waits for members that do not
	// answer, before it votes without their word that its data is current.
	ConfirmWait time.Duration
	// Shards matters only to the node that founds the cluster.
	Shards int
	// ShardsChosen says that Shards is no default, so that the node warns if its cluster has another number.
	ShardsChosen bool
	// Secrets admit the nodes that have one of them, and encrypt their traffic.
	// Off loopback one is required.
	Secrets []string
	// These are as in persistence.Options.
	LogEntries, MemTableBytes, CacheBytes int
	// MinFreeDisk is the bytes below which the disk of Dir is nearly full.
	MinFreeDisk uint64
	// Release names this build, and Engine its chess engine, for operators.
	Release, Engine string
	// HoldVersion keeps the cluster's version from rising while this node runs.
	HoldVersion bool
	version     uint32 // Version, unless a test plays another release

	// The node's outside world. The defaults are the machine's own.
	Network network.Network
	Disk    vfs.FS
	Clock   *clock.Clock
	// Entropy must be safe for concurrent use.
	Entropy io.Reader

	Actors  Activator
	Log     *slog.Logger
	Metrics prometheus.Registerer
}

var zoneName = regexp.MustCompile(`^[\w.-]{0,63}$`)

// complete fills in the defaults, and reports a setting that cannot work.
func (c *Config) complete() error {
	c.version, c.Advertise = cmp.Or(c.version, Version), cmp.Or(c.Advertise, c.Listen)
	c.Network, c.Disk = cmp.Or[network.Network](c.Network, network.OS{}), cmp.Or(c.Disk, vfs.Default)
	c.Clock, c.Entropy = cmp.Or(c.Clock, clock.New()), cmp.Or(c.Entropy, rand.Reader)
	c.ConfirmWait = cmp.Or(c.ConfirmWait, DefaultConfirmWait)
	listen, err := net.ResolveTCPAddr("tcp", c.Listen)
	if err != nil {
		return fmt.Errorf("--cluster: %w", err)
	}
	advertised, err := net.ResolveTCPAddr("tcp", c.Advertise)
	switch {
	case err != nil:
		return fmt.Errorf("--advertise: %w", err)
	case listen.Port == 0:
		return errors.New("--cluster needs a fixed port, since other nodes remember it")
	case !listen.IP.IsLoopback() && len(c.Secrets) == 0:
		return fmt.Errorf("--cluster %s is open to other machines, so it needs --secret or --secret-file, the same on every node", c.Listen)
	case advertised.IP == nil || advertised.IP.IsUnspecified():
		return fmt.Errorf("other nodes cannot dial %s; say with --advertise how they reach this one", c.Advertise)
	case len(c.Advertise)+len(c.URL) > gossip.MaxAddresses:
		return fmt.Errorf("--advertise and --public-url may have %d characters between them", gossip.MaxAddresses)
	case c.Shards < 1 || c.Shards > persistence.MaxShards:
		return fmt.Errorf("--shards must be from 1 to %d", persistence.MaxShards)
	case !zoneName.MatchString(c.Zone):
		return fmt.Errorf("--zone %.80q must be at most 63 letters, digits, dots, dashes and underscores", c.Zone)
	case c.ReplaceAfter < 0:
		return errors.New("--replace-after cannot be negative")
	case c.ConfirmWait < 0:
		return errors.New("--confirm-wait cannot be negative")
	case c.Expect < 0:
		return errors.New("--expect cannot be negative")
	}
	for _, address := range c.Join {
		if _, _, err := net.SplitHostPort(address); err != nil {
			return fmt.Errorf("--join takes host:port addresses: %w", err)
		}
	}
	if advertised.IP.IsLoopback() && !listen.IP.IsLoopback() {
		c.Log.Warn("--advertise resolves to loopback on this machine, and --cluster does not, so nodes on other machines will lose this one; "+
			"give the name its real address in /etc/hosts, or advertise that address", "advertise", c.Advertise, "resolves_to", advertised.IP, "cluster", c.Listen)
	}
	return nil
}

// meta is what the node gossips of itself, before it has opened its store.
func (c *Config) meta() *peer.NodeMeta {
	return &peer.NodeMeta{
		Address: c.Advertise, Url: c.URL, Zone: c.Zone, Founder: len(c.Join) == 0,
		Build: &adminv1.Build{
			Release: fmt.Sprintf("%.*s", gossip.MaxRelease, c.Release), Engine: c.Engine,
			DataFormat: Format, Version: c.version, HoldsVersion: c.HoldVersion,
		},
	}
}
