package routes

import (
	"google.golang.org/protobuf/proto"

	"example.com/rookery/internal/address"
	nodev1 "example.com/rookery/protos/rookery/node/v1"
	pb "example.com/rookery/protos/rookery/v1"
)

func createAPIToken(c *call, r *pb.CreateApiToken) (*pb.ApiToken, error) {
	return c.Auth.IssueAPIToken(c.ctx, c.caller, func(id string, hash []byte) (proto.Message, error) {
		return c.ask(address.Player(c.player()), &nodev1.AddApiToken{Request: r, Id: id, Hash: hash})
	})
}

func becomeBot(c *call, r *pb.BecomeBot) (proto.Message, error) {
	who, err := c.vouch(r)
	if err == nil {
		who.Ratings, err = c.ratingsOf(c.player())
	}
	if err == nil {
		_, err = c.ask(address.Player(c.player()), who)
	}
	if grant := c.client.Session.Grant; err == nil && grant != nil {
		grant.Bot.Store(true)
	}
	return nil, err
}
