package main

import (
	"log"
	"strings"
	"sync"
	"time"

	"github.com/centrifugal/centrifuge"
	"google.golang.org/protobuf/proto"

	pb "example.com/rookery/protos/rookery/v1"
)

const progressEvery = 500 * time.Millisecond

// Every round offers the moves of the starting position.
var legal = strings.Fields("a2a3 a2a4 b2b3 b2b4 c2c3 c2c4 d2d3 d2d4 e2e3 e2e4 f2f3 f2f4 g2g3 g2g4 h2h3 h2h4 b1a3 b1c3 g1f3 g1h3")

// room counts votes in memory, and publishes the same messages as Rookery.
type room struct {
	node *centrifuge.Node

	mu    sync.Mutex
	round uint32
	votes map[string]string
}

func newRoom(node *centrifuge.Node) *room { return &room{node: node, votes: map[string]string{}} }

func (r *room) vote(voter string, data []byte) error {
	var vote pb.Vote
	if proto.Unmarshal(data, &vote) != nil {
		return centrifuge.ErrorBadRequest
	}
	r.mu.Lock()
	defer r.mu.Unlock()
	if vote.Round != r.round {
		return centrifuge.ErrorExpired
	}
	r.votes[voter] = vote.Move
	return nil
}

func (r *room) run(window time.Duration) {
	beats := int(window / progressEvery)
	ticker := time.NewTicker(progressEvery)
	for beat := 0; ; beat++ {
		if beat%beats == 0 {
			r.publish(r.nextRound()...)
		} else {
			r.publish(r.turnout())
		}
		<-ticker.C
	}
}

func (r *room) turnout() *pb.Frame {
	r.mu.Lock()
	defer r.mu.Unlock()
	turnout := &pb.Turnout{Round: r.round, Votes: uint32(len(r.votes))}
	return &pb.Frame{Body: &pb.Frame_Notice{Notice: &pb.Notice{Body: &pb.Notice_Turnout{Turnout: turnout}}}}
}

func (r *room) nextRound() []*pb.Frame {
	now := time.Now().UnixMilli()
	r.mu.Lock()
	defer r.mu.Unlock()
	closed, tally := &pb.RoundClosed{Round: r.round, Votes: uint32(len(r.votes))}, map[string]uint32{}
	for _, move := range r.votes {
		if tally[move]++; tally[move] > tally[closed.Move] {
			closed.Move = move
		}
	}
	for move, votes := range tally {
		closed.Candidates = append(closed.Candidates, &pb.Candidate{Move: move, Votes: votes})
	}
	clear(r.votes)
	r.round++
	opened := &pb.RoundOpened{Round: r.round, Team: pb.Team(2 - r.round%2), Legal: legal}
	return []*pb.Frame{
		{Body: &pb.Frame_Update{Update: &pb.Update{TimeMs: now, Body: &pb.Update_RoundClosed{RoundClosed: closed}}}},
		{Body: &pb.Frame_Update{Update: &pb.Update{TimeMs: now, Body: &pb.Update_RoundOpened{RoundOpened: opened}}}},
	}
}

func (r *room) publish(frames ...*pb.Frame) {
	for _, frame := range frames {
		data, err := proto.Marshal(frame)
		if err == nil {
			_, err = r.node.Publish("room", data)
		}
		if err != nil {
			log.Fatal(err)
		}
	}
}
