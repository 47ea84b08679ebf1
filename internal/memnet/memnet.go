// Package memnet is a TCP network in memory, for whole clusters in one
// testing/synctest bubble. Its links have latency, and can be cut, slowed and
// made to lose. Its hosts can lose power.
package memnet

import (
	"math/rand/v2"
	"net/netip"
	"slices"
	"sync"
	"time"
)

const (
	// A sound link takes from minLatency to maxLatency, which is what reorders
	// events from one seed to the next.
	minLatency, maxLatency = 100 * time.Microsecond, 600 * time.Microsecond
	// retransmitTime is what a lost segment costs TCP on Linux.
	retransmitTime = 200 * time.Millisecond
	// One loss in resetOdds is never made good, and breaks the connection.
	resetOdds = 5
)

// Fault is what is wrong with some links.
type Fault struct {
	// On picks the links, one direction at a time.
	On func(from, to netip.Addr) bool
	// Cut holds back all that is sent, a close included, as TCP does through a
	// partition. It arrives when the link is mended, however stale.
	Cut bool
	// Delay is added to each write.
	Delay time.Duration
	// Loss is the chance that a write is lost.
	Loss float64
}

// Network joins hosts. It is safe for concurrent use.
type Network struct {
	mu        sync.Mutex // guards hosts and connections too
	random    *rand.Rand
	listeners map[netip.AddrPort]*listener
	faults    []*Fault
	held      []*pipe       // those with bytes behind a cut
	mended    chan struct{} // closed when a fault ends
}

// New returns a network whose latencies and losses come from a seed.
func New(seed uint64) *Network {
	return &Network{random: rand.New(rand.NewPCG(seed, 0)), listeners: map[netip.AddrPort]*listener{}, mended: make(chan struct{})}
}

// Cause starts a fault, which lasts until mend is called.
func (n *Network) Cause(f Fault) (mend func()) {
	n.mu.Lock()
	defer n.mu.Unlock()
	n.faults = append(n.faults, &f)
	return func() {
		n.mu.Lock()
		defer n.mu.Unlock()
		n.faults = slices.DeleteFunc(n.faults, func(other *Fault) bool { return other == &f })
		n.held = slices.DeleteFunc(n.held, func(p *pipe) bool {
			cut := n.link(p.from, p.to).Cut
			if !cut {
				p.release(time.Now().Add(n.latency()))
			}
			return !cut
		})
		close(n.mended)
		n.mended = make(chan struct{})
	}
}

// link sums the faults of one direction. It needs n.mu, as do the next two.
func (n *Network) link(from, to netip.Addr) (sum Fault) {
	for _, f := range n.faults {
		if from != to && f.On(from, to) {
			sum.Cut, sum.Delay, sum.Loss = sum.Cut || f.Cut, sum.Delay+f.Delay, sum.Loss+f.Loss
		}
	}
	return sum
}

func (n *Network) latency() time.Duration {
	return minLatency + time.Duration(n.random.Int64N(int64(maxLatency-minLatency)))
}

// send puts a segment on its way, and reports false if that broke the connection.
func (n *Network) send(p *pipe, s segment) bool {
	link := n.link(p.from, p.to)
	s.due, s.held = time.Now().Add(n.latency()+link.Delay), link.Cut
	if link.Loss > 0 && s.data != nil && n.random.Float64() < link.Loss {
		if n.random.IntN(resetOdds) == 0 {
			return false
		}
		s.due = s.due.Add(retransmitTime)
	}
	if s.held && !slices.Contains(n.held, p) {
		n.held = append(n.held, p)
	}
	p.push(s)
	return true
}
