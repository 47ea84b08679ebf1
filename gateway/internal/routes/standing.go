package routes

import (
	"cmp"

	"golang.org/x/sync/errgroup"
	"google.golang.org/protobuf/proto"

	"example.com/rookery/gateway/internal/rpc"
	"example.com/rookery/internal/actor"
	"example.com/rookery/internal/address"
	nodev1 "example.com/rookery/protos/rookery/node/v1"
	pb "example.com/rookery/protos/rookery/v1"
)

func block(c *call, r *pb.Block) (proto.Message, error) {
	if err := checkPlayer(r.Player); err != nil {
		return nil, err
	}
	return changeStanding(c, r)
}

// changeStanding changes the caller's blocks or settings. Their actor mails the
// change to wherever they are playing, and the reply waits until it has arrived.
func changeStanding[R proto.Message](c *call, change R) (proto.Message, error) {
	player := address.Player(c.player())
	delivery, err := rpc.As[*nodev1.AwaitDelivery](c.ask(player, change))
	if err != nil {
		return nil, err
	}
	if delivery != nil {
		return c.query(player, delivery)
	}
	return nil, forwardStanding(c)
}

// forwardStanding stands in for those letters while the cluster is at version 1.
// If it stops halfway, the resend finishes it.
func forwardStanding(c *call) error {
	standing, err := c.standingOf(c.player())
	if err != nil {
		return err
	}
	me, err := c.me()
	var group errgroup.Group
	group.SetLimit(parallelQueries)
	tell := func(to actor.ID) {
		group.Go(func() error {
			_, err := c.query(to, standing)
			return err
		})
	}
	tell(address.Seeker(c.player()))
	for _, game := range me.GetRunning() {
		tell(address.Table(game.Table))
	}
	for _, prompt := range me.GetPrompts() {
		if event := prompt.Tournament; event != nil {
			tell(address.Tournament(event.Tournament))
		}
	}
	return cmp.Or(group.Wait(), err)
}
