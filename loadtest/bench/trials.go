package main

import (
	"context"
	"time"
)

type workload interface {
	measure(context.Context, starter) (figures, error)
}

// trial is one workload on one server, which is started afresh for it.
type trial struct {
	name     string
	workload workload
	server   starter
}

// programs are the paths of the servers. older is another build of Rookery, if any.
type programs struct{ rookery, older, centrifuge, colyseus, nats, floor string }

// built is where the Makefile puts them.
var built = programs{
	rookery: "../../bin/rookery", centrifuge: "../../bin/centrifuge", colyseus: "colyseus/build/server.js",
	nats: "../../bin/nats-server", floor: "../../bin/floor",
}

// trials gives JetStream so many streams.
func (p programs) trials(streams int) []trial {
	one, three := startRookery(p.rookery, 1), startRookery(p.rookery, 3)
	cloud := startRookery(p.rookery, 3, withSlowDisk, withSlowLinks)
	direct := startRookery(p.rookery, 3, withDirectPlayers)
	jetStream := startJetStream(p.nats, streams)

	room := votes{voters: 10_000, rounds: 3, window: 5 * time.Second}
	hall := func(count int) tables {
		return tables{count: count, rate: 2000, warmUp: max(2*time.Second, time.Duration(count)*time.Second/2000), duration: 8 * time.Second}
	}
	light := tables{count: 20, rate: 40, warmUp: time.Second, duration: 4 * time.Second}
	climb := ceiling{tables: 2000, each: 2500 * time.Millisecond, bound: 100 * time.Millisecond}
	all := []trial{
		{"votes/rookery", room, one},
		{"votes/centrifuge", room, startCentrifuge(p.centrifuge)},
		{"votes/colyseus", room, startColyseus(p.colyseus)},
		{"votes/rookery-three-nodes", room, three},
		{"tables/rookery", hall(2000), one},
		{"tables/centrifuge", hall(2000), startCentrifuge(p.centrifuge)},
		{"tables/colyseus", hall(2000), startColyseus(p.colyseus)},
		{"tables/floor", hall(2000), startFloor(p.floor, 1)},
		{"tables/rookery-three-nodes", hall(2000), three},
		{"tables/rookery-direct", hall(2000), direct},
		{"tables/jetstream", hall(2000), jetStream},
		{"tables/floor-three-nodes", hall(2000), startFloor(p.floor, 3)},
		{"tables/rookery-tls", hall(2000), startRookery(p.rookery, 1, withTLS)},
		{"tables/rookery-cloud", hall(2000), cloud},
		{"tables/rookery-800", hall(800), one},
		{"tables/rookery-8000", hall(8000), one},
		{"light/rookery-three-nodes", light, three},
		{"light/rookery-slow-disk", light, startRookery(p.rookery, 3, withSlowDisk)},
		{"light/rookery-cloud", light, cloud},
		{"idle/rookery-three-nodes", idle{settle: 2 * time.Second, duration: 8 * time.Second}, three},
		{"ceiling/rookery-three-nodes", climb, three},
		{"ceiling/rookery-direct", climb, direct},
		{"ceiling/jetstream", climb, jetStream},
		{"ceiling/floor-three-nodes", climb, startFloor(p.floor, 3)},
	}
	if p.older != "" {
		all = append(all,
			trial{"ceiling/older-three-nodes", climb, startRookery(p.older, 3)},
			trial{"tables/older", hall(2000), startRookery(p.older, 1)},
			trial{"tables/older-three-nodes", hall(2000), startRookery(p.older, 3)},
			trial{"votes/older", room, startRookery(p.older, 1)})
	}
	return all
}
