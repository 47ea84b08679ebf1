package main

import (
	"sync/atomic"
	"time"

	"google.golang.org/protobuf/proto"

	pb "example.com/rookery/protos/rookery/v1"
)

// news is a message from a server, whatever its protocol.
type news struct {
	what  topic
	round uint32
	team  pb.Team
	legal []string
	// closed is when the server began to count the round.
	closed time.Time
}

type topic int

const (
	other topic = iota
	acknowledged
	refused
	progress
	result
	opened
	moved
)

// broadcasts has the room's last message of each topic. Thousands of clients get
// the same bytes, and decoding them for each would delay the last to hear.
var broadcasts [opened + 1]atomic.Pointer[broadcast]

type broadcast struct {
	data string
	news news
}

// newsOf reads a frame of Rookery's, as the centrifuge server also publishes.
func newsOf(data []byte) (news, error) {
	for what := progress; what <= opened; what++ {
		if last := broadcasts[what].Load(); last != nil && last.data == string(data) {
			return last.news, nil
		}
	}
	var frame pb.Frame
	if err := proto.Unmarshal(data, &frame); err != nil {
		return news{}, err
	}
	var heard news
	switch update := frame.GetUpdate(); {
	case frame.GetReply().GetError().GetCode() != pb.Code_CODE_UNSPECIFIED:
		return news{what: refused}, nil
	case frame.GetReply() != nil:
		return news{what: acknowledged}, nil
	case update.GetMoved() != nil:
		return news{what: moved}, nil
	case frame.GetNotice().GetTurnout() != nil:
		heard = news{what: progress}
	case update.GetRoundClosed() != nil:
		heard = news{what: result, round: update.GetRoundClosed().Round, closed: time.UnixMilli(update.TimeMs)}
	case update.GetRoundOpened() != nil:
		round := update.GetRoundOpened()
		heard = news{what: opened, round: round.Round, team: round.Team, legal: round.Legal}
	}
	broadcasts[heard.what].Store(&broadcast{string(data), heard})
	return heard, nil
}
