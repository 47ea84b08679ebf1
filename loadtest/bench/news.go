package main

import (
	"sync/atomic"
	"time"

	"google.golang.org/protobuf/encoding/protowire"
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
	// why is the reason for a refusal.
	why string
}

type topic int

const (
	other topic = iota
	acknowledged
	refused
	busy // a refusal of something that may be sent again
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
	// A move's update lists the legal replies, which would take longer to decode than to receive.
	if field(field(data, updateField), movedField) != nil {
		return news{what: moved}, nil
	}
	var frame pb.Frame
	if err := proto.Unmarshal(data, &frame); err != nil {
		return news{}, err
	}
	var heard news
	switch update := frame.GetUpdate(); {
	case frame.GetReply().GetError().GetRetry():
		return news{what: busy}, nil
	case frame.GetReply().GetError() != nil:
		return news{what: refused, why: frame.GetReply().GetError().Error()}, nil //nolint:nilerr // A refusal is news like any other.
	case frame.GetReply() != nil:
		return news{what: acknowledged}, nil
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

var (
	updateField = (*pb.Frame)(nil).ProtoReflect().Descriptor().Fields().ByName("update").Number()
	movedField  = (*pb.Update)(nil).ProtoReflect().Descriptor().Fields().ByName("moved").Number()
)

// field returns the bytes of a message within an encoded message, or nil.
func field(data []byte, wanted protowire.Number) []byte {
	for {
		number, _, size := protowire.ConsumeField(data)
		if size < 0 {
			return nil
		} else if number == wanted {
			value, _ := protowire.ConsumeBytes(data[protowire.SizeTag(number):])
			return value
		}
		data = data[size:]
	}
}
