package routes

import (
	"cmp"

	"golang.org/x/sync/errgroup"
	"google.golang.org/protobuf/proto"

	"example.com/rookery/internal/actor"
	"example.com/rookery/internal/address"
	pb "example.com/rookery/protos/rookery/v1"
)

func block(c *call, r *pb.Block) (proto.Message, error) {
	if err := checkPlayer(r.Player); err != nil {
		return nil, err
	}
	return changeStanding(c, r)
}

// changeStanding changes the caller's blocks or settings.
func changeStanding[R proto.Message](c *call, change R) (proto.Message, error) {
	if _, err := c.ask(address.Player(c.player()), change); err != nil {
		return nil, err
	}
	return nil, forwardStanding(c)
}

// forwardStanding brings the caller's standing to their seeker, tables and
// tournaments. If it stops halfway, the resend finishes it.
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
