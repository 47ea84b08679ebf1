package routes

import (
	"cmp"

	"golang.org/x/sync/errgroup"
	"google.golang.org/protobuf/proto"

	"example.com/rookery/gateway/internal/rpc"
	"example.com/rookery/internal/address"
	"example.com/rookery/internal/policy"
	nodev1 "example.com/rookery/protos/rookery/node/v1"
	pb "example.com/rookery/protos/rookery/v1"
)

func seek(c *call, r *pb.Seek) (proto.Message, error) {
	who, err := c.vouch(r)
	if err == nil {
		who.Ratings, err = c.ratingsOf(c.player())
	}
	if err != nil {
		return nil, err
	}
	seeker, err := rpc.As[*pb.Seeker](c.ask(address.Seeker(c.player()), who))
	if err != nil || seeker.Table == "" {
		return seeker, err
	}
	// The seeker takes no seek until it knows that its last game is over. The table is
	// asked, because a letter could arrive after the player has seen the end and sought again.
	_, err = c.query(address.Table(seeker.Table), &nodev1.ConfirmInPlay{})
	if pb.CodeOf(err) != pb.Code_CODE_FINISHED {
		return seeker, err
	}
	who.Over = seeker.Table
	return c.ask(address.Seeker(c.player()), who)
}

func challenge(c *call, r *pb.Challenge) (proto.Message, error) {
	who, err := c.vouch(r)
	if err == nil {
		who.Opponent, err = c.standingOf(r.Opponent)
	}
	if err != nil {
		return nil, err
	}
	return c.ask(address.Seeker(c.player()), who)
}

func answerChallenge(c *call, r *pb.AnswerChallenge) (proto.Message, error) {
	return c.askVouched(address.Seeker(c.player()), r)
}

func listOnline(c *call, r *pb.ListOnline) (proto.Message, error) {
	speed := cmp.Or(r.Speed, policy.DefaultSpeed)
	if err := policy.CheckSpeed(speed); err != nil {
		return nil, err
	}
	viewer, err := c.standingOf(c.player())
	if err != nil {
		return nil, err
	}
	list, err := rpc.As[*pb.OnlineList](c.query(address.RosterOf(r.Bots), r))
	if err != nil {
		return nil, err
	}
	policy.HideBlocked(list, viewer)
	if r.Bots {
		return list, nil // They have no ratings.
	}
	var group errgroup.Group
	for _, line := range list.Players {
		group.Go(func() error {
			ratings, err := c.ratingsOf(line.Player)
			line.Rating = policy.RatingAt(ratings, speed)
			return err
		})
	}
	return list, group.Wait()
}

func playComputer(c *call, r *pb.PlayComputer) (proto.Message, error) {
	return c.enter(address.Table(c.newName()), r)
}

func getRatings(c *call, r *pb.GetRatings) (*pb.Ratings, error) {
	return c.ratingsOf(cmp.Or(r.Player, c.player()))
}

func getLeaderboard(c *call, r *pb.GetLeaderboard) (proto.Message, error) {
	if err := policy.CheckSpeed(r.Speed); err != nil {
		return nil, err
	}
	return c.query(address.Ladder(address.SpeedLadder(r.Speed)), r)
}
