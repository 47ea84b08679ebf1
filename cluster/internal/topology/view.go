// Package topology is what one node believes about the cluster just now: who
// it is, who else is up, and what the directory says. It does no I/O. Gossip
// and the directory's replica write to it, and everything else reads.
package topology

import (
	"maps"
	"slices"
	"sync"
	"sync/atomic"

	"google.golang.org/protobuf/proto"

	"example.com/rookery/cluster/internal/directory"
	"example.com/rookery/cluster/internal/peer"
	"example.com/rookery/cluster/internal/port"
	"example.com/rookery/persistence"
)

// Live has what each node that is up says of itself, this one included. It never changes.
type Live map[persistence.NodeID]*peer.NodeMeta

// IDs are in ascending order.
func (l Live) IDs() []persistence.NodeID { return slices.Sorted(maps.Keys(l)) }

// At reports whether a node is up at an address.
func (l Live) At(address string) bool {
	for _, meta := range l {
		if meta.Address == address {
			return true
		}
	}
	return false
}

// View is safe for concurrent use, and its readers take no lock.
type View struct {
	// Cache is the directory.
	Cache directory.Cache

	writing sync.Mutex
	self    atomic.Pointer[peer.NodeMeta]
	live    atomic.Pointer[Live]
}

// NewView returns the view of a node that knows only itself.
func NewView(self *peer.NodeMeta) *View {
	v := &View{}
	v.self.Store(self)
	v.live.Store(&Live{})
	return v
}

// Self is what this node says of itself. The caller must not change it.
func (v *View) Self() *peer.NodeMeta { return v.self.Load() }

// ID is this node's.
func (v *View) ID() persistence.NodeID { return persistence.NodeID(v.Self().Id) }

// Directory is this node's latest copy.
func (v *View) Directory() *directory.Directory { return v.Cache.Current() }

// Version is the cluster's, which every node supports. This node may learn
// late that it has risen; it never falls.
func (v *View) Version() uint32 { return directory.Version(v.Directory().Directory) }

// Live returns the nodes that are up.
func (v *View) Live() Live { return *v.live.Load() }

// EditSelf changes Self, and reports whether that made a difference.
func (v *View) EditSelf(edit func(*peer.NodeMeta)) bool {
	v.writing.Lock()
	defer v.writing.Unlock()
	next := proto.CloneOf(v.Self())
	edit(next)
	return !proto.Equal(next, v.self.Swap(next))
}

// SetLive records a node as up or down, and reports whether it was up before.
func (v *View) SetLive(meta *peer.NodeMeta, up bool) (was bool) {
	v.writing.Lock()
	defer v.writing.Unlock()
	live, id := maps.Clone(v.Live()), persistence.NodeID(meta.Id)
	was = live[id] != nil
	if live[id] = meta; !up {
		delete(live, id)
	}
	v.live.Store(&live)
	return was
}

// AddressOf prefers what a node says of itself to what the directory remembers.
// It is empty for a stranger.
func (v *View) AddressOf(id persistence.NodeID) string {
	if meta := v.Live()[id]; meta != nil {
		return meta.Address
	}
	return v.Directory().Node(id).GetAddress()
}

// Knows reports whether an address is that of a member, or of a node that is up.
func (v *View) Knows(address string) bool {
	return v.Live().At(address) || slices.Contains(v.Directory().Addresses(), address)
}

// Greeting is how this node introduces itself on the cluster port.
func (v *View) Greeting() port.Greeting {
	self := v.Self()
	return port.Greeting{Node: self.Id, Address: self.Address, Cluster: self.Cluster, Version: v.Version(), Witness: true}
}
