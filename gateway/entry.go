package gateway

import (
	"errors"

	"google.golang.org/protobuf/proto"
	"google.golang.org/protobuf/types/known/anypb"

	"example.com/rookery/cluster"
	nodev1 "example.com/rookery/protos/rookery/node/v1"
	rookeryv1 "example.com/rookery/protos/rookery/v1"
)

// enter is the one way to pay for entry to anything. The target names a price,
// the caller's actor sends it in a letter, and the target's answer to that
// letter is the reply.
func (c *call) enter(kind, name string, request proto.Message) (proto.Message, error) {
	standing, err := c.standing()
	if err != nil {
		return nil, err
	}
	packed, err := anypb.New(request)
	if err != nil {
		return nil, err
	}
	pay := &nodev1.Pay{Target: cluster.ID{Kind: kind, Name: name}.String(), Request: packed}
	pay.Price, err = as[*nodev1.Price](c.read(kind, name, &nodev1.GetPrice{Request: packed, Standing: standing}))
	if err == nil && !packed.MessageIs(&rookeryv1.TopUp{}) {
		err = c.socket.gateway.needSpace()
	}
	if err != nil {
		// The target may refuse just because this very request has entered, which
		// only the caller's actor knows.
		if pay.Refusal, _ = errors.AsType[*rookeryv1.Error](err); pay.Refusal == nil || pay.Refusal.Retry {
			return nil, err
		}
	}
	return c.await(pay)
}

// await gives the caller's actor a command that it settles by letters, and
// waits for the outcome.
func (c *call) await(command proto.Message) (proto.Message, error) {
	pending, err := as[*nodev1.Pending](c.ask(nodev1.PlayerKind, c.caller.Player, command))
	if err != nil {
		return nil, err
	}
	return c.read(nodev1.PlayerKind, c.caller.Player, &nodev1.Await{Number: pending.Number})
}

// standing fetches the facts about the caller.
func (c *call) standing() (*nodev1.Standing, error) { return c.standingOf(c.caller.Player) }

func (c *call) standingOf(player string) (*nodev1.Standing, error) {
	return as[*nodev1.Standing](c.read(nodev1.PlayerKind, player, &nodev1.GetStanding{}))
}

// read is ask without the request's id, so that the answer is never the one
// that the actor remembers for an earlier step of the same request.
func (c *call) read(kind, name string, query proto.Message) (proto.Message, error) {
	caller := proto.CloneOf(c.caller)
	caller.Request = 0
	return c.socket.gateway.command(c.ctx, cluster.ID{Kind: kind, Name: name}, caller, query)
}

// as gives an actor's answer its type.
func as[T proto.Message](answer proto.Message, err error) (T, error) {
	typed, _ := answer.(T)
	return typed, err
}
