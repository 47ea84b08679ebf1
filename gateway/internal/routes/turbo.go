package routes

import (
	"google.golang.org/protobuf/proto"
	"google.golang.org/protobuf/types/known/anypb"

	"example.com/rookery/internal/address"
	"example.com/rookery/internal/policy"
	nodev1 "example.com/rookery/protos/rookery/node/v1"
	pb "example.com/rookery/protos/rookery/v1"
)

// openRoom does not vouch for its caller, because a room of cluster version 1
// takes any Vouched for a JoinRoom.
func openRoom[R proto.Message](c *call, r R) (proto.Message, error) {
	standing, err := c.standingOf(c.player())
	if err != nil {
		return nil, err
	}
	if standing.GetBot() {
		return nil, policy.ErrBot
	}
	return c.ask(address.Room(c.newName()), r)
}

// joinRoom goes to the caller's wallet only if the room names a price.
func joinRoom(c *call, r *pb.JoinRoom) (proto.Message, error) {
	who, err := c.vouch(r)
	if err != nil {
		return nil, err
	}
	reply, err := c.ask(address.Room(r.Room), who)
	price, priced := reply.(*nodev1.Price)
	if !priced {
		return reply, err
	}
	ratings, err := c.ratingsOf(c.player())
	if err != nil {
		return nil, err
	}
	request, err := anypb.New(&nodev1.PaidJoin{Tsr: ratings.GetTurbo().GetTsr()})
	if err != nil {
		return nil, err
	}
	return c.pay(&nodev1.Pay{Target: address.Room(r.Room).String(), Request: request, Price: price}, nil)
}

func topUp(c *call, r *pb.TopUp) (proto.Message, error) { return c.enter(address.Room(r.Room), r) }

func getTurboLadder(c *call, r *pb.GetTurboLadder) (proto.Message, error) {
	var name string
	switch now := c.Clock.Wall().UTC(); r.Period {
	case pb.TurboPeriod_TURBO_PERIOD_THIS_WEEK:
		name = address.WeeklyTurboLadder(now)
	case pb.TurboPeriod_TURBO_PERIOD_LAST_WEEK:
		name = address.WeeklyTurboLadder(now.AddDate(0, 0, -7))
	case pb.TurboPeriod_TURBO_PERIOD_ALL_TIME:
		name = address.TurboLadder
	default:
		return nil, pb.Code_CODE_INVALID.Errorf("name a period: this week, last week or all time")
	}
	return c.query(address.Ladder(name), &pb.GetLeaderboard{After: r.After, Limit: r.Limit})
}
