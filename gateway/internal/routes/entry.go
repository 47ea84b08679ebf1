package routes

import (
	"errors"

	"google.golang.org/protobuf/proto"
	"google.golang.org/protobuf/types/known/anypb"

	"example.com/rookery/gateway/internal/rpc"
	"example.com/rookery/internal/actor"
	"example.com/rookery/internal/address"
	nodev1 "example.com/rookery/protos/rookery/node/v1"
	pb "example.com/rookery/protos/rookery/v1"
)

// enter is the one way to pay for entry to anything. The target names a price,
// the caller's actor sends it in a letter, and the target's answer to that
// letter is the reply.
func (c *call) enter(target actor.ID, request proto.Message) (proto.Message, error) {
	standing, err := c.standingOf(c.player())
	if err != nil {
		return nil, err
	}
	packed, err := anypb.New(request)
	if err != nil {
		return nil, err
	}
	price, err := rpc.As[*nodev1.Price](c.query(target, &nodev1.GetPrice{Request: packed, Standing: standing}))
	return c.pay(&nodev1.Pay{Target: target.String(), Request: packed, Price: price}, err)
}

// pay is the rest of enter, once the target has named its price or failed to.
func (c *call) pay(pay *nodev1.Pay, err error) (proto.Message, error) {
	if err == nil && c.route.disk == diskToEnter && c.Disk.ShortOfSpace() {
		err = ErrDiskFull
	}
	if err != nil {
		// This very request may have entered already, which only the caller's actor knows.
		if pay.Refusal = final(err); pay.Refusal == nil {
			return nil, err
		}
	}
	return c.await(pay)
}

// await gives the caller's actor a command that it settles by letters, and
// waits for the outcome.
func (c *call) await(command proto.Message) (proto.Message, error) {
	player := address.Player(c.player())
	pending, err := rpc.As[*nodev1.Pending](c.ask(player, command))
	if err != nil {
		return nil, err
	}
	return c.query(player, &nodev1.Await{Number: pending.Number})
}

// final returns the refusal in err if a client would not retry it, and otherwise nil.
func final(err error) *pb.Error {
	if why, ok := errors.AsType[*pb.Error](err); ok && !why.Retry {
		return why
	}
	return nil
}
