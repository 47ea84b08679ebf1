package membership

import (
	"fmt"
	"testing"

	"example.com/rookery/cluster/internal/peer"
	"example.com/rookery/cluster/internal/stored"
	"example.com/rookery/cluster/internal/topology"
	"example.com/rookery/persistence"
	adminv1 "example.com/rookery/protos/rookery/admin/v1"
)

func TestWhoFounds(t *testing.T) {
	for name, c := range map[string]struct {
		met          []uint64
		alone        uint64 // the node with no --join
		expect, want int
	}{
		"a node with nobody to join":     {met: []uint64{7}, alone: 7, want: 7},
		"a wiped node":                   {met: []uint64{7}, expect: 3},
		"two wiped nodes":                {met: []uint64{7, 8}, expect: 3},
		"joiners that expect nothing":    {met: []uint64{7, 8, 9}},
		"all who were expected":          {met: []uint64{9, 7, 8}, expect: 3, want: 7},
		"joiners and the node they join": {met: []uint64{7, 8, 9}, alone: 9, expect: 3, want: 9},
	} {
		live := topology.Live{}
		for _, id := range c.met {
			live[persistence.NodeID(id)] = &peer.NodeMeta{Id: id, Address: fmt.Sprint(id), Founder: id == c.alone}
		}
		for id, meta := range live {
			if got := founds(meta, live, c.expect); got != (int(id) == c.want) {
				t.Errorf("%s: node %d founds: %v", name, id, got)
			}
		}
	}
}

func TestTheVersionWaitsForEveryNode(t *testing.T) {
	members := []*stored.Node{{Id: 1}, {Id: 2}}
	older, newer, holding := &adminv1.Build{Version: 2}, &adminv1.Build{Version: 3}, &adminv1.Build{Version: 3, HoldsVersion: true}
	for name, c := range map[string]struct {
		up   []*adminv1.Build
		want uint32
	}{
		"all upgraded":      {[]*adminv1.Build{newer, newer}, 3},
		"one to go":         {[]*adminv1.Build{newer, older}, 2},
		"one is down":       {[]*adminv1.Build{newer}, 0},
		"one holds it":      {[]*adminv1.Build{newer, holding}, 0},
		"an older newcomer": {[]*adminv1.Build{newer, newer, older}, 2},
	} {
		live := topology.Live{}
		for i, build := range c.up {
			live[persistence.NodeID(i+1)] = &peer.NodeMeta{Build: build}
		}
		if got := agreedVersion(members, live); got != c.want {
			t.Errorf("%s: got %d, want %d", name, got, c.want)
		}
	}
}
