package multiraft

import (
	"cmp"
	"fmt"
	"sync"

	"google.golang.org/protobuf/proto"

	"example.com/rookery/persistence/internal/datadir"
	"example.com/rookery/persistence/internal/keys"
	"example.com/rookery/persistence/internal/kv"
	"example.com/rookery/persistence/internal/stored"
	"example.com/rookery/persistence/internal/topology"
	"example.com/rookery/persistence/internal/wire"
)

// watermarks count each node's syncs. A node stores its own count in the sync
// itself and puts it on every packet, so whoever has had a vote or an
// acknowledgement from it can tell a disk that has forgotten that.
type watermarks struct {
	self topology.NodeID
	// stamp is this node's count, as it ends a packet. Only the loop uses it.
	stamp []byte

	mu      sync.Mutex
	syncs   map[topology.NodeID]uint64
	unsaved map[topology.NodeID]bool
}

func loadWatermarks(dir *datadir.Dir) (*watermarks, error) {
	w := &watermarks{self: dir.Node(), syncs: map[topology.NodeID]uint64{}, unsaved: map[topology.NodeID]bool{}}
	var bad error
	err := kv.Scan(dir.DB, keys.Watermarks(), false, func(key, value []byte) bool {
		var mark stored.Watermark
		bad = proto.Unmarshal(value, &mark)
		w.syncs[keys.NodeOfWatermark(key)] = mark.Syncs
		return bad == nil
	})
	w.stamp = wire.Append(nil, wire.Stamp(w.self, w.syncs[w.self]))
	return w, cmp.Or(err, bad, checkNoGap(dir, w.syncs[w.self]))
}

// checkNoGap finds writes that are missing from before the last. Pebble opens a
// manifest whose end is lost, and replays the newest log over older tables. Each
// sync deletes the key that the one before set, so a gap leaves a key behind.
func checkNoGap(dir *datadir.Dir, syncs uint64) (gap error) {
	if syncs > 0 && dir.Cluster() == "" {
		return fmt.Errorf("%w: its earliest writes are missing", kv.ErrDamaged)
	}
	err := kv.Scan(dir.DB, keys.Span{From: keys.Sync(0), To: keys.Sync(syncs)}, false, func(_, _ []byte) bool {
		gap = fmt.Errorf("%w: some writes before the latest are missing", kv.ErrDamaged)
		return false
	})
	return cmp.Or(err, gap)
}

func (w *watermarks) of(node topology.NodeID) uint64 {
	w.mu.Lock()
	defer w.mu.Unlock()
	return w.syncs[node]
}

// hear takes the stamp of a packet, if it has one.
func (w *watermarks) hear(packet []wire.Message) {
	if len(packet) == 0 {
		return
	}
	w.mu.Lock()
	defer w.mu.Unlock()
	if from, syncs, ok := packet[len(packet)-1].Watermark(); ok && from != w.self && syncs > w.syncs[from] {
		w.syncs[from], w.unsaved[from] = syncs, true
	}
}

// savePeers needs no sync of its own, or two nodes would keep each other syncing for ever.
func (w *watermarks) savePeers(b *kv.Batch) {
	w.mu.Lock()
	defer w.mu.Unlock()
	for node := range w.unsaved {
		b.Put(keys.Watermark(node), &stored.Watermark{Syncs: w.syncs[node]})
	}
	clear(w.unsaved)
}

// beginSync adds the counts to the batch that is about to be synced.
func (w *watermarks) beginSync(b *kv.Batch) {
	w.savePeers(b)
	done := w.of(w.self)
	b.Put(keys.Watermark(w.self), &stored.Watermark{Syncs: done + 1})
	b.Delete(keys.Sync(done))
	b.Set(keys.Sync(done+1), nil)
}

func (w *watermarks) endSync() {
	w.mu.Lock()
	defer w.mu.Unlock()
	w.syncs[w.self]++
	w.stamp = wire.Append(w.stamp[:0], wire.Stamp(w.self, w.syncs[w.self]))
}

// stamping is a transport that stamps each packet.
type stamping struct {
	wire.Transport
	marks *watermarks
}

func (t stamping) Send(to topology.NodeID, packet []byte) bool {
	return t.Transport.Send(to, append(packet, t.marks.stamp...))
}
