package transport

import (
	"slices"
	"strings"
	"testing"
	"testing/synctest"

	"example.com/rookery/cluster/internal/peer"
	"example.com/rookery/cluster/internal/rpc"
	"example.com/rookery/internal/sched"
)

// carrier records the ids of the requests in each envelope, by address.
type carrier struct {
	rpc.Transport
	sent map[string][][]uint64
}

func (c carrier) Send(address string, envelope *peer.Envelope) {
	var ids []uint64
	note := func(e *peer.Envelope) { ids = append(ids, e.GetRequest().Id) }
	if bundle := envelope.GetBundle(); bundle != nil {
		Unbundle(bundle, note)
	} else {
		note(envelope)
	}
	c.sent[address] = append(c.sent[address], ids)
}

func TestABurstOfWorkSendsEachNodeOneEnvelope(t *testing.T) {
	for _, c := range []struct {
		name, to    string
		version     uint32
		count, size int
		want        []int // the size of each bundle
	}{
		{"a few", "other", 2, 3, 10, []int{3}},
		{"many", "other", 2, bundleEnvelopes + 1, 10, []int{bundleEnvelopes, 1}},
		{"large ones", "other", 2, 3, bundleBytes / 2, []int{2, 1}},
		{"to itself", "self", 2, 2, 10, []int{1, 1}},
		{"to a node that may not read bundles", "other", 1, 2, 10, []int{1, 1}},
	} {
		synctest.Test(t, func(t *testing.T) {
			scheduler, carried := sched.New(), carrier{sent: map[string][][]uint64{}}
			defer scheduler.Close()
			bundles := NewBundles(carried, "self", func() uint32 { return c.version }, scheduler.Actors)
			var ids []uint64
			scheduler.Actors.Queue(func() {
				for id := range uint64(c.count) {
					ids = append(ids, id)
					for _, address := range []string{c.to, "third"} {
						bundles.Send(address, &peer.Envelope{Body: &peer.Envelope_Request{Request: &peer.Request{Id: id, From: strings.Repeat("x", c.size)}}})
					}
				}
			})
			synctest.Wait()
			var sizes []int
			for _, bundle := range carried.sent[c.to] {
				sizes = append(sizes, len(bundle))
			}
			if !slices.Equal(sizes, c.want) {
				t.Errorf("%s went in bundles of %v, want %v", c.name, sizes, c.want)
			}
			for _, address := range []string{c.to, "third"} {
				if got := slices.Concat(carried.sent[address]...); !slices.Equal(got, ids) {
					t.Errorf("%s: %s was sent %v", c.name, address, got)
				}
			}
		})
	}
}
