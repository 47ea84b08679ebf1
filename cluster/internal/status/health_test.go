package status

import (
	"testing"

	adminv1 "example.com/rookery/protos/rookery/admin/v1"
)

func TestCensus(t *testing.T) {
	up, down := &adminv1.Node{Alive: true}, &adminv1.Node{}
	inSync := func(count int) *adminv1.Shard { return &adminv1.Shard{Leader: "a", InSync: make([]string, count)} }
	for _, c := range []struct {
		name   string
		expect int
		nodes  []*adminv1.Node
		shards []*adminv1.Shard
		want   census
	}{
		{"an empty node", 3, nil, nil, census{}},
		{"a cluster of one", 0, []*adminv1.Node{up}, []*adminv1.Shard{inSync(1)}, census{up: 1, healthy: 1}},
		{"one where three are expected", 3, []*adminv1.Node{up}, []*adminv1.Shard{inSync(1)}, census{up: 1, degraded: 1}},
		{
			"two down in five", 0, []*adminv1.Node{up, up, up, down, down}, []*adminv1.Shard{inSync(3), inSync(2), {}},
			census{up: 3, down: 2, healthy: 1, degraded: 1, leaderless: 1},
		},
	} {
		if got := takeCensus(&adminv1.StatusResponse{Nodes: c.nodes, Shards: c.shards}, c.expect); got != c.want {
			t.Errorf("%s: got %+v, want %+v", c.name, got, c.want)
		}
	}
}
