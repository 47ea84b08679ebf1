package gateway

import (
	"context"
	"sync"
	"time"

	"example.com/rookery/cluster"
	nodev1 "example.com/rookery/protos/rookery/node/v1"
	rookeryv1 "example.com/rookery/protos/rookery/v1"
)

const (
	// gatherTime is how long votes wait for company.
	gatherTime = 20 * time.Millisecond
	// batchLimit bounds one call to a room, and pollLimit what waits behind it.
	batchLimit = 2048
	pollLimit  = 65_536
	// moveLimit is well over the length of any move.
	moveLimit = 16
)

// polls gathers this gateway's votes, so that a room commits them by the batch.
type polls struct {
	gateway *Gateway

	mu sync.Mutex
	// waiting has an entry for each room whose votes a goroutine is carrying.
	waiting map[string][]ballot
}

type ballot struct {
	socket  *socket
	request uint64
	vote    *rookeryv1.Vote
}

func (p *polls) cast(s *socket, request uint64, vote *rookeryv1.Vote) {
	if len(vote.Move) > moveLimit {
		s.finish(request, rookeryv1.Code_CODE_ILLEGAL_MOVE.Errorf("%.16q… is not a move", vote.Move))
		return
	}
	room := vote.Room
	p.mu.Lock()
	waiting, carrying := p.waiting[room]
	if len(waiting) < pollLimit {
		p.waiting[room] = append(waiting, ballot{s, request, vote})
	}
	p.mu.Unlock()
	if len(waiting) >= pollLimit {
		s.finish(request, rookeryv1.Code_CODE_BUSY.Errorf("too many votes are waiting for the room"))
	} else if !carrying {
		go p.carry(room)
	}
}

// carry takes a room's votes to it, one batch at a time, until none is left.
func (p *polls) carry(room string) {
	for full := false; ; {
		if !full {
			time.Sleep(gatherTime)
		}
		p.mu.Lock()
		waiting := p.waiting[room]
		batch := waiting[:min(len(waiting), batchLimit)]
		if p.waiting[room] = waiting[len(batch):]; len(batch) == 0 {
			delete(p.waiting, room)
		}
		p.mu.Unlock()
		if len(batch) == 0 {
			return
		}
		p.submit(room, batch)
		full = len(batch) == batchLimit
	}
}

func (p *polls) submit(room string, batch []ballot) {
	ballots := &nodev1.Ballots{Ballots: make([]*nodev1.Ballot, len(batch))}
	for i, b := range batch {
		b.vote.Room = ""
		ballots.Ballots[i] = &nodev1.Ballot{Player: b.socket.session.Load().player, Vote: b.vote}
	}
	ctx, cancel := context.WithTimeout(p.gateway.ctx, patience)
	defer cancel()
	result, err := p.gateway.command(ctx, cluster.ID{Kind: roomKind, Name: room}, nil, ballots)
	verdicts, _ := result.(*nodev1.Verdicts)
	for i, b := range batch {
		if why := verdicts.GetRefused()[uint32(i)]; why != nil {
			b.socket.finish(b.request, why)
		} else {
			b.socket.finish(b.request, err)
		}
	}
}
