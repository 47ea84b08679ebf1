package main

import (
	"context"
	"math/rand/v2"
	"sync"
	"sync/atomic"
	"time"

	pb "example.com/rookery/protos/rookery/v1"
)

// votes is the workload of one room. In each round the team to move votes, each
// voter at a moment of their own, and everyone hears the progress and the result.
type votes struct {
	voters, rounds int
	window         time.Duration
}

// crowd is a room's clients.
type crowd struct {
	*audience
	messages, late atomic.Int64
	latencies      waits
	// results has the time that each round's result took to reach the last of them.
	results chan time.Duration

	mu    sync.Mutex
	heard map[uint32]int
}

func (v votes) measure(ctx context.Context, start starter) (figures, error) {
	server, err := start(ctx, v.window)
	if err != nil {
		return nil, err
	}
	defer server.stop()
	empty, err := usageOf(server.pids()...)
	if err != nil {
		return nil, err
	}
	c := &crowd{audience: newAudience(ctx), results: make(chan time.Duration, 100), heard: map[uint32]int{}}
	defer c.leave()
	err = c.arrive(v.voters, func(n int) error {
		voter, team, err := server.(roomServer).voter(ctx, n)
		if err == nil {
			c.listen(voter, c.habit(v, n, voter, team))
		}
		return err
	})
	if err != nil {
		return nil, err
	}

	// The first result that all hear opens a round in which all take part. That one is for warming up.
	var (
		before, after   usage
		fanOuts, memory []float64
	)
	for round := -1; round <= v.rounds; round++ {
		select {
		case fanOut := <-c.results:
			if after, err = usageOf(server.pids()...); err != nil {
				return nil, err
			}
			if round > 0 {
				fanOuts, memory = append(fanOuts, milliseconds(fanOut)), append(memory, float64(after.memory-empty.memory))
				continue
			}
			before = after
			c.messages.Store(0)
			c.late.Store(0)
			c.latencies.take()
		case <-c.ctx.Done():
			return nil, context.Cause(c.ctx)
		}
	}
	cpu, latencies, rounds := after.cpu-before.cpu, c.latencies.take(), float64(v.rounds)
	return figures{
		cpuPerRound: milliseconds(cpu) / rounds, messagesPerRound: float64(c.messages.Load()) / rounds, lateVotes: float64(c.late.Load()),
		socketMemory: median(memory) / 1024 / float64(v.voters), fanOut: median(fanOuts),
		p50: median(latencies), p99: quantile(latencies, 0.99),
	}, nil
}

// habit returns what the nth voter does on hearing news.
func (c *crowd) habit(v votes, n int, voter voter, team pb.Team) func(news) {
	chance := rand.New(rand.NewPCG(1, uint64(n)))
	// The last votes come in time for the last progress message.
	thinking := time.Duration(chance.Int64N(int64(v.window * 86 / 100)))
	var due atomic.Pointer[time.Time]
	return func(heard news) {
		c.messages.Add(1)
		switch heard.what {
		case opened:
			if heard.team != team || len(heard.legal) == 0 {
				return
			}
			move := heard.legal[chance.IntN(min(len(heard.legal), 5))]
			due.Store(new(time.Now().Add(thinking)))
			time.AfterFunc(thinking, func() {
				c.messages.Add(1)
				c.check(voter.vote(heard.round, move))
			})
		case acknowledged:
			c.latencies.add(time.Since(*due.Load()))
		case refused, busy:
			c.late.Add(1)
		case result:
			c.mu.Lock()
			defer c.mu.Unlock()
			if c.heard[heard.round]++; c.heard[heard.round] == v.voters {
				c.results <- time.Since(heard.closed)
			}
		}
	}
}
