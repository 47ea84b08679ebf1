package recovery

import (
	"context"
	"encoding/binary"
	"fmt"
	"net"
	"slices"
	"time"

	"example.com/rookery/cluster/internal/peer"
	"example.com/rookery/cluster/internal/port"
	"example.com/rookery/internal/clock"
	"example.com/rookery/persistence"
	adminv1 "example.com/rookery/protos/rookery/admin/v1"
)

const (
	askAgainAfter = 50 * time.Millisecond
	answerTimeout = 3 * time.Second
	// quietWait is how long confirming may take before the node reports it.
	quietWait = time.Second
)

// witness is another node, which may remember how far this one had got.
type witness struct {
	id      persistence.NodeID // 0 if only its address is known
	address string
}

// memory is what a witness has of a node, as it is sent.
type memory struct {
	Watermark uint64
	ShortRuns uint32
}

type testimony struct {
	witness
	memory
}

// confirm resumes the store unless another node remembers more of it than it
// does itself. A quorum of answers is not enough: the one node that shared this
// one's last commits may be the one that has not answered. But that one may be
// dead, so the wait has an end.
func (g *Guard) confirm(ctx context.Context) error {
	ctx, cancel := context.WithTimeout(ctx, g.ConfirmWait)
	defer cancel()
	own, awaited := g.Store.Watermark(g.View.ID()), g.witnesses()
	heard := make(chan testimony, len(awaited))
	for _, w := range awaited {
		go g.question(ctx, w, heard)
	}
	var shortRuns uint32
	for report := time.After(quietWait); len(awaited) > 0; {
		select {
		case t := <-heard:
			if t.Watermark > own {
				return fmt.Errorf("the data has gone back in time, as if restored from a copy or cut short: it ends at write %d, but %s has heard of write %d", own, t.address, t.Watermark)
			}
			shortRuns = max(shortRuns, t.ShortRuns)
			awaited = slices.DeleteFunc(awaited, func(w witness) bool { return w == t.witness })
		case <-report:
			g.announce(adminv1.Sickness_SICKNESS_UNCONFIRMED)
			g.Log.Warn("waiting for other nodes to confirm that this node's data is current", "nodes", addressesOf(awaited), "confirm-wait", g.ConfirmWait)
		case <-ctx.Done():
			if ctx.Err() == context.Canceled {
				return nil
			}
			g.Log.Warn("going on without the word of some nodes that this node's data is current", "nodes", addressesOf(awaited))
			awaited = nil
		}
	}
	g.Restarted(int(shortRuns))
	g.Store.Resume()
	g.Gossip.Announce(func(self *peer.NodeMeta) {
		if self.Sickness == adminv1.Sickness_SICKNESS_UNCONFIRMED {
			self.Sickness = adminv1.Sickness_SICKNESS_UNSPECIFIED
		}
	})
	return nil
}

// witnesses leaves out the nodes that the cluster has given up on.
func (g *Guard) witnesses() (all []witness) {
	d := g.View.Directory()
	for _, node := range d.GetNodes() {
		if !node.Replaced {
			all = append(all, witness{persistence.NodeID(node.Id), node.Address})
		}
	}
	if d.Blank() && g.View.Self().Cluster != "" {
		for _, address := range g.Join {
			all = append(all, witness{address: address})
		}
	}
	return slices.DeleteFunc(all, func(w witness) bool { return w.id == g.View.ID() || w.address == g.Address })
}

func addressesOf(witnesses []witness) (addresses []string) {
	for _, w := range witnesses {
		addresses = append(addresses, w.address)
	}
	return addresses
}

func (g *Guard) question(ctx context.Context, w witness, heard chan<- testimony) {
	for ok := true; ok; ok = clock.Sleep(ctx, askAgainAfter) {
		address := w.address
		if meta := g.View.Live()[w.id]; meta != nil {
			address = meta.Address
		}
		if remembered, err := g.askWatermark(ctx, address); err == nil {
			heard <- testimony{w, remembered}
			return
		}
	}
}

func (g *Guard) askWatermark(ctx context.Context, address string) (remembered memory, _ error) {
	conn, there, err := g.Port.Dial(ctx, address, port.Watermark)
	if err != nil {
		return remembered, err
	}
	defer conn.Close()
	if !there.Witness {
		return remembered, nil
	}
	_ = conn.SetReadDeadline(time.Now().Add(answerTimeout))
	err = binary.Read(conn, binary.BigEndian, &remembered)
	return remembered, err
}

// ServeWatermark answers a connection for port.Watermark, which a node makes once as it starts.
func (g *Guard) ServeWatermark(conn net.Conn, caller persistence.NodeID) error {
	remembered := memory{ShortRuns: g.starts.note(caller)}
	// A removed node must stop, and not rebuild.
	if g.View.Directory().Removal(caller) == nil {
		remembered.Watermark = g.Store.Watermark(caller)
	}
	return binary.Write(conn, binary.BigEndian, remembered)
}
