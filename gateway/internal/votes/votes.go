// Package votes batches a gateway's Turbo votes, so that a room commits many at once.
package votes

import (
	"context"
	"sync"
	"time"

	"google.golang.org/protobuf/proto"

	"example.com/rookery/gateway/internal/rpc"
	"example.com/rookery/internal/address"
	"example.com/rookery/internal/clock"
	nodev1 "example.com/rookery/protos/rookery/node/v1"
	pb "example.com/rookery/protos/rookery/v1"
)

const (
	// batchGap is how far apart a room's batches begin, unless they are full. A lone vote goes at once.
	batchGap = 2 * clock.LongestRound
	// readTime is how far into a round its votes have been read.
	readTime = 300 * time.Microsecond
	// batchLimit bounds one call to a room, and queueLimit what waits behind it.
	batchLimit = 2048
	queueLimit = 65_536
	// moveLimit is well over the length of any move.
	moveLimit = 16
)

// Voter is told whether its vote counted.
type Voter interface {
	// Reply must not block. A vote has no result.
	Reply(id uint64, request, result proto.Message, err error)
}

// Batcher has a queue for each room that is being voted in.
type Batcher struct {
	ctx    context.Context
	actors rpc.Client

	mu sync.Mutex
	// queues has an entry for as long as a goroutine drains that room's queue.
	queues map[string][]pending
}

type pending struct {
	ballot *nodev1.Ballot
	id     uint64
	voter  Voter
}

// NewBatcher returns a batcher, whose votes fail once ctx has ended.
func NewBatcher(ctx context.Context, actors rpc.Client) *Batcher {
	return &Batcher{ctx: ctx, actors: actors, queues: map[string][]pending{}}
}

// Cast queues a player's vote, which it may change. The voter gets one reply.
func (b *Batcher) Cast(player string, id uint64, vote *pb.Vote, voter Voter) {
	if len(vote.Move) > moveLimit {
		voter.Reply(id, vote, nil, pb.Code_CODE_ILLEGAL_MOVE.Errorf("%.16q… is not a move", vote.Move))
		return
	}
	room := vote.Room
	vote.Room = "" // The batch need not repeat it.
	b.mu.Lock()
	queue, draining := b.queues[room]
	if len(queue) < queueLimit {
		b.queues[room] = append(queue, pending{&nodev1.Ballot{Player: player, Vote: vote}, id, voter})
	}
	b.mu.Unlock()
	if len(queue) >= queueLimit {
		voter.Reply(id, vote, nil, pb.Code_CODE_BUSY.Errorf("too many votes are waiting for the room"))
	} else if !draining {
		go b.drain(room)
	}
}

// drain submits a room's votes, one batch at a time, until none is left.
func (b *Batcher) drain(room string) {
	for {
		b.mu.Lock()
		queue := b.queues[room]
		batch := queue[:min(len(queue), batchLimit)]
		if b.queues[room] = queue[len(batch):]; len(batch) == 0 {
			delete(b.queues, room)
		}
		b.mu.Unlock()
		if len(batch) == 0 {
			return
		}
		next := time.Now().Add(clock.UntilRound(batchGap, readTime))
		if b.submit(room, batch); len(batch) < batchLimit {
			clock.Sleep(b.ctx, time.Until(next))
		}
	}
}

func (b *Batcher) submit(room string, batch []pending) {
	ballots := &nodev1.Ballots{Ballots: make([]*nodev1.Ballot, len(batch))}
	for i, p := range batch {
		ballots.Ballots[i] = p.ballot
	}
	ctx, cancel := context.WithTimeout(b.ctx, rpc.Timeout)
	defer cancel()
	verdicts, err := rpc.As[*nodev1.Verdicts](b.actors.Command(ctx, address.Room(room), nil, ballots))
	for i, p := range batch {
		outcome := err
		if why := verdicts.GetRefused()[uint32(i)]; why != nil {
			outcome = why
		}
		p.voter.Reply(p.id, p.ballot.Vote, nil, outcome)
	}
}
