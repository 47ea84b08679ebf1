package transport

import (
	"sync"

	"google.golang.org/protobuf/proto"

	"example.com/rookery/cluster/internal/peer"
	"example.com/rookery/cluster/internal/rpc"
	"example.com/rookery/internal/sched"
)

const (
	// bundleVersion is the cluster version from which every node reads bundles.
	bundleVersion = 2
	// A bundle that has so many envelopes, or so many bytes, goes at once.
	bundleEnvelopes = 64
	bundleBytes     = 64 << 10
)

// Bundles is an rpc.Transport that sends another node one envelope for all that a
// burst of work has for it. It waits for no timer, only for the work already queued.
type Bundles struct {
	rpc.Transport
	self    string
	version func() uint32
	queue   *sched.RunQueue

	mu     sync.Mutex
	open   map[string]*bundle // by address
	queued bool               // a flush is in the queue
}

type bundle struct {
	peer.Bundle
	bytes int
}

// NewBundles returns the transport of the node at the address self. version is the cluster's.
func NewBundles(carrier rpc.Transport, self string, version func() uint32, queue *sched.RunQueue) *Bundles {
	return &Bundles{Transport: carrier, self: self, version: version, queue: queue, open: map[string]*bundle{}}
}

// Send implements rpc.Transport.
func (t *Bundles) Send(address string, envelope *peer.Envelope) {
	if address == t.self || t.version() < bundleVersion {
		t.Transport.Send(address, envelope)
		return
	}
	encoded, err := proto.Marshal(envelope)
	if err != nil {
		return // It is lost, as any envelope may be.
	}
	t.mu.Lock()
	defer t.mu.Unlock()
	b := t.open[address]
	if b == nil {
		b = &bundle{}
		t.open[address] = b
	}
	b.Envelopes, b.bytes = append(b.Envelopes, encoded), b.bytes+len(encoded)
	if len(b.Envelopes) == bundleEnvelopes || b.bytes >= bundleBytes {
		t.close(address)
	} else if !t.queued {
		t.queued = true
		t.queue.Queue(t.flush)
	}
}

func (t *Bundles) flush() {
	t.mu.Lock()
	defer t.mu.Unlock()
	t.queued = false
	for address := range t.open {
		t.close(address)
	}
}

// close sends a bundle. It needs t.mu, which keeps the bundles in order.
func (t *Bundles) close(address string) {
	t.Transport.Send(address, &peer.Envelope{Body: &peer.Envelope_Bundle{Bundle: &t.open[address].Bundle}})
	delete(t.open, address)
}

// Unbundle gives a bundle's envelopes to receive, in order.
func Unbundle(b *peer.Bundle, receive func(*peer.Envelope)) {
	for _, encoded := range b.Envelopes {
		if envelope := (&peer.Envelope{}); proto.Unmarshal(encoded, envelope) == nil {
			receive(envelope)
		}
	}
}
